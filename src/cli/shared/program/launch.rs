//! How a program is started: its command, its environment, and where its output goes.

use std::{
    env,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::Stdio,
    thread,
};

use anyhow::{bail, ensure};
use tokio::{process::Command, sync::oneshot};

use crate::{bots::expand_home, text::quoted};

/// A longer line is passed on in parts.
const LONGEST_LINE: u64 = 64 << 10;
const LOOPBACK: &str = "127.0.0.1,localhost";

/// What a program needs to play one seat.
#[derive(serde::Serialize)]
pub struct Ticket<'a> {
    pub game_id: &'a str,
    pub token: &'a str,
}

#[derive(Clone)]
pub struct Launch {
    words: Vec<String>,
    /// What each line of its output begins with.
    pub mark: Option<String>,
}

impl Launch {
    /// A program is started only for a game, which is too late to find a mistake in its name.
    pub fn new(words: &[String]) -> anyhow::Result<Self> {
        let words: Vec<_> = words.iter().map(|word| expand_home(word)).collect();
        let (program, is_here) = (&words[0], Path::new(&words[0]).is_file());
        let is_on_path = |path| env::split_paths(&path).any(|folder| folder.join(program).is_file());
        if cfg!(unix) && !if program.contains('/') { is_here } else { env::var_os("PATH").is_none_or(is_on_path) } {
            let (typed, local) = (quoted(program), quoted(&format!("./{program}")));
            ensure!(is_here, "cannot start {typed}: there is no such program");
            bail!("cannot start {typed}: it is not on the PATH; for the file in this folder, write {local}");
        }
        Ok(Self { words, mark: None })
    }

    pub fn program(&self) -> &str {
        &self.words[0]
    }

    /// Also gives what completes once all its output has been passed on.
    pub(super) fn command(&self, server: &str, ticket: &Ticket<'_>) -> io::Result<(Command, oneshot::Receiver<()>)> {
        let mut command = Command::new(self.program());
        command
            .args(&self.words[1..])
            .env("CARDHALL_ARENA", "1")
            .env("CARDHALL_SERVER", server)
            .env("CARDHALL_GAME_ID", ticket.game_id)
            .env("CARDHALL_TOKEN", ticket.token)
            // A program needs a seat's token alone, and its server is on loopback.
            .env_remove("CARDHALL_KEY")
            .env_remove("CARDHALL_TLS_CA")
            .envs(no_proxy())
            .stdin(Stdio::piped())
            // Our own output is the result alone.
            .stdout(io::stderr())
            .kill_on_drop(true);
        let (is_passing_on, passed_on) = oneshot::channel();
        if let Some(mark) = self.mark.clone() {
            let (reader, writer) = io::pipe()?;
            // Python holds back what it prints to a pipe, and loses it when it is killed.
            command.env("PYTHONUNBUFFERED", "1").stdout(writer.try_clone()?).stderr(writer);
            thread::spawn(move || {
                pass_on(BufReader::new(reader), &mark);
                drop(is_passing_on);
            });
        }
        Ok((command, passed_on))
    }
}

fn pass_on(mut output: impl BufRead, mark: &str) {
    let mut line = mark.as_bytes().to_vec();
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        line.extend((!line.ends_with(b"\n")).then_some(b'\n'));
        io::stderr().write_all(&line).ok();
        line.truncate(mark.len());
    }
}

/// Each library reads one of these variables in place of the others, so each keeps the hosts that it stood for.
fn no_proxy() -> impl Iterator<Item = (&'static str, String)> {
    let choices: [&[_]; 3] =
        [&["no_proxy", "NO_PROXY"], &["NO_PROXY", "no_proxy"], &["no_grpc_proxy", "no_proxy", "NO_PROXY"]];
    choices.into_iter().map(|names| {
        let hosts = names.iter().filter_map(|name| env::var(name).ok()).find(|hosts| !hosts.is_empty());
        let hosts = match hosts {
            None => LOOPBACK.to_owned(),
            // Some libraries know a star only when it stands alone, and gRPC's does not know it at all.
            Some(all) if all == "*" && names[0] != "no_grpc_proxy" => all,
            Some(hosts) => format!("{hosts},{LOOPBACK}"),
        };
        (names[0], hosts)
    })
}
