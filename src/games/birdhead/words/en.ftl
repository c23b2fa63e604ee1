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

birdhead-why-one-rank = The cards of a lead are all of one rank.
birdhead-why-longest = A lead has { $count } cards at most.
birdhead-why-keep-one = You must keep one card for the end of the round.
birdhead-why-enough = This trick takes { $count ->
        [1] one card from each player. Put yours back to choose another.
       *[other] { $count } cards from each player. Put one back to choose another.
    }
birdhead-why-must-discard = You cannot match { $cards }, so you must discard your lowest: { $lowest }.
birdhead-why-too-low = Too low to match { $cards }, and only your lowest can be discarded: { $lowest }.
birdhead-why-neither = Together they would neither match { $cards } nor be your lowest: { $lowest }.

birdhead-round = Round { $round }: { $count } cards each, and it is { $whose } lead.
birdhead-dealt = { $who } got { $cards }.
birdhead-played = { $who } played { $cards }.
birdhead-discarded = { $who } discarded { $cards }.
birdhead-took = { $who } took the trick with { $cards }.
birdhead-scored = The last cards are shown: { $who } lost round { $round } and took { $points } minus points.
birdhead-total = { $who }: { $card }, { $points } minus points in all
