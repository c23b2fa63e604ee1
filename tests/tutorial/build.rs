//! Follows `docs/adding-a-game.md` as a reader would, and keeps the reader's crate after each step as a module.

use std::{collections::BTreeMap, env, fs, path::Path};

const PAGE: &str = "../../docs/adding-a-game.md";

/// Contents by path.
type Files = BTreeMap<String, String>;

fn main() {
    println!("cargo::rerun-if-changed={PAGE}");
    let (page, out) = (fs::read_to_string(PAGE).unwrap(), env::var("OUT_DIR").unwrap());
    let (mut files, mut modules, mut arms, mut commands) = (Files::new(), String::new(), String::new(), Vec::new());
    for section in page.split("\n## ").filter(|section| section.contains("```")) {
        let step: u32 = section.split('.').next().unwrap().parse().expect("a section with code has a number");
        for block in section.split("```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("diff", differences) => differences.split("--- ").skip(1).for_each(|one| patch(&mut files, one)),
                ("sh", lines) => {
                    lines.lines().filter_map(|line| line.strip_prefix("cp -r ")).for_each(|two| copy(&mut files, two));
                    let arguments = lines.lines().filter_map(|line| line.strip_prefix("cargo run -- "));
                    commands.extend(arguments.map(|arguments| (step, arguments)));
                }
                (_, listing) => {
                    let path = listing.split_whitespace().nth(1).filter(|path| path.starts_with("src/"));
                    files.insert(path.expect("a listing begins with its file's name").to_owned(), listing.to_owned());
                }
            }
        }
        let folder = Path::new(&out).join(format!("step{step}"));
        for (path, text) in &files {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), text.replace("\nfn main()", "\npub fn main()")).unwrap();
        }
        modules += &format!("#[path = {:?}] mod step{step};\n", folder.join("src/main.rs"));
        arms += &format!("{step} => step{step}::main(), ");
    }
    let run = format!("fn run(step: u32) -> std::process::ExitCode {{ match step {{ {arms}_ => panic!() }} }}");
    fs::write(Path::new(&out).join("steps.rs"), modules + &run).unwrap();
    fs::write(Path::new(&out).join("commands.rs"), format!("{commands:?}")).unwrap();
}

/// `difference` is a path, and then hunks with a line `@@` between them.
fn patch(files: &mut Files, difference: &str) {
    let (path, hunks) = difference.split_once('\n').unwrap();
    let text = files.get_mut(path).unwrap_or_else(|| panic!("the page changes {path} before it has written it"));
    for hunk in hunks.split("@@\n") {
        let [old, new] = ['+', '-'].map(|left_out| {
            let lines = hunk.lines().filter(|line| !line.starts_with(left_out));
            lines.map(|line| format!("\n{}", &line[1..])).collect::<String>() + "\n"
        });
        assert!(text.matches(&old).count() == 1, "{path} does not have these lines exactly once:{old}");
        *text = text.replace(&old, &new);
    }
}

fn copy(files: &mut Files, folders: &str) {
    let (from, to) = folders.split_once(' ').unwrap();
    let copied = |(path, text): (String, String)| Some((format!("{to}{}", path.strip_prefix(from)?), text));
    files.extend(files.clone().into_iter().filter_map(copied));
}
