//! The gRPC services.

mod sim;
