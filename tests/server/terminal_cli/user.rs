//! A person with a home folder of their own, who runs the real binary through pipes.

use std::{
    io::{Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
};

use tempfile::TempDir;

use crate::support::{PATIENCE, cardhall};

pub struct User {
    home: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl User {
    /// Plays in their own data folder.
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap(), variables: Vec::new() }
    }

    pub fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.to_owned()));
        self
    }

    pub fn file(&self, name: &str, contents: &str) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Starts `cardhall` with these arguments, split as a shell would.
    pub fn start(&self, arguments: &str) -> Terminal {
        let mut child = cardhall()
            .args(shell_words::split(arguments).unwrap())
            .current_dir(self.home.path())
            .env_clear()
            .env("CARDHALL_CONFIG_DIR", self.home.path().join("config"))
            .env("CARDHALL_DATA_DIR", self.home.path().join("my data"))
            .envs(self.variables.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, chunks) = channel();
        let mut output = child.stdout.take().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Terminal { child, chunks, shown: Vec::new(), read: 0 }
    }

    /// Runs the command that an earlier one printed.
    pub fn start_printed(&self, output: &str, option: &str) -> Terminal {
        let line = output.lines().rfind(|line| line.starts_with("  ") && line.contains(&format!("play {option}")));
        self.start(&shell_words::join(&shell_words::split(line.expect(output)).unwrap()[1..]))
    }

    /// All that a command prints for this input. It must succeed.
    pub fn run(&self, arguments: &str, input: &str) -> String {
        let mut terminal = self.start(arguments);
        terminal.send(input);
        terminal.finish()
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), "")).unwrap()
    }

    /// The error of a command that must fail.
    pub fn error(&self, arguments: &str) -> String {
        let (succeeded, error) = self.start(arguments).end();
        assert!(!succeeded && !error.contains("panicked"), "{arguments}: {error}");
        error
    }
}

pub struct Terminal {
    child: Child,
    chunks: Receiver<Vec<u8>>,
    shown: Vec<u8>,
    read: usize,
}

impl Terminal {
    pub fn send(&mut self, input: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
    }

    pub fn all(&self) -> String {
        String::from_utf8_lossy(&self.shown).into_owned()
    }

    fn more(&mut self) -> bool {
        match self.chunks.recv_timeout(PATIENCE) {
            Ok(chunk) => self.shown.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("nothing follows:\n{}", self.all()),
        }
        true
    }

    fn try_until(&mut self, text: &str) -> Option<String> {
        loop {
            if let Some(at) = self.shown[self.read..].windows(text.len()).position(|part| part == text.as_bytes()) {
                let from = self.read;
                self.read += at + text.len();
                return Some(String::from_utf8_lossy(&self.shown[from..self.read]).into_owned());
            }
            if !self.more() {
                return None;
            }
        }
    }

    /// What is shown from here up to and with `text`.
    pub fn until(&mut self, text: &str) -> String {
        self.try_until(text).unwrap_or_else(|| panic!("{text:?} never came: {:?}\n{}", self.end(), self.all()))
    }

    /// What is shown up to the next prompt, unless the program ends first.
    pub fn screen(&mut self) -> Option<String> {
        self.try_until("\n> ")
    }

    /// Types a line, and gives what is shown up to the next prompt.
    pub fn answer(&mut self, line: &str) -> String {
        self.send(format!("{line}\n"));
        self.until("\n> ")
    }

    pub fn press_ctrl_c(&mut self) {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]).status().unwrap().success());
        while self.more() {}
    }

    fn end(&mut self) -> (bool, String) {
        drop(self.child.stdin.take());
        while self.more() {}
        let mut error = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut error).unwrap();
        (self.child.wait().unwrap().success(), error)
    }

    /// Ends the input, and gives all that was shown. The program must succeed.
    pub fn finish(mut self) -> String {
        let (succeeded, error) = self.end();
        assert!(succeeded, "{error}\n{}", self.all());
        self.all()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Enough first choices for any game.
pub fn first_choices() -> String {
    "1\n".repeat(5000)
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
