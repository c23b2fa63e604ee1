//! An outside bot's process, and how it is told of its seats. `docs/arena.md` has the protocol.

use std::{
    io,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use anyhow::Context;
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, Command},
};

use crate::text::quoted;

/// How long a program may take to end after its last game, such as to save what it has learnt.
pub const TIME_TO_END: Duration = Duration::from_secs(5);

/// What a program needs to play one seat.
#[derive(serde::Serialize)]
pub struct Ticket<'a> {
    pub game_id: &'a str,
    pub token: &'a str,
}

pub struct Program {
    command: Vec<String>,
    server: String,
    process: Option<Process>,
}

struct Process {
    group: Group,
    input: ChildStdin,
    /// It was started for an earlier game.
    has_played: bool,
}

/// A process with all that it has started. The bot that hangs is often the child of a launcher, such as a script or
/// `npm`. They are killed if this is dropped while the leader runs.
struct Group {
    leader: Child,
    id: u32,
}

impl Program {
    pub fn new(command: &[String], server: &str) -> Self {
        Self { command: command.to_vec(), server: server.to_owned(), process: None }
    }

    /// Gives the program a seat, and starts it first if it is not running.
    pub async fn seat(&mut self, ticket: &Ticket<'_>) -> anyhow::Result<()> {
        self.process.take_if(|process| !matches!(process.group.leader.try_wait(), Ok(None)));
        let process = match self.process.take() {
            Some(process) => Process { has_played: true, ..process },
            None => self.start(ticket).with_context(|| format!("cannot start {}", quoted(&self.command[0])))?,
        };
        let line = serde_json::to_string(ticket)? + "\n";
        // A program need not read its input. If it has ended, `failure` finds that out.
        self.process.insert(process).input.write_all(line.as_bytes()).await.ok();
        Ok(())
    }

    fn start(&self, ticket: &Ticket<'_>) -> io::Result<Process> {
        let mut command = Command::new(&self.command[0]);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command
            .args(&self.command[1..])
            .env("CARDHALL_ARENA", "1")
            .env("CARDHALL_SERVER", &self.server)
            .env("CARDHALL_GAME_ID", ticket.game_id)
            .env("CARDHALL_TOKEN", ticket.token)
            // A program needs a seat's token alone, and its server is on loopback.
            .env_remove("CARDHALL_KEY")
            .env_remove("CARDHALL_TLS_CA")
            .stdin(Stdio::piped())
            // Our own output is the result alone.
            .stdout(io::stderr())
            .kill_on_drop(true)
            .spawn()?;
        let (input, id) = (child.stdin.take().expect("it is piped"), child.id().expect("it has just started"));
        Ok(Process { group: Group { leader: child, id }, input, has_played: false })
    }

    /// Waits until the program has ended without finishing this seat's game.
    pub async fn failure(&mut self, ticket: &Ticket<'_>) -> anyhow::Result<ExitStatus> {
        loop {
            let process = self.process.as_mut().context("the program has no seat")?;
            let status = process.group.leader.wait().await?;
            if !(status.success() && process.has_played) {
                return Ok(status);
            }
            // It plays one game each time that it is started, and was still ending the last.
            self.seat(ticket).await?;
        }
    }

    /// The next game gets a new process.
    pub async fn kill(&mut self) {
        if let Some(Process { mut group, .. }) = self.process.take() {
            group.kill();
            group.leader.kill().await.ok();
        }
    }

    /// Tells the program that no game follows, and gives it `time` to end.
    pub async fn dismiss(self, time: Duration) {
        let Some(Process { mut group, input, .. }) = self.process else { return };
        drop(input);
        tokio::time::timeout(time, group.leader.wait()).await.ok();
    }
}

impl Group {
    fn kill(&self) {
        if cfg!(unix) {
            let script = format!("kill -s KILL -- -{}", self.id);
            std::process::Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().ok();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.leader.id().is_some() {
            self.kill();
        }
    }
}
