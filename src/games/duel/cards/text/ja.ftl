## Abilities

text-ability = { $moment }{ $condition }{ $terms }{ $body }。
text-moment = { $moment ->
        [Summoned] 【召喚時】
        [Activated] 【発動時】
        [Attack] 【攻撃時】
        [Guard] 【ガード時】
        [Battle] 【バトル時】
        [Destroyed] 【破壊時】
        [TurnStart] 【自分のターン開始時】
        [TurnEnd] 【自分のターン終了時】
        [Main] 【メイン】ターンに1回、
        [XSkill] 【Xスキル】
        [OwnTurn] 【自分のターン】
        [OpponentTurn] 【相手のターン】
        [InHand] 【手札】
       *[Always] 【常時】
    }
text-other-summoned = 【他の召喚時】{ $side ->
        [Own] 自分
        [Opponent] 相手
       *[Any] 自分か相手
    }が{ $card }を召喚したとき、
text-if = { $condition }場合、
text-optional = 望むなら、
text-cost = { $cost }：
text-optional-cost = 望むなら、{ $cost }：
text-one-of = 次から1つ選ぶ。{ $options }
text-option = （{ $number }）{ $effects }
text-join = { $first }{ $by ->
        [then] 。その後、
        [also] 。
        [option] 。
        [and] ＋
        [either] 、または
        [or] 、または
        [both] 、かつ
        [also-being] 、かつ
       *[other] {""}
    }{ $second }

## Effects

text-count-cards = { $count }枚
text-draw = { $side ->
        [Opponent] 相手は
       *[Own] {""}
    }カードを{ $cards }引く
text-discard = { $side ->
        [Opponent] 相手は
       *[Own] {""}
    }手札を{ $cards }捨てる
text-damage = { $side ->
        [Opponent] 相手に{ $count }ダメージを与える
       *[Own] 自分は{ $count }ダメージを受ける
    }
text-mill = { $side ->
        [Opponent] 相手
       *[Own] 自分
    }のデッキの上から{ $count }枚を墓地に置く
text-pay = エナジー{ $count }を支払う
text-discount = { $each }このカードのコストは{ $count }少なくなる
text-heal = 自分のXカード{ $count }枚を墓地に置く
text-flip = 裏向きのXカード{ $count }枚を表にする
text-recover = { $cards }を手札に加える
text-search = { $cards }までを探し、公開して手札に加える
text-power = { $until }{ $each }{ $cards }のパワー{ $amount }
text-for-each = { $cards }1{ $zone ->
        [F] 体
       *[other] 枚
    }につき、
text-until = { $until ->
        [Battle] このバトルの間、
        [Leaves] Fゾーンにいる間、
       *[Turn] このターン、
    }
text-grant = { $keyword ->
        [Guard] { $until }{ $cards }はガードできる
        [Unguardable] { $until }{ $cards }の攻撃はガードされない
       *[Haste] { $cards }は召喚酔いしない
    }
text-spin = { $cards }をスピンする
text-respin = { $cards }をリスピンする
text-destroy = { $cards }{ $but }を破壊する
text-no-first-energy = （ファーストエナジーを除く）
text-return = { $cards }{ $but }を持ち主の手札に戻す
text-retreat = { $cards }を、Sゾーンに収まるなら撤退させる

## Cards

text-this = { $kind ->
        [Fighter] このファイター
       *[other] このカード
    }
text-foe = バトル相手のFゾーンのファイター
text-that = そのファイター
text-number = { $cards }{ $count }{ $zone ->
        [F] 体
       *[other] 枚
    }
text-all = { $cards }すべて
text-cards = { $place }{ $qualifiers }{ $adjectives }{ $noun }{ $parts }
text-noun = { $kind ->
        [Fighter] ファイター
        [Tactics] タクティクス
        [FirstEnergy] ファーストエナジー
       *[Card] カード
    }
text-nouns = { text-noun }
text-place = { $side ->
        [Own] 自分
        [Opponent] 相手
       *[Any] お互い
    }の{ $zone }の
text-zone = { $zone ->
        [S] Sゾーン
        [X] Xゾーン
        [Graveyard] 墓地
        [Hand] 手札
        [Deck] デッキ
       *[F] Fゾーン
    }
text-other = 他の
text-spun = { $spun ->
        [true] スピン状態の
       *[false] リスピン状態の
    }
text-element = { $element }の
text-name = 名前が「{ $name }」の
text-class = クラス「{ $class }」の
text-tag = タグ「{ $tag }」を持つ
text-skill = スキル「{ $skill }」を持つ
text-with-guard = スキル「ガード」を持つ
text-with-power = { $printed ->
        [true] 元々のパワー
       *[false] パワー
    }{ $bounds }の
text-with-energy = エナジー{ $bounds }の
text-parts = （{ $parts }）
text-at-least = { $least }以上
text-at-most = { $most }以下
text-between = { $least }以上{ $most }以下

## Conditions

text-there-is = { $cards }が{ $zone ->
        [F] いる
       *[other] ある
    }
text-there-is-no = { $cards }が{ $zone ->
        [F] いない
       *[other] ない
    }
text-there-are = { $cards }の数が{ $least }以上である
text-number-of = { $cards }の数が{ $bounds }である
