use rand::SeedableRng;

use super::{
    reading, sarsa, standing,
    style::{Strictness, Style},
};
use crate::{
    bots::{BotError, SharedBot, Trust},
    engine::{Game, Infer, NoEvents, Rng, Seed, Setup, Viewer},
    games::birdhead::{Birdhead, Cards, plays},
};

pub fn try_bot(spec: &str) -> Result<SharedBot<Birdhead>, BotError> {
    super::roster().build(spec, Trust::Operator)
}

/// Seat 0's share of first places, with `others` in the other seats.
pub fn win_share(spec: &str, others: &str, seats: usize, games: u64) -> f32 {
    let bots = [spec, others].map(|spec| try_bot(spec).unwrap());
    let (mut rng, mut legal) = (Rng::seed_from_u64(1), Vec::new());
    let share = |number| {
        let mut game = Birdhead::deal(&Setup::new::<Birdhead>(seats), &Seed::from_number(number), &mut NoEvents);
        while let Some(seat) = game.to_act().first() {
            game.legal_actions(seat, &mut legal);
            let choice = bots[seat.min(1)].choose(&game.view(Viewer::Seat(seat)), &legal, &mut rng);
            game.apply(seat, legal[choice], &mut NoEvents);
        }
        game.outcome().unwrap().win_share(0)
    };
    (0..games).map(share).sum::<f32>() / games as f32
}

#[test]
fn greedy_leads_its_longest_highest_set_and_follows_with_its_highest_match() {
    let cards = |ranks: &[u32]| Cards::from_ranks(ranks).unwrap();
    let choice = |hand, to_match| plays::highest(cards(hand), cards(to_match)).to_string();
    assert_eq!(choice(&[3, 3, 6, 6, 11], &[]), "6 6");
    assert_eq!(choice(&[2, 2, 2, 2, 9, 9], &[]), "2 2 2");
    assert_eq!(choice(&[4, 4, 4], &[]), "4 4");
    assert_eq!(choice(&[2, 6, 7, 9, 11], &[5, 5]), "9 11");
    assert_eq!(choice(&[2, 6, 7, 9, 11], &[10, 10]), "2 6");
}

#[test]
fn one_greedy_wins_about_69_percent_against_three_random() {
    let share = win_share("greedy", "random", 4, 10_000);
    assert!((0.67..0.71).contains(&share), "{share}");
}

#[test]
fn sarsa_wins_more_than_half_against_three_greedy() {
    let share = win_share("sarsa", "greedy", 4, 1500);
    assert!(share > 0.54, "{share}");
}

#[test]
fn search_wins_more_than_half_against_three_greedy() {
    let share = win_share("search:sims=100", "greedy", 4, 100);
    assert!(share > 0.5, "{share}");
}

#[test]
fn search_with_random_rollouts_beats_random() {
    let share = win_share("search:sims=200:rollout=random", "random", 2, 30);
    assert!(share > 0.7, "{share}");
}

#[test]
fn every_bot_and_alias_finishes_games_at_every_size_of_table() {
    for name in super::roster().names().iter().map(|bot| bot.name) {
        let thrifty = format!("{name}:sims=3");
        let spec = if try_bot(&thrifty).is_ok() { &thrifty } else { name };
        assert!(Birdhead::SEATS.map(|seats| win_share(spec, "random", seats, 4)).sum::<f32>() > 0.0, "{name}");
    }
}

#[test]
fn the_standings_add_up_and_favour_fewer_points() {
    for points in [&[0, 0][..], &[21, 4, 9], &[5, 20, 11, 8], &[25, 3, 3, 9]] {
        let total: f32 = (0..points.len()).map(|seat| standing::share(points, seat)).sum();
        assert!((total - 1.0).abs() < 1e-4, "{points:?} gives {total}");
    }
    assert!([0, 3, 2, 1].map(|seat| standing::share(&[5, 20, 11, 8], seat)).is_sorted_by(|a, b| a > b));
    assert_eq!(standing::share(&[25, 3, 3, 9], 1), 0.5);
}

fn strictness() -> Strictness<'static> {
    Strictness { network: &sarsa::SHIPPED, small_regret: 0.005, surprise: 0.01 }
}

#[test]
fn a_few_tricks_show_each_seats_own_style() {
    let (rng, strictness) = (&mut Rng::seed_from_u64(1), strictness());
    let styles = [Style::Sarsa, Style::Greedy, Style::Sarsa, Style::Greedy];
    let mut greedy_shares = [0.0; 4];
    for seed in 0..20 {
        let mut game = Birdhead::deal(&Setup::new::<Birdhead>(4), &Seed::from_number(seed), &mut NoEvents);
        while game.table().hand_count(game.table().turn()) > 4 {
            let seat = game.table().turn();
            game.apply(seat, styles[seat].play(&sarsa::SHIPPED, &game, &mut Vec::new()), &mut NoEvents);
        }
        let view = game.view(Viewer::Seat(0));
        let sample = Birdhead::sample(&Birdhead::belief(&view, &()).unwrap(), rng);
        let even = [(Style::Sarsa, 0.5), (Style::Greedy, 0.5)];
        for deal in reading::likely_deals(&view, &sample, even, &strictness, rng).take(20) {
            for (share, [sarsa, greedy]) in greedy_shares.iter_mut().zip(deal.styles) {
                *share += greedy / (sarsa + greedy) / 400.0;
            }
        }
    }
    assert!(greedy_shares[1] > 0.6 && greedy_shares[2] < 0.4 && greedy_shares[3] > 0.6, "{greedy_shares:?}");
}

#[test]
fn read_hands_fit_the_view_and_explain_the_plays_better_than_plain_samples() {
    let mut rng = Rng::seed_from_u64(1);
    let mut game = Birdhead::deal(&Setup::new::<Birdhead>(4), &Seed::from_number(3), &mut NoEvents);
    for _ in 0..8 {
        let seat = game.table().turn();
        game.apply(seat, plays::highest(game.hand(seat), game.table().to_match()), &mut NoEvents);
    }
    let view = game.view(Viewer::Seat(game.table().turn()));
    let (belief, strictness) = (Birdhead::belief(&view, &()).unwrap(), strictness());
    let plain: Vec<_> = (0..200).map(|_| Birdhead::sample(&belief, &mut rng)).collect();
    let deals = reading::likely_deals(&view, &plain[0], [(Style::Greedy, 1.0)], &strictness, &mut rng);
    let read: Vec<_> = deals.take(200).map(|deal| deal.game).collect();
    for deal in &read {
        assert!(view.table.face_down().contains((0..4).map(|seat| deal.hand(seat)).sum()));
        assert!((0..4).all(|seat| Birdhead::belief(&deal.view(Viewer::Seat(seat)), &()).is_ok()));
        assert_eq!(deal.view(view.viewer), view);
    }
    let wrong_cards = |deals: &[Birdhead]| -> usize {
        let hands = deals.iter().flat_map(|deal| (0..4).map(|seat| (deal.hand(seat), game.hand(seat))));
        hands.flat_map(|(guess, hand)| Cards::RANKS.map(move |rank| guess.count(rank).abs_diff(hand.count(rank)))).sum()
    };
    assert!(wrong_cards(&read) < wrong_cards(&plain), "{} and {}", wrong_cards(&read), wrong_cards(&plain));
}
