//! Some libraries panic where they should return an error: on a damaged file, or without a GPU.
//! Any other panic is a crash.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    sync::{Mutex, Once},
};

type PanicCallback = Box<dyn FnOnce(&PanicHookInfo) + Send>;

static PANIC_CALLBACK: Mutex<Option<PanicCallback>> = Mutex::new(None);

thread_local! {
    /// Whether this thread is inside [`catch_panic`].
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `operation`. If it panics, returns the panic message instead of printing it.
pub fn catch_panic<T>(operation: impl FnOnce() -> T) -> Result<T, String> {
    install_panic_hook();
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(operation));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or(payload.downcast_ref().copied()).unwrap_or("unknown cause").to_owned()
    })
}

/// Calls `callback` at the first panic, on any thread, outside of [`catch_panic`].
pub fn set_panic_callback(callback: impl FnOnce(&PanicHookInfo) + Send + 'static) {
    install_panic_hook();
    if let Ok(mut slot) = PANIC_CALLBACK.lock() {
        *slot = Some(Box::new(callback));
    }
}

fn install_panic_hook() {
    static HOOK_INSTALLED: Once = Once::new();
    HOOK_INSTALLED.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() {
                return;
            }
            previous_hook(info);
            if let Some(callback) = PANIC_CALLBACK.lock().ok().and_then(|mut slot| slot.take()) {
                callback(info);
            }
        }));
    });
}
