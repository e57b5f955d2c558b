//! A verdict in words, and a path as a drawing.

mod card;
mod drawing;
mod words;

pub use card::{Card, Style};
pub use drawing::Drawing;
pub use words::{INVALID, label, verdict_word};
