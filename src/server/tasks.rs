//! Work off the async loop, and the errors that requests end with.

use tower_lsp::jsonrpc::{Error, ErrorCode, Result};

use crate::solve::Cancel;

const REQUEST_FAILED: i64 = -32803;

/// A panic fails this one job. The panic hook has logged it by then.
pub async fn blocking<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(|_| Error {
        message: "maze-lsp hit a bug. Please report it, with the server's log.".into(),
        ..Error::internal_error()
    })
}

/// An error for the user to read.
pub fn refusal(reason: impl std::fmt::Display) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: sentence(reason).into(), data: None }
}

/// With a capital and a full stop.
pub fn sentence(words: impl std::fmt::Display) -> String {
    let mut sentence = format!("{words:#}");
    if !sentence.starts_with(crate::config::FILE_NAME)
        && let Some(first) = sentence.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    if sentence.ends_with('.') { sentence } else { sentence + "." }
}

/// Dropping a future does not stop its blocking job. Dropping this with it does.
#[derive(Default)]
pub struct CancelOnDrop(pub Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
