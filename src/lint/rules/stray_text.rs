//! Titles, comments and other notes, which a solution would try to read.

use super::{Description, File, Report, Site, Violation, repair};
use crate::lint::edit::Fix;
use crate::maze::Limits;
use crate::text::quoted;

pub struct StrayText;

impl Violation for StrayText {
    fn check_file(file: &File, report: &mut Report) {
        let Some(&first) = file.document.notes_before_terminator().first() else { return };
        let is_in_unfinished_end = file.document.unfinished_end().is_some_and(|case| case.span < first);
        if !is_in_unfinished_end {
            report.add(first, Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let note = &site.text()[site.span];
        let what = if note.starts_with("```") { "A Markdown code marker".into() } else { quoted(note) };
        let count = site.document.notes_before_terminator().len();
        Description::new(if site.document.entries.is_empty() {
            format!("{what} is not part of a case, and the file has no case. Begin one with a line `N M T`.")
        } else if count == 1 {
            format!(
                "{what} is not part of a case, but a solution would read it. Remove it before a judge uses this file."
            )
        } else {
            format!(
                "{what} is not part of a case, but a solution would read it. Remove all {count} such notes \
                 before a judge uses this file."
            )
        })
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        Vec::from_iter(repair::remove_stray_text(site.document))
    }

    fn whole_file_fix(&self) -> Option<&'static str> {
        Some(repair::REMOVE_STRAY_TEXT)
    }
}
