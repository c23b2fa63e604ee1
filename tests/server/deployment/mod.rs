//! The recipes of `docs/deployment.md` and the files of `deploy/`, run as they are written, and what they must survive.
//!
//! They need PostgreSQL, HAProxy, PgBouncer, `systemd-analyze`, OpenSSL and curl, and so run only when asked for:
//! `cargo test --test server deployment:: -- --ignored`.

mod haproxy;
mod machine;
mod postgres;
mod standby;
mod systemd;
mod tls;

use std::fs;

use crate::support::{Server, eventually, pb};

/// Each block of code in the manual, after its heading.
fn all_recipes() -> Vec<(String, String)> {
    let (manual, mut heading) = (fs::read_to_string("docs/deployment.md").unwrap(), String::new());
    let parts: Vec<_> = manual.split("```").collect();
    let recipe = |[prose, block]: &[&str; 2]| {
        if let Some(last) = prose.lines().rfind(|line| line.starts_with('#')) {
            heading = last.trim_start_matches(['#', ' ']).to_owned();
        }
        (heading.clone(), block.strip_prefix("sh\n").expect("a recipe is a shell script").to_owned())
    };
    parts.as_chunks().0.iter().map(recipe).collect()
}

/// All the recipes under a heading, so that a new one there fails its test until that runs it.
fn recipes<const N: usize>(heading: &str) -> [String; N] {
    let found: Vec<_> = all_recipes().into_iter().filter(|(of, _)| of == heading).map(|(_, recipe)| recipe).collect();
    found.try_into().unwrap_or_else(|found| panic!("{heading} should have {N} recipes: {found:#?}"))
}

async fn logs(server: &Server, words: &str) {
    eventually(&format!("the log said {words}"), async || server.log().contains(words).then_some(())).await;
}

/// A write that needs no game.
async fn register_anyone(server: &Server) -> Result<(), tonic::Status> {
    let request = pb::RegisterRequest { name: format!("p{:x}", rand::random::<u64>()), ..Default::default() };
    server.players().register(request).await.map(drop)
}

async fn until_it_writes(server: &Server) {
    eventually("the server wrote", async || register_anyone(server).await.ok()).await;
}

#[test]
fn every_recipe_of_the_manual_has_a_test() {
    let files = fs::read_dir("tests/server/deployment").unwrap();
    let tests: String = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    assert!(!all_recipes().is_empty());
    for (heading, _) in all_recipes() {
        assert!(tests.contains(&format!("recipes({heading:?})")), "no test runs the recipes of {heading}");
    }
}
