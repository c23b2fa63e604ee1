title = Oh Hell
goal = Bid how many tricks you will take, and then take exactly that many. Each trick scores 1, and an exact bid 10 more.
option-tricks = Tricks

dealt = You were dealt { $cards }.
turned = { $card } was turned up, so { $suit } is trumps.
has-bid = { $who } bid { $bid }.
played = { $who } played { $card }.
took = { $who } took the trick.
scored = { $who } bid { $bid }, took { $taken } and scored { $score }.

bid = Bid { $bid }
play = Play { $card }
ask-bid = How many tricks will you take?
ask-last-bid = How many tricks will you take? As the dealer, you may not bid { $forbidden }.
ask-lead = Lead any card.
ask-follow = Play a { $suit } if you have one, and otherwise any card.
why-wait = It is not your turn.
why-bid = Cards are played once everyone has bid.
why-follow = You have a { $suit }, so you must play one.

trumps = Trumps
trick = Trick
hand = Hand
bid-of = Bid
taken = Taken
score = Score
