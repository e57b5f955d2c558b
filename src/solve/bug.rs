//! The solver's own bugs. Whether a check catches one or it panics, it is logged and no verdict rests on that search.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// A bug that has been logged. Nothing that the search had learned can be trusted after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bug(());

impl Bug {
    /// `source` is an engine's name, or that of another part of the solver.
    #[cold]
    pub fn logged(source: &str, fault: &str) -> Self {
        tracing::error!("internal error: {source} {fault}");
        Self(())
    }
}

/// Turns a panic of `search` into a [`Bug`]. A search changes nothing outside itself, so nothing is left half done.
pub fn catch_panic<T>(search: impl FnOnce() -> Result<T, Bug>) -> Result<T, Bug> {
    catch_unwind(AssertUnwindSafe(search)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Bug::logged("the solver", &format!("panicked: {message}")))
    })
}
