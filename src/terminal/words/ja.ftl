## Taking a seat

other-games = ほかのゲーム：{ $commands }
invite = 友だちに次のコマンドを実行してもらってください：
invite-here =
    この対戦はこのマシンの中で行われます（離れた相手とは { $program } serve を起動し、
    --server を付けてください）。別の端末で次のコマンドを実行すると参加できます：
seeking = { $game }の対戦相手を探しています。Ctrl-Cでやめられます。
not-hosted = このサーバーに{ $game }というゲームはありません。遊べるのは{ $games }です
bad-seat-count = { $game }は{ $least }〜{ $most }人用です
bad-seat = 席{ $seat }はありません。席は0〜{ $last }です
too-many-opponents = --invite と --against の指定が多すぎます。相手の席は{ $count }つです
nothing-to-resume = 再開できる対戦はありません
not-your-game = 対戦{ $game }にあなたの席はありません。{ $program } games で一覧を見られます
not-your-seat = 対戦{ $game }の席{ $seat }はあなたの席ではありません。{ $program } games で一覧を見られます
closed-to-spectators = この対戦は観戦できません
deck-unknown = 「{ $deck }」というファイルもデッキもありません。使えるデッキ：{ $decks }
deck-ambiguous = 「{ $deck }」に似た名前のデッキが複数あります。正確な名前かIDを指定してください
deck-unreadable = デッキファイル{ $deck }を読めません
deck-not-legal = デッキ{ $deck }は対戦に使えません：
deck-problem = { $line ->
        [0] {""}
       *[other] { $line }行目：
    }{ $reason ->
        [UNKNOWN_CARD] 「{ $card }」というカードはありません
        [TOO_FEW_CARDS] デッキが{ $count }枚です。{ $limit }枚以上必要です
        [TOO_MANY_CARDS] デッキが{ $count }枚です。{ $limit }枚までです
        [TOO_MANY_COPIES] 「{ $card }」が{ $count }枚あります。{ $limit }枚までです
        [FIRST_ENERGY_AMONG_CARDS] ファーストエナジー「{ $card }」はデッキに入れられません
        [NO_FIRST_ENERGY] ファーストエナジーがありません
        [SEVERAL_FIRST_ENERGIES] ファーストエナジーは1枚だけです。「{ $card }」が余分です
        [NOT_A_FIRST_ENERGY] 「{ $card }」はファーストエナジーではありません
        [FIRST_ENERGY_TOO_HIGH] 「{ $card }」のエナジーは{ $count }です。{ $limit }までです
        [BAD_COUNT] 「{ $card }」の枚数が整数ではありません
       *[other] { $message }
    }{ $near_count ->
        [0] {""}
       *[other] （もしかして：{ $near }）
    }
deck-note = 注：{ $deck }の{ $line }行目：{ $kind ->
        [SIDEBOARD] サイドボードの{ $count }枚はデッキに入れていません
        [TITLE] カード名を含みますが、見出しとして読みました
        [AFTER_GAP] ここから下の{ $count }枚もデッキに入れました。サイドボードなら、その上に「サイドボード」と書いてください
       *[other] { $message }
    }
folder-has-other-cards = 別のコマンドがこのデータフォルダを使っていて、そちらにはファイルと同じカード{ $card }がありません。そのコマンドを終了するか、別の--data-dirを指定してください
server-has-other-cards = サーバーにはファイルと同じカード{ $card }がありません。同じ--cardsでサーバーを起動するか、サーバーなしで遊んでください

## Challenges

challenging = { $who }の返事を待っています。Ctrl-Cで申し込みを取り消せます。
challenge-refused = { $reason ->
        [NO_SUCH_PLAYER] プレイヤーが見つかりません：{ $who }
        [OFFLINE] 相手がオンラインではありません：{ $who }
        [NO_PLACE] 相手に空きがありません。しばらくしてからもう一度申し込んでください：{ $who }
        [NOT_ACCEPTED] 相手はこの申し込みを受け付けていません：{ $who }（{ $message }）
       *[other] 申し込めませんでした：{ $message }
    }
challenge-declined = { $who }に申し込みを断られました
challenge-declined-because = { $who }に申し込みを断られました：{ $reason }
challenge-expired = { $who }から返事がないまま、申し込みの期限が切れました
challenge-withdrawn = 申し込みを取り消しました。
challenge-resigned = 対戦がちょうど始まったところだったので、投了しました。
not-in-a-challenge = プレイヤー（@名前）への申し込みでは { $flag } は使えません
rated-needs-player = --rated には対戦相手のプレイヤー（--against @名前）か --seek が必要です
players-choose-decks = --against-deck は内蔵ボット用です。プレイヤーは自分でデッキを選びます

## Playing

how-to = 番号を入力して選びます。w：使えない理由、r：ルール、h：ヒント、q：保存して終了、?：ヘルプ
help =
    {"  "}1, 2 ...          選ぶ（番号を続けて書くと、順に答えます）
    {"  "}n, やめる         やっぱりやめる：最初の質問に戻る
    {"  "}t, 盤面           盤面をもう一度表示する
    {"  "}c, カード         * の付いたカードの効果を読む（c 名前 で全文）
    {"  "}w, なぜ           ほかのカードが今使えない理由を読む
    {"  "}r, ルール         このゲームのルールを読む
    {"  "}h, ヒント         最強のボットならどうするか（レートなしのボット戦のみ）
    {"  "}auto, おまかせ    ヒントのとおりにする
    {"  "}suspend, 中断     中断を申し込む（resume, 再開 で取り消し）
    {"  "}resign, 投了      投了する
    {"  "}q, 終了           終了する。--resume で続きを遊べます（Ctrl-Cも同じ）
never-mind = やっぱりやめる
not-a-choice = 「{ $word }」は選べません。{ $first }〜{ $last }の番号を入力してください（? でヘルプ）。
too-many-answers = 「{ $line }」は答えが多すぎます。まだ何もしていません。
not-your-turn = まだあなたの番ではありません（? でコマンド一覧）。
refused = サーバーに断られました：{ $reason }
hint = ヒント：{ $action }（「おまかせ」か auto でそのとおりにします）
no-card-text = 見えているカードに効果テキストはありません。
no-reasons = 今は説明できるカードがありません。
no-rules = このゲームにはルールのページがありません。
hurry = 残り{ $seconds }秒！
really-resign = 本当に投了するなら「resign yes」または「投了 はい」と入力してください。
break-asked = 全員が申し込むと中断します。それまで対戦は続きます。
waiting-for = { $who }を待っています…
waiting-for-invite = 友だちの参加を待っています。resign で取り消せます。
clock-runs = 全員が中断を申し込むまで、時計は止まりません。
rated-waits = レート戦です。長く待たせると負けになります。
rated-waits-for = レート戦です。{ $time }以内に戻らないと負けになります。
bot-waits-for = ボットが待っています。{ $time }以内に戻らないと負けになります。
guest-leaves = ゲストとして参加したため、この対戦は再開できません。
history-lost = サーバーで直近の手が失われました。対戦は少し前の局面から続きます。経過を最初から表示し直します。
saved = 対戦は保存されています。続きを遊ぶには：
server-away = サーバーが応答しません。再接続しています…
server-back = サーバーに再接続しました。
feed-ended = 対戦が終わる前にサーバーからの配信が止まりました

## Tournaments

tournament-created = 大会のIDは { $id } です。
tournament-waits = 招待した全員が返事をするか、{ $seconds }秒たつと始まります。
tournament-started = 大会が始まりました。
tournament-cancelled = 大会を中止しました。
tournament-code = 参加コードは { $code } です。次のリンクからも参加できます：
tournament-start-with = 全員がそろったら、次のコマンドで開始します：
tournament-follow-with = 順位表：
tournament-duplicate = 複数の卓で同じ配札を使います。参加者どうしが情報を教え合わないことが前提です。
tournament-entered = 参加しました。不在だと不戦敗になります。この端末で対戦するには、次のコマンドを実行したままにしてください：
tournament-bot-entered = { $who }が参加しました。対戦するにはオンラインにしておく必要があります。
tournament-withdrawn = 大会を棄権しました。
tournament-removed = { $who }を大会から外しました。
tournament-next-game = 次の対戦を待っています。Ctrl-C で退出します。
tournament-left = 時計は止まりません。戻るには：
tournament-not-entrant = { $who }という参加者はいません
tournament-progress = { $status }、{ $planned }戦中{ $finished }戦が終了
tournament-gathering = 開始待ち、参加者{ $entrants }人
tournament-format = { $format ->
        [TOURNAMENT_FORMAT_SWISS] スイス式（全{ $rounds }回戦中{ $round }回戦）
       *[other] 総当たり戦
    }
tournament-status = { $status ->
        [TOURNAMENT_STATUS_WAITING] 開始待ち
        [TOURNAMENT_STATUS_RUNNING] 開催中
        [TOURNAMENT_STATUS_FINISHED] 終了
        [TOURNAMENT_STATUS_CANCELLED] 中止
       *[other] ？
    }
entrant-named = { $status ->
        [ENTRANT_STATUS_INVITED] { $who }（未回答）
        [ENTRANT_STATUS_WITHDRAWN] { $who }（棄権）
        [ENTRANT_STATUS_REMOVED] { $who }（除外）
       *[other] { $who }
    }
cross-table = 各行の参加者が各列の参加者より上位だった対戦の数（同順位は0.5）：
cross-table-elsewhere = 対戦表は --csv と --json、または大会のページで見られます：
forfeited = { $who }（不戦敗・放棄）
game-hidden = 観戦不可
no-tournaments = 大会はありません。
column-title = 大会名
column-format = 形式
column-organiser = 主催者
column-entrants = 参加者数
column-code = コード
column-round = 回戦
column-points = 勝ち点
column-wins = 勝率
column-interval = 95%区間
column-forfeits = 不戦敗・放棄
column-byes = 不戦勝
column-tie-break = タイブレーク

## Lists

no-games = 対戦はありません。
no-blocks = ブロック中のプレイヤーはいません。
blocked = { $who }をブロックしました。
unblocked = { $who }のブロックを解除しました。
renamed = 名前を「{ $who }」に変更しました。
no-name-yet = このサーバーにはまだ名前が登録されていません。最初の対戦のときに登録されます
no-key-given = キーを --key か CARDHALL_KEY で指定してください
key-kept = 「{ $who }」のキーを、このサーバー用に保存しました。
no-such-bot = このサーバーで使えるボット「{ $who }」のキーが保存されていません
provisional-named = { $who }（暫定）
what-establishes = 内蔵ボットだけを相手にしたレート戦で10勝し、そのスコアが10に届くまで、レートは暫定です。
proof-so-far = 内蔵ボットとのこれまでの成績：{ $wins }勝、スコア { $score }
at-ceiling = スコアをさらに上げるには、内蔵ボットとの成績を上げるか、暫定でないプレイヤーのうち、まだ勝ったことのない相手に勝ってください。
rating-changed = レート { $rating }、スコア { $score }
not-counted-yet = 結果はまだ集計されていません。
see-ladder = ランキングを見るには：
not-on-ladder = レートのあるプレイヤーに「{ $who }」はいません
status = { $status ->
        [GAME_STATUS_WAITING] 参加待ち
        [GAME_STATUS_PLAYING] 対戦中
        [GAME_STATUS_SUSPENDED] 中断中
        [GAME_STATUS_FINISHED] 終了
       *[other] ？
    }
column-id = ID
column-game = ゲーム
column-status = 状態
column-created = 作成日時（UTC）
column-seats = 席
column-rank = 順位
column-name = 名前
column-score = スコア
column-rating = レート
column-games = 対戦数
column-description = 説明
review-summary = 席{ $seat }が手を選べた場面は{ $choices }回で、そのうち{ $agreed }回はbestと同じ手でした。
review-step = ステップ{ $step }：bestの手なら勝率が{ $gain }ポイント上がります（誤差±{ $margin }）
review-played = 実際の手：{ $action }
review-best = bestの手：{ $action }
review-no-gain = bestの手のほうが勝率の高い場面はありませんでした。
review-estimates = 勝率は推定値です。この席から見えた情報に合う多数の配り方でそれぞれの手を試し、簡単なボットが最後までプレイしました。
