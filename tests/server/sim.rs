//! `SimService`: batches, forked positions, and their limits.

use std::collections::HashSet;

use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Status, Streaming};

use crate::support::{
    pb::{
        GameKind, batch_request, batch_response, fork_move::Choice, fork_request::Request,
        sim_service_client::SimServiceClient,
    },
    *,
};

pub struct Conversation<Q, A> {
    pub requests: mpsc::UnboundedSender<Q>,
    responses: Streaming<A>,
}

pub type Batch = Conversation<pb::BatchRequest, pb::BatchResponse>;
pub type Fork = Conversation<pb::ForkRequest, pb::ForkResponse>;

impl<Q, A> Conversation<Q, A> {
    async fn exchange(&mut self, request: Q) -> Result<A, Status> {
        assert!(self.requests.send(request).is_ok());
        Ok(self.responses.message().await?.unwrap())
    }
}

impl Batch {
    pub async fn on(server: &Server) -> Result<Self, Status> {
        let (requests, queue) = mpsc::unbounded_channel();
        let responses = SimServiceClient::new(server.channel()).batch(UnboundedReceiverStream::new(queue)).await?;
        Ok(Self { requests, responses: responses.into_inner() })
    }

    /// The error is a refusal's reason.
    pub async fn ask(&mut self, request: batch_request::Request) -> Result<pb::BatchState, String> {
        match self.exchange(pb::BatchRequest { request: Some(request) }).await.unwrap().response.unwrap() {
            batch_response::Response::State(state) => Ok(state),
            batch_response::Response::Refusal(refusal) => Err(refusal.reason),
        }
    }

    async fn step(&mut self, ids: &[u32]) -> Result<pb::BatchState, String> {
        let action_ids = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
        self.ask(batch_request::Request::Step(pb::BatchStep { action_ids })).await
    }
}

impl Fork {
    pub async fn on(server: &Server) -> Self {
        let (requests, queue) = mpsc::unbounded_channel();
        let responses = SimServiceClient::new(server.channel()).fork(UnboundedReceiverStream::new(queue)).await;
        Self { requests, responses: responses.unwrap().into_inner() }
    }

    /// Always with the same seed. The error is a refusal's reason.
    pub async fn ask(&mut self, request: Request) -> Result<Vec<pb::ForkPosition>, String> {
        let response = self.exchange(pb::ForkRequest { request: Some(request), seed: Some(1) }).await.unwrap();
        response.refusal.map_or(Ok(response.positions), |refusal| Err(refusal.reason))
    }

    pub async fn views(&mut self, position_ids: &[u64], seat: u32) -> Vec<pb::View> {
        let show = pb::ForkShow { position_ids: position_ids.to_vec(), seat: Some(seat) };
        self.ask(Request::Show(show)).await.unwrap().into_iter().map(|position| position.view.unwrap()).collect()
    }
}

pub fn table(kind: GameKind, bots: &[&str]) -> Option<pb::SimTable> {
    let seats = bots.iter().map(|&bot| pb::SimSeat { bot: bot.to_owned(), deck: None }).collect();
    Some(pb::SimTable { kind: kind.into(), seats, ..Default::default() })
}

pub fn open(kind: GameKind, bots: &[&str], size: u32) -> batch_request::Request {
    batch_request::Request::Open(pb::BatchOpen { table: table(kind, bots), size, seed: Some(1), ..Default::default() })
}

pub fn deal(kind: GameKind, count: u32) -> Request {
    Request::Deal(pb::ForkDeal { table: table(kind, &[]), count })
}

pub fn sample(view: &pb::View, count: u32) -> Request {
    Request::Sample(pb::ForkSample { view: Some(view.clone()), count })
}

pub fn roll_out(position_ids: &[u64], bots: &[&str], repeats: u32) -> Request {
    let bots = bots.iter().map(ToString::to_string).collect();
    Request::RollOut(pb::ForkRollOut { position_ids: position_ids.to_vec(), bots, repeats })
}

pub fn ids(positions: Result<Vec<pb::ForkPosition>, String>) -> Vec<u64> {
    positions.unwrap().iter().map(|position| position.id).collect()
}

fn lowest_legal(state: &pb::BatchState) -> Vec<u32> {
    let lowest = |mask: &[u8]| (0..).find(|id| mask[*id as usize / 8] >> (id % 8) & 1 == 1).unwrap();
    state.masks.chunks(state.masks.len() / state.seats.len()).map(lowest).collect()
}

#[tokio::test]
async fn a_batch_lets_bots_play_the_other_seats_and_replaces_finished_games() {
    let server = Server::start(&[]);
    let mut batch = Batch::on(&server).await.unwrap();
    for kind in KINDS {
        let request = pb::GetSpaceRequest { kind: kind.into() };
        let space = SimServiceClient::new(server.channel()).get_space(request).await.unwrap().into_inner();
        let mut state = batch.ask(open(kind, &["random", ""], 8)).await.unwrap();
        let mut finished = 0;
        while finished < 20 {
            assert_eq!(state.seats, [1; 8]);
            assert_eq!(state.observations.len() as u32, 8 * space.feature_count);
            assert_eq!(state.masks.len() as u32, 8 * space.action_count.div_ceil(8));
            state = batch.step(&lowest_legal(&state)).await.unwrap();
            let rewards: Vec<_> = state.rewards.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            for (places, rewards) in state.places.chunks(2).zip(rewards.chunks(2)) {
                let lead = f32::from(places[1]) - f32::from(places[0]);
                assert_eq!(rewards, [lead, -lead]);
                finished += usize::from(places[0] > 0);
            }
        }
    }
}

#[tokio::test]
async fn a_refused_request_leaves_the_batch_as_it_was() {
    let server = Server::start(&[]);
    let (mut batch, mut twin) = (Batch::on(&server).await.unwrap(), Batch::on(&server).await.unwrap());
    assert_eq!(batch.step(&[0]).await.unwrap_err(), "NO_BATCH");
    let start = open(GameKind::Birdhead, &["", "random", "greedy"], 2);
    let legal = lowest_legal(&batch.ask(start.clone()).await.unwrap());
    twin.ask(start).await.unwrap();

    assert_eq!(batch.step(&[legal[0], u32::MAX]).await.unwrap_err(), "ILLEGAL_ACTION");
    assert_eq!(batch.step(&legal[..1]).await.unwrap_err(), "BAD_REQUEST");
    for (request, reason) in [
        (open(GameKind::Unspecified, &[], 1), "BAD_REQUEST"),
        (open(GameKind::Duel, &[], 0), "BAD_REQUEST"),
        (open(GameKind::Duel, &[""], 1), "BAD_REQUEST"),
        (open(GameKind::Duel, &["random", "random"], 1), "BAD_REQUEST"),
        (open(GameKind::Duel, &["", "nobody"], 1), "UNKNOWN_BOT"),
        (open(GameKind::Birdhead, &["", "sarsa:weights=weights.json"], 1), "UNKNOWN_BOT"),
        (open(GameKind::Birdhead, &["", "search:sims=999999999"], 1), "TOO_LARGE"),
        (open(GameKind::Duel, &[], u32::MAX), "TOO_LARGE"),
    ] {
        assert_eq!(batch.ask(request).await.unwrap_err(), reason);
    }
    assert_eq!(batch.step(&legal).await.unwrap(), twin.step(&legal).await.unwrap());
}

#[tokio::test]
async fn forks_keep_the_view_vary_the_rest_and_owe_nothing_to_the_hosted_game() {
    let (server, elsewhere) = (Server::start(&[]), Server::start(&[]));
    for kind in KINDS {
        let view = server.create(game(kind, &["me", "me"])).await[0].view().await;
        let (mut fork, mut blind) = (Fork::on(&server).await, Fork::on(&elsewhere).await);
        let made = ids(fork.ask(sample(&view, 30)).await);
        assert!(fork.views(&made, 0).await.iter().all(|own| own.table == view.table));

        let others = fork.views(&made, 1).await;
        assert!(others.iter().map(|other| format!("{:?}", other.table)).collect::<HashSet<_>>().len() > 5);
        let made_blind = ids(blind.ask(sample(&view, 30)).await);
        assert_eq!(blind.views(&made_blind, 1).await, others);
    }
}

#[tokio::test]
async fn a_view_that_no_game_gives_is_refused() {
    let server = Server::start(&[]);
    let view = server.create(game(GameKind::Birdhead, &["me", "me"])).await[0].view().await;
    let Some(pb::view::Table::Birdhead(table)) = view.table.clone() else { panic!() };
    let ten_twos = Some(pb::view::Table::Birdhead(pb::BirdheadView { hand: vec![2; 10], ..table }));
    let mut fork = Fork::on(&server).await;
    for (view, reason) in [
        (pb::View { table: ten_twos, ..view.clone() }, "IMPOSSIBLE_VIEW"),
        (pb::View { kind: GameKind::Duel.into(), ..view.clone() }, "IMPOSSIBLE_VIEW"),
        (pb::View { seat: Some(3), ..view.clone() }, "IMPOSSIBLE_VIEW"),
        (pb::View { seat: Some(u32::MAX), ..view.clone() }, "BAD_REQUEST"),
        (pb::View { table: None, ..view.clone() }, "BAD_REQUEST"),
    ] {
        assert_eq!(fork.ask(sample(&view, 1)).await.unwrap_err(), reason);
        let observed = SimServiceClient::new(server.channel()).observe(pb::ObserveRequest { view: Some(view) }).await;
        refused(observed, Code::InvalidArgument, reason);
    }
    assert!(fork.ask(sample(&view, 1)).await.is_ok());
    assert_eq!(fork.ask(deal(GameKind::Duel, 1)).await.unwrap_err(), "BAD_REQUEST");
}

#[tokio::test]
async fn moves_are_taken_all_or_none_and_roll_outs_move_nothing() {
    let server = Server::start(&[]);
    let mut fork = Fork::on(&server).await;
    let made = ids(fork.ask(deal(GameKind::Birdhead, 1)).await);
    let before = fork.views(&made, 0).await;
    let step = |indexes: &[u32]| {
        let to_move = |&index| pb::ForkMove { position_id: made[0], seat: None, choice: Some(Choice::Index(index)) };
        Request::Step(pb::ForkStep { moves: indexes.iter().map(to_move).collect() })
    };
    assert_eq!(fork.ask(step(&[0, 999])).await.unwrap_err(), "ILLEGAL_ACTION");
    assert_eq!(fork.ask(roll_out(&[made[0] + 1], &[], 1)).await.unwrap_err(), "NO_SUCH_POSITION");
    assert_eq!(fork.ask(roll_out(&made, &["random", "random"], 1)).await.unwrap_err(), "BAD_REQUEST");
    let rolled = fork.ask(roll_out(&made, &["random", "random", "greedy", "random"], 200)).await.unwrap();
    assert!(rolled[0].rewards[2] > 0.3 && rolled[0].rewards.iter().sum::<f32>().abs() < 1e-4, "{rolled:?}");
    assert_eq!(fork.views(&made, 0).await, before);

    let stepped = fork.ask(step(&[0, 0])).await.unwrap();
    assert_eq!(stepped[1].to_act, [(stepped[0].to_act[0] + 1) % 4]);
}

#[tokio::test]
async fn streams_and_positions_are_limited_and_freed_with_their_stream() {
    let server = Server::start(&["--sim-streams=2", "--sim-positions=15", "--sim-positions-per-stream=10"]);
    let (mut batch, mut fork) = (Batch::on(&server).await.unwrap(), Fork::on(&server).await);
    refused(Batch::on(&server).await.map(drop), Code::ResourceExhausted, "TOO_MANY");
    assert_eq!(fork.ask(deal(GameKind::Algolike, 11)).await.unwrap_err(), "TOO_MANY");
    let made = ids(fork.ask(deal(GameKind::Algolike, 10)).await);
    assert_eq!(batch.ask(open(GameKind::Duel, &[], 6)).await.unwrap_err(), "TOO_MANY");
    fork.ask(Request::Free(pb::ForkFree { position_ids: vec![made[0]] })).await.unwrap();
    batch.ask(open(GameKind::Duel, &[], 6)).await.unwrap();

    drop(fork);
    let mut third = eventually("the stream is freed", async || Batch::on(&server).await.ok()).await;
    third.ask(open(GameKind::Duel, &[], 9)).await.unwrap();
}

#[tokio::test]
async fn endless_work_shares_its_thread_and_stops_when_its_caller_leaves() {
    let server = Server::start(&["--sim-threads=1", "--sim-streams=2", "--sim-work-ms=9999999"]);
    let (mut hog, mut other) = (Fork::on(&server).await, Fork::on(&server).await);
    let made = ids(hog.ask(deal(GameKind::Birdhead, 1)).await);
    hog.requests.send(pb::ForkRequest { request: Some(roll_out(&made, &[], u32::MAX)), seed: None }).unwrap();
    for _ in 0..20 {
        tokio::time::timeout(PATIENCE, other.ask(deal(GameKind::Duel, 1))).await.unwrap().unwrap();
    }
    drop(hog);
    eventually("the work stops and frees its stream", async || Batch::on(&server).await.ok()).await;
}

#[tokio::test]
async fn work_over_the_limit_is_given_up() {
    let server = Server::start(&["--sim-work-ms=200"]);
    let mut fork = Fork::on(&server).await;
    let made = ids(fork.ask(deal(GameKind::Birdhead, 1)).await);
    assert_eq!(fork.ask(roll_out(&made, &[], u32::MAX)).await.unwrap_err(), "TOO_SLOW");
    assert_eq!(fork.views(&made, 0).await.len(), 1);

    let request = Some(open(GameKind::Birdhead, &["search:sims=200", ""], 16_000));
    let opened = Batch::on(&server).await.unwrap().exchange(pb::BatchRequest { request }).await;
    refused(opened, Code::ResourceExhausted, "TOO_SLOW");
}
