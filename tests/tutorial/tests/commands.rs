use std::{fs, path::Path, process::Command};

#[test]
fn each_command_of_the_tutorial_works_at_its_step() {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("tutorial-{}", std::process::id()));
    fs::create_dir_all(&home).unwrap();
    fs::write(home.join("typed"), "1\n1\n").unwrap();
    for (step, arguments) in include!(concat!(env!("OUT_DIR"), "/commands.rs")) {
        let output = Command::new(env!("CARGO_BIN_EXE_tutorial"))
            .args(arguments.split(' '))
            .env_clear()
            .env("HOME", &home)
            .env("TUTORIAL_STEP", u32::to_string(&step))
            .current_dir(&home)
            .stdin(fs::File::open(home.join("typed")).unwrap())
            .output()
            .unwrap();
        let wanted: &[&str] = match step {
            _ if arguments.starts_with("arena") => &["100 games of kuhn"],
            1 => &[r#""cards":"#, "Game over"],
            _ => &["You were dealt the ", "♠", "Game over"],
        };
        let shown = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "step {step}, {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(wanted.iter().all(|part| shown.contains(part)), "step {step}, {arguments}: {shown}");
    }
    fs::remove_dir_all(home).unwrap();
}
