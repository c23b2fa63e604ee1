//! Which parts of the crate may use which, read from the source.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

fn files_under(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.to_owned())),
    }
}

/// Such as `api::sim`, for `src/api/sim/mod.rs`.
fn module_of(file: &Path) -> String {
    let file = file.with_extension("");
    let parts = file.iter().skip(1).flat_map(|part| part.to_str()).filter(|&part| part != "mod");
    parts.collect::<Vec<_>>().join("::")
}

/// Every path in the file that begins with `crate` or `super`, from the crate's root and with its braces multiplied out.
fn paths_in(file: &Path) -> Vec<String> {
    let module = module_of(file);
    let module: Vec<&str> = module.split("::").collect();
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_name = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for character in code.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(str::chars) {
        if is_name(character) {
            path.push(character);
            continue;
        }
        let whole = prefixes.last().unwrap().clone() + &std::mem::take(&mut path);
        match character {
            '{' if whole.ends_with("::") => prefixes.push(whole.clone()),
            '}' if prefixes.len() > 1 => drop(prefixes.pop()),
            _ => {}
        }
        let (rest, ups) = (whole.trim_start_matches("super::"), whole.matches("super::").count());
        match whole.strip_prefix("crate::") {
            Some(rest) => paths.push(rest.to_owned()),
            None if ups > 0 => paths.push([&module[..module.len() - ups], &[rest]].concat().join("::")),
            None => {}
        }
    }
    paths
}

/// Each use of `module` by the files under `path`.
fn uses(path: &Path, module: &str) -> Vec<String> {
    let of_file = |file: PathBuf| {
        let used = paths_in(&file).into_iter().filter(|used| format!("{used}::").starts_with(&format!("{module}::")));
        used.map(move |used| format!("{} uses {used}", file.display()))
    };
    files_under(path).into_iter().flat_map(of_file).collect()
}

#[test]
fn nothing_but_the_command_line_itself_uses_a_subcommand() {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut parts: Vec<PathBuf> = std::fs::read_dir("src/cli").unwrap().map(|entry| entry.unwrap().path()).collect();
    parts.retain(|part| name(part) != "mod");
    for subcommand in parts.iter().filter(|part| name(part) != "shared") {
        let others = parts.iter().filter(|other| name(other) != name(subcommand)).map(PathBuf::as_path);
        for other in others.chain([Path::new("src/games")]) {
            assert_eq!(uses(other, &format!("cli::{}", name(subcommand))), [""; 0]);
        }
    }
    assert_ne!(uses(Path::new("src/cli/play"), "cli::shared::venue"), [""; 0], "the reader of paths finds none");
}

/// For each module under `folder`, the others there that it uses. A module counts as using its children.
fn imports_within(folder: &str) -> BTreeMap<String, Vec<String>> {
    let files = files_under(Path::new(folder));
    let modules: Vec<String> = files.iter().map(|file| module_of(file)).collect();
    let is_within = |path: &str, module: &str| format!("{path}::").starts_with(&format!("{module}::"));
    let home =
        |path: String| modules.iter().filter(|module| is_within(&path, module)).max_by_key(|module| module.len());
    let imports = |(file, own): (&PathBuf, &String)| {
        let named = paths_in(file).into_iter().filter(|path| !path.ends_with("::")).filter_map(home);
        let children = modules.iter().filter(|module| is_within(module, own));
        (own.clone(), named.chain(children).filter(|&module| module != own).cloned().collect())
    };
    files.iter().zip(&modules).map(imports).collect()
}

/// The modules that are on a circle or lead to one: those left after dropping each that uses none of the rest.
fn in_circles(mut imports: BTreeMap<String, Vec<String>>) -> Vec<String> {
    while let Some((free, _)) = imports.iter().find(|(_, used)| !used.iter().any(|other| imports.contains_key(other))) {
        imports.remove(&free.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn no_files_of_the_api_or_the_command_line_import_each_other_in_a_circle() {
    for folder in ["src/api", "src/cli"] {
        assert_eq!(in_circles(imports_within(folder)), [""; 0]);
    }
    let mut planted = imports_within("src/api");
    planted.get_mut("api::limits").unwrap().push("api::gate".to_owned());
    assert!(in_circles(planted).contains(&"api::gate".to_owned()), "a circle goes unseen");
}

#[test]
fn the_servers_layers_know_nothing_of_the_command_line_parser() {
    for layer in ["store", "hall", "community", "api"] {
        for file in files_under(&Path::new("src").join(layer)) {
            assert!(!std::fs::read_to_string(&file).unwrap().contains("clap::"), "{}", file.display());
        }
    }
}

#[test]
fn nothing_but_the_app_imports_a_game() {
    let games = ["algolike", "birdhead", "duel"];
    for entry in std::fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()) {
        if !entry.ends_with("games") {
            assert_eq!(uses(&entry, "games").is_empty(), !entry.ends_with("app.rs"), "{:?}", uses(&entry, "games"));
        }
    }
    for (game, other) in games.into_iter().flat_map(|game| games.map(|other| (game, other))) {
        let used = uses(&Path::new("src/games").join(game), &format!("games::{other}"));
        assert!(game == other || used.is_empty(), "{used:?}");
    }
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let layers =
        "engine bots wire arena training conformance sim scheduler store hall community api client terminal cli";
    let layers: Vec<_> = layers.split(' ').collect();
    for (at, layer) in layers.iter().enumerate() {
        for below in &layers[at + 1..] {
            assert_eq!(uses(&Path::new("src").join(layer), below), [""; 0]);
        }
    }
}

#[test]
fn the_example_game_is_named_nowhere_in_the_product() {
    fn naming(path: &Path) -> Vec<PathBuf> {
        if let Ok(entries) = std::fs::read_dir(path) {
            return entries.flat_map(|entry| naming(&entry.unwrap().path())).collect();
        }
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).to_lowercase();
        Vec::from_iter(
            ["oh-hell", "oh_hell", "ohhell", "oh hell"].iter().any(|name| text.contains(name)).then(|| path.into()),
        )
    }
    for folder in ["src", "proto", "clients/web/src", "clients/python/src"] {
        assert_eq!(naming(Path::new(folder)), Vec::<PathBuf>::new());
    }
    assert!(!naming(Path::new("examples")).is_empty());
}
