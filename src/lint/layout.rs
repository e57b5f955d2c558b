//! Every place where a file's layout differs from the judge's, with the text that belongs there.
//!
//! The layout rules count these places, a quick fix corrects those of one kind, and the formatter corrects them all.
//! A broken case keeps its lines and the spaces in its rows, because they may hold what its author meant.

use crate::syntax::{
    BYTE_ORDER_MARK, Case, Document, ELLIPSIS, Field, Number, Row, Span, is_comma, is_line_end, is_space,
    line_break_tag, narrow,
};

/// A kind of difference from the judge's form. Each has a rule of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayoutIssue {
    ByteOrderMark,
    LineEnding,
    FinalNewline,
    BlankLine,
    Indentation,
    TrailingSpace,
    HeaderSpacing,
    SpacedCells,
    JoinedLines,
    SplitHeader,
    HtmlBreak,
    LinePrefix,
    LowerCase,
    FullWidth,
    Ellipsis,
    PaddedNumber,
    // The formatter fixes these three by itself, and `visit` never gives them.
    Utf16,
    MissingTerminator,
    ExtraTerminator,
}

/// Calls `replace` with each layout issue, its place and its replacement, in the order of the text.
/// Only line ends inside another replacement are left out.
pub fn visit(document: &Document, mut replace: impl FnMut(LayoutIssue, Span, &str)) {
    // A file without cases is some other kind of file, whose layout may matter. NULs hide what the layout is.
    if document.entries.is_empty() || document.is_refused() || document.has_nuls {
        return;
    }
    let text = &document.text;
    let start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    if start > 0 {
        replace(LayoutIssue::ByteOrderMark, Span::new(0, start), "");
    }
    let mut walk = Walk { text, notes: &document.notes, at: start, last: Piece::Edge, replace };
    for entry in &document.entries {
        if walk.is_exact_up_to_end_of(entry) {
            walk.at = entry.span.end();
        } else {
            walk.entry(entry);
        }
    }
    walk.piece(Span::at(text.len()), Piece::Edge, Join::AsWritten);
}

/// Like [`visit`] for one kind, and with every line end.
pub fn visit_kind(document: &Document, kind: LayoutIssue, mut replace: impl FnMut(Span, &str)) {
    if kind == LayoutIssue::LineEnding {
        for line_end in carriage_returns(&document.text, Span::new(0, document.text.len())) {
            replace(line_end, "\n");
        }
        return;
    }
    visit(document, |issue, span, replacement| {
        if issue == kind {
            replace(span, replacement);
        }
    });
}

/// What stands on one side of a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    /// The start or the end of the file.
    Edge,
    Data,
    Note,
}

/// What should stand between a piece and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Join {
    Space,
    Line,
    AsWritten,
}

struct Walk<'a, F> {
    text: &'a str,
    /// The notes that the walk has not passed yet.
    notes: &'a [Span],
    /// Where the last piece ended.
    at: usize,
    last: Piece,
    replace: F,
}

impl<F: FnMut(LayoutIssue, Span, &str)> Walk<'_, F> {
    /// Whether the case is exact, and on the line below other data. Nearly all are, and this is the quick way past them.
    fn is_exact_up_to_end_of(&self, case: &Case) -> bool {
        let is_on_next_line = || case.span.start() == self.at + 1 && self.text.as_bytes()[self.at] == b'\n';
        case.is_exact() && self.last == Piece::Data && is_on_next_line()
    }

    fn entry(&mut self, case: &Case) {
        if case.is_exact() {
            self.piece(case.span, Piece::Data, Join::Line);
            return;
        }
        let is_valid = case.maze().is_some() || case.is_terminator();
        let if_valid = |join| if is_valid { join } else { Join::AsWritten };
        if let Some(header) = case.header() {
            for (index, number) in header.numbers().iter().enumerate() {
                let join = if index == 0 { Join::Line } else { Join::Space };
                self.piece(number.span, Piece::Data, if_valid(join));
                // Without its zero, a lone `02` could be read as a row.
                if header.numbers().len() == Field::ALL.len() {
                    self.number(number);
                }
            }
            if let Some(extra) = header.extra {
                self.piece(extra, Piece::Data, Join::AsWritten);
                let notes_inside = self.notes.partition_point(|note| note.start() < extra.end());
                self.notes = &self.notes[notes_inside..];
            }
        }
        for row in case.rows() {
            self.piece(row.span, Piece::Data, if_valid(Join::Line));
            self.row(row, is_valid);
        }
    }

    /// Walks over the notes and the gap before a piece, and then past it.
    fn piece(&mut self, span: Span, piece: Piece, mut join: Join) {
        while let [note, later @ ..] = self.notes
            && note.start() < span.start()
        {
            self.gap(Span::new(self.at, note.start()), Piece::Note, Join::AsWritten);
            self.line_ends(*note);
            self.notes = later;
            self.at = note.end();
            self.last = Piece::Note;
        }
        // Joining a number to the line above could put it inside a note.
        if join == Join::Space && self.last == Piece::Note {
            join = Join::AsWritten;
        }
        self.gap(Span::new(self.at, span.start()), piece, join);
        self.at = span.end();
        self.last = piece;
    }

    fn gap(&mut self, gap: Span, next: Piece, join: Join) {
        let written = &self.text[gap];
        let exact = if join == Join::Space { b' ' } else { b'\n' };
        let is_between_pieces = self.last != Piece::Edge && next != Piece::Edge;
        if is_between_pieces && written.as_bytes() == [exact] {
            return;
        }
        let has_line_end = written.contains(is_line_end);
        let is_only_comma = written.trim_matches(is_space).strip_prefix(is_comma) == Some("");
        match (join, markup(written)) {
            (Join::Space, _) if has_line_end => (self.replace)(LayoutIssue::SplitHeader, gap, " "),
            _ if has_line_end || !is_between_pieces => self.lines(gap, next),
            _ if is_only_comma => (self.replace)(LayoutIssue::HeaderSpacing, gap, " "),
            (Join::Space, markup) => (self.replace)(markup.unwrap_or(LayoutIssue::HeaderSpacing), gap, " "),
            (Join::Line, markup) => (self.replace)(markup.unwrap_or(LayoutIssue::JoinedLines), gap, "\n"),
            (Join::AsWritten, Some(LayoutIssue::HtmlBreak)) => (self.replace)(LayoutIssue::HtmlBreak, gap, "\n"),
            (Join::AsWritten, Some(markup)) => (self.replace)(markup, gap, " "),
            (Join::AsWritten, None) => {}
        }
    }

    /// A gap that ends one line, holds any number of blank ones, and begins another.
    fn lines(&mut self, gap: Span, next: Piece) {
        let mut start = gap.start();
        let mut line_has_text = self.last != Piece::Edge;
        while let Some(len) = self.text[start..gap.end()].find(is_line_end) {
            let line_end = line_end_at(self.text, start + len);
            if line_has_text {
                self.remove(Span::new(start, line_end.start()), LayoutIssue::TrailingSpace);
                self.line_ends(line_end);
            } else {
                self.remove(Span::new(start, line_end.end()), LayoutIssue::BlankLine);
            }
            line_has_text = false;
            start = line_end.end();
        }
        let rest = Span::new(start, gap.end());
        if line_has_text {
            self.remove(rest, LayoutIssue::TrailingSpace);
            (self.replace)(LayoutIssue::FinalNewline, Span::at(gap.end()), "\n");
        } else if next == Piece::Edge {
            self.remove(rest, LayoutIssue::BlankLine);
        } else {
            self.remove(rest, LayoutIssue::Indentation);
        }
    }

    fn remove(&mut self, span: Span, if_only_spaces: LayoutIssue) {
        if !span.is_empty() {
            (self.replace)(markup(&self.text[span]).unwrap_or(if_only_spaces), span, "");
        }
    }

    fn line_ends(&mut self, within: Span) {
        for line_end in carriage_returns(self.text, within) {
            (self.replace)(LayoutIssue::LineEnding, line_end, "\n");
        }
    }

    fn number(&mut self, number: &Number) {
        let written = &self.text[number.span];
        let is_plain = written.is_ascii() && !written.starts_with(['+', '0']);
        if is_plain || number.value.is_err() {
            return;
        }
        let last_digit = written.char_indices().next_back().map_or(0, |(at, _)| at);
        let padding = written.find(|c| !matches!(narrow(c), '+' | '0')).unwrap_or(last_digit);
        let start = number.span.start();
        if padding > 0 {
            (self.replace)(LayoutIssue::PaddedNumber, Span::new(start, start + padding), "");
        }
        self.characters(Span::new(start + padding, number.span.end()), false);
    }

    fn row(&mut self, row: Row, is_valid: bool) {
        let is_exact = self.text[row.span].bytes().all(|byte| matches!(byte, b'.' | b'X' | b'S' | b'D'));
        // A row with unknown cells may well be a word, which must keep its spelling.
        if !is_exact && (is_valid || row.unknown_cell(self.text).is_none()) {
            self.characters(row.span, is_valid);
        }
    }

    fn characters(&mut self, within: Span, removes_spaces: bool) {
        for (at, c) in self.text[within].char_indices() {
            let start = within.start() + at;
            let span = Span::new(start, start + c.len_utf8());
            let plain = narrow(c).to_ascii_uppercase();
            if c == ELLIPSIS {
                (self.replace)(LayoutIssue::Ellipsis, span, "...");
            } else if is_space(c) && removes_spaces {
                (self.replace)(LayoutIssue::SpacedCells, span, "");
            } else if plain != c && matches!(plain, '.' | 'X' | 'S' | 'D' | '0'..='9') {
                let issue = if c.is_ascii() { LayoutIssue::LowerCase } else { LayoutIssue::FullWidth };
                (self.replace)(issue, span, plain.encode_utf8(&mut [0; 4]));
            }
        }
    }
}

/// What a gap holds, if it is more than space.
fn markup(gap: &str) -> Option<LayoutIssue> {
    let marks = gap.trim_start_matches(|c| is_space(c) || is_line_end(c));
    if marks.is_empty() {
        None
    } else if line_break_tag(marks).is_some() {
        Some(LayoutIssue::HtmlBreak)
    } else {
        Some(LayoutIssue::LinePrefix)
    }
}

/// CRLF is one line end, because an editor has no position between its halves.
fn line_end_at(text: &str, at: usize) -> Span {
    let len = if text[at..].starts_with("\r\n") { 2 } else { 1 };
    Span::new(at, at + len)
}

fn carriage_returns(text: &str, within: Span) -> impl Iterator<Item = Span> {
    text[within].match_indices('\r').map(move |(at, _)| line_end_at(text, within.start() + at))
}
