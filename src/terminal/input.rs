//! The player's lines.

use std::{
    io::{BufRead, IsTerminal, Read},
    sync::LazyLock,
};

use tokio::sync::{Mutex, mpsc};
use unicode_normalization::UnicodeNormalization;

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 1024;

/// One reader serves all the games of this process, so that no line is lost between two.
static LINES: LazyLock<Mutex<mpsc::Receiver<String>>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::channel(1);
    // A read of standard input cannot be cancelled, so it has a thread that nobody waits for.
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while read_line(&mut input).is_some_and(|line| sender.blocking_send(line).is_ok()) {}
    });
    Mutex::new(lines)
});

pub struct Input {
    /// A person types at any time. A pipe is read only when there is a question.
    pub is_terminal: bool,
}

impl Input {
    pub fn standard() -> Self {
        Self { is_terminal: std::io::stdin().is_terminal() }
    }

    /// The next line, folded; `None` at the end.
    pub async fn line(&mut self) -> Option<String> {
        LINES.lock().await.recv().await
    }
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(fold(&String::from_utf8_lossy(&bytes)))
}

/// Lower-case words with one space between them. The full-width digits of a Japanese keyboard become plain ones.
pub fn fold(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase().replace([',', '、', '\u{feff}'], " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
