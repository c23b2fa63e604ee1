use std::net::TcpStream;

use futures_util::future::join_all;
use tonic::Code;

use super::{machine::Machine, recipes, until_it_writes};
use crate::support::{
    pb::GameKind,
    postgres::{Postgres, as_postgres, free_port, give_to_postgres},
    *,
};

fn database() -> (Postgres, Machine) {
    let postgres = Postgres::primary();
    let machine = Machine::with_database(&postgres, &postgres.address());
    (postgres, machine)
}

/// Each seat waits for moves that are made on the other server.
pub async fn play_across([one, other]: &[Server; 2]) {
    let seats = one.create(game(GameKind::Algolike, &[])).await;
    let seats = [seats[0].clone(), seats[1].on(other)];
    assert!(tokio::time::timeout(PATIENCE, finish(&seats)).await.unwrap().result.is_some());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_goes_on_after_a_move_from_sqlite_a_dump_and_a_restore() {
    let (postgres, machine) = database();
    let ([copy], [dump, restore]) = (recipes("Moving from SQLite"), recipes("Backing up PostgreSQL"));
    let seats = machine.serve("cardhall serve --listen 127.0.0.1:0").create(game(GameKind::Duel, &[])).await;
    machine.run_on_postgres(&copy);
    let server = machine.serve_on_postgres("");
    let before = seats[0].on(&server).submit(1, 0).await.unwrap();
    machine.run_on_postgres(&dump);
    drop(server);

    let [create, _] = recipes("Several servers on PostgreSQL");
    postgres.run(&format!("dropdb --force cardhall; dropuser cardhall\n{create}"));
    machine.run_on_postgres(&restore);
    let servers = [(); 2].map(|()| machine.serve_on_postgres(""));
    assert_eq!(seats[0].on(&servers[1]).view().await, before);
    play_across(&servers).await;
}

#[tokio::test]
#[ignore = "needs PgBouncer"]
async fn servers_behind_pgbouncer_hear_of_each_others_moves_and_outlive_a_restart() {
    let (postgres, mut machine) = database();
    let port = free_port();
    machine.change("= 6432", &format!("= {port}"));
    machine.change("127.0.0.1:6432", &format!("127.0.0.1:{port}"));
    give_to_postgres(&machine.path("/etc/pgbouncer"));
    let [pool, serve] = recipes("PgBouncer");
    let _pooler = machine.daemon(as_postgres(&mut machine.lasting(&pool)));
    eventually("PgBouncer listened", async || TcpStream::connect(("127.0.0.1", port)).ok()).await;
    let servers = [(); 2].map(|()| machine.serve(&serve));
    play_across(&servers).await;
    postgres.crash();
    postgres.start();
    until_it_writes(&servers[0]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_stricter_default_isolation_lets_no_deck_past_the_limit() {
    let (postgres, machine) = database();
    for level in ["repeatable read", "serializable"] {
        postgres.set("default_transaction_isolation", level);
        let servers = [(); 2].map(|()| machine.serve_on_postgres("--max-decks 3 --limit-loopback"));
        let key = servers[0].register(level).await.key;
        let create = async |at: usize| {
            let list = Some(Default::default());
            let request = pb::CreateDeckRequest { name: format!("deck {at}"), list, ..Default::default() };
            servers[at % 2].decks().create_deck(with_key(&key, request)).await.err().map(|status| reason(&status))
        };
        let refusals: Vec<_> = join_all((0..16).map(create)).await.into_iter().flatten().collect();
        assert_eq!(refusals, ["TOO_MANY"; 13]);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn latin1_is_refused_when_new_and_blames_the_value_when_in_use() {
    let (postgres, machine) = database();
    let encode = |name| {
        postgres
            .sql(&format!("UPDATE pg_database SET encoding = pg_char_to_encoding('{name}') WHERE datname = 'cardhall'"))
    };
    let [_, serve] = recipes("Several servers on PostgreSQL");
    encode("LATIN1");
    assert!(machine.try_serve(&serve).err().unwrap().contains("the encoding LATIN1 cannot hold every name"));
    encode("UTF8");
    drop(machine.serve(&serve));
    encode("LATIN1");

    let server = machine.serve(&serve);
    assert!(server.log().contains("LATIN1"));
    let request = pb::RegisterRequest { name: "葵".into(), ..Default::default() };
    assert!(refused(server.players().register(request).await, Code::InvalidArgument, "BAD_REQUEST").contains("LATIN1"));
    server.register("Aoi").await;
    assert!(!server.log().contains("takes no writes"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn only_verify_full_checks_the_databases_certificate_and_require_warns_of_that() {
    let (_postgres, machine) = database();
    let [_, serve] = recipes("Several servers on PostgreSQL");
    assert!(!machine.serve(&serve).log().contains("sslrootcert"));
    machine.run("cp cert.pem /etc/cardhall/db-ca.pem");
    assert!(machine.try_serve(&serve).err().unwrap().contains("certificate"));
    assert!(machine.serve(&serve.replace("verify-full", "require")).log().contains("sslrootcert is ignored"));
}
