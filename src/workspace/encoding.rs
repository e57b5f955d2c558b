//! Bytes to text and back, losing nothing.

use std::char::REPLACEMENT_CHARACTER;

use encoding_rs::UTF_8;

use crate::syntax::{BYTE_ORDER_MARK, Bom};

pub struct Decoded {
    /// A UTF-8 mark stays in the text, where an edit can remove it.
    pub text: String,
    pub bom: Option<Bom>,
    pub undecoded: Undecoded,
}

/// What each U+FFFD in a text stands for, such as a note in GBK.
pub enum Undecoded {
    Nothing,
    /// The bytes of the whole file.
    In(Vec<u8>),
    /// Broken UTF-16, which has no place in a UTF-8 file.
    Lost,
}

impl Decoded {
    /// UTF-16 if a mark says so, and otherwise UTF-8.
    pub fn new(bytes: Vec<u8>) -> Self {
        let bom = Bom::of(&bytes);
        let (text, encoding, has_errors) = UTF_8.decode(&bytes);
        let mut text = text.into_owned();
        if bom == Some(Bom::Utf8) {
            text.insert(0, BYTE_ORDER_MARK);
        }
        text.shrink_to_fit();
        let undecoded = if !has_errors {
            Undecoded::Nothing
        } else if encoding == UTF_8 {
            Undecoded::In(bytes)
        } else {
            Undecoded::Lost
        };
        Self { text, bom, undecoded }
    }
}

impl Undecoded {
    /// The bytes for an edited text that still has every U+FFFD, in order. `None` if some cannot be put back.
    pub fn restore(&self, edited: String) -> Option<Vec<u8>> {
        let original = match self {
            Self::Nothing => return Some(edited.into_bytes()),
            Self::In(bytes) => bytes,
            Self::Lost => return None,
        };
        let mut parts = edited.split(REPLACEMENT_CHARACTER);
        let mut bytes = parts.next()?.as_bytes().to_vec();
        for chunk in original.utf8_chunks() {
            // The file may have held a real U+FFFD too, which stands for itself.
            let real = chunk.valid().matches(REPLACEMENT_CHARACTER).map(str::as_bytes);
            for replaced in real.chain([chunk.invalid()]).filter(|replaced| !replaced.is_empty()) {
                bytes.extend_from_slice(replaced);
                bytes.extend_from_slice(parts.next()?.as_bytes());
            }
        }
        parts.next().is_none().then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_survive_an_edit() {
        let decoded = Decoded::new(b"\xb2\xe2 \xef\xbf\xbd \xff\r\n".to_vec());
        let edited = decoded.text.replace('\r', "");
        assert_eq!(decoded.undecoded.restore(edited).unwrap(), b"\xb2\xe2 \xef\xbf\xbd \xff\n");
        assert_eq!(decoded.undecoded.restore(String::new()), None);
    }

    #[test]
    fn utf16_is_read_in_both_orders() {
        assert_eq!(Decoded::new(b"\xff\xfeS\0D\0".to_vec()).text, "SD");
        assert_eq!(Decoded::new(b"\xfe\xff\0S\0D".to_vec()).text, "SD");
        assert_eq!(Decoded::new(b"\xff\xfeS\0D".to_vec()).undecoded.restore("S".into()), None);
    }

    #[test]
    fn utf16_without_a_mark_keeps_its_nuls_for_the_reader_to_skip() {
        for text in ["S\0D\0", "\0S\0D"] {
            let decoded = Decoded::new(text.into());
            assert_eq!(decoded.text, text);
            assert_eq!(decoded.bom, Some(Bom::Utf16));
        }
    }
}
