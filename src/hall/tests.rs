//! Faults that no request can cause, and so have to be planted.

use std::sync::Arc;

use super::{Caller, Hall, Live, Options, Reason};
use crate::{
    cards::CardList,
    engine::{Illegal, Outcome, Rng, Seat, Seats, Viewer},
    store::{Access, Location, Store},
    wire::{
        pb,
        table::{AnyBot, Choice, Kind, Log, Table},
    },
};

/// A game or a bot with a bug.
struct Broken;

impl Table for Broken {
    fn duplicate(&self) -> Box<dyn Table> {
        Box::new(Self)
    }

    fn acting(&self) -> Seats {
        Seats::only(0)
    }

    fn result(&self) -> Option<Outcome> {
        None
    }

    fn show(&self, _: Viewer) -> pb::view::Table {
        panic!("planted")
    }

    fn offers(&self, _: Seat) -> Vec<pb::Action> {
        Vec::new()
    }

    fn resolve(&self, _: Seat, _: &Choice) -> Result<pb::Action, Illegal> {
        Ok(pb::Action::default())
    }

    fn take(&mut self, _: Seat, _: &pb::Action, _: Option<&mut Log>) -> Result<(), Illegal> {
        panic!("planted")
    }
}

impl AnyBot for Broken {
    fn is_quick(&self) -> bool {
        false
    }

    fn choose(&self, _: &dyn Table, _: Seat, _: &mut Rng) -> u32 {
        panic!("planted")
    }
}

async fn hall(folder: &tempfile::TempDir) -> Arc<Hall> {
    let store = Store::open(&Location::File(folder.path().join("test.db")), Access::Serve).await.unwrap();
    Hall::open(store, CardList::shipped(), Options::default()).await.unwrap()
}

async fn game(hall: &Arc<Hall>, bot: Option<&str>) -> Arc<Live> {
    let seat = pb::SeatSpec { occupant: bot.map(|bot| pb::seat_spec::Occupant::Bot(bot.into())), deck: None };
    let request =
        pb::CreateGameRequest { kind: pb::GameKind::Algolike.into(), seats: vec![seat; 2], ..Default::default() };
    hall.game(&hall.create(Caller::default(), request).await.unwrap().game_id).await.unwrap()
}

#[tokio::test]
async fn a_panic_in_one_game_stays_in_that_game_and_stores_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let (broken, sound) = (game(&hall, None).await, game(&hall, None).await);
    broken.state.lock().referee.table = Some(Box::new(Broken));

    assert_eq!(hall.submit(&broken, 0, 1, Choice::Index(0)).await.unwrap_err().reason, Reason::Internal);
    assert_eq!(hall.view(&broken, Viewer::Seat(0)).unwrap_err().reason, Reason::Internal);
    assert!(hall.store.steps_after(broken.id.0, 0).await.unwrap().is_empty());
    hall.submit(&sound, 0, 1, Choice::Index(0)).await.unwrap();
    hall.resign(&broken, 0).await.unwrap();
}

#[tokio::test]
async fn a_game_whose_bot_panics_is_finished_by_the_stand_in() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    hall.bots.remember(Kind::find(pb::GameKind::Algolike.into()).unwrap(), "broken", Arc::new(Broken));
    let game = game(&hall, Some("broken")).await;
    assert!(hall.view_when_due(&game, Viewer::Spectator).await.unwrap().result.is_some());
}

#[tokio::test]
async fn a_stored_bot_with_any_text_in_an_overridden_option_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let game = game(&hall, None).await;
    let referee = game.state.lock().referee.clone();
    let ask = async |spec| hall.bots.ask(spec, &referee, 0, game.sponsor()).await.unwrap();
    assert_eq!(ask("search:sims=ANY-TEXT:sims=5").await, ask("search:sims=5").await);
}
