use super::{logs, machine::Machine, recipes};
use crate::support::*;

fn serve(machine: &Machine) -> Result<Server, String> {
    let [start] = recipes("Deployment");
    machine.try_serve(&start)
}

fn certify_plainly(machine: &Machine, key: &str) {
    machine.run(&format!(
        "openssl req -x509 -newkey {key} -nodes -keyout key.pem -out cert.pem -subj /CN=cards.example \
         -addext subjectAltName=DNS:cards.example"
    ));
}

#[tokio::test]
#[ignore = "needs OpenSSL"]
async fn sighup_loads_a_new_certificate_and_keeps_the_old_one_if_that_is_broken() {
    let (machine, [certify]) = (Machine::new(), recipes("TLS"));
    let server = serve(&machine).unwrap();
    let mut client = machine.client_over_tls(&server.address);
    succeeds(&mut client);
    assert!(!server.log().contains("WARN"), "{}", server.log());

    machine.run(&certify);
    assert!(fails(&mut client).contains("cannot trust"));
    server.signal("HUP");
    logs(&server, "certificate reloaded").await;
    succeeds(&mut client);

    machine.run("echo broken >key.pem");
    server.signal("HUP");
    logs(&server, "the old certificate stays in use").await;
    succeeds(&mut client);
}

#[test]
#[ignore = "needs OpenSSL"]
fn server_and_client_both_explain_a_certificate_that_is_marked_as_an_authority() {
    let machine = Machine::new();
    certify_plainly(&machine, "rsa:2048");
    let server = serve(&machine).unwrap();
    for said in [server.log(), fails(&mut machine.client_over_tls(&server.address))] {
        assert!(said.contains("basicConstraints=critical,CA:FALSE"), "{said}");
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn an_unsupported_key_is_told_from_one_of_another_certificate() {
    let machine = Machine::new();
    for key in ["rsa:1024", "ec -pkeyopt ec_paramgen_curve:P-521", "ed448"] {
        certify_plainly(&machine, key);
        let log = serve(&machine).err().unwrap();
        assert!(log.contains("unsupported kind"), "{key}: {log}");
    }
    for key in ["rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-384", "ed25519"] {
        certify_plainly(&machine, key);
        serve(&machine).unwrap();
    }
    machine.run("openssl genpkey -algorithm ed25519 -out key.pem");
    assert!(serve(&machine).err().unwrap().contains("does not go with"));
}

#[test]
#[ignore = "needs curl"]
fn head_gives_the_headers_of_get_over_either_version_of_http() {
    let machine = Machine::new();
    let server = serve(&machine).unwrap();
    let site = server.address.replace("127.0.0.1", "https://cards.example");
    for (version, path, status) in [("2", "/", 200), ("2", "/healthz", 200), ("2", "/none", 404), ("1.1", "/", 200)] {
        let curl = |more| machine.run(&format!("curl -sS --cacert cert.pem --http{version} {more} {site}{path}"));
        let (head, length) = (curl("--head"), curl("").len());
        assert!(head.starts_with(&format!("HTTP/{version} {status}")), "{head}");
        assert!(head.contains(&format!("content-length: {length}\r")), "{head}");
    }
}
