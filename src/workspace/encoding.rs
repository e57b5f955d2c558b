//! Bytes to text and back, losing nothing.

use std::char::REPLACEMENT_CHARACTER;

use crate::syntax::Bom;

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
    pub fn new(bytes: Vec<u8>) -> Self {
        // UTF-16 without a mark gives itself away by the zero half of each ASCII character.
        let (bom, start) = match bytes[..] {
            [1..0x80, 0, 1..0x80, 0, ..] => (Some(Bom::Utf16 { is_big_endian: false }), 0),
            [0, 1..0x80, 0, 1..0x80, ..] => (Some(Bom::Utf16 { is_big_endian: true }), 0),
            _ => (Bom::of(&bytes), 2),
        };
        let (text, undecoded) = match bom {
            Some(Bom::Utf16 { is_big_endian }) => utf16(&bytes[start..], is_big_endian),
            _ => match String::from_utf8(bytes) {
                Ok(text) => (text, Undecoded::Nothing),
                Err(error) => (String::from_utf8_lossy(error.as_bytes()).into(), Undecoded::In(error.into_bytes())),
            },
        };
        Self { text, bom, undecoded }
    }
}

fn utf16(bytes: &[u8], is_big_endian: bool) -> (String, Undecoded) {
    let (pairs, odd) = bytes.as_chunks();
    let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => (text, Undecoded::Nothing),
        _ => (String::from_utf16_lossy(&units), Undecoded::Lost),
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
        let mut stood_for = original.utf8_chunks().flat_map(|chunk| {
            let genuine = chunk.valid().matches(REPLACEMENT_CHARACTER).map(str::as_bytes);
            genuine.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
        });
        let mut parts = edited.split(REPLACEMENT_CHARACTER);
        let mut bytes = parts.next()?.as_bytes().to_vec();
        for part in parts {
            bytes.extend([stood_for.next()?, part.as_bytes()].concat());
        }
        stood_for.next().is_none().then_some(bytes)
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
        assert_eq!(Decoded::new(b"S\0D\0".to_vec()).text, "SD");
        assert_eq!(Decoded::new(b"\0S\0D".to_vec()).text, "SD");
        assert_eq!(Decoded::new(b"\xfe\xff\0S\0D".to_vec()).text, "SD");
        assert_eq!(Decoded::new(b"\xff\xfeS\0D".to_vec()).undecoded.restore("S".into()), None);
    }
}
