//! The `0 0 0` that ends the input.

use super::{Description, File, Report, Site, Violation, repair};
use crate::lint::edit::Fix;
use crate::lint::write;
use crate::maze::Limits;
use crate::syntax::{Case, Document};
use crate::text::counted;

pub struct MissingTerminator;

impl Violation for MissingTerminator {
    fn check_file(file: &File, report: &mut Report) {
        let document = file.document;
        // While the last case is being typed, its author knows that `0 0 0` is still missing.
        if file.inputs.limits.one_case || document.terminator().is_some() || document.unfinished_end().is_some() {
            return;
        }
        if let Some(last) = document.cases().last() {
            report.add(last.last_row().map_or(last.span, |row| row.span), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new("Nothing marks the end of the input. Add a last line `0 0 0`.")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        vec![Fix::new("Add 0 0 0 at the end", [write::terminator(site.document)])]
    }
}

pub struct AfterTerminator {
    unread_cases: usize,
}

impl Violation for AfterTerminator {
    fn check_file(file: &File, report: &mut Report) {
        let unread = file.document.unread();
        let first_entry = unread.first().map(Case::title);
        let first_note = file.document.notes_after_terminator().first().copied();
        if let Some(first) = [first_entry, first_note].into_iter().flatten().min() {
            let unread_cases = unread.iter().filter(|entry| entry.has_header_and_rows()).count();
            report.add(first, Self { unread_cases });
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        if self.unread_cases == 0 {
            return Description::new("A judge reads nothing after `0 0 0`. Remove this text.");
        }
        let cases = counted(self.unread_cases, "case");
        Description::new(format!(
            "A judge stops at `0 0 0`, so it does not read the {cases} after it. Move `0 0 0` to the end."
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        if self.unread_cases == 0 {
            return Vec::from_iter(repair::remove_stray_text(site.document));
        }
        vec![move_terminator(site.document)]
    }

    fn whole_file_fix(&self) -> Option<&'static str> {
        (self.unread_cases == 0).then_some(repair::REMOVE_STRAY_TEXT)
    }
}

fn move_terminator(document: &Document) -> Fix {
    let last_case = document.entries.iter().rposition(Case::has_header_and_rows).unwrap_or(0);
    let (above, below) = document.entries.split_at(last_case);
    let too_early = above.iter().filter(|entry| entry.is_terminator()).map(|entry| entry.span);
    let mut edits = write::remove(&document.text, too_early);
    if !below.iter().any(Case::is_terminator) {
        edits.push(write::terminator(document));
    }
    Fix::new("Move 0 0 0 below the last case", edits)
}
