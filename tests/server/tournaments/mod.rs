//! Tournaments, through the API.

mod absence;
mod entering;
mod formats;

use tokio::task::JoinSet;

use crate::support::*;

/// Bots named `@p0`, `@p1` and so on, which stay online while this lives.
struct Class {
    names: Vec<String>,
    parties: Vec<Party>,
    online: Vec<JoinSet<()>>,
}

impl Class {
    async fn of(server: &Server, count: usize, places: u32) -> Self {
        let mut class = Self { names: Vec::new(), parties: Vec::new(), online: Vec::new() };
        for number in 0..count {
            let party = server.party(&format!("p{number}")).await;
            class.names.push(format!("@p{number}"));
            class.online.push(party.go_online(bot(places)).await);
            class.parties.push(party);
        }
        class
    }

    fn with<'a>(&'a self, others: &[&'a str]) -> Vec<&'a str> {
        self.names.iter().map(String::as_str).chain(others.iter().copied()).collect()
    }
}

/// An entrant's games and forfeits.
fn played(tournament: &pb::Tournament, name: &str) -> (u32, u32) {
    let row = tournament.standings.iter().find(|row| row.name == name).unwrap();
    (row.games, row.forfeits)
}

fn waiting(terms: pb::TournamentTerms, ms: u64) -> pb::TournamentTerms {
    pb::TournamentTerms { wait: std::time::Duration::from_millis(ms).try_into().ok(), ..terms }
}

fn spectator(server: &Server, game: &pb::TournamentGame) -> Seat {
    Seat { games: server.games(), game_id: game.game_id.clone(), token: String::new() }
}
