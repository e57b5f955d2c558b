//! A verdict in words, and a path as a drawing.

mod card;
mod drawing;
mod messages;

pub use card::{Card, Style};
pub use drawing::Drawing;
pub use messages::{INVALID, label, verdict_word};
