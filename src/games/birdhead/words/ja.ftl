title = バードヘッド
goal = 大きいカードでトリックを取れますが、最後の1枚がいちばん大きい人はそれが失点になります。誰かが22点に達したら終了し、失点の少ない人の勝ちです。

birdhead-heading = バードヘッド　第{ $round }ラウンド　第{ $trick }トリック
birdhead-minus = 失点
birdhead-held = 枚数
birdhead-this-trick = このトリック
birdhead-last-card = 最後の1枚
birdhead-highest = { $cards } 最強
birdhead-discard = { $cards } 捨て札
birdhead-hand = あなたの手札：{ $cards }
birdhead-earlier-trick = 第{ $trick }トリック：{ $plays }

birdhead-ask-lead = あなたのリードです。
birdhead-how-to-type = { $question }番号か、p 9 9 のようにカードを入力してください。
birdhead-ask-follow = { $cards }以上を出すか、いちばん小さいカードを捨ててください。
birdhead-play = { $cards }を出す

birdhead-why-one-rank = リードで出せるのは同じ数字のカードだけです。
birdhead-why-longest = リードで出せるのは{ $count }枚までです。
birdhead-why-keep-one = ラウンドの最後のために、1枚は残さなければなりません。
birdhead-why-enough = このトリックで出すのは{ $count }枚です。選び直すには、選んだカードを戻してください。
birdhead-why-must-discard = { $cards }以上を出せないので、いちばん小さい{ $lowest }を捨てます。
birdhead-why-too-low = { $cards }には足りません。捨てられるのは、いちばん小さい{ $lowest }だけです。
birdhead-why-neither = この組み合わせは{ $cards }に足りず、いちばん小さい{ $lowest }でもありません。

birdhead-round = 第{ $round }ラウンド：手札は{ $count }枚、{ $whose }リード。
birdhead-dealt = { $who }に{ $cards }が配られた。
birdhead-played = { $who }は{ $cards }を出した。
birdhead-discarded = { $who }は{ $cards }を捨てた。
birdhead-took = { $who }が{ $cards }でトリックを取った。
birdhead-scored = 最後の1枚を公開。第{ $round }ラウンドは{ $who }の負けで、失点{ $points }。
birdhead-total = { $who }：{ $card }、失点 計{ $points }
