//! Where the games are: on a named server, or in the user's own data folder. Calls outlast a break in either.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tonic::{Response, Status};

use super::{
    local::{self, Host},
    words::say,
};
use crate::cli::client::{Client, DEFAULT_ADDRESS, Link, ServerArgs, is_passing};

/// How long a server that has answered before may stay away.
const PATIENCE: Duration = Duration::from_secs(300);
/// A shorter break than this is not worth a word.
const NOTICEABLE: Duration = Duration::from_secs(2);
pub const RETRY: Duration = Duration::from_millis(200);

#[derive(Clone, clap::Args)]
#[command(mut_arg("server", |server| server.help(
    "The server, as HOST:PORT or https://HOST:PORT; several, with commas, are tried in turn [default: your own games; \
     except to play, 127.0.0.1:50051 if it answers]"
)))]
pub struct VenueArgs {
    #[command(flatten)]
    server: ServerArgs,
    /// With no --server, use the games in this folder [default: cardhall in your data folder]
    #[arg(long, env = "CARDHALL_DATA_DIR", value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

pub struct Venue {
    args: VenueArgs,
    /// A user who has no key here gets one.
    registers: bool,
    has_key: AtomicBool,
    /// The data folder, unless the games are on a server.
    folder: Option<PathBuf>,
    client: Mutex<Arc<Client>>,
    server: Mutex<ServerArgs>,
    host: tokio::sync::Mutex<Option<Host>>,
    has_answered: AtomicBool,
}

/// Runs `work` on this thread. A server hosted here has others, so that a stuck terminal never stalls its guests.
pub fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let done = runtime.block_on(work);
    // A bot may still be thinking; all that counts is on disk.
    runtime.shutdown_background();
    done
}

impl Venue {
    /// The named server, or else the data folder.
    pub async fn to_play(args: &VenueArgs) -> anyhow::Result<Arc<Self>> {
        let folder = match &args.data_dir {
            _ if !args.server.server.is_empty() => None,
            Some(folder) => Some(folder.clone()),
            None => Some(local::usual_folder()?),
        };
        Self::open(args, folder, true).await
    }

    /// The named server or folder; or else a server at the usual address; or else the games played here.
    pub async fn to_look(args: &VenueArgs) -> anyhow::Result<Arc<Self>> {
        let folder = match (&args.data_dir, local::usual_folder()) {
            _ if !args.server.server.is_empty() => None,
            (Some(folder), _) => Some(folder.clone()),
            (None, Ok(usual)) if local::has_games(&usual) => {
                tokio::net::TcpStream::connect(DEFAULT_ADDRESS).await.is_err().then_some(usual)
            }
            (None, _) => None,
        };
        Self::open(args, folder, false).await
    }

    async fn open(args: &VenueArgs, folder: Option<PathBuf>, registers: bool) -> anyhow::Result<Arc<Self>> {
        // A folder's host may be leaving just now.
        let mut retries = if folder.is_some() { 5 } else { 0 };
        let venue = Self {
            args: args.clone(),
            registers,
            has_key: AtomicBool::new(false),
            has_answered: AtomicBool::new(folder.is_some()),
            folder,
            client: Mutex::new(Arc::new(Client::anonymous(&args.server)?)),
            server: Mutex::new(args.server.clone()),
            host: tokio::sync::Mutex::default(),
        };
        while let Err(error) = venue.connect().await {
            if retries == 0 {
                return Err(error);
            }
            retries -= 1;
            tokio::time::sleep(RETRY).await;
        }
        Ok(Arc::new(venue))
    }

    async fn connect(&self) -> anyhow::Result<()> {
        let mut server = self.server();
        let mut host = self.host.lock().await;
        if let Some(folder) = &self.folder {
            let (address, started) = local::find_or_host(folder).await?;
            *host = started.or(host.take());
            server = ServerArgs { server: vec![address], tls_ca: None, ..server };
            *self.server.lock() = server.clone();
        }
        let player =
            if self.registers { Some(Client::player(&server).await?) } else { Client::known_player(&server).await? };
        self.has_key.store(player.is_some(), Ordering::Relaxed);
        *self.client.lock() = Arc::new(player.map_or_else(|| Client::anonymous(&server), Ok)?);
        Ok(())
    }

    /// Makes a call that is safe to repeat. When the folder's host has gone, this finds the next, or becomes it.
    pub async fn try_call<T, F>(&self, call: impl Fn(Link) -> F) -> Result<T, Status>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        let began = Instant::now();
        let mut has_warned = false;
        loop {
            let client = self.client.lock().clone();
            let answer = client.try_call(&call).await;
            if !answer.as_ref().is_err_and(is_passing) {
                self.has_answered.store(true, Ordering::Relaxed);
                if has_warned {
                    eprintln!("{}", say!("server-back"));
                }
                return answer;
            }
            if !self.has_answered.load(Ordering::Relaxed) || began.elapsed() > PATIENCE {
                return answer;
            }
            if began.elapsed() > NOTICEABLE && !std::mem::replace(&mut has_warned, true) {
                eprintln!("\n{}", say!("server-away"));
            }
            tokio::time::sleep(RETRY).await;
            if self.folder.is_some() {
                // The next round tries again.
                self.connect().await.ok();
            }
        }
    }

    /// As [`Venue::try_call`], with the error as a sentence.
    pub async fn call<T, F>(&self, call: impl Fn(Link) -> F) -> anyhow::Result<T>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        self.try_call(call).await.map_err(|status| self.explain(&status))
    }

    pub fn explain(&self, status: &Status) -> anyhow::Error {
        self.client.lock().explain(status)
    }

    /// How a [`Client`] of its own reaches these games, for as long as this lives.
    pub fn server(&self) -> ServerArgs {
        self.server.lock().clone()
    }

    pub fn has_key(&self) -> bool {
        self.has_key.load(Ordering::Relaxed)
    }

    pub fn is_local(&self) -> bool {
        self.folder.is_some()
    }

    /// The shell command that runs `program play` with these arguments on the same games.
    pub fn command(&self, program: &str, arguments: &[&str]) -> String {
        let mut words: Vec<String> = [program, "play"].iter().chain(arguments).map(|&word| word.to_owned()).collect();
        let absolute =
            |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string();
        if self.is_local() {
            words.extend(self.args.data_dir.iter().flat_map(|folder| ["--data-dir".to_owned(), absolute(folder)]));
        } else {
            words.extend(["--server".to_owned(), self.args.server.server.join(",")]);
            words.extend(self.args.server.tls_ca.iter().flat_map(|file| ["--tls-ca".to_owned(), absolute(file)]));
        }
        crate::cli::terminal::clean(&shell_words::join(words))
    }
}

/// This program, as it was started: it need not be on the `PATH`.
pub fn this_program() -> String {
    std::env::args_os().next().map_or_else(|| "cardhall".to_owned(), |name| name.to_string_lossy().into_owned())
}
