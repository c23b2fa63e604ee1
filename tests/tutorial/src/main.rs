//! The tutorial's program, as it is after the step that `TUTORIAL_STEP` names.

include!(concat!(env!("OUT_DIR"), "/steps.rs"));

fn main() -> std::process::ExitCode {
    run(std::env::var("TUTORIAL_STEP").ok().and_then(|step| step.parse().ok()).expect("TUTORIAL_STEP is a number"))
}
