//! Where the games are: on a named server, or in the user's own data folder.

use std::path::PathBuf;

use super::{
    local,
    runtime::run_on,
    server::{DEFAULT_ADDRESS, ServerArgs},
};
use crate::{
    api::Hosted,
    client::{Client, Outage, PATIENCE, keys::IfNew},
    terminal::{
        clean,
        words::{language, say},
    },
};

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
    anonymous: Client,
    is_local: bool,
}

/// Runs `work` on this thread. A server hosted here has others, so that a stuck terminal never stalls its guests.
pub fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let done = run_on(&runtime, work);
    // A bot may still be thinking; all that counts is on disk.
    runtime.shutdown_background();
    done
}

impl Venue {
    /// The named server, or else the data folder.
    pub async fn to_play(args: &VenueArgs, hosted: &Hosted) -> anyhow::Result<Self> {
        let folder = match &args.data_dir {
            _ if !args.server.server.is_empty() => None,
            Some(folder) => Some(folder.clone()),
            None => Some(local::usual_folder(hosted)?),
        };
        Self::open(args, folder, hosted).await
    }

    /// The named server, or else the usual address. Nobody else is online in a data folder.
    pub async fn to_meet_players(args: &VenueArgs, hosted: &Hosted) -> anyhow::Result<Self> {
        Self::open(args, None, hosted).await
    }

    /// The named server or folder; or else a server at the usual address; or else the games played here.
    pub async fn to_look(args: &VenueArgs, hosted: &Hosted) -> anyhow::Result<Self> {
        let folder = match (&args.data_dir, local::usual_folder(hosted)) {
            _ if !args.server.server.is_empty() => None,
            (Some(folder), _) => Some(folder.clone()),
            (None, Ok(usual)) if local::has_games(&usual) => {
                tokio::net::TcpStream::connect(DEFAULT_ADDRESS).await.is_err().then_some(usual)
            }
            (None, _) => None,
        };
        Self::open(args, folder, hosted).await
    }

    async fn open(args: &VenueArgs, folder: Option<PathBuf>, hosted: &Hosted) -> anyhow::Result<Self> {
        let is_local = folder.is_some();
        let anonymous = match folder {
            Some(folder) => local::client(folder, hosted.clone()).await?,
            None => args.server.client()?,
        };
        Ok(Self { args: args.clone(), anonymous, is_local })
    }

    /// Its calls carry no key and no language, and are retried only briefly.
    pub fn anonymous(&self) -> &Client {
        &self.anonymous
    }

    /// The same with the user's key. On first use this registers a player, and keeps the key.
    pub async fn player(&self) -> anyhow::Result<Client> {
        self.args.server.as_user(&self.anonymous, self.args.server.registration()).await
    }

    /// The same with the user's key, if they have one here.
    pub async fn visitor(&self) -> anyhow::Result<Client> {
        self.args.server.as_user(&self.anonymous, IfNew::StayWithout).await
    }

    /// The same with the key of the user's bot of that name, which is registered on first use.
    pub async fn bot(&self, name: &str) -> anyhow::Result<Client> {
        self.args.server.as_bot(&self.anonymous, name, self.args.server.registration()).await
    }

    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// The address of a page of the web client. A data folder has none.
    pub fn link(&self, route: &str) -> Option<String> {
        (!self.is_local).then(|| self.args.server.link(route))
    }

    /// The shell command that runs `program name` with these arguments on the same games.
    pub fn subcommand(&self, program: &str, name: &str, arguments: &[&str]) -> String {
        let mut words: Vec<String> = [program, name].iter().chain(arguments).map(|&word| word.to_owned()).collect();
        let absolute =
            |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string();
        if self.is_local() {
            words.extend(self.args.data_dir.iter().flat_map(|folder| ["--data-dir".to_owned(), absolute(folder)]));
        } else {
            words.extend(self.args.server.flags());
        }
        clean(&shell_words::join(words))
    }
}

/// For a person at a terminal: it asks for words in their language, and sits out an outage and says so.
pub fn for_person(client: &Client) -> anyhow::Result<Client> {
    let tell = |outage| match outage {
        Outage::Began => eprintln!("\n{}", say!("server-away")),
        Outage::Ended => eprintln!("{}", say!("server-back")),
    };
    Ok(client.with_language(language().tag())?.with_patience(PATIENCE).on_outage(tell))
}
