//! Every gRPC service behind one route table.

use std::sync::Arc;

use tokio::sync::watch;
use tonic::{codec::CompressionEncoding, service::Routes};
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
    // The limit holds for a message both before and after it is decompressed.
    macro_rules! limited {
        ($service:expr) => {
            $service
                .accept_compressed(CompressionEncoding::Gzip)
                .max_decoding_message_size(options.limits.max_message_bytes)
        };
    }
    let wordings =
        crate::wire::table::Kind::all().iter().map(|kind| (kind.id.into(), (kind.wording)(&hall.cards))).collect();
    let games = Games { hall: hall.clone(), wordings, seats_per_stream: options.limits.max_play_seats as usize };
    let decks = Decks { hall: hall.clone(), pictures };
    Ok(Routes::new(limited!(pb::game_service_server::GameServiceServer::new(games)))
        .add_service(limited!(pb::deck_service_server::DeckServiceServer::new(decks)))
        .add_service(limited!(pb::player_service_server::PlayerServiceServer::new(Players(hall.clone()))))
        .add_service(limited!(pb::ladder_service_server::LadderServiceServer::new(Ladder(hall.clone()))))
        .add_service(limited!(sim::service(hall.bots.context.clone(), options.simulation.clone())))
        .add_service(limited!(health))
        .add_service(limited!(reflection().build_v1()?))
        .add_service(limited!(reflection().build_v1alpha()?))
        .prepare())
}

async fn report(reporter: &HealthReporter, is_well: bool) {
    for service in CHECKED_FOR_HEALTH {
        reporter
            .set_service_status(service, if is_well { ServingStatus::Serving } else { ServingStatus::NotServing })
            .await;
    }
}
