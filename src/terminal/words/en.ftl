## Taking a seat

other-games = The other games: { $commands }.
invite = Your friend runs:
invite-here =
    This game is on your own machine. (For a friend elsewhere, run { $program } serve
    and add --server.) In another terminal, your friend runs:
seeking = Looking for opponents at { $game }. Ctrl-C stops looking.
not-hosted = this server has no game { $game }; choose from { $games }
bad-seat-count = { $game } is for { $least } to { $most } players
bad-seat = there is no seat { $seat }: the seats are 0 to { $last }
too-many-opponents = --invite and --against name more opponents than the { $count } that this game has
nothing-to-resume = you have no unfinished game to resume
not-your-game = you have no seat in the game { $game }; { $program } games lists yours
not-your-seat = seat { $seat } of the game { $game } is not yours; { $program } games lists your games
closed-to-spectators = the game is closed to spectators
deck-unknown = "{ $deck }" is neither a file nor a deck; the decks are { $decks }
deck-ambiguous = several of your decks have a name like "{ $deck }"; give the exact name or the id
deck-unreadable = cannot read the deck file { $deck }
deck-not-legal = the deck { $deck } cannot be played:
deck-problem = { $message }
deck-note = note: { $deck }: { $message }
folder-has-other-cards = another command is using this data folder, without the card { $card } as your file has it; close that command, or give another --data-dir
server-has-other-cards = the server does not have the card { $card } as your file has it; start the server with the same --cards, or play with no server

## Challenges

challenging = Waiting for { $who } to accept. Ctrl-C withdraws the challenge.
challenge-refused = { $message }
challenge-declined = { $who } declined the challenge
challenge-declined-because = { $who } declined the challenge: { $reason }
challenge-expired = the challenge expired with no answer from { $who }
challenge-withdrawn = The challenge is withdrawn.
challenge-resigned = The game had just begun, so you have resigned.
not-in-a-challenge = { $flag } cannot be used in a challenge to a player (@NAME)
rated-needs-player = --rated needs a player to challenge, as in --against @NAME; or use --seek
players-choose-decks = --against-deck is for built-in bots; a player chooses their own deck

## Playing

how-to = Type a choice's number, or w (why not), r (rules), h (hint), q (save and quit), ? (help).
help =
    {"  "}1, 2 ...     make a choice; several numbers on a line answer in turn
    {"  "}n            never mind: go back to the first question
    {"  "}t, table     draw the table again
    {"  "}c, card      the text of the cards marked *; c NAME shows one card in full
    {"  "}w, why       why the other cards cannot be used just now
    {"  "}r, rules     the rules of this game
    {"  "}h, hint      what the best bot would do (against bots, in unrated games)
    {"  "}auto         do what the best bot would do
    {"  "}suspend      ask for a break; resume takes that back
    {"  "}resign       give up
    {"  "}q, quit      leave, and go on later with --resume (so does Ctrl-C)
never-mind = Never mind
not-a-choice = "{ $word }" is not a choice. Type a number from { $first } to { $last }, or ? for help.
too-many-answers = "{ $line }" is more answers than there are questions. Nothing was played.
not-your-turn = It is not your turn yet. ? lists the commands.
refused = The server refused: { $reason }
hint = Hint: { $action }. (auto does it.)
no-card-text = No card in sight has a text.
no-reasons = There is no card to explain just now.
no-rules = This game has no rules page.
hurry = { $seconds } seconds left!
really-resign = To give up this game, type: resign yes
break-asked = The game stops when everyone has asked for a break. Until then it goes on.
waiting-for = Waiting for { $who }...
waiting-for-invite = Waiting for your friends to join. resign cancels the game.
clock-runs = The clock keeps running until everyone has asked for a break.
rated-waits = This game is rated: if you keep it waiting too long, you forfeit.
rated-waits-for = This game is rated: you forfeit unless you are back within { $time }.
bot-waits-for = A bot is waiting: you forfeit unless you are back within { $time }.
guest-leaves = You played as a guest, so this game cannot be resumed.
history-lost = The server has lost the latest moves. The game goes on from an earlier position, and is told again from its start.
saved = The game is saved. To go on with it:
server-away = The server does not answer. Trying again...
server-back = The server is back.
feed-ended = the server stopped telling the game before its end

## Tournaments

tournament-created = The tournament's id is { $id }.
tournament-waits = Play starts when the invited have answered, or in { $seconds } seconds.
tournament-started = Play has started.
tournament-cancelled = The tournament is cancelled.
tournament-code = Entrants come with the code { $code }, or by this link:
tournament-start-with = When all have entered, start it with:
tournament-follow-with = Its standings:
tournament-duplicate = Tables share their deals. This trusts the entrants not to confer.
tournament-entered = You have entered. An entrant who is away forfeits, so to play in this terminal, keep this running:
tournament-bot-entered = { $who } has entered. It must be online to play.
tournament-withdrawn = You have withdrawn.
tournament-removed = { $who } is out of the tournament.
tournament-next-game = Waiting for your next game. Ctrl-C leaves.
tournament-left = Your clock keeps running. To come back:
tournament-not-entrant = no entrant is named { $who }
tournament-progress = { $status }, { $finished } of { $planned } games played
tournament-gathering = waiting to start, entrants: { $entrants }
tournament-format = { $format ->
        [TOURNAMENT_FORMAT_SWISS] Swiss, round { $round } of { $rounds }
       *[other] round robin
    }
tournament-status = { $status ->
        [TOURNAMENT_STATUS_WAITING] waiting
        [TOURNAMENT_STATUS_RUNNING] running
        [TOURNAMENT_STATUS_FINISHED] finished
        [TOURNAMENT_STATUS_CANCELLED] cancelled
       *[other] ?
    }
entrant-named = { $status ->
        [ENTRANT_STATUS_INVITED] { $who } (has not answered)
        [ENTRANT_STATUS_WITHDRAWN] { $who } (withdrew)
        [ENTRANT_STATUS_REMOVED] { $who } (removed)
       *[other] { $who }
    }
cross-table = The games in which each row finished ahead of each column, a tie counting half:
cross-table-elsewhere = The cross table is in --csv and --json, and on the tournament's page:
forfeited = { $who } (forfeit)
game-hidden = closed to spectators
no-tournaments = No tournaments.
column-title = Title
column-format = Format
column-organiser = Organiser
column-entrants = Entrants
column-code = Code
column-round = Round
column-points = Points
column-wins = Wins
column-interval = 95% interval
column-forfeits = Forfeits
column-byes = Byes
column-tie-break = Tie-break

## Lists

no-games = No games.
no-blocks = Nobody is blocked.
blocked = { $who } is blocked.
unblocked = { $who } is no longer blocked.
renamed = The name is now { $who }.
no-name-yet = you have no name on this server yet; your first game there gives you one
no-key-given = give the key with --key, or in CARDHALL_KEY
key-kept = The key of { $who } is kept for this server.
no-such-bot = no key of the bot "{ $who }" is kept for this server
provisional-named = { $who } (provisional)
what-establishes = A rating is provisional until 10 wins and a score of 10 in rated games against built-in bots alone.
proof-so-far = Against built-in bots so far: wins { $wins }, score { $score }.
at-ceiling = To raise your score, do better against built-in bots, or beat an established player for the first time.
rating-changed = Rating { $rating }, score { $score }
not-counted-yet = The result has not been counted yet.
see-ladder = To see the ladder:
not-on-ladder = no player "{ $who }" has a rating
status = { $status ->
        [GAME_STATUS_WAITING] waiting
        [GAME_STATUS_PLAYING] playing
        [GAME_STATUS_SUSPENDED] suspended
        [GAME_STATUS_FINISHED] finished
       *[other] ?
    }
column-id = Id
column-game = Game
column-status = Status
column-created = Created (UTC)
column-seats = Seats
column-rank = Rank
column-name = Name
column-score = Score
column-rating = Rating
column-games = Games
column-description = Description
review-summary = Seat { $seat } had a choice in { $choices } decisions, and best would have made the same in { $agreed }.
review-step = Step { $step }: best gains { $gain } points, give or take { $margin }
review-played = Played: { $action }
review-best = Best: { $action }
review-no-gain = In no decision would best have had a better chance.
review-estimates = The chances of winning are estimates. Each move was tried in many deals that fit what this seat could see, and a simple bot played them to the end.
