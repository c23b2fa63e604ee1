title = オー・ヘル
goal = 取るトリック数を宣言し、ちょうどその数だけ取るゲームです。1トリックにつき1点、宣言どおりならさらに10点です。
option-tricks = トリック数

dealt = あなたの手札は{ $cards }です。
turned = { $card }がめくられ、切り札は{ $suit }になりました。
has-bid = { $who }は{ $bid }を宣言しました。
played = { $who }は{ $card }を出しました。
took = { $who }がトリックを取りました。
scored = { $who }は宣言{ $bid }、獲得{ $taken }で{ $score }点です。

bid = { $bid }を宣言
play = { $card }を出す
ask-bid = 何トリック取りますか？
ask-last-bid = 何トリック取りますか？ディーラーは{ $forbidden }を宣言できません。
ask-lead = 好きなカードを出してください。
ask-follow = { $suit }があれば出してください。なければ好きなカードを出せます。
why-wait = あなたの番ではありません。
why-bid = カードを出すのは、全員が宣言してからです。
why-follow = { $suit }を持っているので、それを出さなければなりません。

trumps = 切り札
trick = トリック
hand = 手札
bid-of = 宣言
taken = 獲得
score = 得点
