//! Stands between the editor and tower-lsp, which would end on the first message that it cannot read.

mod framer;
mod repair;

use std::io::{self, ErrorKind, Read, Write};

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::runtime::Handle;
use tokio::task::{JoinHandle, spawn_blocking};
use tower_lsp::lsp_types::MessageType;

use super::lifecycle::Lifecycle;
use super::outbox::Outbox;
use framer::{Frame, Framer};

/// The size of the pipes on both sides of tower-lsp, and that of the system's own.
pub const PIPE_BYTES: usize = 64 << 10;
/// The transport's own notification, in place of a `didChange` that was too large.
pub const EDIT_LOST: &str = "maze/private/editLost";

#[derive(Debug, PartialEq)]
pub enum Incoming {
    /// One that tower-lsp accepts.
    Message(Value),
    /// Something that cannot be answered, and why.
    Dropped(String),
    TooLarge,
}

/// Any bytes in, valid messages out.
#[derive(Default)]
pub struct Sanitizer(Framer);

impl Sanitizer {
    pub fn push(&mut self, bytes: &[u8]) -> impl Iterator<Item = Incoming> + use<> {
        self.0.push(bytes).into_iter().filter_map(|frame| match frame {
            Frame::Body(body) => Some(repair::message(body).map_or_else(Incoming::Dropped, Incoming::Message)),
            Frame::TooLarge => Some(Incoming::TooLarge),
            Frame::Skipped { excerpt } => repair::notice_of_loss(&excerpt).map(Incoming::Message),
        })
    }
}

/// Standard input as tower-lsp may read it. It ends at `exit`.
pub fn standard_input(outbox: Outbox, lifecycle: Lifecycle) -> DuplexStream {
    let (mut pipe, input) = tokio::io::duplex(PIPE_BYTES);
    let runtime = Handle::current();
    // Reading blocks, and repairing a large message takes long.
    std::thread::spawn(move || {
        _ = runtime.block_on(pass_on(&mut pipe, &outbox, &lifecycle));
        lifecycle.end();
    });
    input
}

async fn pass_on(pipe: &mut DuplexStream, outbox: &Outbox, lifecycle: &Lifecycle) -> io::Result<()> {
    let mut sanitizer = Sanitizer::default();
    let mut chunk = vec![0; PIPE_BYTES];
    loop {
        let count = match io::stdin().read(&mut chunk) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count?,
        };
        for incoming in sanitizer.push(&chunk[..count]) {
            match incoming {
                Incoming::Message(message) if message["method"] == "exit" => return Ok(()),
                Incoming::Message(message) if message["method"] == "initialize" => {
                    write(pipe, message).await?;
                    // tower-lsp drops whatever comes before it has answered.
                    lifecycle.initialized().await;
                }
                Incoming::Message(message) => write(pipe, message).await?,
                Incoming::Dropped(why) => {
                    tracing::warn!("dropped a message: {why}");
                    outbox.log(format!("Dropped a message: {why}."));
                }
                Incoming::TooLarge => outbox.show(
                    MessageType::ERROR,
                    "maze-lsp skipped a message over the limit of 64 MiB. Split the file, and open it again.",
                ),
            }
        }
    }
}

async fn write(pipe: &mut DuplexStream, message: Value) -> io::Result<()> {
    let body = serde_json::to_vec(&message)?;
    drop(message);
    pipe.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes()).await?;
    pipe.write_all(&body).await
}

/// Copies tower-lsp's output to standard output, until either ends.
///
/// The pipe is handed back, for tower-lsp panics if it is closed. tokio's own `stdout` changes threads twice a message.
pub fn print_output(mut pipe: DuplexStream) -> JoinHandle<DuplexStream> {
    spawn_blocking(move || {
        _ = Handle::current().block_on(print(&mut pipe));
        pipe
    })
}

async fn print(pipe: &mut DuplexStream) -> io::Result<()> {
    let mut chunk = vec![0; PIPE_BYTES];
    while let count @ 1.. = pipe.read(&mut chunk).await? {
        io::stdout().write_all(&chunk[..count])?;
        io::stdout().flush()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
