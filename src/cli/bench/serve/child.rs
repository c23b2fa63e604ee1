//! The server under test, as a process of its own so that its time and memory are its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use anyhow::bail;
use tempfile::TempDir;

pub struct ChildServer {
    pub address: String,
    process: Child,
    _folder: TempDir,
}

impl ChildServer {
    pub fn start(database: Option<&str>) -> anyhow::Result<Self> {
        // The system's temporary folder may be in memory, where a commit costs nothing.
        let folder =
            tempfile::Builder::new().prefix("cardhall-bench-").tempdir_in(".").or_else(|_| tempfile::tempdir())?;
        let log = folder.path().join("server.log");
        let mut process = Command::new(std::env::current_exe()?)
            .args(["serve", "--listen", "127.0.0.1:0", "--db"])
            .arg(database.map_or_else(|| folder.path().join("bench.db"), Into::into))
            .stdout(Stdio::piped())
            .stderr(File::create(&log)?)
            .spawn()?;
        let first_line = process.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let Some(address) = first_line.as_deref().and_then(|line| line.strip_prefix("listening on ")) else {
            process.wait()?;
            bail!("the server did not start: {}", fs::read_to_string(log)?.lines().last().unwrap_or_default());
        };
        Ok(Self { address: address.to_owned(), process, _folder: folder })
    }

    /// Time on a core so far, in all its threads. Linux only.
    pub fn cpu_us(&self) -> Option<f64> {
        const TICK_US: f64 = 10_000.0;
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).ok()?;
        let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? * TICK_US)).sum()
    }

    /// Linux only.
    pub fn rss_mb(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for ChildServer {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
