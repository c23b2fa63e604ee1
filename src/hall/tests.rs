//! Faults that no request can cause, and so have to be planted.

use std::sync::Arc;

use super::{Caller, Hall, LegalActions, Live, Options};
use crate::{
    engine::{Game, GameOption, Illegal, Outcome, Rng, Sample, Seat, Seats, Seed, Setup, Sink, Viewer},
    store::{Access, Location, Store},
    wire::{Choice, Definition, Reason, Registry, Wire, pb},
};

/// A game with a bug if its option says so.
#[derive(Clone)]
struct Brittle {
    is_broken: bool,
    steps: u8,
}

impl Game for Brittle {
    const NAME: &'static str = "brittle";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
    type Action = ();
    type View = u8;
    type Event = ();

    fn options(_: usize) -> Vec<GameOption> {
        vec![GameOption::new("broken", 0..=1, 0)]
    }

    fn deal(setup: &Setup, _: &Seed, _: &mut impl Sink<()>) -> Self {
        Self { is_broken: setup.option("broken") == 1, steps: 0 }
    }

    fn seat_count(&self) -> usize {
        2
    }

    fn to_act(&self) -> Seats {
        if self.steps < 2 { Seats::only(self.steps.into()) } else { Seats::NONE }
    }

    fn legal_actions(&self, _: Seat, out: &mut Vec<()>) {
        out.push(());
    }

    fn apply(&mut self, _: Seat, (): (), _: &mut impl Sink<()>) {
        assert!(!self.is_broken, "planted");
        self.steps += 1;
    }

    fn view(&self, _: Viewer) -> u8 {
        assert!(!self.is_broken, "planted");
        self.steps
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.steps == 2).then(|| Outcome::won_by(0))
    }
}

impl Sample for Brittle {
    fn sample(&steps: &u8, _: &mut Rng) -> Result<Self, Illegal> {
        Ok(Self { is_broken: false, steps })
    }
}

async fn hall(folder: &tempfile::TempDir) -> Arc<Hall> {
    let store = Store::open(&Location::File(folder.path().join("test.db")), Access::Serve).await.unwrap();
    let game = Definition::<Brittle>::new().sample().bot("broken", "It panics.", |_, _, _| panic!("planted"));
    Hall::open(store, Registry::new(vec![game.into_kind()]).unwrap(), Options::default()).await.unwrap()
}

async fn game(hall: &Arc<Hall>, bot: Option<&str>, is_broken: bool) -> Arc<Live> {
    let seat = pb::SeatSpec { occupant: bot.map(|bot| pb::seat_spec::Occupant::Bot(bot.into())), deck: None };
    let request = pb::CreateGameRequest {
        kind: Brittle::kind(),
        options: [("broken".into(), is_broken.into())].into(),
        seats: vec![seat; 2],
        ..Default::default()
    };
    hall.game(&hall.create(Caller::default(), request).await.unwrap().game_id).await.unwrap()
}

#[tokio::test]
async fn a_panic_in_one_game_stays_in_that_game_and_stores_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let (broken, sound) = (game(&hall, None, true).await, game(&hall, None, false).await);

    assert_eq!(hall.submit(&broken, 0, 1, Choice::Index(0)).await.unwrap_err().reason, Reason::Internal);
    assert_eq!(hall.view(&broken, Viewer::Seat(0), LegalActions::Listed).unwrap_err().reason, Reason::Internal);
    assert!(hall.store.steps_after(broken.id.0, 0).await.unwrap().is_empty());
    hall.submit(&sound, 0, 1, Choice::Index(0)).await.unwrap();
    hall.resign(&broken, 0).await.unwrap();
}

#[tokio::test]
async fn a_game_whose_bot_panics_is_finished_by_the_stand_in() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let game = game(&hall, Some("broken"), false).await;
    assert!(hall.view_when_due(&game, Viewer::Spectator, LegalActions::Listed).await.unwrap().result.is_some());
}

#[tokio::test]
async fn a_stored_bot_with_any_text_in_an_overridden_option_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let game = game(&hall, None, false).await;
    let referee = game.state.lock().referee.clone();
    let ask = async |spec| hall.bots.ask(spec, &referee, 0, game.share()).await.unwrap();
    assert_eq!(ask("search:sims=ANY-TEXT:sims=5").await, ask("search:sims=5").await);
}
