//! The parser gave up on a file, because storing all its errors would take too much memory.

use super::{Description, Report, Site, Violation};
use crate::maze::Limits;
use crate::syntax::{Case, Flaw, MAX_FLAWS};
use crate::text::with_commas;

pub struct UnreadableFile;

impl Violation for UnreadableFile {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::TooManyErrors {
            report.add(case.title(), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!(
            "The file has more than {} errors, so none of it is read. Check that it is the right \
             file, or split it.",
            with_commas(MAX_FLAWS)
        ))
    }
}
