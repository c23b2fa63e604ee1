//! The running program, which may be any binary that is built on this crate.

use std::path::Path;

/// As it was started, for a command that is run on this machine: it need not be on the `PATH`.
pub fn this_program() -> String {
    std::env::args_os().next().map_or_else(|| "cardhall".to_owned(), |name| name.to_string_lossy().into_owned())
}

/// Without its folder.
pub fn program_name() -> String {
    let program = this_program();
    let name = Path::new(&program).file_name().and_then(|name| name.to_str()).unwrap_or(&program);
    super::clean(name.strip_suffix(".exe").unwrap_or(name))
}
