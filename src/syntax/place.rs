//! Lines and columns, as the commands print them.

use ropey::Rope;

/// The line and the column of an offset, from 1, in characters.
pub fn place(rope: &Rope, offset: usize) -> (usize, usize) {
    let line = rope.byte_to_line(offset);
    // A byte order mark takes no column on any screen.
    let is_after_bom = line == 0 && offset > 0 && rope.char(0) == '\u{FEFF}';
    let column = rope.byte_to_char(offset) - rope.line_to_char(line) - usize::from(is_after_bom);
    (line + 1, column + 1)
}
