## Names

you = あなた
your = あなたの
their = { $who }の
seat = 席{ $seat }
stand-in = { $whose }代理
guest = ゲスト
level-bot = { $level ->
        [easy] やさしい
        [normal] ふつう
       *[hard] つよい
    }ボット
bot-named = { $who }（ボット）
built-in-named = { $who }（内蔵ボット）
invited = （招待中）
has-left = （退席）
rated = レート戦
seeded = シード指定
unknown = （このバージョンでは不明）
place = { $place }位

## A view

choose = 選んでください：
waiting-to-resume = 中断中です。{ $who }が戻ると再開します。
seats = 席
not-begun = 全員がそろうと対戦が始まります。
to-act = 手番：{ $who }
face-down = 裏向き{ $count }枚
no-cards = なし
why-not-your-turn = あなたの番ではありません。

## The log

joined = { $who }が参加した。
started = 対戦開始。
resigned = { $who }は投了した。
timed-out = { $who }は時間切れになった。
stand-in-plays = 残りの人が最後まで遊べるよう、代理のボットが打つ。この席の順位は、残った人より下になる。
cancelled = 対戦は取り消された。
asked-to-suspend = { $who }が中断を申し込んだ。
suspended = 対戦を中断した。
asked-to-resume = { $who }が戻ってきた。
resumed = 対戦を再開した。
over-you-won = ゲーム終了：あなたの勝ち！
over-won = ゲーム終了：{ $who }の勝ち。
over-shared = ゲーム終了：{ $who }が同点で1位。
over-no-winner = ゲーム終了：勝者なし。
