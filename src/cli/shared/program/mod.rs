//! An outside bot's process, and how it is told of its seats. `docs/arena.md` has the protocol.

mod group;
mod launch;

use std::{io, process::ExitStatus, time::Duration};

use anyhow::Context;
use group::Group;
pub use launch::{Launch, Ticket};
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin},
    sync::oneshot,
    time::timeout,
};

use crate::text::quoted;

/// How long a program may take to end after its last game, such as to save what it has learnt.
pub const TIME_TO_END: Duration = Duration::from_secs(5);
/// A process that has left the group may hold the output open for ever.
const TIME_TO_PASS_ON: Duration = Duration::from_secs(1);

pub struct Program {
    launch: Launch,
    server: String,
    process: Option<Process>,
    group: Option<Group>,
}

struct Process {
    child: Child,
    input: ChildStdin,
    output_passed_on: oneshot::Receiver<()>,
    /// It was started for an earlier game.
    has_played: bool,
    has_moved: bool,
}

impl Program {
    pub fn new(launch: &Launch, server: &str) -> Self {
        Self { launch: launch.clone(), server: server.to_owned(), process: None, group: None }
    }

    /// Gives the program a seat, and starts it first if it is not running.
    pub async fn seat(&mut self, ticket: &Ticket<'_>) -> anyhow::Result<()> {
        self.process.take_if(|process| !matches!(process.child.try_wait(), Ok(None)));
        let process = match self.process.take() {
            Some(process) => Process { has_played: true, ..process },
            None => self.start(ticket).with_context(|| format!("cannot start {}", quoted(self.launch.program())))?,
        };
        let line = serde_json::to_string(ticket)? + "\n";
        // A program need not read its input. If it has ended, `failure` finds that out.
        self.process.insert(process).input.write_all(line.as_bytes()).await.ok();
        Ok(())
    }

    fn start(&mut self, ticket: &Ticket<'_>) -> io::Result<Process> {
        let (mut command, output_passed_on) = self.launch.command(&self.server, ticket)?;
        let group = self.group.take().map_or_else(Group::new, Ok)?;
        self.group.insert(group).admit(&mut command);
        let mut child = command.spawn()?;
        let input = child.stdin.take().expect("it is piped");
        Ok(Process { child, input, output_passed_on, has_played: false, has_moved: false })
    }

    /// Its process has yet to make a move.
    pub fn is_starting(&self) -> bool {
        self.process.as_ref().is_none_or(|process| !process.has_moved)
    }

    pub fn note_move(&mut self) {
        self.process.iter_mut().for_each(|process| process.has_moved = true);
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

    /// With all that it has started. The next game gets a new process.
    pub async fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            group.kill().await;
        }
        if let Some(Process { mut child, output_passed_on, .. }) = self.process.take() {
            child.kill().await.ok();
            timeout(TIME_TO_PASS_ON, output_passed_on).await.ok();
        }
    }

    /// Tells the program that no game follows, and gives it `time` to end.
    pub async fn dismiss(mut self, time: Duration) {
        if let Some(Process { mut child, input, output_passed_on, .. }) = self.process.take() {
            drop(input);
            timeout(time, child.wait()).await.ok();
            self.kill().await;
            timeout(TIME_TO_PASS_ON, output_passed_on).await.ok();
        }
    }
}
