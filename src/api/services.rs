//! Every gRPC service behind one route table.

use std::sync::Arc;

use tokio::sync::watch;
use tonic::service::Routes;
use tonic_health::{ServingStatus, server::HealthReporter};

use super::{Options, decks::Decks, games::Games, ladder::Ladder, pages::Pictures, players::Players, sim};
use crate::{
    hall::Hall,
    wire::{DESCRIPTORS, pb},
};

/// The empty name stands for the whole server.
const CHECKED_FOR_HEALTH: [&str; 6] = [
    "",
    pb::game_service_server::SERVICE_NAME,
    pb::deck_service_server::SERVICE_NAME,
    pb::player_service_server::SERVICE_NAME,
    pb::ladder_service_server::SERVICE_NAME,
    pb::sim_service_server::SERVICE_NAME,
];

pub async fn routes(
    hall: &Arc<Hall>,
    pictures: Arc<Pictures>,
    options: &Options,
    mut database_is_well: watch::Receiver<bool>,
) -> anyhow::Result<Routes> {
    let (reporter, health) = tonic_health::server::health_reporter();
    let is_well = *database_is_well.borrow_and_update();
    report(&reporter, is_well).await;
    tokio::spawn(async move {
        while database_is_well.changed().await.is_ok() {
            let is_well = *database_is_well.borrow_and_update();
            report(&reporter, is_well).await;
        }
    });
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    let most = options.limits.max_message_bytes;
    let games = Games { hall: hall.clone(), seats_per_stream: options.limits.max_play_seats as usize };
    let decks = Decks { hall: hall.clone(), pictures };
    Ok(Routes::new(pb::game_service_server::GameServiceServer::new(games).max_decoding_message_size(most))
        .add_service(pb::deck_service_server::DeckServiceServer::new(decks).max_decoding_message_size(most))
        .add_service(
            pb::player_service_server::PlayerServiceServer::new(Players(hall.clone())).max_decoding_message_size(most),
        )
        .add_service(
            pb::ladder_service_server::LadderServiceServer::new(Ladder(hall.clone())).max_decoding_message_size(most),
        )
        .add_service(
            sim::service(hall.bots.context.clone(), options.simulation.clone()).max_decoding_message_size(most),
        )
        .add_service(health.max_decoding_message_size(most))
        .add_service(reflection().build_v1()?.max_decoding_message_size(most))
        .add_service(reflection().build_v1alpha()?.max_decoding_message_size(most))
        .prepare())
}

async fn report(reporter: &HealthReporter, is_well: bool) {
    for service in CHECKED_FOR_HEALTH {
        reporter
            .set_service_status(service, if is_well { ServingStatus::Serving } else { ServingStatus::NotServing })
            .await;
    }
}
