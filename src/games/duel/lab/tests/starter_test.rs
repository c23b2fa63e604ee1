use crate::{
    bots::Trust,
    engine::pace::{self, Stop},
    games::duel::{
        cards::CardList,
        lab::{Judge, StarterTest},
    },
};

fn test_of(starter: &str, judge: Judge, deals: u64) -> StarterTest {
    let mut test = StarterTest::new(&CardList::shipped().starter(starter).unwrap().deck, judge, 7);
    (0..deals).for_each(|_| test.play_deal().unwrap());
    test
}

#[test]
fn a_deck_meets_each_starter_equally_often() {
    let test = test_of("fire", Judge::Greedy, 40);
    let records = test.by_starter();
    assert_eq!(records.iter().map(|record| record.games).collect::<Vec<_>>(), [20; 4]);
    assert_eq!((test.all().games, test.all().wins), (80, records.iter().map(|record| record.wins).sum()));
}

#[test]
fn greedy_plays_the_same_games_without_views() {
    let kind = crate::app::built_in_games().named("duel").unwrap();
    let by_views = Judge::Other(kind.bot("greedy", Trust::Operator).unwrap());
    assert_eq!(test_of("dark", Judge::Greedy, 24).by_starter(), test_of("dark", by_views, 24).by_starter());
}

#[test]
fn a_deal_that_is_stopped_does_not_count() {
    let mut test = test_of("aqua", Judge::Greedy, 3);
    assert_eq!(pace::paced(|| Err(Stop::Cancelled), || test.play_deal()), Err(Stop::Cancelled));
    test.play_deal().unwrap();
    assert_eq!(test.by_starter(), test_of("aqua", Judge::Greedy, 4).by_starter());
}
