use std::process::{Command, Stdio};

use serde_json::Value;

use super::*;
use crate::support::onnx::{ACTIONS, FEATURES};

fn arena(folder: &Database, game: &str, model: &Onnx, opponent: &str) -> Command {
    folder.file("my.onnx", model.bytes());
    let mut command = cardhall();
    command.args(["arena", "--json", "--games=200", "--game", game, "--bots=onnx:model=my.onnx", "--bots", opponent]);
    command.current_dir(folder.folder());
    command
}

#[test]
fn a_model_reads_the_features_and_plays_its_best_legal_action_in_the_arena() {
    let folder = Database::sqlite();
    let share = |game, model: Onnx| {
        let report: Value = serde_json::from_str(&succeeds(&mut arena(&folder, game, &model, "random"))).unwrap();
        report["bots"][0]["win_share"].as_f64().unwrap()
    };
    assert!(share("algolike", Onnx::sensible().stating("features_version", "1").stating("game", "algolike")) > 0.9);
    assert!(share("algolike", Onnx::highest_id()) < 0.7);
    // Scores that are no numbers are all equal, as the same score for each would be.
    for (game, features, actions) in [("duel", 504, 235), ("birdhead", 44, 285)] {
        let [unordered, equal] = [f32::NAN, 0.0].map(|score| share(game, Onnx::scoring(features, actions, |_| score)));
        assert_eq!(unordered, equal);
    }
}

#[test]
fn a_model_that_does_not_fit_is_refused_by_name() {
    let folder = Database::sqlite();
    let mut external = Onnx::sensible();
    external.graph().initializer[0].external_data.push(Default::default());
    for (model, cause) in [
        (Onnx::scoring(44, ACTIONS, |_| 0.0), "the shape [1, 44], and the features of algolike need [N, 149]"),
        (
            Onnx::scoring(FEATURES, 12, |_| 0.0),
            "needs an output of 108 floats, one for each action id; it has the shape [1, 12]",
        ),
        (Onnx::sensible().stating("features_version", "7"), "its features_version is \"7\", and that of algolike is 1"),
        (Onnx::sensible().stating("game", "duel"), "made for the game \"duel\""),
        (Onnx::sensible().node("Tile", &["y", "y"], "z"), "the operator \"Tile\" is not supported"),
        (external, "an external file"),
    ] {
        let refusal = fails(&mut arena(&folder, "algolike", &model, "random"));
        assert!(refusal.contains(cause) && refusal.contains("my.onnx"), "{refusal}");
    }
    let mut command = arena(&folder, "algolike", &Onnx::sensible(), "random");
    folder.file("my.onnx", "PK\x03\x04 a checkpoint");
    assert!(fails(&mut command).contains("not an ONNX file"));
}

#[tokio::test]
async fn the_operator_offers_a_model_in_the_games_that_it_fits_and_a_request_names_no_file() {
    let database = Database::new();
    database.file("my.onnx", Onnx::highest_id().bytes());
    let server = Server::on(&database, &["--bot", "mine=onnx:model=my.onnx"]);
    let seat = server.create(game(GameKind::Algolike, &["mine", "me"])).await.remove(1);
    seat.finish().await;
    assert_eq!(guesses_against(&seat).await, [11]);
    for (kind, bot) in [(GameKind::Duel, "mine"), (GameKind::Algolike, "onnx:model=my.onnx")] {
        refused(
            server.games().create_game(game(kind, &[bot, "me"])).await,
            tonic::Code::InvalidArgument,
            "UNKNOWN_BOT",
        );
    }
}

#[test]
fn the_terminal_plays_a_model_and_resumes_against_it_once_its_file_is_gone() {
    let folder = Database::sqlite();
    let play = |arguments: &[&str], typed: &str| {
        let input = std::fs::File::open(folder.file("typed", typed)).unwrap();
        let mut command = cardhall();
        command.args(["play", "--lang=en", "--data-dir=data"]).args(arguments).current_dir(folder.folder());
        succeeds(command.env("CARDHALL_CONFIG_DIR", "config").env("CARDHALL_PLAYER", "Aoi").stdin(Stdio::from(input)))
    };
    for model in [Onnx::lowest_id(), Onnx::highest_id()] {
        folder.file("best.onnx", model.bytes());
        assert!(play(&["algolike", "--against", "onnx:model=best.onnx", "--seed=1"], "").contains("best.onnx"));
    }
    std::fs::remove_file(folder.folder().join("best.onnx")).unwrap();
    let told = play(&["--resume"], &"auto\n".repeat(20));
    assert!(told.lines().any(|line| line.starts_with("best.onnx") && line.contains(" 11")), "{told}");
}
