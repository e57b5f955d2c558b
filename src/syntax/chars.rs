//! What single characters mean.

use crate::maze::Tile;

/// Blogs print three dots as this one character.
pub const ELLIPSIS: char = '…';

pub const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Any space within a line, including the invisible ones that copying brings along.
pub fn is_space(c: char) -> bool {
    (c.is_whitespace() && !is_line_end(c)) || matches!(c, '\0' | '\u{200B}' | '\u{2060}' | BYTE_ORDER_MARK)
}

/// A comma, or anything else that lists put between numbers.
pub fn is_comma(c: char) -> bool {
    matches!(narrow(c), ',' | ';' | '、')
}

pub fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

/// The length of the quotes, brackets, bars and commas that `text` begins with. A string's `\n` is among them.
pub fn punctuation_len(text: &str) -> usize {
    let is_punctuation = |c| is_comma(c) || "\"'`“”‘’«»「」『』《》【】()[]{}|:".contains(narrow(c));
    let mut rest = text.trim_start_matches(is_punctuation);
    while let Some(after) = rest.strip_prefix("\\n").or(rest.strip_prefix("\\r")) {
        rest = after.trim_start_matches(is_punctuation);
    }
    text.len() - rest.len()
}

/// The ASCII form of a full-width character. Any other is unchanged.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '。' | '｡' => '.',
        _ => c,
    }
}

/// The tile that a character stands for, in any of its clear spellings.
pub fn tile(c: char) -> Option<Tile> {
    match u8::try_from(c) {
        Ok(byte) => byte_tile(byte),
        Err(_) if c == ELLIPSIS => Some(Tile::Open),
        Err(_) => Tile::from_symbol(narrow(c).to_ascii_uppercase()),
    }
}

/// Looks in a table, because this is asked of nearly every byte.
pub fn byte_tile(byte: u8) -> Option<Tile> {
    static TILES: [Option<Tile>; 256] = {
        let mut tiles = [None; 256];
        tiles[b'.' as usize] = Some(Tile::Open);
        tiles[b'X' as usize] = Some(Tile::Wall);
        tiles[b'x' as usize] = Some(Tile::Wall);
        tiles[b'S' as usize] = Some(Tile::Start);
        tiles[b's' as usize] = Some(Tile::Start);
        tiles[b'D' as usize] = Some(Tile::Door);
        tiles[b'd' as usize] = Some(Tile::Door);
        tiles
    };
    TILES[usize::from(byte)]
}

/// How many cells a character stands for.
pub fn width(c: char) -> u32 {
    if c == ELLIPSIS { 3 } else { 1 }
}
