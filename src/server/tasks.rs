//! Work off the async loop.

use tower_lsp::jsonrpc::Result;

use super::errors;
use crate::solve::Cancel;

/// A panic fails this one job. The panic hook has logged it by then.
pub async fn blocking<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(|_| errors::bug())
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
        assert_eq!(blocking(|| -> u8 { panic!("on purpose") }).await, Err(errors::bug()));
        assert_eq!(blocking(|| 1).await, Ok(1));
    }
}
