//! What single characters mean.

use crate::maze::Tile;

/// Blogs print three dots as this one character.
pub const ELLIPSIS: char = '…';

pub fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Any space within a line, including the invisible ones that copying brings along.
pub fn is_space(c: char) -> bool {
    (c.is_whitespace() && !is_line_end(c)) || matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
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

/// By table, because it is asked of nearly every byte.
pub fn byte_tile(byte: u8) -> Option<Tile> {
    static TILES: [Option<Tile>; 256] = {
        let (mut tiles, mut rest) = ([None; 256], [Tile::Open, Tile::Wall, Tile::Start, Tile::Door].as_slice());
        while let [tile, others @ ..] = rest {
            tiles[*tile as usize] = Some(*tile);
            tiles[(*tile as u8).to_ascii_lowercase() as usize] = Some(*tile);
            rest = others;
        }
        tiles
    };
    TILES[usize::from(byte)]
}

/// How many cells a character stands for.
pub fn width(c: char) -> u32 {
    if c == ELLIPSIS { 3 } else { 1 }
}
