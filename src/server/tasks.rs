//! Work on other threads than that of the async tasks.

use tower_lsp::jsonrpc::Result;

use super::lsp::errors::internal_error;
use crate::budget::Cancel;

/// Starts the job at once. A panic fails this one job, and is logged.
pub fn blocking<T, F>(job: F) -> impl Future<Output = Result<T>>
where
    T: Send + 'static,
    F: FnOnce() -> T + Send + 'static,
{
    let running = tokio::task::spawn_blocking(job);
    async {
        running.await.map_err(|failure| {
            tracing::error!("a job failed: {failure}");
            internal_error()
        })
    }
}

/// Dropping a future does not stop its blocking job. Dropping this with it does.
#[derive(Default)]
pub struct CancelOnDrop(pub Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_only_its_own_job() {
        assert_eq!(blocking(|| -> u8 { panic!("on purpose") }).await, Err(internal_error()));
        assert_eq!(blocking(|| 1).await, Ok(1));
    }
}
