//! A bot that stays online for others to challenge: `cargo run --example online -- mybot`.

use std::{env, error::Error};

use cardhall::{
    client::{Client, ServeOptions},
    pb,
};

/// Your bot's thinking goes here. The answer is a position in the decision's legal actions.
fn choose(view: &pb::View) -> usize {
    rand::random_range(0..view.decision.as_ref().map_or(1, |decision| decision.legal_actions.len()))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let server = env::var("CARDHALL_SERVER").unwrap_or_else(|_| "127.0.0.1:50051".into());
    let name = env::args().nth(1).unwrap_or_else(|| "mybot".into());
    let client = Client::new(&server)?.as_bot(&name).await?;
    Ok(client.serve(choose, ServeOptions::default().description("Plays at random.")).await?)
}
