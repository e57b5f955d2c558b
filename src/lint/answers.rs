//! The file of expected answers: reading it, and writing it without losing what its author added.

use std::iter;

use crate::syntax::{BYTE_ORDER_MARK, is_line_end, is_space};
use crate::text::yes_or_no;

/// What `solve` prints. Any spelling of these is an old answer, and not something that the author wants to keep.
const VERDICTS: [&str; 4] = ["YES", "NO", "UNKNOWN", "INVALID"];

/// The text of NAME.ans: one answer a line. A note runs from `//` or `#` to the end of its line.
pub struct Answers(pub String);

/// One of an input's answers files.
pub struct AnswersFile {
    /// What a message calls it after "the", such as `.ans file`.
    pub label: String,
    pub answers: Answers,
}

/// Where an answer of a new text comes from.
#[derive(Clone, Copy)]
pub enum AnswerSource {
    /// The old answer with this index, just as it is written.
    Kept(usize),
    New(bool),
}

/// A line, split into parts that together make up the whole line.
struct Line<'a> {
    indentation: &'a str,
    /// Empty on a blank line, and on one that holds only a note.
    answer: &'a str,
    /// The note, if any, with the space before it.
    rest: &'a str,
    line_end: &'a str,
}

impl Answers {
    /// NULs are dropped, so that UTF-16 without a byte order mark reads as plain YES and NO.
    pub fn new(text: String) -> Self {
        Self(text.replace('\0', ""))
    }

    /// Each answer as it is written, with the number of its line, counted from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let answers = self.split().map(|line| line.answer);
        (1..).zip(answers).filter(|(_, answer)| !answer.is_empty())
    }

    /// Whether it has one answer for each case, and none that is wrong. `None` is a case whose answer is not known.
    pub fn agrees_with(&self, answers: &[Option<bool>]) -> bool {
        let agrees =
            |((_, written), answer): ((usize, &str), &Option<bool>)| answer.is_none_or(|it| written == yes_or_no(it));
        self.lines().count() == answers.len() && self.lines().zip(answers).all(agrees)
    }

    /// The number of the first line that has a note.
    pub fn first_note(&self) -> Option<usize> {
        self.split().position(|line| line.has_note()).map(|index| index + 1)
    }

    /// The text with these answers in place of its own. Other text becomes a note, so nothing is lost.
    pub fn rewritten(&self, answers: &[bool]) -> String {
        let has_same_count = self.lines().count() == answers.len();
        let mut answers = answers.iter().copied();
        let mut text = self.byte_order_mark();
        for line in self.split() {
            let (first_word, remark) = line.answer.split_once(is_space).unwrap_or((line.answer, ""));
            let is_verdict = VERDICTS.iter().any(|verdict| verdict.eq_ignore_ascii_case(first_word));
            let is_typo =
                has_same_count && !first_word.is_empty() && remark.is_empty() && first_word.len() <= "YES".len();
            let kept = if is_verdict || is_typo {
                let answer = answers.next().map_or("", yes_or_no);
                let kept = format!("{answer}{}{}", as_note(remark), line.rest);
                if kept.chars().all(is_space) {
                    continue;
                }
                kept
            } else {
                as_note(line.answer) + line.rest
            };
            let kept = if line.answer.is_empty() { &kept } else { kept.trim_start() };
            text.extend([line.indentation, kept, line.line_end]);
        }
        self.add_lines(text, answers)
    }

    /// The text with its answers in a new order, some new and some left out. An answer takes its notes with it.
    pub fn rearranged(&self, sources: &[AnswerSource]) -> String {
        let usual_end = self.line_end();
        // Each answer's line, with the lines of notes above it. The last block has only notes.
        let mut blocks = vec![(String::new(), String::new())];
        for Line { indentation, answer, rest, line_end } in self.split() {
            let line = [indentation, answer, rest, if line_end.is_empty() { usual_end } else { line_end }].concat();
            let last = blocks.len() - 1;
            if answer.is_empty() {
                blocks[last].0 += &line;
            } else {
                blocks[last].1 = line;
                blocks.push(Default::default());
            }
        }
        let mut text = self.byte_order_mark();
        for &source in sources {
            match source {
                AnswerSource::Kept(index) => text.extend(<[String; 2]>::from(std::mem::take(&mut blocks[index]))),
                AnswerSource::New(is_yes) => text.extend([yes_or_no(is_yes), usual_end]),
            }
        }
        text.extend(blocks.into_iter().map(|(notes, _)| notes));
        text
    }

    fn byte_order_mark(&self) -> String {
        self.0.chars().take(1).filter(|&first| first == BYTE_ORDER_MARK).collect()
    }

    fn line_end(&self) -> &str {
        self.split().map(|line| line.line_end).find(|end| !end.is_empty()).unwrap_or("\n")
    }

    fn add_lines(&self, mut text: String, answers: impl Iterator<Item = bool>) -> String {
        let line_end = self.line_end();
        if !text.trim_start_matches(BYTE_ORDER_MARK).is_empty() && !text.ends_with(is_line_end) {
            text.push_str(line_end);
        }
        for is_yes in answers {
            text.extend([yes_or_no(is_yes), line_end]);
        }
        text
    }

    fn split(&self) -> impl Iterator<Item = Line<'_>> {
        let mut unread = self.0.trim_start_matches(BYTE_ORDER_MARK);
        iter::from_fn(move || {
            if unread.is_empty() {
                return None;
            }
            let (content, after) = unread.split_at(unread.find(is_line_end).unwrap_or(unread.len()));
            let line_end_len = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
            unread = &after[line_end_len..];
            Some(Line::new(content, &after[..line_end_len]))
        })
    }
}

impl<'a> Line<'a> {
    fn new(content: &'a str, line_end: &'a str) -> Self {
        let unindented = content.trim_start_matches(is_space);
        let indentation = &content[..content.len() - unindented.len()];
        let note_start = ["//", "#"].into_iter().filter_map(|mark| unindented.find(mark)).min();
        let answer = unindented[..note_start.unwrap_or(unindented.len())].trim_end_matches(is_space);
        Self { indentation, answer, rest: &unindented[answer.len()..], line_end }
    }

    fn has_note(&self) -> bool {
        !self.rest.chars().all(is_space)
    }
}

fn as_note(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" // {text}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewriting_keeps_all_but_the_old_answers() {
        for (old, new) in [
            ("", "YES\nNO\n"),
            ("no\nYSE", "YES\nNO\n"),
            ("\u{FEFF}# ours\r\nNO // why\r\n\r\n", "\u{FEFF}# ours\r\nYES // why\r\n\r\nNO\r\n"),
            ("NO\nNO\nNO # third\nNO\n", "YES\nNO\n# third\n"),
            ("Sample Output\nNO (parity)\nUNKNOWN\n", "// Sample Output\nYES // (parity)\nNO\n"),
            ("checked\rNO\r", "// checked\rYES\rNO\r"),
        ] {
            let rewritten = Answers(Answers(old.into()).rewritten(&[true, false]));
            assert_eq!(rewritten.0, new, "{old:?}");
            assert!(rewritten.lines().map(|(_, answer)| answer).eq(["YES", "NO"]), "{old:?}");
        }
    }

    #[test]
    fn rearranging_keeps_each_answer_as_it_is_written() {
        let old = Answers("# first\r\nno // why\r\n# second\r\nYSE".into());
        let sources = [AnswerSource::New(true), AnswerSource::Kept(1), AnswerSource::Kept(0)];
        assert_eq!(old.rearranged(&sources), "YES\r\n# second\r\nYSE\r\n# first\r\nno // why\r\n");
        assert_eq!(old.rearranged(&sources[2..]), "# first\r\nno // why\r\n# second\r\n");
    }
}
