title = エナジーデュエル
goal = Sゾーンのカードをスピンしてエナジーを払い、Fゾーンにファイターを召喚して相手のSゾーンを攻撃します。ダメージはXゾーンに置かれ、6枚になると負けです。

## Cards

duel-unknown-card = 裏向きのカード
duel-energy = { $element ->
        [ELEMENT_NATURE] NATURE
        [ELEMENT_FIRE] FIRE
        [ELEMENT_AQUA] AQUA
        [ELEMENT_DARK] DARK
       *[other] FENE
    } { $amount }
duel-type = { $kind ->
        [CARD_TYPE_FIGHTER] ファイター
        [CARD_TYPE_TACTICS] タクティクス
        [CARD_TYPE_FIRST_ENERGY] ファーストエナジー
       *[other] カード
    }
duel-tactics = タクティクス
duel-first = ファースト
duel-guard = ガード
duel-unguardable = ガード不可
duel-lasting = Fゾーンにいる間
duel-option = （{ $number }）{ $text }
duel-spun = スピン
duel-sick = 召喚酔い
duel-face-down = 裏向き
duel-face-up = { $card }（表）
duel-destroyed = 破壊
duel-chosen = 選択済み
duel-supplies = エナジー{ $amount }
duel-unenforced = { $text }（この効果はサーバーでは処理されません）
duel-no-such-card = 名前に「{ $name }」を含むカードはありません。
duel-many-cards = { $names }など{ $count }枚が該当します。もう少し詳しく入力してください。
duel-card-title = { $name }  { $reading }
duel-fact-type = 種類
duel-fact-energy = エナジー
duel-fact-cost = コスト
duel-fact-power = パワー
duel-fact-skills = スキル
duel-fact-class = クラス
duel-fact-tags = タグ
duel-fact-rising = ライジング元

## The table

duel-heading = 第{ $turn }ターン　{ $whose }ターン
duel-heading-set-up = エナジーデュエル　対戦準備
duel-counts = ダメージ { $damage }/6  S合計 { $total }/10  手札 { $hand }  山札 { $deck }  墓地 { $graveyard }
duel-hand = 手札
duel-ready = 使用可
duel-place = { $whose }{ $zone ->
        [graveyard] 墓地
       *[other] { $zone }
    }
duel-identified = { $card }（{ $zone ->
        [graveyard] 墓地
       *[other] { $zone }
    }の{ $place }枚目）
duel-graveyard = { $whose }墓地：{ $cards }
duel-legend = カードの行は、名前、エナジー（手札ではコスト）、パワー、状態の順です。* の付いたカードには効果があります。
duel-advice = {"*"} の付いたカードには効果があり、c で読めます。

## Questions

duel-ask-mulligan = この手札で始めますか？
duel-ask-janken = じゃんけんです。勝った人が先攻・後攻を選びます。
duel-ask-order = じゃんけんに勝ちました。先攻と後攻、どちらにしますか？
duel-ask-retreat = 撤退フェーズ：ファイターをSゾーンに撤退させてエナジーにしますか？
duel-ask-x-skill = Xフェーズ：Xスキルを使いますか？
duel-ask-main = メインフェーズ：何をしますか？
duel-ask-adjust = S合計が上限を超えました。どのカードをXゾーンに送りますか？
duel-ask-guard = { $attacker }（{ $power }）の攻撃です。ガードしますか？　攻撃対象：
    {"  "}{ $target }
duel-ask-destroyed = ファイターが破壊されました。どこに置きますか？
duel-ask-confirm = { $card }の能力を使いますか？
duel-ask-option = { $card }：効果を1つ選んでください。
duel-ask-energy = { $card }：支払いに使うSゾーンのカードを選んでください（あとエナジー{ $owed }）。
duel-ask-choose = { $card }：{ $cost ->
        [true] コストとして、
       *[false] {""}
    }{ $verb ->
        [DUEL_VERB_DISCARD] 捨てるカード
        [DUEL_VERB_SEARCH] 山札から手札に加えるカード
        [DUEL_VERB_RECOVER] 墓地から手札に戻すカード
        [DUEL_VERB_HEAL] Xゾーンから墓地に送るカード
        [DUEL_VERB_POWER] パワーを{ $amount }するファイター
        [DUEL_VERB_GRANT_GUARD] ガードを与えるファイター
        [DUEL_VERB_GRANT_HASTE] 召喚酔いをなくすファイター
        [DUEL_VERB_GRANT_UNGUARDABLE] このターン、ガードされなくなるファイター
        [DUEL_VERB_SPIN] スピンするカード
        [DUEL_VERB_RESPIN] リスピンするカード
        [DUEL_VERB_DESTROY] 破壊するカード
        [DUEL_VERB_RETURN] 持ち主の手札に戻すカード
        [DUEL_VERB_RETREAT] 撤退させるファイター
       *[other] カード
    }を選んでください{ $remaining ->
        [1] 。
       *[other] （あと{ $remaining }枚）。
    }
duel-ask-target = { $card }（{ $power }）でどれを攻撃しますか？
duel-ask-payment = { $rises ->
        [true] { $card }へのライジングのコストは{ $cost }です
       *[false] { $card }のコストは{ $cost }です
    }。番号でチェックを付け外しできます。
duel-pay = 支払う：合計{ $total }／必要{ $cost }（Enter）
duel-pay-short = 合計{ $total }／必要{ $cost }：まだ足りません

duel-offer-play = 出す
duel-offer-rise = ライジング
duel-rising-from = { $card }から
duel-offer-attack = 攻撃
duel-offer-retreat = 撤退
duel-offer-guard = ガード

duel-throw = { $throw ->
        [JANKEN_ROCK] グー
        [JANKEN_PAPER] パー
        [JANKEN_SCISSORS] チョキ
       *[other] ？
    }
duel-do-keep = この手札で始める
duel-do-mulligan = マリガン（引き直す）
duel-do-first = 先攻
duel-do-second = 後攻
duel-do-retreat = { $card }をSゾーンに撤退させる
duel-do-x-skill = Xスキルを使う
duel-do-play = { $card }を出す
duel-do-rise = { $onto }から{ $card }にライジングする
duel-do-paying = { $cards }で支払い、{ $what }
duel-do-attack = { $attacker }で{ $target }を攻撃する
duel-do-guard = { $card }でガードする
duel-do-adjust = { $cards }をXゾーンに送る
duel-do-decline = { $phase ->
        [DUEL_PHASE_RETREAT] 撤退しない
        [DUEL_PHASE_GUARD] ガードしない
        [DUEL_PHASE_DESTROYED] 墓地に置く
        [DUEL_PHASE_CHOOSE] 選ばない
       *[other] 使わない
    }
duel-do-end-turn = ターンエンド
duel-do-use = { $number ->
        [1] { $card }の能力を使う：{ $text }
       *[other] { $card }の能力{ $number }を使う：{ $text }
    }
duel-do-accept = 使う
duel-do-choose = { $card }を選ぶ
duel-do-choose-placed = { $whose }{ $card }を選ぶ

## Why a card cannot be used

duel-owned = { $whose }{ $card }
duel-element = { $element ->
        [Nature] NATUREかFENE
        [Fire] FIREかFENE
        [Aqua] AQUAかFENE
        [Dark] DARKかFENE
       *[other] FENE
    }
duel-sentences = { $first }{ $second }
duel-why-set-up = カードを使えるのは、最初のターンが始まってからです。
duel-why-waiting = 今は{ $whose }選択を待っています。
duel-why-phase = { $phase ->
        [Retreat] 今は撤退フェーズです。自分のファイターを撤退させるかを決めてから、カードを使えます。
        [XSkill] 今はXフェーズです。先にXスキルを使うかを決めてください。
        [Adjust] 先に自分のSゾーンのカードを1枚、Xゾーンに送ってください。
        [Guard] 攻撃されています。今できるのは、ファイターでのガードだけです。
        [Destroyed] 先に、破壊されたファイターの置き場所を決めてください。
        [Confirm] 先に、能力を使うかを決めてください。
       *[Choose] この能力では、このカードを選べません。
    }
duel-price = { $cost }
duel-price-rising = { $cost }（ライジングなら{ $rising }）
duel-why-cost = コストは{ $price }ですが、使えるエナジーは{ $ready }です。
duel-why-element = { $element }のエナジーが必要です。コストは{ $price }ですが、使えるのは{ $ready }です。
duel-why-wrong-energy = そのカードの支払いには、{ $element }のエナジーしか使えません。
duel-why-nothing-to-pay = エナジーですが、これで支払って出せるカードが今はありません。
duel-why-spun = スピンしています。次の自分のターンにまた使えます。
duel-why-first-turn = ゲームの最初のターンには攻撃できません。
duel-why-sick = 出たばかりです（召喚酔い）。次のターンから攻撃できます。
duel-why-not-spun = 攻撃できるのは、スピンしているファイターだけです。
duel-why-no-attacker = 今は攻撃できるファイターがいません。
duel-why-no-guard = ガードを持っていません。
duel-why-overfull = S合計が{ $total }になり、上限の{ $limit }を超えてしまいます。
duel-why-still-over = これを送ってもS合計は{ $total }で、上限の{ $limit }を超えたままです。
duel-why-first-energy = ファーストエナジーはXゾーンに送れません。
duel-why-chosen = この効果ではすでに選ばれています。
duel-why-option = 先に、能力の効果を1つ選んでください。
duel-why-used = 能力はこのターンに使用済みです。
duel-why-ability = { $hindrance ->
        [Condition] 能力の条件を満たしていません。
        [Cost] 能力のコストを支払えません。
       *[TurnLimit] このターンの効果の回数が上限に達しています。
    }

## What an action would lead to

duel-will-overflow = S合計が{ $limit }を超えるため、Sゾーンの1枚がXゾーンに送られます。
duel-will-battle = { $attack }対{ $defence }で、{ $result ->
        [both] 相打ちになります
        [attacker] { $attacker }が破壊されます
        [target] { $target }が破壊されます
        [beaten] { $target }が負けます
       *[neither] { $target }が耐え、何も起こりません
    }。
duel-will-miss = この攻撃では何も起こりません。
duel-will-damage = { $mine ->
        [true] あなた
       *[false] { $who }
    }は{ $count }ダメージを受けます（{ $total }/{ $fatal }）。
duel-will-run-out = { $whose }山札が尽きます。
duel-will-lose = あなたの負けになります！
duel-will-win = あなたの勝ちになります！
duel-will-do-nothing = 今使っても、効果は何も起こしません。
duel-will-only-supply = 今使っても効果は何も起こさず、エナジーになるだけです。
duel-will-unguarded = ガードされることがあります。されなければ、{ $result }
duel-will-no-guard = { $result }ガードはされません。
duel-will-depend = 能力によって結果が変わることがあります。

## The log

duel-deck-built = { $who }は{ $count }枚のデッキを用意した。
duel-shuffled = { $whose }山札をシャッフルした。
duel-placed = { $who }はファーストエナジーを裏向きに置いた。
duel-drew = { $who }は{ $cards }を引いた。
duel-drew-hidden = { $who }はカードを{ $count }枚引いた。
duel-mulliganed = { $who }はマリガンした。
duel-kept = { $who }は手札をキープした。
duel-threw = { $who }はじゃんけんの手を決めた。
duel-thrown = { $who }は{ $throw }
duel-throws-won = { $throws }。{ $who }の勝ち。
duel-throws-tied = { $throws }。あいこでしょ！
duel-throws-coin = { $throws }。10回目のあいこのため、コイントスで{ $who }の勝ち。
duel-chose-first = { $who }は先攻を選んだ。
duel-chose-second = { $who }は後攻を選んだ。
duel-open = 「ファーストエナジー、オープン！」
duel-opened = { $whose }ファーストエナジーは{ $card }。
duel-turn = ターンスタート：第{ $turn }ターン、{ $whose }ターン。
duel-phase = { $phase ->
        [DUEL_TURN_PHASE_PREPARATION] 準備フェーズ
        [DUEL_TURN_PHASE_RETREAT] 撤退フェーズ
        [DUEL_TURN_PHASE_X] Xフェーズ
        [DUEL_TURN_PHASE_MAIN] メインフェーズ
       *[DUEL_TURN_PHASE_END] ターンエンド
    }
duel-x-skill-used = { $who }は{ $card }のXスキルを使った。
duel-summoned = { $who }は{ $card }（{ $power }）を召喚した。
duel-rose = { $who }は{ $onto }を{ $card }（{ $power }）にライジングさせた。
duel-tactics-played = { $who }はタクティクス{ $card }を出した。
duel-activated = { $whose }{ $card }が発動した。
duel-attacked = { $whose }{ $attacker }が{ $theirs }{ $target }を攻撃した。
duel-guarded = { $who }は{ $card }でガードした。
duel-battled = { $attacker }（{ $attack }）対{ $target }（{ $defence }）：{ $loser ->
        [both] 相打ち
        [attacker] 攻撃側の負け
        [target] 攻撃側の勝ち
       *[neither] 何も起こらなかった
    }。
duel-zone = { $zone ->
        [DUEL_ZONE_DECK] 山札
        [DUEL_ZONE_HAND] 手札
        [DUEL_ZONE_F] Fゾーン
        [DUEL_ZONE_S] Sゾーン
        [DUEL_ZONE_X] Xゾーン
        [DUEL_ZONE_GRAVEYARD] 墓地
       *[other] 別のゾーン
    }
duel-moved = { $whose }{ $card }が{ $from }から{ $to }に移った{ $cause ->
        [DUEL_CAUSE_RETREAT] （撤退）
        [DUEL_CAUSE_ADJUSTMENT] （調整）
        [DUEL_CAUSE_BATTLE] （バトル）
        [DUEL_CAUSE_RISING] （ライジング）
       *[other] {""}
    }。
duel-damaged = { $who }は1ダメージを受けた：{ $how }
duel-damaged-from-deck = { $who }は1ダメージを受けた：山札の一番上のカードがXゾーンに置かれた。
duel-nothing-happened = 効果は何も起こさなかった。
duel-ability = { $whose }{ $card }の能力が発動した。
duel-power-changed = { $whose }{ $card }は{ $duration ->
        [DUEL_DURATION_BATTLE] このバトルの間
        [DUEL_DURATION_TURN] このターンの間
        [DUEL_DURATION_STAY] Fゾーンにいる間
       *[other] {""}
    }パワー{ $amount }、{ $power }になった。
duel-guard-granted = { $whose }{ $card }はガードを得た。
duel-haste-granted = { $whose }{ $card }は召喚酔いしなくなった。
duel-unguardable-granted = { $whose }{ $card }の攻撃は、このターンはガードされない。
duel-paid = { $who }は{ $card }でエナジーを支払った。
duel-option-chosen = { $who }は「{ $option }」を選んだ。
duel-was-spun = { $whose }{ $card }がスピンした。
duel-was-respun = { $whose }{ $card }がリスピンした。
duel-flipped = { $whose }Xゾーンの{ $card }が表になった。
duel-lost-damage = { $who }は6枚目のダメージを受けて敗れた。
duel-lost-deck = { $who }は山札が尽きて敗れた。
