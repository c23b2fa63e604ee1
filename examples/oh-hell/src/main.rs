fn main() -> std::process::ExitCode {
    cardhall::App::new().game(oh_hell::definition()).run()
}
