use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use tonic::transport::{Channel, Endpoint};

use super::{
    Database,
    pb::{
        self, deck_service_client::DeckServiceClient, game_service_client::GameServiceClient,
        player_service_client::PlayerServiceClient,
    },
};

/// The binary, or the one that `CARDHALL_BIN` names, untouched by the settings of whoever runs the tests.
pub fn cardhall() -> Command {
    let mut command = Command::new(std::env::var("CARDHALL_BIN").as_deref().unwrap_or(env!("CARGO_BIN_EXE_cardhall")));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARDHALL_")) {
        command.env_remove(name);
    }
    command
}

/// `cardhall serve` as a child process, which is killed when this is dropped.
pub struct Server {
    pub address: String,
    pub database: Database,
    /// Its options, which the next restart uses.
    pub options: Vec<String>,
    pub process: Child,
    log: PathBuf,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        Self::on(&Database::new(), options)
    }

    pub fn on(database: &Database, options: &[&str]) -> Self {
        Self::try_on(database, options).unwrap_or_else(|log| panic!("the server did not start:\n{log}"))
    }

    /// The error is the log of a server that would not start.
    pub fn try_on(database: &Database, options: &[&str]) -> Result<Self, String> {
        // With a loopback address of its own, no other test can take its port while it restarts.
        let [a, b, c] = [(); 3].map(|()| rand::random_range(1..255));
        let listen = if cfg!(target_os = "linux") { format!("127.{a}.{b}.{c}:0") } else { "127.0.0.1:0".to_owned() };
        let log = database.folder().join(format!("server-{a}-{b}-{c}.log"));
        let options: Vec<_> = options.iter().map(ToString::to_string).collect();
        let (process, address) = launch(&listen, database, &options, &log)?;
        Ok(Self { address, database: database.clone(), options, process, log })
    }

    /// A server that `command` becomes, with whatever options that gives it.
    pub fn run_by(command: &mut Command, database: &Database) -> Result<Self, String> {
        let log = database.folder().join(format!("server-{:x}.log", rand::random::<u32>()));
        let (process, address) = listening(command, &log)?;
        Ok(Self { address, database: database.clone(), options: Vec::new(), process, log })
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Kills it, and starts it again at the same address.
    pub fn restart(&mut self) {
        self.kill();
        self.process = launch(&self.address, &self.database, &self.options, &self.log).unwrap().0;
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// While the disk is full, no file of the server's can be written. Linux only.
    pub fn set_disk_full(&self, is_full: bool) {
        let size = if is_full { "--fsize=0:" } else { "--fsize=unlimited:" };
        super::succeeds(Command::new("prlimit").args(["--pid", &self.process.id().to_string(), size]));
    }

    /// Linux only.
    pub fn memory_mb(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// A subcommand that is a client of this server, with config and data folders of this test's own.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = cardhall();
        command.args(arguments).current_dir(self.database.folder()).env("CARDHALL_SERVER", &self.address);
        command.env("CARDHALL_CONFIG_DIR", self.database.folder().join("config"));
        command.env("CARDHALL_DATA_DIR", self.database.folder().join("data"));
        command
    }

    /// A new connection.
    pub fn channel(&self) -> Channel {
        Endpoint::from_shared(format!("http://{}", self.address)).unwrap().connect_lazy()
    }

    pub fn games(&self) -> GameServiceClient<Channel> {
        GameServiceClient::new(self.channel())
    }

    pub fn decks(&self) -> DeckServiceClient<Channel> {
        DeckServiceClient::new(self.channel())
    }

    pub fn players(&self) -> PlayerServiceClient<Channel> {
        PlayerServiceClient::new(self.channel())
    }

    pub fn ladder(&self) -> pb::ladder_service_client::LadderServiceClient<Channel> {
        pb::ladder_service_client::LadderServiceClient::new(self.channel())
    }

    /// A legal deck. Each `order` gives another order of its cards, and so another recorded deck.
    pub async fn deck_list(&self, order: usize) -> pb::DeckList {
        let request = pb::GetDeckRequest { id: "starter-fire".into() };
        let mut list = self.decks().get_deck(request).await.unwrap().into_inner().deck.unwrap().list.unwrap();
        let entries = list.cards.len();
        list.cards.rotate_left(order % entries);
        list.cards[1..].rotate_left(order / entries % (entries - 1));
        list
    }

    pub async fn deck_choice(&self, order: usize) -> Option<pb::DeckChoice> {
        Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(self.deck_list(order).await)) })
    }

    pub async fn register(&self, name: &str) -> pb::RegisterResponse {
        let request = pb::RegisterRequest { name: name.to_owned(), ..Default::default() };
        self.players().register(request).await.unwrap().into_inner()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn launch(listen: &str, database: &Database, options: &[String], log: &PathBuf) -> Result<(Child, String), String> {
    let mut command = cardhall();
    command.args(["serve", "--listen", listen, "--db", &database.location]).args(options);
    listening(command.current_dir(database.folder()), log)
}

fn listening(command: &mut Command, log: &PathBuf) -> Result<(Child, String), String> {
    let mut process = command
        .stdout(Stdio::piped())
        .stderr(File::options().create(true).append(true).open(log).unwrap())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    match lines.find_map(|line| Some(line.unwrap().split_once("listening on ")?.1.to_owned())) {
        Some(address) => Ok((process, address)),
        None => {
            assert!(!process.wait().unwrap().success());
            Err(std::fs::read_to_string(log).unwrap())
        }
    }
}
