//! A program with a game of its own, which has rules and nothing else. This test binary stands in for it.

use std::process::{Command, ExitCode};

use cardhall::{
    App,
    game::{Audience, Dealer, Definition, Game, GameOption, Outcome, Seat, Seats, Seed, Setup, Sink, Viewer},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::support::{Database, Server};

/// Each seat is dealt a card, and all at once raise theirs by 0 to `most`. Under version 1 of the rules the highest
/// sum wins, and under version 2 the lowest.
#[derive(Clone)]
struct Raise<const VERSION: u32, const USUAL_MOST: i32 = 2> {
    most: u8,
    cards: Vec<u8>,
    raises: Vec<Option<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
struct Action {
    by: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct View {
    card: Option<u8>,
}

impl<const VERSION: u32, const USUAL_MOST: i32> Game for Raise<VERSION, USUAL_MOST> {
    const NAME: &'static str = "raise";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=8;
    const RULES_VERSION: u32 = VERSION;
    type Action = Action;
    type View = View;
    type Event = View;

    fn options(seats: usize) -> Vec<GameOption> {
        vec![GameOption::new("most", 1..=seats as i32 + 1, USUAL_MOST)]
    }

    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<View>) -> Self {
        let mut cards: Vec<u8> = (1..=setup.seats() as u8).map(|rank| rank * 10).collect();
        Dealer::new(seed).shuffle(&mut cards);
        for (seat, &card) in cards.iter().enumerate() {
            events.tell(Audience::Only(seat), || View { card: Some(card) });
        }
        Self { most: setup.option("most") as u8, raises: vec![None; cards.len()], cards }
    }

    fn seat_count(&self) -> usize {
        self.cards.len()
    }

    fn to_act(&self) -> Seats {
        (0..self.cards.len()).filter(|&seat| self.raises[seat].is_none()).collect()
    }

    fn legal_actions(&self, _: Seat, out: &mut Vec<Action>) {
        out.extend((0..=self.most).map(|by| Action { by: vec![by] }));
    }

    fn apply(&mut self, seat: Seat, action: Action, _: &mut impl Sink<View>) {
        self.raises[seat] = Some(action.by[0]);
    }

    fn view(&self, viewer: Viewer) -> View {
        View { card: viewer.seat().map(|seat| self.cards[seat]) }
    }

    fn outcome(&self) -> Option<Outcome> {
        let sums: Vec<u8> =
            self.cards.iter().zip(&self.raises).map(|(card, by)| Some(card + (*by)?)).collect::<Option<_>>()?;
        Some(if VERSION == 1 { Outcome::highest_first(&sums) } else { Outcome::lowest_first(&sums) })
    }
}

/// The releases of that program.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Release {
    First,
    WithAnotherDefault,
    WithNewRulesAlone,
    WithOldAndNewRules,
    WithTheGameTwice,
    WithADefaultOutOfRange,
    WithALevelThatIsNoBot,
}

#[test]
#[ignore = "the program that the other tests run"]
fn main() {
    let Ok(call) = std::env::var("OWN_GAME_CALL") else { return };
    let (release, arguments): (Release, Vec<String>) = serde_json::from_str(&call).unwrap();
    let (first, second) = (Definition::<Raise<1>>::new, Definition::<Raise<2>>::new);
    let app = match release {
        Release::First => App::new().game(first().bot("meek", "It never raises.", |_, _, _| 0)),
        Release::WithAnotherDefault => App::new().game(Definition::<Raise<1, 1>>::new()),
        Release::WithNewRulesAlone => App::new().game(second()),
        Release::WithOldAndNewRules => App::new().game(first()).game(second()),
        Release::WithTheGameTwice => App::new().game(first()).game(first()),
        Release::WithADefaultOutOfRange => App::new().game(Definition::<Raise<1, 4>>::new()),
        Release::WithALevelThatIsNoBot => App::new().game(first().level("normal", "search", 20.0)),
    };
    std::process::exit((app.run_with(["raise".to_owned()].into_iter().chain(arguments)) != ExitCode::SUCCESS).into());
}

impl Release {
    /// It runs in the database's folder.
    pub fn command(self, database: &Database, arguments: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "own_game::program::main", "--ignored", "--nocapture"]).env_clear();
        command.env("OWN_GAME_CALL", serde_json::json!([self, shell_words::split(arguments).unwrap()]).to_string());
        command.env("HOME", database.folder()).current_dir(database.folder());
        command
    }

    pub fn serve(self, database: &Database) -> Server {
        let serve = format!("serve --listen 127.0.0.1:0 --db {}", shell_words::quote(&database.location));
        Server::run_by(&mut self.command(database, &serve), database).unwrap()
    }
}
