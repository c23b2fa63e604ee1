//! Where recipes run. Only their paths, addresses and user names are changed, to a folder and to loopback.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command},
};

use tonic::transport::{Certificate, Channel, ClientTlsConfig};

use super::recipes;
use crate::support::{
    postgres::{Postgres, id},
    *,
};

const FOLDERS: [&str; 6] =
    ["/etc/cardhall", "/etc/systemd/system", "/etc/pgbouncer", "/usr/local/bin", "/var/lib/cardhall", "/var/backups"];
const ADDRESSES: [(&str, &str); 5] = [
    ("0.0.0.0:443", "127.0.0.1:0"),
    ("[::]:443", "127.0.0.1:0"),
    ("0.0.0.0:50051", "127.0.0.1:0"),
    ("10.0.0.10", "127.0.0.1"),
    ("cards.example", "localhost"),
];

pub struct Machine {
    /// Its folder is the machine's root, home and working folder.
    pub files: Database,
    changes: Vec<(String, String)>,
}

/// It is killed when this is dropped.
pub struct Daemon {
    process: Child,
    log: PathBuf,
}

impl Machine {
    /// With `cardhall` installed, and a certificate in `cert.pem` and `key.pem`.
    pub fn new() -> Self {
        let mut machine = Self { files: Database::sqlite(), changes: Vec::new() };
        fs::set_permissions(machine.files.folder(), fs::Permissions::from_mode(0o755)).unwrap();
        // The unit makes its own state folder.
        for folder in FOLDERS.into_iter().filter(|folder| !folder.starts_with("/var/lib")).chain(["/deploy"]) {
            fs::create_dir_all(machine.path(folder)).unwrap();
        }
        for folder in FOLDERS {
            machine.change(folder, machine.path(folder).to_str().unwrap());
        }
        ADDRESSES.into_iter().for_each(|(from, to)| machine.change(from, to));
        let user = if id(&["-u"]) == "0" { "nobody".to_owned() } else { id(&["-un"]) };
        for (place, name) in [("User=", &user), ("-o ", &user), ("-g ", &id(&["-gn", &user]))] {
            machine.change(&format!("{place}cardhall"), &format!("{place}{name}"));
        }
        let ([start], [certify]) = (recipes("Deployment"), recipes("TLS"));
        machine.run(start.lines().next().unwrap());
        machine.run(&certify);
        machine
    }

    /// Makes the manual's database on `postgres`, which `db.example` reaches at `address`.
    pub fn with_database(postgres: &Postgres, address: &str) -> Self {
        let mut machine = Self::new();
        let [create, _] = recipes("Several servers on PostgreSQL");
        postgres.run(&create);
        machine.change("db.example:5432", address);
        machine.change("db.example port=5432", &address.replace(':', " port="));
        fs::copy(postgres.data.join("server.crt"), machine.path("/etc/cardhall/db-ca.pem")).unwrap();
        machine
    }

    /// Puts `to` for `from` in recipes and in the files of `deploy/`.
    pub fn change(&mut self, from: &str, to: &str) {
        self.changes.push((from.to_owned(), to.to_owned()));
        for file in fs::read_dir("deploy").unwrap().map(|file| file.unwrap().path()) {
            fs::write(self.files.folder().join(&file), self.adapt(&fs::read_to_string(&file).unwrap())).unwrap();
        }
    }

    pub fn adapt(&self, text: &str) -> String {
        self.changes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.files.folder().join(path.trim_start_matches('/'))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn shell(&self, script: &str) -> Command {
        let (binary, home) = (cardhall(), self.files.folder());
        let stand_ins = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server/deployment/bin");
        let path = format!("{}:{}/.cargo/bin:/usr/sbin:/usr/bin:/bin", stand_ins.display(), home.display());
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", &self.adapt(script)]).current_dir(home).env_clear();
        shell.env("PATH", path).env("HOME", home).env("TESTED_BINARY", binary.get_program());
        shell
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        succeeds(&mut self.shell(script))
    }

    /// A shell that becomes the script's last command.
    pub fn lasting(&self, script: &str) -> Command {
        let (before, last) = script.trim_end().rsplit_once('\n').unwrap_or(("", script));
        self.shell(&format!("{before}\nexec env {last}"))
    }

    pub fn daemon(&self, command: &mut Command) -> Daemon {
        let log = self.path("daemon.log");
        Daemon { process: command.stderr(fs::File::create(&log).unwrap()).spawn().unwrap(), log }
    }

    pub fn try_serve(&self, script: &str) -> Result<Server, String> {
        Server::run_by(&mut self.lasting(script), &self.files)
    }

    pub fn serve(&self, script: &str) -> Server {
        self.try_serve(script).unwrap_or_else(|log| panic!("the server did not start:\n{log}"))
    }

    /// One of the manual's several servers, with further options.
    pub fn serve_on_postgres(&self, options: &str) -> Server {
        let [_, serve] = recipes("Several servers on PostgreSQL");
        self.serve(&format!("{} {options}", serve.trim_end()))
    }

    /// Runs a script with the manual's `CARDHALL_DB`.
    pub fn run_on_postgres(&self, script: &str) -> String {
        let [_, serve] = recipes("Several servers on PostgreSQL");
        self.run(&format!("{}\n{script}", serve.lines().next().unwrap()))
    }

    pub fn channel_over_tls(&self, address: &str) -> Channel {
        let trust = Certificate::from_pem(self.read("cert.pem"));
        let tls = ClientTlsConfig::new().ca_certificate(trust).domain_name("localhost");
        Channel::from_shared(format!("https://{address}")).unwrap().tls_config(tls).unwrap().connect_lazy()
    }

    /// A command that succeeds if the server at `address` has the certificate `cert.pem`.
    pub fn client_over_tls(&self, address: &str) -> Command {
        let port = address.rsplit_once(':').unwrap().1;
        self.shell(&format!("cardhall deck list --server https://cards.example:{port} --tls-ca cert.pem"))
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
        // The test shows it only if it has failed.
        println!("{}", fs::read_to_string(&self.log).unwrap_or_default());
    }
}
