title = BirdHead
goal = High cards take tricks, but whoever ends a round with the highest last card keeps it as minus points. At 22 the game ends, and the fewest points win.

birdhead-heading = BirdHead, round { $round }, trick { $trick }
birdhead-minus = Minus points
birdhead-held = Cards
birdhead-this-trick = This trick
birdhead-last-card = Last card
birdhead-highest = { $cards } highest
birdhead-discard = { $cards } discarded
birdhead-hand = Your hand: { $cards }
birdhead-earlier-trick = Trick { $trick }: { $plays }

birdhead-ask-lead = Your lead.
birdhead-how-to-type = { $question } Type a choice's number, or p and the cards, as in p 9 9.
birdhead-ask-follow = Match { $cards }, or discard your lowest.
birdhead-play = Play { $cards }

birdhead-round = Round { $round }: { $count } cards each, and it is { $whose } lead.
birdhead-dealt = { $who } got { $cards }.
birdhead-played = { $who } played { $cards }.
birdhead-discarded = { $who } discarded { $cards }.
birdhead-took = { $who } took the trick with { $cards }.
birdhead-scored = The last cards are shown: { $who } lost round { $round } and took { $points } minus points.
birdhead-total = { $who }: { $card }, { $points } minus points in all
