//! A document with its verdicts, and the findings that need them. Shared by the command line and the server.

mod cache;
mod lanes;
mod registry;
mod slot;
mod solver;
mod surveys;

pub use slot::Slot;
pub use solver::{Patience, Solver};
