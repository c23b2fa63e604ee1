## Abilities

text-ability = { $moment }{ $condition }{ $terms }: { $body }.
text-moment = { $moment ->
        [Summoned] When summoned
        [Activated] When activated
        [Attack] On attack
        [Guard] On guard
        [Battle] In battle
        [Destroyed] When { $this } is destroyed
        [TurnStart] At the start of your turn
        [TurnEnd] At the end of your turn
        [Main] Main, once a turn
        [XSkill] X-skill
        [OwnTurn] On your turn
        [OpponentTurn] On your opponent’s turn
        [InHand] In your hand
       *[Always] Always
    }
text-other-summoned = When { $side ->
        [Own] you summon another
        [Opponent] your opponent summons any
       *[Any] either player summons another
    } { $card }
text-if = , if { $condition }
text-optional = , if you wish
text-cost = , { $cost }
text-optional-cost = , you may { $cost }
text-one-of = choose one: { $options }
text-option = ({ $number }) { $effects }
text-join = { $first }{ $by ->
        [then] , then
        [option] ;
        [word] {""}
        [either] , or
        [or] {" "}or
        [also-being] {" "}that are also
       *[other] {" "}and
    } { $second }

## Effects

text-count-cards = { $count ->
        [1] 1 card
       *[other] { $count } cards
    }
text-draw = { $side ->
        [Opponent] your opponent draws
       *[Own] draw
    } { $cards }
text-discard = { $side ->
        [Opponent] your opponent discards
       *[Own] discard
    } { $cards }
text-damage = { $side ->
        [Opponent] deal { $count } damage to your opponent
       *[Own] take { $count } damage
    }
text-mill = put the top { $count ->
        [1] card
       *[other] { $count } cards
    } of { $side ->
        [Opponent] your opponent’s deck into their graveyard
       *[Own] your deck into your graveyard
    }
text-pay = pay { $count } energy
text-discount = this card costs { $count } less { $each }
text-heal = put { $count } of your X cards into your graveyard
text-flip = turn { $count } of your face-down X cards face up
text-recover = return { $cards } to your hand
text-search = search for up to { $cards }, show { $many ->
        [true] them and put them
       *[false] it and put it
    } into your hand
text-power = { $cards } { $many ->
        [true] get
       *[false] gets
    } { $amount } power { $each } { $until }
text-for-each = for each { $cards }
text-until = { $until ->
        [Battle] for this battle
        [Leaves] while in the F zone
       *[Turn] this turn
    }
text-grant = { $cards } { $keyword ->
        [Guard] can guard { $until }
        [Unguardable] cannot be guarded { $until }
       *[Haste] { $many ->
            [true] are
           *[false] is
        } free of sickness
    }
text-spin = spin { $cards }
text-respin = respin { $cards }
text-destroy = destroy { $cards } { $but }
text-no-first-energy = (never a first energy)
text-return = return { $cards } { $but } to { $many ->
        [true] their
       *[false] its
    } owner’s hand
text-retreat = retreat { $cards } if there is room

## Cards

text-this = { $kind ->
        [Fighter] this fighter
       *[other] this card
    }
text-foe = the F fighter that it battles
text-that = that fighter
text-number = { $count } { $cards }
text-all = all { $cards }
text-cards = { $adjectives } { $noun } { $place } { $qualifiers } { $parts }
text-noun = { $kind ->
        [Fighter] fighter
        [Tactics] tactics card
        [FirstEnergy] first energy
       *[Card] card
    }
text-nouns = { $kind ->
        [Fighter] fighters
        [Tactics] tactics cards
        [FirstEnergy] first energies
       *[Card] cards
    }
text-place = in { $side ->
        [Own] your { $zone }
        [Opponent] your opponent’s { $zone }
       *[Any] both players’ { $zone }s
    }
text-zone = { $zone ->
        [S] S zone
        [X] X zone
        [Graveyard] graveyard
        [Hand] hand
        [Deck] deck
       *[F] F zone
    }
text-other = other
text-spun = { $spun ->
        [true] spun
       *[false] respun
    }
text-element = { $element }
text-name = named “{ $name }”
text-class = of the class “{ $class }”
text-tag = with the tag “{ $tag }”
text-skill = with the skill “{ $skill }”
text-with-guard = with the skill guard
text-with-power = with { $printed ->
        [true] printed power
       *[false] power
    } { $bounds }
text-with-energy = with energy { $bounds }
text-parts = ({ $parts })
text-at-least = { $least } or more
text-at-most = { $most } or less
text-between = { $least } to { $most }

## Conditions

text-there-is = there is any { $cards }
text-there-is-no = there is no { $cards }
text-there-are = there are { $least } or more { $cards }
text-number-of = the number of { $cards } is { $bounds }
