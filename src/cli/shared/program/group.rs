//! A program with all that it has started. The bot that hangs is often the child of a launcher, such as a script or `npm`.

use std::{io, process::Stdio};

use tokio::process::{Child, Command};

/// It waits for the end of its input, which comes however this process ends, and then kills its own group.
const GUARD: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

/// Its members are killed when it is dropped. Without process groups, as on Windows, it does nothing.
pub struct Group(Option<Child>);

impl Group {
    pub fn new() -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        guard.process_group(0);
        Ok(Self(cfg!(unix).then(|| guard.spawn()).transpose()?))
    }

    #[cfg_attr(not(unix), allow(unused_variables))]
    pub fn admit(&self, command: &mut Command) {
        #[cfg(unix)]
        command.process_group(self.0.as_ref().and_then(Child::id).unwrap_or(0) as i32);
    }

    pub async fn kill(self) {
        if let Some(mut guard) = self.0 {
            // Waiting closes its input.
            guard.wait().await.ok();
        }
    }
}
