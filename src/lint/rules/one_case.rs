//! The form that `tests.one-case` asks for: one case in a file, and no `0 0 0`.

use super::{Description, File, Report, Site, Violation};
use crate::lint::edit::Fix;
use crate::lint::write;
use crate::maze::Limits;

pub struct ExtraCase;

impl Violation for ExtraCase {
    fn check_file(file: &File, report: &mut Report) {
        if file.inputs.limits.one_case
            && let Some(second) = file.document.cases().get(1)
        {
            report.add(second.title(), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let count = site.document.cases().len();
        Description::new(format!(
            "`tests.one-case` allows one case in a file, and this has {count}. Give each case its own file."
        ))
    }
}

pub struct ExtraTerminator;

impl Violation for ExtraTerminator {
    fn check_file(file: &File, report: &mut Report) {
        if file.inputs.limits.one_case
            && let Some(terminator) = file.document.terminator()
        {
            report.add(terminator.span, Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(if write::terminator_keeps_a_case_off(site.document) {
            "With `tests.one-case`, a file has one case and no `0 0 0`, but this file's case is commented out. \
             Remove the comment marks and `0 0 0`, or delete the file."
        } else {
            "With `tests.one-case`, a file has no `0 0 0`. Remove it."
        })
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        if write::terminator_keeps_a_case_off(site.document) {
            return Vec::new();
        }
        vec![Fix::new("Remove 0 0 0", write::remove_terminator(site.document))]
    }
}
