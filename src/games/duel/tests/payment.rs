use std::collections::HashSet;

use rand::{RngExt, SeedableRng};

use crate::{
    engine::Rng,
    games::duel::{
        action::bits,
        payment::{Purse, minimal_payments},
    },
};

/// The listed payments from cards given as (which card, energy), each as places.
fn listed(cards: &[(u16, u32)], cost: u32) -> Vec<Vec<usize>> {
    let mut purse = Purse::default();
    purse.fill((0..).zip(cards).map(|(place, &(card, energy))| (place, card, energy)));
    let payments: Vec<_> = purse.payments(cost, 0).map(|payment| payment.places().collect()).collect();
    assert_eq!(purse.count_payments(cost), payments.len());
    payments
}

fn solved(energies: &[u32], cost: u32) -> Vec<Vec<usize>> {
    minimal_payments(energies, cost).into_iter().map(|cards| bits(cards.into()).collect()).collect()
}

fn by_brute_force(cards: &[(u16, u32)], cost: u32) -> Vec<Vec<usize>> {
    let sum = |places: &[usize]| places.iter().map(|&at| cards[at].1).sum::<u32>();
    let subsets = (0..1 << cards.len()).map(|set| (0..cards.len()).filter(|at| set >> at & 1 == 1).collect());
    let is_minimal =
        |places: &Vec<usize>| sum(places) >= cost && places.iter().all(|&at| sum(places) - cards[at].1 < cost);
    let mut payments: Vec<_> = subsets.filter(is_minimal).collect();
    payments.sort_by_key(|places| (sum(places), places.len(), places.clone()));
    let mut seen = HashSet::new();
    payments.retain(|places| {
        let mut used: Vec<_> = places.iter().map(|&at| cards[at].0).collect();
        used.sort_unstable();
        seen.insert(used)
    });
    payments
}

#[test]
fn payments_go_by_least_excess_and_then_fewest_cards() {
    let cards = [3, 2, 4, 5, 1];
    let energies = |places: Vec<usize>| places.into_iter().map(|at| cards[at]).collect::<Vec<_>>();
    let payments: Vec<_> = solved(&cards, 5).into_iter().map(energies).collect();
    assert_eq!(payments, [vec![5], vec![3, 2], vec![4, 1], vec![2, 4], vec![3, 4]]);
}

#[test]
fn a_card_of_cost_0_has_one_payment_the_empty_one() {
    assert_eq!(listed(&[(0, 2), (1, 0)], 0), [Vec::<usize>::new()]);
}

#[test]
fn of_payments_that_differ_only_in_a_copy_one_is_listed() {
    assert_eq!(listed(&[(7, 1), (7, 1), (8, 1), (7, 1)], 2), [[0, 1], [0, 2]]);
}

#[test]
fn the_fullest_purse_lists_every_payment() {
    let cards: Vec<_> = (0..10).map(|card| (card, 1)).collect();
    assert_eq!(listed(&cards, 5).len(), 252);
}

#[test]
fn the_solver_agrees_with_brute_force_whatever_the_total() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..1000 {
        let energies: Vec<_> = (0..rng.random_range(0..=9)).map(|_| rng.random_range(0..7)).collect();
        let (cards, cost): (Vec<_>, _) = ((0..).zip(energies.clone()).collect(), rng.random_range(0..20));
        assert_eq!(solved(&energies, cost), by_brute_force(&cards, cost), "{energies:?} for {cost}");
    }
}

#[test]
fn the_listed_payments_agree_with_brute_force_copies_included() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..2000 {
        let energies: [u32; 5] = std::array::from_fn(|_| rng.random_range(0..4));
        let cards = (0..rng.random_range(0..=9)).map(|_| rng.random_range(0..5));
        let mut cards: Vec<_> = cards.map(|card: u16| (card, energies[usize::from(card)])).collect();
        while cards.iter().map(|(_, energy)| energy).sum::<u32>() > 10 {
            cards.pop();
        }
        let cost = rng.random_range(0..12);
        assert_eq!(listed(&cards, cost), by_brute_force(&cards, cost), "{cards:?} for {cost}");
    }
}
