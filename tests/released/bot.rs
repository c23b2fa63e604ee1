//! A whole bot in Rust: `cargo run --example bot -- birdhead`.
//!
//! In a crate of your own, depend on `cardhall` for `cardhall::pb`, or generate the same types from `proto/`.

use std::{env, error::Error};

use cardhall::pb::{self, game_service_client::GameServiceClient, seat_access::Access, submit_action_request::Choice};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let server = env::var("CARDHALL_SERVER").unwrap_or_else(|_| "127.0.0.1:50051".into());
    let mut games = GameServiceClient::connect(format!("http://{server}")).await?;

    // `cardhall arena` hands out a seat. Otherwise take seat 0 against `random`.
    let (game_id, token) = if let (Ok(id), Ok(token)) = (env::var("CARDHALL_GAME_ID"), env::var("CARDHALL_TOKEN")) {
        (id, token)
    } else {
        let name = env::args().nth(1).unwrap_or_else(|| "birdhead".into());
        let kinds = games.list_game_kinds(pb::ListGameKindsRequest {}).await?.into_inner().kinds;
        let info = kinds.into_iter().find(|info| info.name == name).ok_or("there is no such game")?;
        let random = pb::SeatSpec { occupant: Some(pb::seat_spec::Occupant::Bot("random".into())), deck: None };
        let mut seats = vec![random; info.usual_seats as usize];
        seats[0].occupant = None;
        let request = pb::CreateGameRequest { kind: info.kind, seats, ..Default::default() };
        let mut game = games.create_game(request).await?.into_inner();
        let Some(Access::Token(token)) = game.seats.swap_remove(0).access else { Err("seat 0 has no token")? };
        (game.game_id, token)
    };

    loop {
        let request = pb::GetViewRequest { game_id: game_id.clone(), token: token.clone(), wait: true };
        let view = games.get_view(request).await?.into_inner().view.unwrap_or_default();
        if let Some(result) = &view.result {
            println!("seat {} finished in place {}", view.seat(), result.places[view.seat() as usize]);
            return Ok(());
        }
        if let Some(decision) = view.decision {
            // Your bot's thinking goes here.
            let index = rand::random_range(0..decision.legal_actions.len() as u32);
            let answer = pb::SubmitActionRequest {
                game_id: game_id.clone(),
                token: token.clone(),
                decision_id: decision.id,
                choice: Some(Choice::Index(index)),
                wait: false,
            };
            games.submit_action(answer).await?;
        }
    }
}
