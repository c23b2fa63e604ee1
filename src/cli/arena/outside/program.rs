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

/// What a program needs to play one seat.
#[derive(serde::Serialize)]
pub struct Ticket<'a> {
    pub game_id: &'a str,
    pub token: &'a str,
}

pub struct Program<'a> {
    command: &'a [String],
    server: &'a str,
    process: Option<Process>,
}

struct Process {
    child: Child,
    input: ChildStdin,
    /// The process group that it leads.
    group: u32,
    /// It was started for an earlier game.
    has_played: bool,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [String], server: &'a str) -> Self {
        Self { command, server, process: None }
    }

    /// Gives the program a seat, and starts it first if it is not running.
    pub async fn seat(&mut self, ticket: &Ticket<'_>) -> anyhow::Result<()> {
        self.process.take_if(|process| !matches!(process.child.try_wait(), Ok(None)));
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
            .env("CARDHALL_SERVER", self.server)
            .env("CARDHALL_GAME_ID", ticket.game_id)
            .env("CARDHALL_TOKEN", ticket.token)
            // These belong to the user's usual server.
            .env_remove("CARDHALL_KEY")
            .env_remove("CARDHALL_TLS_CA")
            .stdin(Stdio::piped())
            // Our own output is the result alone.
            .stdout(io::stderr())
            .kill_on_drop(true)
            .spawn()?;
        let (input, group) = (child.stdin.take().expect("it is piped"), child.id().expect("it has just started"));
        Ok(Process { child, input, group, has_played: false })
    }

    /// Waits until the program has ended without finishing this seat's game.
    pub async fn failure(&mut self, ticket: &Ticket<'_>) -> anyhow::Result<ExitStatus> {
        loop {
            let process = self.process.as_mut().context("the program has no seat")?;
            let status = process.child.wait().await?;
            if !(status.success() && process.has_played) {
                return Ok(status);
            }
            // It plays one game each time that it is started, and was still ending the last.
            self.seat(ticket).await?;
        }
    }

    /// The next game gets a new process.
    pub async fn kill(&mut self) {
        if let Some(process) = self.process.take() {
            kill_group(process.child, process.group).await;
        }
    }

    /// Tells the program that no game follows, and gives it `time` to end.
    pub async fn dismiss(self, time: Duration) {
        let Some(Process { mut child, input, group, .. }) = self.process else { return };
        drop(input);
        if tokio::time::timeout(time, child.wait()).await.is_err() {
            kill_group(child, group).await;
        }
    }
}

/// The bot that hangs is often the child of a launcher, such as a script or `npm`.
async fn kill_group(mut child: Child, group: u32) {
    if cfg!(unix) {
        let script = format!("kill -s KILL -- -{group}");
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().await.ok();
    }
    child.kill().await.ok();
}
