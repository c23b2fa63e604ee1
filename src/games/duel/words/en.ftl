title = Energy Duel
goal = Spin cards in your S zone for energy, summon fighters to your F zone, and attack the other S zone. Hits go to the X zone, and six cards there lose the game.

## Cards

duel-unknown-card = face-down card
duel-energy = { $element ->
        [ELEMENT_NATURE] NATURE
        [ELEMENT_FIRE] FIRE
        [ELEMENT_AQUA] AQUA
        [ELEMENT_DARK] DARK
       *[other] FENE
    } { $amount }
duel-type = { $kind ->
        [CARD_TYPE_FIGHTER] fighter
        [CARD_TYPE_TACTICS] tactics
        [CARD_TYPE_FIRST_ENERGY] first energy
       *[other] card
    }
duel-tactics = tactics
duel-first = first
duel-guard = guard
duel-unguardable = unguardable
duel-lasting = while it stays
duel-option = ({ $number }) { $text }
duel-spun = spun
duel-sick = sick
duel-face-down = face down
duel-face-up = { $card } (face up)
duel-destroyed = destroyed
duel-chosen = chosen
duel-supplies = gives { $amount }
duel-unenforced = { $text } (The server does not enforce this.)
duel-no-such-card = No card's name has "{ $name }".
duel-many-cards = { $count } cards fit, among them { $names }. Type more of the name.
duel-card-title = { $name }  { $reading }
duel-fact-type = Type
duel-fact-energy = Energy
duel-fact-cost = Cost
duel-fact-power = Power
duel-fact-skills = Skills
duel-fact-class = Class
duel-fact-tags = Tags
duel-fact-rising = Rises from

## The table

duel-heading = Turn { $turn }, { $whose } turn
duel-heading-set-up = Energy Duel, set-up
duel-counts = damage { $damage }/6  S total { $total }/10  hand { $hand }  deck { $deck }  graveyard { $graveyard }
duel-hand = Hand
duel-ready = Ready
duel-place = { $whose } { $zone }
duel-identified = { $card } ({ $zone } { $place })
duel-graveyard = { $whose } graveyard: { $cards }
duel-legend = A card's line has its name, its energy (in a hand, its cost), its power and its states. * marks a card with a text.
duel-advice = A card marked * has a text: c shows it.

## Questions

duel-ask-mulligan = Keep this hand?
duel-ask-janken = Rock, paper or scissors? The winner chooses who goes first.
duel-ask-order = You won the throw. Who goes first?
duel-ask-retreat = Retreat phase: move a fighter to your S zone, where it gives energy?
duel-ask-x-skill = X phase: use your X-skill?
duel-ask-main = Main phase: what do you do?
duel-ask-adjust = Your S total is over its limit. Which card goes to your X zone?
duel-ask-guard = Guard? { $attacker } ({ $power }) attacks:
    {"  "}{ $target }
duel-ask-destroyed = Your fighter was destroyed. Where does it go?
duel-ask-confirm = Use the ability of { $card }?
duel-ask-option = { $card }: choose one of its effects.
duel-ask-energy = { $card }: choose an S card to pay with ({ $owed } energy to go).
duel-ask-choose = { $card }: { $cost ->
        [true] as the cost, choose
       *[false] choose
    } { $verb ->
        [DUEL_VERB_DISCARD] a card to discard
        [DUEL_VERB_SEARCH] a card to take from your deck
        [DUEL_VERB_RECOVER] a card to take back from the graveyard
        [DUEL_VERB_HEAL] an X card to send to the graveyard
        [DUEL_VERB_POWER] a fighter to get { $amount } power
        [DUEL_VERB_GRANT_GUARD] a fighter to gain guard
        [DUEL_VERB_GRANT_HASTE] a fighter to free from sickness
        [DUEL_VERB_GRANT_UNGUARDABLE] a fighter that cannot be guarded this turn
        [DUEL_VERB_SPIN] a card to spin
        [DUEL_VERB_RESPIN] a card to respin
        [DUEL_VERB_DESTROY] a card to destroy
        [DUEL_VERB_RETURN] a card to return to its owner's hand
        [DUEL_VERB_RETREAT] a fighter to retreat
       *[other] a card
    }{ $remaining ->
        [1] .
       *[other] {" "}({ $remaining } to go).
    }
duel-ask-target = What does { $card } ({ $power }) attack?
duel-ask-payment = { $rises ->
        [true] Rising to { $card } costs { $cost }
       *[false] { $card } costs { $cost }
    }. A card's number ticks or unticks it.
duel-pay = Pay with the ticked cards: { $total } of { $cost } (Enter)
duel-pay-short = Only { $total } of { $cost } so far: tick more

duel-offer-play = Play
duel-offer-rise = Rise to
duel-rising-from = from { $card }
duel-offer-attack = Attack with
duel-offer-retreat = Retreat
duel-offer-guard = Guard with

duel-throw = { $throw ->
        [JANKEN_ROCK] Rock
        [JANKEN_PAPER] Paper
        [JANKEN_SCISSORS] Scissors
       *[other] ?
    }
duel-do-keep = Keep it
duel-do-mulligan = Mulligan: draw a new hand
duel-do-first = Go first
duel-do-second = Go second
duel-do-retreat = Retreat { $card } to the S zone
duel-do-x-skill = Use the X-skill
duel-do-play = Play { $card }
duel-do-rise = Rise from { $onto } to { $card }
duel-do-paying = { $what }, paying with { $cards }
duel-do-attack = Attack { $target } with { $attacker }
duel-do-guard = Guard with { $card }
duel-do-adjust = Send { $cards } to the X zone
duel-do-decline = { $phase ->
        [DUEL_PHASE_RETREAT] Do not retreat
        [DUEL_PHASE_GUARD] Do not guard
        [DUEL_PHASE_DESTROYED] Send it to the graveyard
        [DUEL_PHASE_CHOOSE] Take no card
       *[other] Do not use it
    }
duel-do-end-turn = End the turn
duel-do-use = { $number ->
        [1] Use { $card }: { $text }
       *[other] Use ability { $number } of { $card }: { $text }
    }
duel-do-accept = Use it
duel-do-choose = Choose { $card }
duel-do-choose-placed = Choose { $whose } { $card }

## Why a card cannot be used

duel-owned = { $whose } { $card }
duel-element = { $element ->
        [Nature] NATURE or FENE
        [Fire] FIRE or FENE
        [Aqua] AQUA or FENE
        [Dark] DARK or FENE
       *[other] FENE
    }
duel-sentences = { $first } { $second }
duel-why-set-up = Cards are used once the first turn has begun.
duel-why-waiting = It is { $whose } decision just now.
duel-why-phase = { $phase ->
        [Retreat] This is the retreat phase: retreat one of your fighters or none. Cards are played afterwards.
        [XSkill] This is the X phase: decide on your X-skill first.
        [Adjust] First send one of your S cards to your X zone.
        [Guard] You are being attacked: all that you can do is guard with a fighter.
        [Destroyed] First decide where your destroyed fighter goes.
        [Confirm] First decide whether to use the ability.
       *[Choose] The ability cannot choose this card.
    }
duel-price = { $cost }
duel-price-rising = { $cost }, or { $rising } by rising
duel-why-cost = Costs { $price }; you have { $ready } ready.
duel-why-element = Needs { $element } energy. Costs { $price }; you have { $ready } of that ready.
duel-why-wrong-energy = Only { $element } energy pays for that card.
duel-why-nothing-to-pay = It is energy, but you can play no card that it pays for.
duel-why-spun = Spun: it is ready again in your next turn.
duel-why-first-turn = Nobody attacks in the first turn of the game.
duel-why-sick = Just arrived: it can attack next turn.
duel-why-not-spun = Only spun fighters can be attacked.
duel-why-no-attacker = You have no fighter that can attack it now.
duel-why-no-guard = It does not have guard.
duel-why-overfull = It would bring your S total to { $total }, and the limit is { $limit }.
duel-why-still-over = Without it your S total is { $total }, still over { $limit }.
duel-why-first-energy = Your first energy cannot be sent to the X zone.
duel-why-chosen = Already chosen for this effect.
duel-why-option = First choose one of the ability's effects.
duel-why-used = Its ability has been used this turn.
duel-why-ability = { $hindrance ->
        [Condition] The condition of its ability is not met.
        [Cost] You cannot pay the cost of its ability.
       *[TurnLimit] This turn has no room for more effects.
    }

## What an action would lead to

duel-will-overflow = Your S total goes over { $limit }, so an S card goes to your X zone.
duel-will-battle = { $attack } against { $defence }: { $result ->
        [both] both fighters are destroyed
        [attacker] { $attacker } is destroyed
        [target] { $target } is destroyed
        [beaten] { $target } is beaten
       *[neither] { $target } holds, and nothing happens
    }.
duel-will-miss = The attack does nothing.
duel-will-damage = { $mine ->
        [true] You take
       *[false] { $who } takes
    } { $count } damage ({ $total } of { $fatal }).
duel-will-run-out = { $whose } deck runs out.
duel-will-lose = You lose the game!
duel-will-win = You win the game!
duel-will-do-nothing = Its effect can do nothing now.
duel-will-only-supply = Its effect can do nothing now: it only gives energy.
duel-will-unguarded = It may be guarded. If not: { $result }
duel-will-no-guard = { $result } Nobody can guard.
duel-will-depend = An ability may change this.

## The log

duel-deck-built = { $who } brought a deck of { $count } cards.
duel-shuffled = Shuffled { $whose } deck.
duel-placed = { $who } placed a first energy, face down.
duel-drew = { $who } drew { $cards }.
duel-drew-hidden = { $who } drew { $count ->
        [1] a card
       *[other] { $count } cards
    }.
duel-mulliganed = { $who } took a mulligan.
duel-kept = { $who } kept the hand.
duel-threw = { $who } chose a throw.
duel-thrown = { $who } threw { $throw }
duel-throws-won = { $throws }: { $who } won.
duel-throws-tied = { $throws }: a tie. Again!
duel-throws-coin = { $throws }: the tenth tie, and { $who } won the coin toss.
duel-chose-first = { $who } chose to go first.
duel-chose-second = { $who } chose to go second.
duel-open = "First energy, open!"
duel-opened = { $whose } first energy is { $card }.
duel-turn = Turn start: { $whose } turn (turn { $turn }).
duel-phase = { $phase ->
        [DUEL_TURN_PHASE_PREPARATION] Preparation phase
        [DUEL_TURN_PHASE_RETREAT] Retreat phase
        [DUEL_TURN_PHASE_X] X phase
        [DUEL_TURN_PHASE_MAIN] Main phase
       *[DUEL_TURN_PHASE_END] Turn end
    }
duel-x-skill-used = { $who } used the X-skill of { $card }.
duel-summoned = { $who } summoned { $card } ({ $power }).
duel-rose = { $who } summoned { $card } ({ $power }), rising from { $onto }.
duel-tactics-played = { $who } played the tactics card { $card }.
duel-activated = { $whose } { $card } was activated.
duel-attacked = { $whose } { $attacker } attacked { $theirs } { $target }.
duel-guarded = { $who } guarded with { $card }.
duel-battled = { $attacker } ({ $attack }) fought { $target } ({ $defence }): { $loser ->
        [both] both lost
        [attacker] the attacker lost
        [target] the attacker won
       *[neither] nothing happened
    }.
duel-zone = { $zone ->
        [DUEL_ZONE_DECK] the deck
        [DUEL_ZONE_HAND] the hand
        [DUEL_ZONE_F] the F zone
        [DUEL_ZONE_S] the S zone
        [DUEL_ZONE_X] the X zone
        [DUEL_ZONE_GRAVEYARD] the graveyard
       *[other] another zone
    }
duel-moved = { $whose } { $card } went from { $from } to { $to }{ $cause ->
        [DUEL_CAUSE_RETREAT] {" "}in retreat
        [DUEL_CAUSE_ADJUSTMENT] {" "}by adjustment
        [DUEL_CAUSE_BATTLE] {" "}after the battle
        [DUEL_CAUSE_RISING] {" "}by rising
       *[other] {""}
    }.
duel-damaged = { $who } took 1 damage: { $how }
duel-damaged-from-deck = { $who } took 1 damage: the top card of the deck went to the X zone.
duel-nothing-happened = The effect did nothing.
duel-ability = { $whose } { $card } used its ability.
duel-power-changed = { $whose } { $card } got { $amount } power{ $duration ->
        [DUEL_DURATION_BATTLE] {" "}for this battle
        [DUEL_DURATION_TURN] {" "}for this turn
        [DUEL_DURATION_STAY] {" "}for as long as it stays
       *[other] {""}
    }, making { $power }.
duel-guard-granted = { $whose } { $card } gained guard.
duel-haste-granted = { $whose } { $card } is no longer sick.
duel-unguardable-granted = { $whose } { $card } cannot be guarded this turn.
duel-paid = { $who } paid with { $card }.
duel-option-chosen = { $who } chose { $option }.
duel-was-spun = { $whose } { $card } was spun.
duel-was-respun = { $whose } { $card } was respun.
duel-flipped = { $whose } X card { $card } turned face up.
duel-lost-damage = { $who } took the sixth damage and lost.
duel-lost-deck = { $who } had no card left to draw and lost.
