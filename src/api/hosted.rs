//! The games of a server, with what each adds to the common services.

use std::{path::PathBuf, sync::Arc};

use super::routes::Routes;
use crate::{community::Community, wire::Registry};

#[derive(Clone)]
pub struct Hosted {
    /// Tells one program from another: the first game that was added to it, or else `cardhall`.
    pub name: &'static str,
    pub registry: &'static Registry,
    pub services: Vec<Arc<dyn GameServices>>,
}

pub trait GameServices: Send + Sync {
    /// Adds the game's own gRPC services, each [`limited`] to `longest_message`.
    fn add_to(&self, routes: Routes, community: &Community, longest_message: usize) -> Routes;

    /// The file and the media type of `/pictures/NAME`.
    fn picture(&self, name: &str) -> Option<(PathBuf, &'static str)>;
}

/// A generated server that takes gzip. The limit holds for a message both before and after it is decompressed.
macro_rules! limited {
    ($service:expr, $longest_message:expr) => {
        $service.accept_compressed(tonic::codec::CompressionEncoding::Gzip).max_decoding_message_size($longest_message)
    };
}
pub(crate) use limited;
