//! The language server: the only place that knows tower-lsp, tokio and LSP positions.
//!
//! One thread runs the async loop, and does nothing but apply edits and pass messages. Parsing a maze, solving it
//! and touching the disk all happen elsewhere, on a `Snapshot`.

mod abilities;
mod auditor;
mod backend;
mod buffer;
mod commands;
mod disk;
mod errors;
mod failures;
mod features;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod guard;
mod lifetime;
mod neighbours;
mod outbox;
mod progress;
mod protocol;
mod publisher;
mod session;
mod snapshot;
mod solution;
mod tasks;
mod text;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io;
use tower_lsp::{LspService, Server};

use backend::Backend;
use lifetime::Lifetime;
use outbox::Outbox;

const PIPE_BYTES: usize = 64 << 10;
/// So many that `$/cancelRequest` and edits never wait behind slow requests.
const CONCURRENT_MESSAGES: usize = 1 << 16;
const BLOCKING_THREADS: usize = 64;
/// For cancelled work to stop, which ends the process group of a running solution.
const CLEAN_UP_TIME: Duration = Duration::from_millis(500);

/// Serves on standard input and output until the editor says `exit` or is gone.
pub fn run() -> Result<ExitCode> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_time().max_blocking_threads(BLOCKING_THREADS).build().context("cannot start")?;
    let lifetime = Lifetime::begin();
    runtime.block_on(serve(&lifetime));
    runtime.shutdown_timeout(CLEAN_UP_TIME);
    Ok(lifetime.exit_code())
}

async fn serve(lifetime: &Lifetime) {
    let (service, socket) = LspService::build(|client| Backend::new(Outbox::new(client), lifetime.clone()))
        .custom_method(guard::EDIT_LOST, Backend::edit_lost)
        .custom_method("maze/paths", Backend::paths)
        .custom_method("maze/solution", Backend::solution)
        .custom_method("maze/saveSolution", Backend::save_solution)
        .custom_method("maze/runSolution", Backend::run_solution)
        .finish();
    let input = guard::standard_input(service.inner().outbox.clone(), lifetime.clone());
    // tower-lsp panics when its output is closed, so it gets one that never is.
    let (sink, mut output) = io::duplex(PIPE_BYTES);
    let server = tokio::spawn(Server::new(input, sink, socket).concurrency_level(CONCURRENT_MESSAGES).serve(service));
    let mut stdout = io::stdout();
    tokio::select! {
        _ = io::copy(&mut output, &mut stdout) => {}
        () = lifetime.over() => {}
    }
    // Dropping the requests that are still open cancels their work.
    server.abort();
    _ = server.await;
}
