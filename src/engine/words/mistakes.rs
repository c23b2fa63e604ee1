//! Mistakes in a game's words. A server sends what it can in spite of them, and the conformance suite fails on them.

use std::cell::RefCell;

thread_local! {
    /// `None` while nobody collects them.
    static NOTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

pub fn note(mistake: impl FnOnce() -> String) {
    NOTED.with_borrow_mut(|noted| {
        if let Some(noted) = noted {
            noted.push(mistake());
        }
    });
}

pub fn made_by(work: impl FnOnce()) -> Vec<String> {
    NOTED.set(Some(Vec::new()));
    work();
    NOTED.take().unwrap_or_default()
}
