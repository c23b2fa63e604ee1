title = アルゴライク
goal = 相手のカードを先にすべて当てれば勝ちです。カードは0〜11で、手札は小さい順に並んでいます。外すと自分のカードが1枚表になります。

algolike-heading = アルゴライク　山札{ $deck }枚
algolike-lowest-left = （左が小さい）
algolike-lowest-right = （右が小さい）
algolike-not = 外れ { $numbers }
algolike-drawn = 引いたカードでアタックします：{ $number }
algolike-legend = # で囲まれたカードは裏向きです。「外れ」はそのカードで外れた数字です。

algolike-ask = どのカードにアタックし、どの数字を宣言しますか？
algolike-ask-staking = 山札がありません。自分のどのカードを使い、何を宣言しますか？
algolike-ask-attacker = 山札がありません。自分のどのカードでアタックしますか？
algolike-ask-target = どのカードにアタックしますか？
algolike-ask-number = カード{ $letter }の数字は？
algolike-card = カード{ $letter }
algolike-in-sight = 見えている
algolike-tried = 外れた
algolike-unseen = 未確認
algolike-guess = カード{ $letter }を{ $number }と宣言する
algolike-stake = 自分のカード{ $letter }を使い、{ $guess }

algolike-owned-card = { $whose }カード{ $letter }
algolike-why-guessed = すでに表向きです。アタックできるのは裏向きのカードだけです。
algolike-why-drawn = アタックには引いたカードを使います。手札を使うのは山札がなくなってからです。
algolike-why-shown = すでに表向きです。アタックに使えるのは裏向きのカードだけです。

algolike-dealt = { $who }に{ $numbers }が配られた。
algolike-dealt-hidden = { $who }にカードが2枚配られた。
algolike-drew = { $who }は{ $number }を引いた。
algolike-drew-hidden = { $who }はカードを1枚引いた。
algolike-attacked = { $who }のアタック：{ $whose }カード{ $letter }（小さい方から{ $nth }枚目）は{ $number }？　{ $answer }
    {"  "}{ $outcome }
algolike-yes = イエス！
algolike-no = ノー。
algolike-shown = アタックに使った{ $whose }カード{ $letter }が表になった。数字は{ $number }。
algolike-joined = 引いたカードは、裏向きのまま{ $whose }カード{ $letter }になった。
algolike-stayed = アタックに使った{ $whose }カード{ $letter }は裏向きのまま。
