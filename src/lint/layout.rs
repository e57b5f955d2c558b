//! Every place where a file's layout differs from the judge's, as the edit that mends it.
//!
//! The layout warnings count these edits, a quick fix applies those of one rule, and the formatter applies all.
//! A broken case keeps its lines and the spaces in its rows, because they may hold what its author meant.

use super::{Finding, Problem, Rule};
use crate::syntax::{Case, Document, Number, Row, Span, is_line_end, is_space, line_break_tag, narrow};

/// Calls `mend` with each rule, place and replacement, in the order of the text.
/// Only line ends inside another replacement are left out.
pub fn visit(document: &Document, mend: impl FnMut(Rule, Span, &str)) {
    // Without data it is some other kind of file, whose layout may matter.
    if document.entries.is_empty() || document.is_refused() {
        return;
    }
    let mut walk = Walk { text: &document.text, notes: &document.notes, at: 0, last: Piece::Edge, mend };
    walk.at = document.text.len() - document.text.trim_start_matches('\u{FEFF}').len();
    if walk.at > 0 {
        (walk.mend)(Rule::ByteOrderMark, Span::new(0, walk.at), "");
    }
    document.entries.iter().for_each(|entry| walk.entry(entry));
    walk.piece(Span::at(document.text.len()), Piece::Edge, Join::AsWritten);
}

/// Like [`visit`] for one rule, and with every line end.
pub fn visit_rule(document: &Document, rule: Rule, mut mend: impl FnMut(Span, &str)) {
    if rule == Rule::LineEnding {
        carriage_returns(&document.text, Span::new(0, document.text.len())).for_each(|span| mend(span, "\n"));
    } else {
        visit(document, |found, span, text| {
            if found == rule {
                mend(span, text);
            }
        });
    }
}

/// One finding for each rule, at its first place.
pub fn findings(document: &Document) -> Vec<Finding> {
    let mut tally = [(Span::default(), 0); Rule::ALL.len()];
    visit(document, |rule, span, _| {
        let (first, count) = &mut tally[rule as usize];
        if *count == 0 {
            *first = span;
        }
        *count += 1;
    });
    let found = Rule::ALL.iter().zip(tally).filter(|&(_, (_, count))| count > 0);
    found.map(|(&rule, (first, count))| Problem::Layout { rule, count }.at(first)).collect()
}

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
    /// Those not yet passed.
    notes: &'a [Span],
    at: usize,
    last: Piece,
    mend: F,
}

impl<F: FnMut(Rule, Span, &str)> Walk<'_, F> {
    fn entry(&mut self, case: &Case) {
        let is_sound = case.maze().is_some() || case.is_terminator();
        let join = |wanted| if is_sound { wanted } else { Join::AsWritten };
        if let Some(header) = &case.header {
            for (index, number) in header.numbers().iter().enumerate() {
                self.piece(number.span, Piece::Data, join(if index == 0 { Join::Line } else { Join::Space }));
                // Without its zeros, a lone `02` could be read as a row.
                if header.numbers().len() == 3 {
                    self.number(number);
                }
            }
            if let Some(extra) = header.extra {
                self.piece(extra, Piece::Data, Join::AsWritten);
                self.notes = &self.notes[self.notes.partition_point(|note| note.start() < extra.end())..];
            }
        }
        for &row in &case.rows {
            self.piece(row.span, Piece::Data, join(Join::Line));
            self.row(row, is_sound);
        }
    }

    /// Walks over the notes and the space before a piece, and then past it.
    fn piece(&mut self, span: Span, piece: Piece, join: Join) {
        while let Some((&note, later)) = self.notes.split_first().filter(|(note, _)| note.start() < span.start()) {
            self.gap(Span::new(self.at, note.start()), Piece::Note, Join::AsWritten);
            self.line_ends(note);
            (self.notes, self.at, self.last) = (later, note.end(), Piece::Note);
        }
        // Joining a number to the line above could put it inside a note.
        let join = if join == Join::Space && self.last == Piece::Note { Join::AsWritten } else { join };
        self.gap(Span::new(self.at, span.start()), piece, join);
        (self.at, self.last) = (span.end(), piece);
    }

    fn gap(&mut self, gap: Span, next: Piece, join: Join) {
        let written = &self.text[gap];
        let is_inner = self.last != Piece::Edge && next != Piece::Edge;
        if is_inner && written == if join == Join::Space { " " } else { "\n" } {
            return;
        }
        let has_line_end = written.contains(is_line_end);
        match (join, markup(written)) {
            (Join::Space, _) if has_line_end => (self.mend)(Rule::SplitHeader, gap, " "),
            _ if has_line_end || !is_inner => self.lines(gap, next),
            (Join::Space, rule) => (self.mend)(rule.unwrap_or(Rule::HeaderSpacing), gap, " "),
            (Join::Line, rule) | (Join::AsWritten, rule @ Some(Rule::HtmlBreak)) => {
                (self.mend)(rule.unwrap_or(Rule::JoinedLines), gap, "\n");
            }
            (Join::AsWritten, Some(rule)) => (self.mend)(rule, gap, " "),
            (Join::AsWritten, None) => {}
        }
    }

    /// A gap that ends one line, holds any number of blank ones, and begins another.
    fn lines(&mut self, gap: Span, next: Piece) {
        let mut start = gap.start();
        let mut ends_a_line = self.last != Piece::Edge;
        while let Some(len) = self.text[start..gap.end()].find(is_line_end) {
            let line_end = line_end_at(self.text, start + len);
            if std::mem::take(&mut ends_a_line) {
                self.remove(Span::new(start, line_end.start()), Rule::TrailingSpace);
                self.line_ends(line_end);
            } else {
                self.remove(Span::new(start, line_end.end()), Rule::BlankLine);
            }
            start = line_end.end();
        }
        let rest = Span::new(start, gap.end());
        if ends_a_line {
            self.remove(rest, Rule::TrailingSpace);
            (self.mend)(Rule::FinalNewline, Span::at(gap.end()), "\n");
        } else {
            self.remove(rest, if next == Piece::Edge { Rule::BlankLine } else { Rule::Indentation });
        }
    }

    fn remove(&mut self, span: Span, rule_for_spaces: Rule) {
        if !span.is_empty() {
            (self.mend)(markup(&self.text[span]).unwrap_or(rule_for_spaces), span, "");
        }
    }

    fn line_ends(&mut self, within: Span) {
        carriage_returns(self.text, within).for_each(|span| (self.mend)(Rule::LineEnding, span, "\n"));
    }

    fn number(&mut self, number: &Number) {
        let written = &self.text[number.span];
        if number.value.is_err() || (written.is_ascii() && !written.starts_with(['+', '0'])) {
            return;
        }
        let last = written.char_indices().next_back().map_or(0, |(at, _)| at);
        let padding = written.find(|c| !matches!(narrow(c), '+' | '0')).unwrap_or(last);
        let start = number.span.start();
        if padding > 0 {
            (self.mend)(Rule::PaddedNumber, Span::new(start, start + padding), "");
        }
        self.characters(Span::new(start + padding, number.span.end()), false);
    }

    fn row(&mut self, row: Row, is_sound: bool) {
        let is_exact = self.text[row.span].bytes().all(|byte| matches!(byte, b'.' | b'X' | b'S' | b'D'));
        // A row with unknown cells may well be a word, which must keep its spelling.
        if !is_exact && (is_sound || row.unknown_cell(self.text).is_none()) {
            self.characters(row.span, is_sound);
        }
    }

    fn characters(&mut self, within: Span, removes_spaces: bool) {
        for (at, c) in self.text[within].char_indices() {
            let span = Span::new(within.start() + at, within.start() + at + c.len_utf8());
            let plain = narrow(c).to_ascii_uppercase();
            if c == '…' {
                (self.mend)(Rule::Ellipsis, span, "...");
            } else if is_space(c) && removes_spaces {
                (self.mend)(Rule::SpacedCells, span, "");
            } else if plain != c && matches!(plain, '.' | 'X' | 'S' | 'D' | '0'..='9') {
                let rule = if c.is_ascii() { Rule::LowerCase } else { Rule::FullWidth };
                (self.mend)(rule, span, plain.encode_utf8(&mut [0; 4]));
            }
        }
    }
}

/// The rule for a gap that holds more than space.
fn markup(gap: &str) -> Option<Rule> {
    let first = gap.trim_start_matches(|c| is_space(c) || is_line_end(c));
    (!first.is_empty()).then(|| if line_break_tag(first).is_some() { Rule::HtmlBreak } else { Rule::LinePrefix })
}

/// CRLF is one line end, because an editor has no position between its halves.
fn line_end_at(text: &str, at: usize) -> Span {
    Span::new(at, at + if text[at..].starts_with("\r\n") { 2 } else { 1 })
}

fn carriage_returns(text: &str, within: Span) -> impl Iterator<Item = Span> {
    text[within].match_indices('\r').map(move |(at, _)| line_end_at(text, within.start() + at))
}
