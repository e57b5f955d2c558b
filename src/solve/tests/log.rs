//! Captures what a piece of code logs.

use std::io::{Read, Seek};
use std::sync::Arc;

use tracing::subscriber::NoSubscriber;

/// The result of `work`, and all that it logged on this thread.
pub fn capture<T>(work: impl FnOnce() -> T) -> (T, String) {
    // With only one subscriber alive, `tracing` lets a thread that has none switch a log line off for every thread.
    let _second_subscriber = tracing::Dispatch::new(NoSubscriber::new());
    let mut file = Arc::new(tempfile::tempfile().unwrap());
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).with_writer(file.clone()).finish();
    let result = tracing::subscriber::with_default(subscriber, work);
    let mut logged = String::new();
    file.rewind().unwrap();
    file.read_to_string(&mut logged).unwrap();
    (result, logged)
}
