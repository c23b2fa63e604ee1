//! Challenges, inboxes and profiles.

mod answers;
mod inboxes;
mod places;
mod profiles;
mod rematches;

use crate::support::{pb::GameKind, *};

/// An unrated game of Algolike against `@bot`.
fn to_bot() -> pb::CreateChallengeRequest {
    challenge(GameKind::Algolike, &["@bot"])
}

/// The challenger's seat, and the opponent's.
async fn start(challenger: &Party, opponent: &Party, request: pb::CreateChallengeRequest) -> [Seat; 2] {
    let sent = challenger.challenge(request).await.unwrap();
    opponent.accept(&sent, None).await.unwrap();
    [challenger.seat_in(&sent).await, opponent.seat_in(&sent).await]
}

/// Two servers on PostgreSQL. On SQLite, the only one.
fn servers(options: &[&str]) -> Vec<Server> {
    let database = Database::new();
    (0..if database.is_postgres() { 2 } else { 1 }).map(|_| Server::on(&database, options)).collect()
}
