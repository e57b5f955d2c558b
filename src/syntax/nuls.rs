//! The NULs that UTF-16 without a byte order mark leaves between its characters when it is read as UTF-8.

use super::span::Span;

/// Where each NUL of a text would stand in the text without them.
pub struct Nuls(Vec<u32>);

impl Nuls {
    pub fn of(text: &str) -> Self {
        let offsets = text.match_indices('\0').map(|(offset, _)| offset);
        Self(offsets.enumerate().map(|(nuls_before, offset)| (offset - nuls_before) as u32).collect())
    }

    /// From a span of the text without NULs to the same characters in the text with them.
    pub fn restore(&self, span: Span) -> Span {
        let before_start = self.0.partition_point(|&nul| nul as usize <= span.start());
        let before_end = self.0.partition_point(|&nul| (nul as usize) < span.end());
        Span::new(span.start() + before_start, span.end() + before_end.max(before_start))
    }
}

/// Whether every other byte is a NUL and the rest are ASCII, so that taking the NULs out loses nothing.
pub fn is_ascii_in_utf16(text: &str) -> bool {
    let (pairs, _) = text.as_bytes().as_chunks::<2>();
    let is_little_endian = pairs.iter().all(|pair| matches!(pair, [1..0x80, 0]));
    let is_big_endian = pairs.iter().all(|pair| matches!(pair, [0, 1..0x80]));
    is_little_endian || is_big_endian
}
