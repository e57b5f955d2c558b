//! Byte order marks.

/// What the first bytes of a file show that would stop a solution from reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bom {
    Utf8,
    /// The mark of UTF-16, or the NUL that is half of its first character, which stops a solution just the same.
    Utf16,
}

impl Bom {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Some(Self::Utf8),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..0x80, 0, ..] | [0, 1..0x80, ..] => Some(Self::Utf16),
            _ => None,
        }
    }
}
