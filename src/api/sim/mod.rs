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
use tonic::{Code, Request, Response, Status, Streaming};
use waiting::Waiting;

use super::{error::for_unread_message, refusal};
use crate::{
    bots::{BotError, Context},
    scheduler::{Panicked, Scheduler, Share},
    sim::{self, Allowance, BatchSession, ForkSession, Room, SimError},
    wire::pb::{
        self,
        batch_response::Response::{Refusal, State},
        sim_service_server::{SimService, SimServiceServer},
    },
};

type Responses<T> = BoxStream<'static, Result<T, Status>>;

pub fn service(context: Context, limits: SimLimits) -> SimServiceServer<impl SimService> {
    let allowance = Arc::new(Allowance {
        context,
        per_request: limits.sim_batch_size,
        per_stream: limits.sim_positions_per_stream,
        unused: (limits.sim_positions as usize).into(),
    });
    SimServiceServer::new(Simulations { allowance, admission: Admission::new(&limits), scheduler: limits.scheduler() })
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
            let (response, held) = scheduler.run(share, work).await.map_err(fault)?;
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
        sim::space(request.into_inner().kind).map(Response::new).map_err(|error| status(&error))
    }

    async fn observe(&self, request: Request<pb::ObserveRequest>) -> Result<Response<pb::ObserveResponse>, Status> {
        let share = Share::new(super::caller::address(&request), (), ());
        let (view, allowance) = (Waiting::new(request.into_inner().view.unwrap_or_default()), self.allowance.clone());
        let observation =
            self.scheduler.run(share, move || sim::observe(&view.take(), &allowance)).await.map_err(fault)?;
        Ok(Response::new(pb::ObserveResponse { observation: Some(observation.map_err(|error| status(&error))?) }))
    }

    async fn batch(
        &self,
        request: Request<Streaming<pb::BatchRequest>>,
    ) -> Result<Response<Self::BatchStream>, Status> {
        self.converse(request, BatchSession::new, |session, request| match session.answer(request) {
            Ok(state) => Ok(pb::BatchResponse { response: Some(State(state)) }),
            // The batch is half stepped, so the stream cannot go on.
            Err(error @ SimError::TooSlow(_)) => Err(status(&error)),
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

fn code_and_reason(error: &SimError) -> (Code, &'static str) {
    match error {
        SimError::Malformed(_) => (Code::InvalidArgument, "BAD_REQUEST"),
        SimError::IllegalAction(_) => (Code::InvalidArgument, "ILLEGAL_ACTION"),
        SimError::ImpossibleView(_) => (Code::InvalidArgument, "IMPOSSIBLE_VIEW"),
        SimError::Bot(BotError::Unknown(_) | BotError::BadOption(_)) => (Code::InvalidArgument, "UNKNOWN_BOT"),
        SimError::Bot(BotError::OverLimit(_)) => (Code::ResourceExhausted, "TOO_LARGE"),
        SimError::IllegalDeck(_) => (Code::FailedPrecondition, "ILLEGAL_DECK"),
        SimError::NotToAct(_) => (Code::FailedPrecondition, "NOT_YOUR_TURN"),
        SimError::NoBatch => (Code::FailedPrecondition, "NO_BATCH"),
        SimError::NoPosition(_) => (Code::NotFound, "NO_SUCH_POSITION"),
        SimError::NoDeck(_) => (Code::NotFound, "NO_SUCH_DECK"),
        SimError::TooLarge(_) => (Code::ResourceExhausted, "TOO_LARGE"),
        SimError::TooMany(_) => (Code::ResourceExhausted, "TOO_MANY"),
        SimError::TooSlow(_) => (Code::ResourceExhausted, "TOO_SLOW"),
    }
}

fn fault(_: Panicked) -> Status {
    refusal(Code::Internal, "INTERNAL", "the simulation failed in the server")
}

fn status(error: &SimError) -> Status {
    let (code, reason) = code_and_reason(error);
    refusal(code, reason, error.to_string())
}

fn in_stream(error: &SimError) -> pb::SimRefusal {
    let (code, reason) = code_and_reason(error);
    pb::SimRefusal { code: code.into(), reason: reason.to_owned(), message: error.to_string() }
}
