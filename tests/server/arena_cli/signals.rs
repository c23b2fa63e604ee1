//! What the arena does with signals, and what its programs inherit.

use std::{
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use super::*;

/// A launcher whose child never moves. That child holds the arena's standard error, which ends only once it is gone.
const LAUNCHER: &str = "exec:sh -c 'sleep 100 & echo started; wait'";

impl Desk {
    fn arena_command(&self, options: &str) -> Command {
        let mut command = support::cardhall();
        command.arg("arena").args(shell_words::split(options).unwrap()).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn wait_for_files(&self, folder: &str, count: usize) {
        let started = Instant::now();
        while fs::read_dir(self.0.path().join(folder)).map_or(0, Iterator::count) < count {
            assert!(started.elapsed() < support::PATIENCE);
            sleep(Duration::from_millis(2));
        }
    }
}

fn signal(child: &Child, name: &str) {
    support::succeeds(Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]));
}

#[test]
fn programs_end_with_the_arena_however_it_ends() {
    for (timeout, ending) in [("0.2", None), ("100", Some("INT")), ("100", Some("HUP")), ("100", Some("KILL"))] {
        let (desk, temporary, started) = (Desk::new(), tempfile::tempdir().unwrap(), Instant::now());
        let mut command =
            desk.arena_command(&format!("--game=algolike --games=1 --startup-timeout {timeout} --bots=random"));
        let mut arena = command.args(["--bots", LAUNCHER]).env("TMPDIR", temporary.path()).spawn().unwrap();
        for line in BufReader::new(arena.stderr.take().unwrap()).lines() {
            if let Some(ending) = ending.filter(|_| line.unwrap() == "started") {
                signal(&arena, ending);
                // Under nohup, SIGHUP is ignored.
                signal(&arena, if ending == "HUP" { "TERM" } else { ending });
            }
        }
        assert!(started.elapsed().as_secs() < 100, "the launcher's child lived on");
        assert!(!arena.wait().unwrap().success());
        assert!(matches!(ending, Some("HUP" | "KILL")) || fs::read_dir(&temporary).unwrap().count() == 0);
    }
}

#[test]
fn ctrl_c_prints_the_standings_so_far_and_resume_ends_as_an_unbroken_run_does() {
    let (desk, options) =
        (Desk::new(), "--game algolike --bots classic,search:sims=20,exact --round-robin --games 600");
    let whole = desk.arena(options);
    assert!(desk.refusal(&format!("{options} --resume")).contains("no run with these"));
    let mut games = 0;
    for again in ["", "--resume"] {
        let arena = desk.arena_command(&format!("{options} --json --save all {again}")).spawn().unwrap();
        desk.wait_for_files("arena-replays", games + 10);
        signal(&arena, "INT");
        let output = arena.wait_with_output().unwrap();
        let so_far: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.code() == Some(1) && so_far["interrupted"] == true);
        assert!(String::from_utf8(output.stderr).unwrap().contains("--resume"));
        assert!(so_far["games"].as_u64().unwrap() as usize > games);
        games = so_far["games"].as_u64().unwrap() as usize;
    }
    assert!(desk.refusal(&format!("{options} --resume --seed 2")).contains("no run with these"));
    let resumed = desk.arena(&format!("{options} --resume --threads 3"));
    assert_eq!((&resumed["pairings"], column(&resumed, "low")), (&whole["pairings"], column(&whole, "low")));
    assert_eq!(fs::read_dir(desk.0.path().join("arena-replays")).unwrap().count(), games);
}

#[test]
fn a_run_is_not_resumed_with_another_model() {
    let (desk, options) = (Desk::new(), "--game algolike --bots onnx:model=my.onnx,random --games 100000 --save all");
    fs::write(desk.0.path().join("my.onnx"), support::onnx::Onnx::lowest_id().bytes()).unwrap();
    let mut arena = desk.arena_command(options).spawn().unwrap();
    desk.wait_for_files("arena-replays", 2);
    signal(&arena, "INT");
    arena.wait().unwrap();
    fs::write(desk.0.path().join("my.onnx"), support::onnx::Onnx::sensible().bytes()).unwrap();
    assert!(desk.refusal(&format!("{options} --resume")).contains("no run with these"));
}

#[test]
fn ctrl_c_stops_a_bot_in_the_middle_of_its_decision() {
    let desk = Desk::new();
    let options = "--game duel --bots random,greedy,search:sims=4000000000 --round-robin --games 2 --save all";
    let arena = desk.arena_command(options).spawn().unwrap();
    desk.wait_for_files("arena-replays", 2);
    signal(&arena, "INT");
    assert!(arena.wait_with_output().unwrap().stdout.starts_with(b"2 games of duel, seed 1, so far"));
}

#[test]
fn time_in_which_the_arena_is_stopped_is_charged_to_nobody() {
    let desk = Desk::new();
    let options = format!(
        "--game birdhead {} --bots random --games 8 --threads 2 --timeout 2 --json --save all",
        program("stays")
    );
    let arena = desk.arena_command(&options).spawn().unwrap();
    desk.wait_for_files("arena-replays", 2);
    signal(&arena, "STOP");
    sleep(Duration::from_secs(3));
    signal(&arena, "CONT");
    let report: Value = serde_json::from_slice(&arena.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(8), &json!([])));
}

#[test]
fn a_program_is_found_in_the_home_folder_and_told_to_reach_loopback_without_a_proxy() {
    let desk = Desk::new();
    let script = desk.0.path().join("mybot");
    fs::write(&script, "echo \"$no_proxy|$NO_PROXY|$no_grpc_proxy\"").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(desk.refusal("--game algolike --bots exec:mybot,random").contains("write \"./mybot\""));

    let mut command = desk.arena_command("--game algolike --bots 'exec:sh ~/mybot,random' --threads 1");
    command
        .env("HOME", desk.0.path())
        .env("NO_PROXY", "example.org")
        .env_remove("no_proxy")
        .env_remove("no_grpc_proxy");
    assert!(support::fails(&mut command).starts_with(&["example.org,127.0.0.1,localhost"; 3].join("|")));
}

#[test]
fn each_line_of_several_programs_is_marked_with_its_bot() {
    let output = Desk::new().run(&format!("arena --game algolike {} {} --games 2", program("stays"), program("once")));
    let said = String::from_utf8(output.stderr).unwrap();
    let count = |mark| said.lines().filter(|line| line.starts_with(mark)).count();
    assert!(count("[1 exec:") > 0 && count("[2 exec:") > 0 && count("[") == said.lines().count(), "{said}");
}
