//! systemd itself checks the unit, and `bin/systemctl` runs it.

use super::{machine::Machine, recipes};
use crate::support::{postgres::Postgres, *};

struct Installed(Machine);

impl Installed {
    fn on(machine: Machine) -> Self {
        let ([install, _, _], unit) = (recipes("Under systemd"), Self(machine));
        unit.0.run(&install);
        unit
    }

    fn address(&self) -> String {
        self.0.read("unit.out").trim().strip_prefix("listening on ").unwrap().to_owned()
    }

    /// False if the name is taken.
    async fn register(&self, name: &str) -> bool {
        let channel = self.0.channel_over_tls(&self.address());
        let request = pb::RegisterRequest { name: name.to_owned(), ..Default::default() };
        let answer = pb::player_service_client::PlayerServiceClient::new(channel).register(request).await;
        answer.inspect_err(|status| assert_eq!(reason(status), "NAME_TAKEN", "{status:?}")).is_ok()
    }
}

impl Drop for Installed {
    fn drop(&mut self) {
        self.0.shell("systemctl stop cardhall").output().ok();
    }
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_accepts_the_unit_which_never_gives_up_and_needs_no_recent_specifier() {
    let unit = Installed::on(Machine::new());
    let verify = "SYSTEMD_LOG_LEVEL=debug systemd-analyze verify --man=no /etc/systemd/system/cardhall.service 2>&1";
    assert!(unit.0.run(verify).contains("Restart: always"));
    let complaints = unit.0.run(&verify.replace("debug", "warning"));
    assert!(!complaints.contains("cardhall"), "{complaints}");
    let text = unit.0.read("/etc/systemd/system/cardhall.service");
    assert!(text.contains("\nStartLimitIntervalSec=0\n") && !text.contains('%'));
}

#[tokio::test]
#[ignore = "needs OpenSSL"]
async fn the_unit_renews_its_certificate_without_a_restart() {
    let unit = Installed::on(Machine::new());
    let (machine, [_, renew, _], [certify]) = (&unit.0, recipes("Under systemd"), recipes("TLS"));
    let mut client = machine.client_over_tls(&unit.address());
    succeeds(&mut client);
    machine.run(&certify);
    fails(&mut client);
    machine.run(&renew);
    eventually("it reloaded", async || machine.read("unit.log").contains("certificate reloaded").then_some(())).await;
    succeeds(&mut client);
}

#[tokio::test]
#[ignore = "needs OpenSSL"]
async fn the_unit_is_backed_up_upgraded_and_restored() {
    let unit = Installed::on(Machine::new());
    let ([back_up, restore], [upgrade]) = (recipes("Backup and care"), recipes("Upgrades"));
    assert!(unit.register("Aoi").await);
    unit.0.run(&back_up);
    assert!(unit.register("Ren").await);
    unit.0.run(&upgrade);
    assert!(!unit.register("Ren").await);
    unit.0.run(&restore);
    assert_eq!([unit.register("Aoi").await, unit.register("Ren").await], [false, true]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_environment_file_overrides_the_units_database_and_certificate() {
    let postgres = Postgres::primary();
    let unit = Installed::on(Machine::with_database(&postgres, &postgres.address()));
    let [_, _, configure] = recipes("Under systemd");
    unit.0.run(&configure);
    let mut players =
        pb::player_service_client::PlayerServiceClient::connect(format!("http://{}", unit.address())).await.unwrap();
    players.register(pb::RegisterRequest { name: "Aoi".into(), ..Default::default() }).await.unwrap();
    assert!(unit.0.run_on_postgres(r#"psql "$CARDHALL_DB" -c 'SELECT name FROM players'"#).contains("Aoi"));
}
