## Names

you = you
your = your
their = { $who }'s
seat = seat { $seat }
stand-in = { $whose } stand-in
guest = Guest
level-bot = { $level ->
        [easy] Easy
        [normal] Normal
       *[hard] Hard
    } bot
bot-named = { $who } (bot)
built-in-named = { $who } (built-in bot)
invited = (invited)
has-left = (left)
rated = rated
seeded = seeded
unknown = (unknown to this version)
place = { $place ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $place }th
    }

## A view

choose = Choose:
waiting-to-resume = The game is suspended until it is resumed by { $who }.
seats = Seats
not-begun = The game begins when every seat is taken.
to-act = To act: { $who }.
face-down = { $count } face down
no-cards = none
why-not-your-turn = It is not your turn.

## The log

joined = { $who } joined.
started = The game began.
resigned = { $who } resigned.
timed-out = { $who } ran out of time.
stand-in-plays = A bot stands in, so that the others can finish. The seat comes after all who stay.
cancelled = The game was cancelled.
asked-to-suspend = { $who } asked for a break.
suspended = The game was suspended.
asked-to-resume = { $who } came back to play.
resumed = The game goes on.
over-you-won = Game over: you won!
over-won = Game over: { $who } won.
over-shared = Game over: { $who } shared first place.
over-no-winner = Game over, with no winner.
