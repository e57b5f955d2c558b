//! A verdict in words, and as a drawing in characters or in SVG.

mod card;
mod characters;
mod drawing;
mod legend;
mod messages;
pub mod page;
pub mod svg;

pub use card::{Card, Markup};
pub use characters::{Picture, side_by_side};
pub use drawing::{Drawing, Fill};
pub use legend::Marking;
pub use messages::{INVALID, label, verdict_word};
