//! PostgreSQL servers of a test's own, for what a shared one must not suffer.

use std::{
    net::TcpListener,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use super::succeeds;

/// TLS is on. Only `postgres` needs no password.
const CREATE: &str = r#"
initdb --no-sync --username postgres --encoding UTF8 --no-locale
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout "$PGDATA/server.key" \
    -out "$PGDATA/server.crt" -subj /CN=db -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
printf '%s\n' "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" ssl=on fsync=off >>"$PGDATA/postgresql.conf"
printf 'host all,replication %s 127.0.0.1/32 %s\n' postgres trust all scram-sha-256 >"$PGDATA/pg_hba.conf"
"#;

/// It listens on loopback, and is stopped when this is dropped.
pub struct Postgres {
    pub port: u16,
    pub data: PathBuf,
    folder: TempDir,
}

impl Postgres {
    /// A folder and a port, with no data yet.
    pub fn absent() -> Self {
        let folder = tempfile::tempdir().unwrap();
        give_to_postgres(folder.path());
        Self { port: free_port(), data: folder.path().join("data"), folder }
    }

    pub fn primary() -> Self {
        let primary = Self::absent();
        primary.run(CREATE);
        primary.start();
        primary
    }

    pub fn standby(&self) -> Self {
        let standby = Self::absent();
        let port = self.port;
        standby.run(&format!(r#"pg_basebackup -p {port} -D "$PGDATA" --write-recovery-conf -c fast --no-sync"#));
        standby.start();
        standby
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn start(&self) {
        self.run("pg_ctl start --log log");
    }

    /// Lets a standby catch up first.
    pub fn stop(&self) {
        self.run("pg_ctl stop --mode fast");
    }

    pub fn crash(&self) {
        self.run("pg_ctl stop --mode immediate");
    }

    pub fn promote(&self) {
        self.run("pg_ctl promote");
    }

    /// Runs one statement as the superuser, and gives its rows.
    pub fn sql(&self, statement: &str) -> String {
        succeeds(self.shell(r#"psql -XAtc "$0""#).arg(statement)).trim().to_owned()
    }

    pub fn set(&self, setting: &str, value: &str) {
        self.sql(&format!("ALTER SYSTEM SET {setting} = '{value}'"));
        self.sql("SELECT pg_reload_conf()");
    }

    /// Runs a script as its owner would on its machine.
    pub fn run(&self, script: &str) {
        succeeds(&mut self.shell(script));
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("bash");
        let path = r#"PATH=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1):$PATH"#;
        shell.args(["-ec", &format!("{path}\n{script}")]).current_dir(&self.folder).env("HOME", self.folder.path());
        shell.env("PGDATA", &self.data).env("PGPORT", self.port.to_string());
        as_postgres(shell.env("PGHOST", "127.0.0.1").env("PGUSER", "postgres"));
        shell
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.shell("pg_ctl stop --mode immediate").output().ok();
    }
}

/// Below the ports that the system hands to clients, which could take it during a restart.
pub fn free_port() -> u16 {
    let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    std::iter::repeat_with(|| rand::random_range(10_000..20_000)).find(is_free).unwrap()
}

/// What `id` prints with these arguments.
pub fn id(arguments: &[&str]) -> String {
    succeeds(Command::new("id").args(arguments)).trim().to_owned()
}

/// PostgreSQL and PgBouncer refuse to run as root, so root needs their user and group.
fn owner() -> Option<[u32; 2]> {
    (id(&["-u"]) == "0").then(|| ["-u", "-g"].map(|which| id(&[which, "postgres"]).parse().unwrap()))
}

pub fn as_postgres(command: &mut Command) -> &mut Command {
    match owner() {
        Some([user, group]) => command.uid(user).gid(group),
        None => command,
    }
}

pub fn give_to_postgres(path: &Path) {
    if let Some([user, group]) = owner() {
        std::os::unix::fs::chown(path, Some(user), Some(group)).unwrap();
    }
}
