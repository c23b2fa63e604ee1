//! The options that fill the limits of the API and of simulations.

use std::{net::IpAddr, num::NonZeroU32};

use crate::api;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ApiLimits {
    /// Bytes in one request message
    #[arg(long, env = "CARDHALL_MAX_MESSAGE_BYTES", value_name = "N", default_value_t = api::Limits::default().max_message_bytes)]
    max_message_bytes: usize,
    /// Seconds in which a request, or one message of a stream, must arrive whole
    #[arg(long, env = "CARDHALL_MAX_REQUEST_SECONDS", value_name = "N", default_value_t = api::Limits::default().max_request_seconds)]
    max_request_seconds: NonZeroU32,
    /// Calls a second from an address
    #[arg(long, env = "CARDHALL_MAX_CALLS_PER_SECOND", value_name = "N", default_value_t = api::Limits::default().max_calls_per_second)]
    max_calls_per_second: NonZeroU32,
    /// Registrations an hour from an address
    #[arg(long, env = "CARDHALL_MAX_REGISTRATIONS_PER_HOUR", value_name = "N", default_value_t = api::Limits::default().max_registrations_per_hour)]
    max_registrations_per_hour: NonZeroU32,
    /// Streams and unanswered calls in all
    #[arg(long, env = "CARDHALL_MAX_STREAMS", value_name = "N", default_value_t = api::Limits::default().max_streams)]
    max_streams: u32,
    /// Streams and unanswered calls from an address
    #[arg(long, env = "CARDHALL_MAX_STREAMS_PER_ADDRESS", value_name = "N", default_value_t = api::Limits::default().max_streams_per_address)]
    max_streams_per_address: u32,
    /// Seats on one Play stream, and on all of an address's together
    #[arg(long, env = "CARDHALL_MAX_PLAY_SEATS", value_name = "N", default_value_t = api::Limits::default().max_play_seats)]
    max_play_seats: u32,
    /// Connections in all
    #[arg(long, env = "CARDHALL_MAX_CONNECTIONS", value_name = "N", default_value_t = api::Limits::default().max_connections)]
    max_connections: u32,
    /// Connections from an address
    #[arg(long, env = "CARDHALL_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = api::Limits::default().max_connections_per_address)]
    max_connections_per_address: u32,
    /// Seconds for which a connection may have no call
    #[arg(long, env = "CARDHALL_IDLE_SECONDS", value_name = "N", default_value_t = api::Limits::default().idle_seconds)]
    idle_seconds: NonZeroU32,
    /// Seconds after which a peer that answers no ping is dropped
    #[arg(long, env = "CARDHALL_DEAD_PEER_SECONDS", value_name = "N", default_value_t = api::Limits::default().dead_peer_seconds)]
    dead_peer_seconds: NonZeroU32,
    /// Hold callers on loopback to the limits for an address or a player too
    #[arg(long, env = "CARDHALL_LIMIT_LOOPBACK", value_parser = clap::builder::BoolishValueParser::new())]
    limit_loopback: bool,
    /// A proxy whose X-Forwarded-For names the caller; any number of times
    #[arg(long, env = "CARDHALL_TRUSTED_PROXY", value_name = "IP", value_delimiter = ',')]
    trusted_proxy: Vec<IpAddr>,
}

impl From<ApiLimits> for api::Limits {
    fn from(args: ApiLimits) -> Self {
        Self {
            max_message_bytes: args.max_message_bytes,
            max_request_seconds: args.max_request_seconds,
            max_calls_per_second: args.max_calls_per_second,
            max_registrations_per_hour: args.max_registrations_per_hour,
            max_streams: args.max_streams,
            max_streams_per_address: args.max_streams_per_address,
            max_play_seats: args.max_play_seats,
            max_connections: args.max_connections,
            max_connections_per_address: args.max_connections_per_address,
            idle_seconds: args.idle_seconds,
            dead_peer_seconds: args.dead_peer_seconds,
            limit_loopback: args.limit_loopback,
            trusted_proxy: args.trusted_proxy,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Simulation limits")]
pub struct SimLimits {
    /// The most games in a batch, and the most positions in one Fork request
    #[arg(long, env = "CARDHALL_SIM_BATCH_SIZE", value_name = "N", default_value_t = api::SimLimits::default().sim_batch_size)]
    sim_batch_size: usize,
    /// The most Batch and Fork streams open at once; 0 turns them off
    #[arg(long, env = "CARDHALL_SIM_STREAMS", value_name = "N", default_value_t = api::SimLimits::default().sim_streams)]
    sim_streams: usize,
    /// The most of those streams from one address, loopback aside
    #[arg(long, env = "CARDHALL_SIM_STREAMS_PER_ADDRESS", value_name = "N", default_value_t = api::SimLimits::default().sim_streams_per_address)]
    sim_streams_per_address: usize,
    /// The most positions and batched games that all streams together may hold
    #[arg(long, env = "CARDHALL_SIM_POSITIONS", value_name = "N", default_value_t = api::SimLimits::default().sim_positions)]
    sim_positions: u32,
    /// The most positions that one stream may hold
    #[arg(long, env = "CARDHALL_SIM_POSITIONS_PER_STREAM", value_name = "N", default_value_t = api::SimLimits::default().sim_positions_per_stream)]
    sim_positions_per_stream: usize,
    /// The longest that one simulation request may work, not counting its waits for a thread
    #[arg(long, env = "CARDHALL_SIM_WORK_MS", value_name = "MS", default_value_t = api::SimLimits::default().sim_work_ms)]
    sim_work_ms: u64,
    /// The threads that simulations take turns on [default: one less than the cores, and at least 1]
    #[arg(long, env = "CARDHALL_SIM_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    sim_threads: Option<u16>,
}

impl From<SimLimits> for api::SimLimits {
    fn from(args: SimLimits) -> Self {
        Self {
            sim_batch_size: args.sim_batch_size,
            sim_streams: args.sim_streams,
            sim_streams_per_address: args.sim_streams_per_address,
            sim_positions: args.sim_positions,
            sim_positions_per_stream: args.sim_positions_per_stream,
            sim_work_ms: args.sim_work_ms,
            sim_threads: args.sim_threads,
        }
    }
}
