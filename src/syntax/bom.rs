//! Byte order marks.

/// The byte order mark that a file begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bom {
    Utf8,
    Utf16 { is_big_endian: bool },
}

impl Bom {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Some(Self::Utf8),
            [0xFF, 0xFE, ..] => Some(Self::Utf16 { is_big_endian: false }),
            [0xFE, 0xFF, ..] => Some(Self::Utf16 { is_big_endian: true }),
            _ => None,
        }
    }
}
