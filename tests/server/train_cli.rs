//! `cardhall train`, and the weights that it writes.

mod models;

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Command, Stdio},
};

use cardhall::pb::GameKind;

use crate::support::{Server, cardhall, game};

fn command(folder: &Path, line: &str) -> Command {
    let mut command = cardhall();
    command.args(line.split(' ')).current_dir(folder);
    command
}

#[track_caller]
fn output(folder: &Path, line: &str) -> String {
    let done = command(folder, line).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[track_caller]
fn assert_refused(folder: &Path, line: &str, reason: &str) {
    let done = command(folder, line).output().unwrap();
    let said = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.code() == Some(1) && said.contains(reason), "{}: {said}", done.status);
}

/// Sends the signal once the command has printed `cue`. Gives whether it succeeded, and all that it printed.
#[cfg(unix)]
fn stopped_by(folder: &Path, signal: &str, line: &str, cue: &str) -> (bool, String) {
    let mut run = command(folder, line).stdout(Stdio::piped()).spawn().unwrap();
    let (mut lines, mut said) = (BufReader::new(run.stdout.take().unwrap()), String::new());
    while !said.contains(cue) {
        assert_ne!(lines.read_line(&mut said).unwrap(), 0, "{said}");
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.id())]).status().unwrap().success());
    lines.read_to_string(&mut said).unwrap();
    (run.wait().unwrap().success(), said)
}

#[tokio::test]
async fn trained_weights_come_with_a_curve_and_play_in_the_arena_and_on_a_server() {
    let folder = tempfile::tempdir().unwrap();
    let said = output(folder.path(), "train --game birdhead --out mine.json --games 1200");
    assert_eq!(said.matches("against three greedy").count(), 3, "{said}");
    let curve = fs::read_to_string(folder.path().join("mine.svg")).unwrap();
    let points = curve.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(points.split(' ').count(), 3);

    let arena = "arena --game birdhead --bots sarsa:weights=mine.json,random,random,random --games 200 --json";
    let result: serde_json::Value = serde_json::from_str(&output(folder.path(), arena)).unwrap();
    assert!(result["bots"][0]["win_share"].as_f64().unwrap() > 0.6, "{result}");

    let spec = format!("sarsa:weights={}", folder.path().join("mine.json").display());
    let server = Server::start(&["--bot", &format!("mine={spec}")]);
    let seats = server.create(game(GameKind::Birdhead, &["me", "mine"])).await;
    assert!(seats[0].finish().await.result.is_some());
    let refusal = server.games().create_game(game(GameKind::Birdhead, &["me", &spec])).await.unwrap_err();
    assert!(refusal.message().contains("a request cannot set weights"), "{refusal}");
    let refusal = server.games().create_game(game(GameKind::Birdhead, &["me", "mine:sims=5"])).await.unwrap_err();
    assert!(refusal.message().contains("the operator's bot mine takes no options"), "{refusal}");
}

#[cfg(unix)]
#[test]
fn a_run_that_was_interrupted_or_killed_resumes_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let stopped_by = |signal, line: &str| stopped_by(folder.path(), signal, line, "against three greedy");
    let (succeeded, _) = stopped_by("KILL", "train --game birdhead --out w.json --games 10000 --seed 5");
    assert!(!succeeded);

    let (succeeded, said) = stopped_by("INT", "train --game birdhead --out w.json");
    assert!(succeeded && said.starts_with("Resuming w.json after"), "{said}");
    let played: u32 = said.split("Stopped after ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((1000..10_000).contains(&played), "{said}");

    let said = output(folder.path(), &format!("train --game birdhead --out w.json --games {}", played + 10));
    assert!(said.starts_with(&format!("Resuming w.json after {played} of")), "{said}");
    assert!(said.contains(&format!("Trained on {} games", played + 10)), "{said}");
}

#[test]
fn a_run_that_cannot_go_on_says_why_and_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, train) = (folder.path(), "train --game birdhead --out");
    output(folder, &format!("{train} w.json --games 10"));
    let good = fs::read_to_string(folder.join("w.json")).unwrap();
    assert_refused(folder, &format!("{train} w.json --seed 2"), "w.json was begun with --seed 1");
    assert_refused(folder, &format!("{train} w.json --games 5"), "w.json has 10 games already");
    assert_refused(folder, &format!("{train} w.json --curve ./w.json"), "the curve would overwrite the weights");
    assert_refused(folder, &format!("{train} new.json --curve w.json"), "w.json is not an SVG picture");
    assert_refused(folder, &format!("{train} missing/w.json"), "cannot write missing/w.json");
    assert_refused(folder, &format!("{train} w.json --threads 2"), "sarsa is not trained with --threads");
    assert_refused(folder, &format!("{train} w.json --bot onnx"), "cannot resume from w.json: it is not an ONNX file");
    assert_refused(folder, "train --game duel --out w.json", "cannot resume from w.json: it is not an ONNX file");
    assert!(fs::read_to_string(folder.join("w.json")).unwrap() == good);

    fs::write(folder.join("cut.json"), &good[..1000]).unwrap();
    assert_refused(folder, &format!("{train} cut.json"), "cannot resume from cut.json: it is damaged");
    assert_refused(folder, "arena --game birdhead --bots sarsa:weights=cut.json,random", "it is damaged");
    assert_eq!(fs::read_to_string(folder.join("cut.json")).unwrap(), good[..1000]);
}

#[test]
fn the_duels_network_is_trained_and_then_plays_generated_decks() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, train) = (folder.path(), "train --game duel --bot learned --out");
    let said = output(folder, &format!("{train} w.bin --games 4 --threads 2"));
    assert!(said.contains("Trained on 4 games. Play it as learned:weights=w.bin."), "{said}");
    assert!(output(folder, &format!("{train} w.bin --games 6")).starts_with("Resuming w.bin after 4 of 6 games"));
    assert_refused(folder, &format!("{train} w.bin --seed 2"), "w.bin was begun with --seed 1");
    assert_refused(folder, "train --game duel --out w.bin", "or --bot learned if the file is that bot's");
    assert_refused(folder, &format!("{train} w.bin --against greedy"), "learned is not trained with --against");

    assert!(output(folder, "cards generate --out new --decks 2").ends_with("cards and 2 decks to new.\n"));
    assert_refused(folder, "cards generate --out new", "new is not empty");
    let arena = "arena --game duel --games 8 --json --cards new/cards.json --bots";
    let wins = |decks: &str| {
        let report =
            output(folder, &format!("{arena} learned:sims=1:weights=w.bin,learned:sims=1 --deck-pool {decks}"));
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["bots"][0]["win_share"].as_f64().unwrap()
    };
    assert!(wins("new/deck-0001.txt new/deck-0002.txt") < 0.5, "the shipped weights should beat these");
    assert_refused(folder, &format!("{arena} easy,easy --deck-pool fire,none"), "\"none\" is neither a starter deck");
    assert_refused(folder, "arena --game duel --bots easy,easy --deck-pool new/deck-0001.txt", "needs its card file");

    assert_refused(
        folder,
        &format!("{train} new/cards.json"),
        "cannot resume from new/cards.json: it is not a file of",
    );
    assert_refused(folder, &format!("{arena} learned:weights=new/cards.json,easy"), "cannot use the weights in");
}
