//! Messages repeat what was typed, and escape only what could steer a terminal.

use tonic::Code;

use crate::support::{Server, cardhall, fails, pb, refused, succeeds};

const TYPED: &str = "森\u{3000}ガルe\u{301}";

#[tokio::test]
async fn a_message_repeats_what_was_typed() {
    let server = Server::start(&[]);
    let commands: [&[&str]; 3] = [
        &["deck", "show", TYPED],
        &["deck", "check", TYPED],
        &["arena", "--game", "duel", "--bots", &format!("{TYPED},random")],
    ];
    for arguments in commands {
        let message = fails(&mut server.command(arguments));
        assert!(message.contains(&format!("\"{TYPED}\"")), "{message}");
    }

    let file = format!("3x {TYPED}\n").into_bytes();
    let parsed = server.decks().parse_deck(pb::ParseDeckRequest { file }).await.unwrap().into_inner();
    assert!(parsed.problems.iter().any(|problem| problem.message.contains(TYPED)), "{:?}", parsed.problems);

    server.register("森\u{3000}ガル").await;
    let again = pb::RegisterRequest { name: "森\u{3000}ガル".to_owned(), ..Default::default() };
    let message = refused(server.players().register(again).await, Code::AlreadyExists, "NAME_TAKEN");
    assert!(!message.contains("\\u"), "{message}");
}

#[test]
fn a_message_escapes_control_characters() {
    let message = fails(cardhall().args(["arena", "--game", "duel", "--bots", "a\u{1b}[2J\u{9b},random"]));
    assert!(message.contains("a\\u{1b}[2J\\u{9b}"), "{message}");
}

#[test]
fn an_exported_deck_has_no_control_characters_and_reads_back_equal() {
    let server = Server::start(&[]);
    let folder = server.database.folder();
    std::fs::write(folder.join("odd.json"), r#"{"deck": [{"name": "a\u009b2J\u202eb", "count": 3}]}"#).unwrap();
    fails(&mut server.command(&["deck", "import", "odd.json"]));
    for file in ["out.json", "out.txt"] {
        succeeds(&mut server.command(&["deck", "export", "odd", "-o", file]));
        let exported = std::fs::read_to_string(folder.join(file)).unwrap();
        assert!(exported.contains(r"a\u009b2J\u202eb"), "{exported}");
        // Another list under this name would be refused without --replace.
        let imported = fails(&mut server.command(&["deck", "import", file, "--name", "odd"]));
        assert!(imported.starts_with("stored"), "{imported}");
    }
    assert!(!succeeds(&mut server.command(&["deck", "export", "odd"])).contains('\u{9b}'));
}
