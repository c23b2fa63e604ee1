use futures_util::future::join_all;
use tonic::Code;

use super::{logs, machine::Machine, postgres::play_across, recipes, register_anyone, until_it_writes};
use crate::support::{pb::GameKind, postgres::Postgres, *};

/// The manual's primary and synchronous standby.
struct Pair {
    primary: Postgres,
    standby: Postgres,
    /// Where `db.example` leads.
    name: Proxy,
    machine: Machine,
}

impl Pair {
    async fn start() -> Self {
        let (primary, standby) = (Postgres::primary(), Postgres::absent());
        let name = Proxy::to(&primary.address()).await;
        let machine = Machine::with_database(&primary, &name.address);
        let [allow, copy, wait, _] = recipes("A synchronous standby");
        primary.run(&allow);
        standby.run(&machine.adapt(&copy).replace("/var/lib/postgresql/standby", standby.data.to_str().unwrap()));
        primary.run(&wait);
        let is_synchronous =
            async || (primary.sql("SELECT sync_state FROM pg_stat_replication") == "sync").then_some(());
        eventually("the standby was synchronous", is_synchronous).await;
        Self { primary, standby, name, machine }
    }

    fn servers(&self) -> [Server; 2] {
        [(); 2].map(|()| self.machine.serve_on_postgres(""))
    }

    fn fail_over(&self) {
        let [_, _, _, promote] = recipes("A synchronous standby");
        self.standby.run(&promote);
        self.name.lead_to(&self.standby.address());
    }
}

async fn until_all_are_well(servers: &[Server]) {
    for server in servers {
        // Each of a pool's connections may fail once.
        let many = async || join_all((0..12).map(|_| register_anyone(server))).await.iter().all(Result::is_ok);
        eventually("the server wrote", async || many().await.then_some(())).await;
        let list = async |_| server.games().list_games(pb::ListGamesRequest::default()).await;
        let is_down = |answer: &Result<_, tonic::Status>| answer.as_ref().is_err_and(|e| e.code() == Code::Unavailable);
        eventually("it read", async || (!join_all((0..12).map(list)).await.iter().any(is_down)).then_some(())).await;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn with_a_synchronous_standby_the_loss_of_the_primary_loses_no_step() {
    let pair = Pair::start().await;
    let servers = pair.servers();
    let seats = servers[0].create(game(GameKind::Algolike, &[])).await;
    let acknowledged = seats[0].submit(1, 0).await.unwrap();
    pair.primary.crash();
    pair.fail_over();
    until_all_are_well(&servers).await;
    assert_eq!(seats[0].on(&pair.machine.serve_on_postgres("")).view().await, acknowledged);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn no_default_lets_a_commit_skip_the_standby() {
    let pair = Pair::start().await;
    for default in ["off", "local"] {
        pair.primary.set("synchronous_commit", default);
        let server = pair.machine.serve_on_postgres("");
        pair.standby.stop();
        refused(register_anyone(&server).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
        pair.standby.start();
        until_it_writes(&server).await;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn connections_do_not_pile_up_while_the_standby_is_absent() {
    let pair = Pair::start().await;
    let server = pair.machine.serve_on_postgres("");
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let mut keys = Vec::new();
    for number in 0..48 {
        keys.push(server.register(&format!("player {number}")).await.key);
    }
    pair.standby.stop();
    // These writes share no lock, so each could keep a connection.
    let replace =
        async |key: &String| server.players().replace_key(with_key(key, pb::ReplaceKeyRequest::default())).await;
    for keys in keys.chunks(8) {
        for answer in join_all(keys.iter().map(replace)).await {
            refused(answer, Code::Unavailable, "DATABASE_UNAVAILABLE");
        }
    }
    let waiting = pair.primary.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
    // Three more may connect while a fourth place is free. On a busy machine, some time out before they commit.
    assert!((1..=7).contains(&waiting.parse::<u32>().unwrap()), "{waiting} commits wait");
    logs(&server, "is its synchronous standby absent?").await;
    assert_eq!(seat.view().await.version, 0);
    pair.standby.start();
    until_it_writes(&server).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn servers_do_not_stay_on_a_primary_that_has_become_a_standby() {
    let pair = Pair::start().await;
    let servers = pair.servers();
    pair.primary.stop();
    pair.primary.run(r#"touch "$PGDATA/standby.signal""#);
    pair.primary.start();
    for server in &servers {
        logs(server, "it is a standby").await;
    }
    let [_, serve] = recipes("Several servers on PostgreSQL");
    assert!(pair.machine.try_serve(&serve).err().unwrap().contains("it is a standby"));
    pair.machine.run_on_postgres("cardhall db check");
    pair.fail_over();
    until_all_are_well(&servers).await;
    play_across(&servers).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn servers_leave_a_primary_that_has_been_made_read_only() {
    let pair = Pair::start().await;
    let servers = pair.servers();
    play_across(&servers).await;
    pair.primary.set("default_transaction_read_only", "on");
    for server in &servers {
        logs(server, "read-only").await;
    }
    pair.fail_over();
    until_all_are_well(&servers).await;
    let listeners = "SELECT count(*) FROM pg_stat_activity WHERE query ~ '^(LISTEN|SELECT 1$)'";
    eventually("both listened anew", async || (pair.standby.sql(listeners) == "2").then_some(())).await;
    play_across(&servers).await;
}
