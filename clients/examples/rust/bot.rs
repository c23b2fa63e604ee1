//! A whole bot in Rust: `cargo run --example bot -- birdhead`. It outlasts a restart of the server.

use std::{env, error::Error};

use cardhall::{client::Client, pb};

/// Your bot's thinking goes here. The answer is a position in the decision's legal actions.
fn choose(view: &pb::View) -> usize {
    rand::random_range(0..view.decision.as_ref().map_or(1, |decision| decision.legal_actions.len()))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let client = Client::new(&env::var("CARDHALL_SERVER").unwrap_or_else(|_| "127.0.0.1:50051".into()))?;

    // `cardhall arena` hands out a seat. Otherwise take seat 0 against `random`.
    let seat = if let (Ok(id), Ok(token)) = (env::var("CARDHALL_GAME_ID"), env::var("CARDHALL_TOKEN")) {
        client.seat(&id, &token)
    } else {
        let name = env::args().nth(1).unwrap_or_else(|| "birdhead".into());
        let mut seats = vec![pb::SeatSpec::bot("random"); client.game_kind(&name).await?.usual_seats as usize];
        seats[0] = pb::SeatSpec::caller();
        client.create(&name, pb::CreateGameRequest { seats, ..Default::default() }).await?.seats.remove(0)
    };

    let end = seat.play(choose).await?;
    let own = end.seat();
    println!("seat {own} finished in place {}", end.result.unwrap_or_default().places[own as usize]);
    Ok(())
}
