//! ONNX models as bots: from the user's own files, and uploaded.

mod files;
mod strangers;
mod uploads;

use tonic::Status;

use crate::support::{
    onnx::Onnx,
    pb::{GameKind, model_service_client::ModelServiceClient},
    *,
};

const ALLOW: &str = "--allow-uploads";

fn upload_of(model: &Onnx) -> pb::UploadModelRequest {
    pb::UploadModelRequest { kind: GameKind::Algolike.into(), file: model.bytes(), ..Default::default() }
}

async fn upload(bot: &Party, request: pb::UploadModelRequest) -> Result<(), Status> {
    ModelServiceClient::new(bot.channel.clone()).upload_model(with_key(&bot.key, request)).await.map(drop)
}

async fn new_bot(server: &Server, name: &str) -> Party {
    let request = pb::RegisterRequest { name: name.into(), bot: true, ..Default::default() };
    let pb::RegisterResponse { player_id, key } = server.players().register(request).await.unwrap().into_inner();
    Party { player_id, key, ..server.guest() }
}

/// The numbers that the other seat has guessed in a finished game of Algolike.
async fn guesses_against(seat: &Seat) -> Vec<u32> {
    let end = seat.view().await;
    let Some(pb::view::Table::Algolike(table)) = &end.table else { panic!("it is not Algolike") };
    let mut guesses: Vec<_> =
        table.history.iter().filter(|attack| attack.seat != end.seat()).map(|attack| attack.guess).collect();
    guesses.dedup();
    guesses
}
