title = Algolike
goal = Guess all of your opponent's cards before they guess yours. The cards are 0 to 11, and each hand is kept in order. A wrong guess shows one card of your own.

algolike-heading = Algolike, { $deck } in the deck
algolike-lowest-left = (lowest on the left)
algolike-lowest-right = (lowest on the right)
algolike-not = not { $numbers }
algolike-drawn = You attack with the card that you drew: { $number }
algolike-legend = A card in # lies face down. "not" lists the wrong guesses at it.

algolike-ask = Which card do you attack, and what number is it?
algolike-ask-staking = The deck is empty. Which of your cards do you stake, and what do you guess?
algolike-ask-attacker = The deck is empty. Which of your cards do you stake?
algolike-ask-target = Which card do you attack?
algolike-ask-number = What number is card { $letter }?
algolike-card = Card { $letter }
algolike-in-sight = in sight
algolike-tried = tried
algolike-unseen = unseen
algolike-guess = Say that card { $letter } is { $number }
algolike-stake = Stake your card { $letter }. { $guess }

algolike-owned-card = { $whose } card { $letter }
algolike-why-guessed = Already face up: only a face-down card can be attacked.
algolike-why-drawn = You attack with the card that you drew. Your own cards are staked only once the deck is empty.
algolike-why-shown = Already face up: only a face-down card can be staked.

algolike-dealt = { $who } got the cards { $numbers }.
algolike-dealt-hidden = { $who } got two cards.
algolike-drew = { $who } drew the { $number }.
algolike-drew-hidden = { $who } drew a card.
algolike-attacked = { $who } asked: is { $whose } card { $letter } ({ $nth ->
        [1] the lowest
        [2] 2nd lowest
        [3] 3rd lowest
       *[other] { $nth }th lowest
    }) the { $number }? { $answer }
    {"  "}{ $outcome }
algolike-yes = Yes!
algolike-no = No.
algolike-shown = The attacker, { $whose } card { $letter }, turned face up: it is the { $number }.
algolike-joined = The attacker became { $whose } card { $letter }, face down.
algolike-stayed = The attacker, { $whose } card { $letter }, stayed face down.
