//! `SimService`.

mod admission;
mod limits;
mod waiting;

use std::sync::Arc;

use admission::Admission;
use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
pub use limits::SimLimits;
use tonic::{Request, Response, Status, Streaming};
use waiting::Waiting;

use super::error::for_unread_message;
use crate::{
    bots::Trust,
    scheduler::{Scheduler, Share},
    sim::{self, Allowance, BatchSession, ForkSession, Room},
    wire::{
        Error, Reason, Registry,
        pb::{
            self,
            batch_response::Response::{Refusal, State},
            sim_service_server::{SimService, SimServiceServer},
        },
    },
};

type Responses<T> = BoxStream<'static, Result<T, Status>>;

pub fn service(
    registry: &'static Registry,
    trust: Trust,
    limits: &SimLimits,
) -> SimServiceServer<impl SimService + use<>> {
    let allowance = Arc::new(Allowance {
        registry,
        trust,
        per_request: limits.sim_batch_size,
        per_stream: limits.sim_positions_per_stream,
        unused: (limits.sim_positions as usize).into(),
        threads: 1,
        keeps_moves: false,
    });
    SimServiceServer::new(Simulations { allowance, admission: Admission::new(limits), scheduler: limits.scheduler() })
}

struct Simulations {
    allowance: Arc<Allowance>,
    admission: Admission,
    scheduler: Scheduler,
}

impl Simulations {
    /// Answers each request in turn. The stream owns the session, which so goes when the caller does, and reads
    /// no request until the last response has been taken.
    fn converse<S: Send + 'static, Q: prost::Message + Default + 'static, A: Send + 'static>(
        &self,
        request: Request<Streaming<Q>>,
        open: fn(Room) -> S,
        answer: fn(&mut S, Q) -> Result<A, Status>,
    ) -> Result<Response<Responses<A>>, Status> {
        let address = super::caller::address(&request);
        // No key tells whose stream it is, so each counts as a player of its own.
        let share = Share::new(address, rand::random::<u64>(), ());
        let ticket = self.admission.admit(address)?;
        let held = (open(Room::new(self.allowance.clone())), ticket);
        let start = (request.into_inner(), held, self.scheduler.clone());
        let responses = stream::try_unfold(start, move |(mut requests, mut held, scheduler)| async move {
            let request =
                requests.message().await.map_err(|status| for_unread_message(&status).map_or(status, Into::into));
            let Some(request) = request?.map(Waiting::new) else { return Ok(None) };
            let work = move || (answer(&mut held.0, request.take()), held);
            let (response, held) = scheduler.run(share, work).await.map_err(Error::from)?;
            Ok(Some((response?, (requests, held, scheduler))))
        });
        Ok(Response::new(responses.boxed()))
    }
}

#[tonic::async_trait]
impl SimService for Simulations {
    type BatchStream = Responses<pb::BatchResponse>;
    type ForkStream = Responses<pb::ForkResponse>;

    async fn get_space(&self, request: Request<pb::GetSpaceRequest>) -> Result<Response<pb::GetSpaceResponse>, Status> {
        Ok(Response::new(sim::space(self.allowance.registry.kind(request.into_inner().kind)?)?))
    }

    async fn observe(&self, request: Request<pb::ObserveRequest>) -> Result<Response<pb::ObserveResponse>, Status> {
        let share = Share::new(super::caller::address(&request), (), ());
        let view = request.into_inner().view.unwrap_or_default();
        let (kind, view) = (self.allowance.registry.kind(view.kind)?, Waiting::new(view));
        let observation =
            self.scheduler.run(share, move || sim::observe(kind, &view.take())).await.map_err(Error::from)?;
        Ok(Response::new(pb::ObserveResponse { observation: Some(observation?) }))
    }

    async fn batch(
        &self,
        request: Request<Streaming<pb::BatchRequest>>,
    ) -> Result<Response<Self::BatchStream>, Status> {
        self.converse(request, BatchSession::new, |session, request| match session.answer(request) {
            Ok(state) => Ok(pb::BatchResponse { response: Some(State(state)) }),
            // The batch is half stepped, so the stream cannot go on.
            Err(error) if error.reason == Reason::TooSlow => Err(error.into()),
            Err(error) => Ok(pb::BatchResponse { response: Some(Refusal(in_stream(&error))) }),
        })
    }

    async fn fork(&self, request: Request<Streaming<pb::ForkRequest>>) -> Result<Response<Self::ForkStream>, Status> {
        self.converse(request, ForkSession::new, |session, request| {
            Ok(match session.answer(request) {
                Ok(positions) => pb::ForkResponse { positions, refusal: None },
                Err(error) => pb::ForkResponse { positions: Vec::new(), refusal: Some(in_stream(&error)) },
            })
        })
    }
}

fn in_stream(error: &Error) -> pb::SimRefusal {
    pb::SimRefusal { code: error.reason.code(), reason: error.reason.name().to_owned(), message: error.to_string() }
}
