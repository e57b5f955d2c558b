//! The protocol itself: its transport, its lifecycle, what clients can do, positions, and what we add to it.

pub mod capabilities;
pub mod errors;
pub mod extensions;
pub mod lifecycle;
pub mod outbox;
pub mod positions;
pub mod progress;
pub mod transport;
pub mod uri;
