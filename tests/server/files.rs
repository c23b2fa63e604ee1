//! The server's and `cardhall db`'s files: a log that nobody reads, a lock that is deleted, and backups.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::Path,
    process::{Command, Stdio},
};

use crate::support::{pb::GameKind, postgres::id, *};

/// Each file's name and content.
fn contents(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect();
    files.sort();
    files
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

#[tokio::test]
async fn a_log_that_nobody_reads_holds_up_neither_calls_nor_sigterm() {
    // Its process is replaced by one whose standard error is a pipe.
    let mut server = Server::on(&Database::sqlite(), &[]);
    server.kill();
    let mut serve = server.command(&["serve", "--listen", &server.address, "--log", "debug", "--log-format", "json"]);
    server.process = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();

    let play = async |_| {
        let seat = server.create(game(GameKind::Birdhead, &["me", "random", "random", "random"])).await.remove(0);
        seat.finish().await;
    };
    eventually("lines were dropped", async || {
        futures_util::future::join_all((0..20).map(play)).await;
        (server.metric("dropped_log_lines_total") > 0.0).then_some(())
    })
    .await;
    server.register("Aoi").await;
    server.signal("TERM");
    assert!(eventually("it exited", async || server.process.try_wait().unwrap()).await.success());
}

#[tokio::test]
async fn deleting_the_lock_file_admits_no_second_server() {
    let server = Server::on(&Database::sqlite(), &[]);
    fs::remove_file(format!("{}-lock", server.database.location)).unwrap();
    assert!(Server::try_on(&server.database, &[]).err().unwrap().contains("another cardhall server is using it"));
    server.register("Aoi").await;
}

#[tokio::test]
async fn check_and_backup_write_nothing_and_need_no_right_to() {
    let mut server = Server::on(&Database::sqlite(), &[]);
    server.create(game(GameKind::Duel, &[])).await;
    server.signal("TERM");
    server.process.wait().unwrap();
    let tools = tempfile::tempdir().unwrap();
    set_mode(&tools, 0o777);
    // Root may write to anything, and another user may be unable to reach the binary where it was built.
    let binary = tools.path().join("cardhall");
    succeeds(Command::new("cp").arg(cardhall().get_program()).arg(&binary));

    for (at, source) in ["tests/fixtures/v1/cardhall.db", &server.database.location].into_iter().enumerate() {
        for (file_mode, folder_mode) in [(0o666, 0o777), (0o444, 0o555)] {
            let database = Database::sqlite();
            fs::copy(source, &database.location).unwrap();
            set_mode(&database.location, file_mode);
            set_mode(database.folder(), folder_mode);
            let before = contents(database.folder());
            let db = |arguments: &[&str]| {
                let mut command = Command::new(&binary);
                if id(&["-u"]) == "0" {
                    command.uid(id(&["-u", "nobody"]).parse().unwrap());
                }
                succeeds(command.current_dir(&tools).arg("db").args(arguments))
            };
            let (checked, backup) = (db(&["check", "--db", &database.location]), format!("{at}-{file_mode}.db"));
            assert!(checked.contains("games replay") && !checked.contains("all 0"), "{checked}");
            db(&["backup", &backup, "--db", &database.location]);
            assert_eq!(db(&["check", "--db", &backup]), checked);
            assert!(contents(database.folder()) == before, "{source} was changed");
            set_mode(database.folder(), 0o700);
        }
    }
}

#[tokio::test]
async fn check_and_backup_read_what_a_killed_server_left_in_its_log() {
    let mut server = Server::on(&Database::sqlite(), &[]);
    server.create(game(GameKind::Duel, &[])).await;
    server.kill();
    let stored = || ["", "-wal"].map(|suffix| fs::read(format!("{}{suffix}", server.database.location)).unwrap());
    let before = stored();
    succeeds(&mut server.command(&["db", "backup", "backup.db", "--db", "test.db"]));
    for file in ["test.db", "backup.db"] {
        assert!(succeeds(&mut server.command(&["db", "check", "--db", file])).contains("all 1 games replay"));
    }
    assert!(stored() == before);
}

#[test]
fn a_backup_that_meets_a_file_size_limit_says_so_and_leaves_nothing() {
    let database = Database::sqlite();
    fs::copy("tests/fixtures/v1/cardhall.db", &database.location).unwrap();
    let before = contents(database.folder());
    let mut limited = Command::new("prlimit");
    limited.arg("--fsize=20000").arg(cardhall().get_program()).args(["db", "backup", "backup.db", "--db", "test.db"]);
    assert!(fails(limited.current_dir(database.folder())).contains("file size limit"));
    assert!(contents(database.folder()) == before);
}
