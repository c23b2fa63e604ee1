//! How long work shares its thread. It calls [`pause`] often, and gives up when that says so.
//!
//! Whoever runs the work decides what a pause does, with [`paced`]. Otherwise it does nothing.

use std::{cell::RefCell, time::Duration};

/// Why work must stop. Whatever it has found so far is thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Nobody waits for its result.
    Cancelled,
    /// It has worked for longer than this.
    OverLimit(Duration),
}

type Hook = Box<dyn FnMut() -> Result<(), Stop>>;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
}

/// May wait while other work has the thread, so hold no lock across it. After one error, every call gives that error.
#[inline]
pub fn pause() -> Result<(), Stop> {
    HOOK.with_borrow_mut(|hook| hook.as_mut().map_or(Ok(()), |hook| hook()))
}

/// [`pause`] for steps too cheap to be worth one each: it pauses at every 32nd `step`.
#[inline]
pub fn pause_at(step: usize) -> Result<(), Stop> {
    if step % 32 == 31 { pause() } else { Ok(()) }
}

/// Does `work`, and calls `hook` at each of its pauses until that gives an error.
pub fn paced<T>(mut hook: impl FnMut() -> Result<(), Stop> + 'static, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<Hook>);
    impl Drop for Restore {
        fn drop(&mut self) {
            HOOK.set(self.0.take());
        }
    }
    let mut state = Ok(());
    let _restore = Restore(HOOK.replace(Some(Box::new(move || {
        state = state.and_then(|()| hook());
        state
    }))));
    work()
}
