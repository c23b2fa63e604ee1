//! The trainer for any game, and the models that it writes.

use super::*;
use crate::support::onnx::Onnx;

fn win_share(folder: &Path, game: &str, bots: &str, games: u32) -> f64 {
    let said = output(folder, &format!("arena --game {game} --bots {bots} --games {games} --json"));
    serde_json::from_str::<serde_json::Value>(&said).unwrap()["bots"][0]["win_share"].as_f64().unwrap()
}

#[tokio::test]
async fn a_trained_model_beats_an_untrained_one_and_plays_on_a_server() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    output(folder, "train --game birdhead --bot onnx --out raw.onnx --games 1");
    let said = output(folder, "train --game birdhead --bot onnx --out mine.onnx --games 1500");
    assert!(said.ends_with("Trained on 1500 games. Play it as onnx:model=mine.onnx.\n"), "{said}");
    let [raw, trained] = ["raw", "mine"]
        .map(|name| win_share(folder, "birdhead", &format!("onnx:model={name}.onnx,random,random,random"), 100));
    assert!(trained > raw.max(0.25) + 0.15, "{raw} {trained}");

    let server = Server::start(&["--bot", &format!("mine=onnx:model={}", folder.join("mine.onnx").display())]);
    let seats = server.create(game(GameKind::Birdhead, &["me", "mine"])).await;
    assert!(seats[0].finish().await.result.is_some());
}

#[test]
fn every_game_trains_by_self_play_too_and_its_model_passes_the_limits_on_uploads() {
    for (game, flags) in [("duel", "--against self,greedy"), ("birdhead", "--bot onnx --against self --players 2")] {
        let folder = tempfile::tempdir().unwrap();
        let said = output(folder.path(), &format!("train --game {game} --out m.onnx --games 8 {flags}"));
        assert_eq!(said.contains("with bots"), flags.contains("greedy"), "{said}");
        // `play` uploads the model to a server of its own.
        let mut play = command(folder.path(), &format!("play {game} --against onnx:model=m.onnx"));
        let played = play.env("CARDHALL_DATA_DIR", folder.path()).stdin(Stdio::null()).output().unwrap();
        assert!(String::from_utf8_lossy(&played.stdout).contains("m.onnx"), "{played:?}");
    }
}

#[test]
fn the_seed_decides_the_file_and_the_threads_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three, other] = [(5, 1), (5, 3), (6, 3)].map(|(seed, threads)| {
        let (out, train) =
            (format!("{seed}-{threads}.onnx"), "train --game algolike --games 600 --against self,classic");
        output(folder.path(), &format!("{train} --seed {seed} --threads {threads} --out {out}"));
        fs::read(folder.path().join(out)).unwrap()
    });
    assert!(one == three && one[..one.len() / 2] != other[..one.len() / 2]);
}

#[cfg(unix)]
#[test]
fn a_run_that_was_killed_and_interrupted_ends_with_the_file_of_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, train) = (folder.path(), "train --game algolike --threads 1 --out");
    let (succeeded, _) = stopped_by(folder, "KILL", &format!("{train} broken.onnx --games 4000 --seed 5"), "with bots");
    assert!(!succeeded);
    let (succeeded, said) = stopped_by(folder, "INT", &format!("{train} broken.onnx"), "with bots");
    assert!(succeeded && said.starts_with("Resuming broken.onnx after") && said.contains("Stopped after"), "{said}");
    assert!(win_share(folder, "algolike", "onnx:model=broken.onnx,random", 20) > 0.0);
    output(folder, &format!("{train} broken.onnx"));
    output(folder, &format!("{train} whole.onnx --games 4000 --seed 5"));
    assert!(fs::read(folder.join("broken.onnx")).unwrap() == fs::read(folder.join("whole.onnx")).unwrap());

    let said = output(folder, &format!("{train} whole.onnx --games 4010 --against classic"));
    assert!(said.contains("of the last 10 ") && said.contains("Trained on 4010 games"), "{said}");
}

#[test]
fn a_time_limit_stops_even_an_opponent_that_would_think_for_hours() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train --game birdhead --bot onnx --out m.onnx --seconds 0.2 --against search:sims=4000000000";
    assert_refused(folder.path(), train, "it learnt nothing");
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_the_cause_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, train) = (folder.path(), "train --game algolike --out");
    output(folder, &format!("{train} m.onnx --games 10"));
    let good = fs::read(folder.join("m.onnx")).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for (bytes, flags, cause) in [
        (&good[..1000], "--game algolike", "m.onnx: it is not an ONNX file, or not all of one; give --out"),
        (&[], "--game algolike", "it is not an ONNX file"),
        (&flipped, "--game algolike", "it is damaged"),
        (&Onnx::sensible().bytes(), "--game algolike", "a model that `train` did not write"),
        (&good, "--game duel", "it was made for the game \"algolike\", not for duel"),
        (&good, "--game algolike --seed 2", "m.onnx was begun with --seed 1"),
        (&good, "--game algolike --games 5", "m.onnx has 10 games already"),
        (&good, "--game algolike --against nobody", "algolike has no bot \"nobody\""),
        (&good, "--game algolike --players 3", "algolike has 2 seats, not 3"),
        (&good, "--game algolike --bot sarsa", "algolike has no bot \"sarsa\" to train; choose from onnx"),
        (&good, "--game algolike --curve m.svg", "no curve is drawn for a model"),
    ] {
        fs::write(folder.join("m.onnx"), bytes).unwrap();
        assert_refused(folder, &format!("train --out m.onnx {flags}"), cause);
        assert!(fs::read(folder.join("m.onnx")).unwrap() == bytes, "{flags}");
    }
    assert_refused(folder, "arena --game duel --bots onnx:model=m.onnx,random", "made for the game \"algolike\"");
    assert_refused(folder, &format!("{train} missing/m.onnx"), "cannot write missing/m.onnx");
}
