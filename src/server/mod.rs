//! The language server: the only place that knows tower-lsp, tokio and LSP positions.
//!
//! One thread runs the async tasks, and does nothing but apply edits and pass messages. Parsing a maze, solving it
//! and touching the disk all happen on other threads, on a `Snapshot`.

mod audit_result;
mod backend;
mod diagnostics;
mod disk;
mod disk_context;
mod event;
mod failures;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod handlers;
mod known_tests;
mod lsp;
mod main_loop;
mod other_files;
mod other_texts;
mod page_requests;
mod parse;
mod session;
mod snapshot;
mod stamps;
mod tasks;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io;
use tokio::time::timeout;
use tower_lsp::{LspService, Server};

use backend::Backend;
use event::{Event, Events};
use lsp::lifecycle::{LAST_SAVE_TIME, Lifecycle};
use lsp::outbox::Outbox;
use lsp::transport;

/// So many that `$/cancelRequest` and edits never wait behind slow requests.
const CONCURRENT_MESSAGES: usize = 1 << 16;
/// Enough that a few long commands leave threads for every hover, and few enough that a flood of requests queues.
const BLOCKING_THREADS: usize = 64;
/// For cancelled work to stop, which ends a running solution.
const CLEAN_UP_TIME: Duration = Duration::from_millis(500);

/// Serves on standard input and output until the editor says `exit`, or its process has gone.
pub fn run(editor_process: Option<u32>) -> Result<ExitCode> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_time().max_blocking_threads(BLOCKING_THREADS).build().context("cannot start")?;
    let lifecycle = Lifecycle::begin();
    if let Some(editor) = editor_process {
        runtime.spawn(lifecycle.clone().end_with(editor));
    }
    runtime.block_on(serve(&lifecycle));
    runtime.shutdown_timeout(CLEAN_UP_TIME);
    Ok(lifecycle.exit_code())
}

async fn serve(lifecycle: &Lifecycle) {
    let (events, inbox) = Events::channel();
    let backend = |client| Backend::new(events.clone(), Outbox::new(client), lifecycle.clone());
    let (service, socket) = LspService::build(backend)
        .custom_method(transport::EDIT_LOST, Backend::edit_lost)
        .custom_method("maze/paths", Backend::paths)
        .custom_method("maze/svg", Backend::svg)
        .custom_method("maze/page", Backend::page)
        .custom_method("maze/panel", Backend::panel)
        .custom_method("maze/case", Backend::live_case)
        .custom_method("maze/search", Backend::search)
        .custom_method("maze/draw", Backend::draw)
        .custom_method("maze/audit", Backend::audit)
        .custom_method("maze/solution", Backend::solution)
        .custom_method("maze/isSolution", Backend::is_solution)
        .custom_method("maze/solutionEdited", Backend::solution_edited)
        .custom_method("maze/stress", Backend::stress)
        .custom_method("maze/isInput", Backend::is_input)
        .finish();
    let outbox = service.inner().outbox.clone();
    let mut main_loop = tokio::spawn(main_loop::run(events.clone(), inbox));
    let input = transport::standard_input(outbox, lifecycle.clone());
    // tower-lsp panics when its output is closed, so it gets one that never is.
    let (sink, output) = io::duplex(transport::PIPE_BYTES);
    let server = tokio::spawn(Server::new(input, sink, socket).concurrency_level(CONCURRENT_MESSAGES).serve(service));
    tokio::select! {
        _ = transport::print_output(output) => {}
        () = lifecycle.ended() => {}
        // Only a panic ends it this early. The editor restarts a server that has gone, and not one that is deaf.
        _ = &mut main_loop => return,
    }
    // Dropping the requests that are still open cancels their work.
    server.abort();
    _ = server.await;
    events.send(Event::Exit);
    _ = timeout(LAST_SAVE_TIME, main_loop).await;
}
