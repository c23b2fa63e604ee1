//! Every gRPC service behind one route table.

use std::sync::Arc;

use tonic_health::{ServingStatus, server::HealthReporter};

use super::{
    accounts::Accounts,
    challenges::Challenges,
    games::Games,
    hosted::{GameServices, limited},
    ladder::Ladder,
    limits::Limits,
    models::Models,
    players::Players,
    profiles::Profiles,
    reviews::Reviews,
    routes::Routes,
    seats::Seats,
    sim::{self, SimLimits},
    tournaments::Tournaments,
};
use crate::{
    bots::model::ModelLimits,
    community::Community,
    wire::{DESCRIPTORS, pb},
};

/// The empty name stands for the whole server.
const CHECKED_FOR_HEALTH: [&str; 14] = [
    "",
    pb::game_service_server::SERVICE_NAME,
    pb::deck_service_server::SERVICE_NAME,
    pb::deck_tool_service_server::SERVICE_NAME,
    pb::player_service_server::SERVICE_NAME,
    pb::account_service_server::SERVICE_NAME,
    pb::ladder_service_server::SERVICE_NAME,
    pb::sim_service_server::SERVICE_NAME,
    pb::challenge_service_server::SERVICE_NAME,
    pb::profile_service_server::SERVICE_NAME,
    pb::tournament_service_server::SERVICE_NAME,
    pb::review_service_server::SERVICE_NAME,
    pb::model_service_server::SERVICE_NAME,
    pb::seat_service_server::SERVICE_NAME,
];

pub async fn routes(
    community: &Community,
    games: &[Arc<dyn GameServices>],
    limits: &Limits,
    simulation: &SimLimits,
) -> anyhow::Result<Routes> {
    let Community { hall, players, lobby, ladder, challenges, profiles, .. } = community.clone();
    let mut database_is_well = hall.database_is_well();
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
    let most = limits.max_message_bytes;
    let simulations = sim::service(hall.registry, hall.bots.trust, simulation);
    // A server that takes no uploads reads one of the usual size too, so as to say that and not that it is too large.
    let largest_upload = most.saturating_add(hall.models.limits.unwrap_or(ModelLimits::USUAL).file_bytes);
    let uploading = pb::model_service_server::ModelServiceServer::new(Models(community.clone()));
    let seats_per_stream = limits.max_play_seats as usize;
    let hosting = Games { hall, players: players.clone(), lobby, challenges, seats_per_stream };
    let challenging = pb::challenge_service_server::ChallengeServiceServer::new(Challenges(community.clone()));
    let competing = pb::tournament_service_server::TournamentServiceServer::new(Tournaments(community.clone()));
    let routes = Routes::default()
        .add_service(limited!(pb::game_service_server::GameServiceServer::new(hosting), most))
        .add_service(limited!(pb::player_service_server::PlayerServiceServer::new(Players(players)), most))
        .add_service(limited!(pb::account_service_server::AccountServiceServer::new(Accounts(community.clone())), most))
        .add_service(limited!(pb::ladder_service_server::LadderServiceServer::new(Ladder(ladder)), most))
        .add_service(limited!(challenging, most))
        .add_service(limited!(competing, most))
        .add_service(limited!(pb::profile_service_server::ProfileServiceServer::new(Profiles(profiles)), most))
        .add_service(limited!(simulations, most))
        .add_service(limited!(pb::review_service_server::ReviewServiceServer::new(Reviews(community.clone())), most))
        .add_service(limited!(pb::seat_service_server::SeatServiceServer::new(Seats(community.clone())), most))
        .add_service(limited!(uploading, largest_upload))
        .add_service(limited!(health, most))
        .add_service(limited!(reflection().build_v1()?, most))
        .add_service(limited!(reflection().build_v1alpha()?, most));
    Ok(games.iter().fold(routes, |routes, game| game.add_to(routes, community, most)))
}

async fn report(reporter: &HealthReporter, is_well: bool) {
    for service in CHECKED_FOR_HEALTH {
        reporter
            .set_service_status(service, if is_well { ServingStatus::Serving } else { ServingStatus::NotServing })
            .await;
    }
}
