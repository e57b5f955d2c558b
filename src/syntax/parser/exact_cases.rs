//! The quick way through a run of cases in the judge's exact form, which is most of any large file.
//!
//! It gives the same result as reading word by word, which is still done for any case in doubt.

use super::{LastLine, Parser};
use crate::syntax::case::Case;
use crate::syntax::exact;
use crate::syntax::flaw::MAX_FLAWS;
use crate::syntax::lexer::Word;
use crate::syntax::span::Span;

impl Parser<'_> {
    /// Reads the exact cases that begin with `word`, as long as another case begins on the line below each.
    /// Returns `false` if there is none.
    pub(super) fn read_exact_cases(&mut self, word: Word) -> bool {
        if word.digits == 0 || !word.starts_line() || self.lexer.skips_prefixes() {
            return false;
        }
        let Some(mut case) = self.exact_case(word.span.start()) else { return false };
        self.close_case();
        if self.parsed.flaw_count > MAX_FLAWS {
            // The parse ends here, so the word may stay unread.
            return true;
        }
        let rest = loop {
            let below = case.span.end() + "\n".len();
            self.parsed.entries.push(case);
            match self.exact_case(below) {
                Some(next) => case = next,
                None => break below,
            }
        };
        self.last_line = LastLine::Data;
        self.lexer.go_to_line(rest);
        self.advance();
        true
    }

    fn exact_case(&mut self, start: usize) -> Option<Case> {
        let outline = exact::Outline::read(&self.text.as_bytes()[start..])?;
        let span = Span::new(start, start + outline.len());
        // Anything else below might still belong to this case.
        if !self.text.as_bytes()[span.end()..].strip_prefix(b"\n").is_some_and(exact::begins_case) {
            return None;
        }
        if let Some(case) = self.short_case(span).filter(Case::is_exact) {
            return Some(case);
        }
        let case = Case::exact(span, outline.maze(&mut self.tiles)?);
        self.remember_if_short(&case);
        Some(case)
    }
}
