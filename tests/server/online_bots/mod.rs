//! Bots that stay online, from the Rust client and from the command line, and challenging them.

mod library;
mod run;
mod terminal;
mod tournaments;

use std::process::{Child, Command, Stdio};

use cardhall::client::{Client, Error, Seat};
use tempfile::NamedTempFile;

use crate::support::{PATIENCE, Server, eventually, pb, succeeds};

/// `cardhall bot run` as a child process, which is killed when this is dropped.
pub struct Running {
    process: Child,
    log: NamedTempFile,
}

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        Self { process: command.stdout(Stdio::null()).stderr(log.reopen().unwrap()).spawn().unwrap(), log }
    }

    /// The arguments are split as a shell would.
    fn start(server: &Server, arguments: &str) -> Self {
        Self::spawn(&mut command(server, &format!("bot run {arguments}")))
    }

    async fn online(server: &Server, arguments: &str) -> Self {
        let bot = Self::start(server, arguments);
        bot.logs("online for", 1).await;
        bot
    }

    fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Waits until the log has that text so many times.
    pub async fn logs(&self, text: &str, times: usize) {
        let began = std::time::Instant::now();
        while self.log().matches(text).count() < times {
            assert!(began.elapsed() < PATIENCE && !self.log().contains("error: "), "no {text:?} in:\n{}", self.log());
            crate::support::sleep_ms(25).await;
        }
    }

    fn signal(&self, name: &str) {
        succeeds(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.id())]));
    }

    fn is_running(&mut self) -> bool {
        self.process.try_wait().unwrap().is_none()
    }

    async fn exit_code(&mut self) -> Option<i32> {
        eventually("the bot exited", async || self.process.try_wait().unwrap()).await.code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn command(server: &Server, line: &str) -> Command {
    let words = shell_words::split(line).unwrap();
    server.command(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn guest(server: &Server) -> Client {
    Client::new(&server.address).unwrap()
}

async fn player(server: &Server, name: &str) -> Client {
    guest(server).with_key(&server.register(name).await.key).unwrap()
}

fn against(opponent: &str) -> pb::CreateChallengeRequest {
    pb::CreateChallengeRequest { opponents: vec![pb::Opponent::named(opponent)], ..Default::default() }
}

/// The challenger has seat 0.
pub async fn challenge(client: &Client, game: &str, opponent: &str) -> Result<Seat, Error> {
    client.challenge(game, pb::CreateChallengeRequest { seat: Some(0), ..against(opponent) }).await?.seat().await
}

async fn ending(seat: &Seat) -> pb::GameResult {
    let any = |view: &pb::View| rand::random_range(0..view.decision.as_ref().unwrap().legal_actions.len());
    tokio::time::timeout(PATIENCE, seat.play(any)).await.expect("the game should end").unwrap().result.unwrap()
}

/// The game must end by its rules.
pub async fn play_out(seat: &Seat) {
    assert_eq!(ending(seat).await.reason(), pb::EndReason::Rules);
}

/// The other seat must resign.
async fn win_by_forfeit(seat: &Seat) {
    let result = ending(seat).await;
    assert_eq!((result.reason(), result.places), (pb::EndReason::Resigned, vec![1, 2]));
}

/// Plays until the other seat has moved too, and this one is to move.
async fn begin(seat: &Seat) {
    eventually("both seats moved", async || {
        let decision = seat.view().await.unwrap().decision?;
        if decision.id < 3 {
            seat.submit(decision.id, 0).await.unwrap();
        }
        (decision.id == 3).then_some(())
    })
    .await;
}

fn clock(seconds: u64) -> pb::Clock {
    pb::Clock { per_decision: std::time::Duration::from_secs(seconds).try_into().ok(), reserve: None }
}
