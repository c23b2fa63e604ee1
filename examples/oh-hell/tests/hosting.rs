//! The binary has the whole command line for this game.

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// What the binary prints in a home folder of its own, when the first choice is always typed.
fn run(test: &str, arguments: &str) -> String {
    let home = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{}", std::process::id()));
    std::fs::create_dir_all(&home).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_oh-hell"))
        .args(arguments.split(' '))
        .env_clear()
        .env("HOME", &home)
        .current_dir(&home)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    program.stdin.take().unwrap().write_all("1\n".repeat(20).as_bytes()).ok();
    let output = program.wait_with_output().unwrap();
    std::fs::remove_dir_all(home).unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn seven_play_three_tricks_in_the_terminal_in_either_language() {
    let play = "play oh-hell --players 7 --option tricks=3 --against random";
    for (language, took, end) in
        [("en", "took the trick.", "Game over"), ("ja", "トリックを取りました。", "ゲーム終了")]
    {
        let shown = run("play", &format!("{play} --lang {language}"));
        assert_eq!(shown.matches(took).count(), 3, "{shown}");
        assert!(shown.contains(end) && !shown.contains('{'), "{shown}");
    }
}

#[test]
fn play_takes_this_game_and_its_level_normal_by_default() {
    assert!(run("default", "play --option tricks=1").contains("Oh Hell: you, Normal bot#2"));
}

#[test]
fn both_benchmarks_take_it_with_an_option() {
    let engine = run("bench", "bench engine --game oh-hell --option tricks=2 --seconds 0.01 --json");
    assert!(engine.contains(r#""game":"oh-hell""#) && !engine.contains("null"), "{engine}");
    let serve = run("bench", "bench serve --game oh-hell --option tricks=2 --seconds 2 --in-flight 2 --json");
    assert!(serve.contains(r#""game":"oh-hell""#), "{serve}");
}

#[test]
fn a_model_that_it_trains_plays_better_than_random() {
    let file = format!("../model-{}.onnx", std::process::id());
    run("train", &format!("train --game oh-hell --games 1500 --out {file}"));
    let result =
        run("train", &format!("arena --game oh-hell --bots onnx:model={file},random,random,random --games 400 --json"));
    std::fs::remove_file(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file[3..])).unwrap();
    let result: serde_json::Value = serde_json::from_str(&result).unwrap();
    assert!(result["bots"][0]["low"].as_f64().unwrap() > 0.25, "{result}");
}
