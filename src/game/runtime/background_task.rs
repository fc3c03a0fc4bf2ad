//! Runs a function off the main thread, for a system to poll.

use bevy::tasks::{AsyncComputeTaskPool, Task, block_on, futures::check_ready};

/// At most one running function. Dropping or replacing it discards the result.
pub struct BackgroundTask<T>(Option<Task<T>>);

impl<T> Default for BackgroundTask<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn spawn(function: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(AsyncComputeTaskPool::get().spawn(async move { function() })))
    }

    /// Whether a function was spawned and its result has not been taken.
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the result once, after the function has finished.
    pub fn take_result(&mut self) -> Option<T> {
        let result = check_ready(self.0.as_mut()?)?;
        self.0 = None;
        Some(result)
    }

    /// Blocks until the function has finished. Returns `None` if none is pending.
    pub fn wait_for_result(&mut self) -> Option<T> {
        self.0.take().map(block_on)
    }
}
