//! Some libraries panic on a damaged file: `ag-psd` on a group that was never opened, and `resvg` on a vast stroke.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// What a read gives, or None if it panics. That panic is not printed, since the caller reports a problem.
pub fn guarded<T>(read: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                print(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(read);
    IS_GUARDED.set(false);
    outcome.ok()
}
