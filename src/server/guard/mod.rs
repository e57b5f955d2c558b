//! Stands between standard input and tower-lsp, which would end on the first message that it cannot read.

mod framer;
mod repair;

use std::io::{self, ErrorKind, Read};

use serde_json::Value;
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio::runtime::Handle;
use tower_lsp::lsp_types::MessageType;

use super::lifetime::Lifetime;
use super::outbox::Outbox;
use framer::{Frame, Framer};

/// The guard's own notification, in place of a `didChange` that was too large.
pub const EDIT_LOST: &str = "maze/private/editLost";

#[derive(Debug, PartialEq)]
pub enum Event {
    /// One that tower-lsp accepts.
    Message(Value),
    /// Something that cannot be answered, and why.
    Dropped(String),
    TooLarge,
}

/// Any bytes in, sound messages out.
#[derive(Default)]
pub struct Guard(Framer);

impl Guard {
    pub fn push(&mut self, bytes: &[u8]) -> impl Iterator<Item = Event> + use<> {
        self.0.push(bytes).into_iter().filter_map(|frame| match frame {
            Frame::Body(body) => Some(repair::message(body).map_or_else(Event::Dropped, Event::Message)),
            Frame::TooLarge => Some(Event::TooLarge),
            Frame::Skipped { excerpt } => repair::notice_of_loss(&excerpt).map(Event::Message),
        })
    }
}

/// The guarded input. It ends at `exit`.
pub(super) fn standard_input(outbox: Outbox, lifetime: Lifetime) -> DuplexStream {
    let (mut pipe, input) = tokio::io::duplex(super::PIPE_BYTES);
    let runtime = Handle::current();
    // Reading blocks, and repairing a large message takes long.
    std::thread::spawn(move || {
        _ = runtime.block_on(pass_on(&mut pipe, &outbox, &lifetime));
        lifetime.end();
    });
    input
}

async fn pass_on(pipe: &mut DuplexStream, outbox: &Outbox, lifetime: &Lifetime) -> io::Result<()> {
    let (mut guard, mut chunk) = (Guard::default(), vec![0; super::PIPE_BYTES]);
    loop {
        let count = match io::stdin().read(&mut chunk) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count?,
        };
        for event in guard.push(&chunk[..count]) {
            match event {
                Event::Message(message) if message["method"] == "exit" => return Ok(()),
                Event::Message(message) if message["method"] == "initialize" => {
                    write(pipe, message).await?;
                    // tower-lsp drops whatever comes before it has answered.
                    lifetime.initialized().await;
                }
                Event::Message(message) => write(pipe, message).await?,
                Event::Dropped(why) => outbox.log(format!("Dropped a message: {why}.")),
                Event::TooLarge => outbox.show(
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

#[cfg(test)]
mod tests;
