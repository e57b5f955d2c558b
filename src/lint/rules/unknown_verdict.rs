//! The solver gave up on a case. Only an editor solves every case, so `check` never reports this.

use super::{Description, File, Report, Site, Violation};
use crate::maze::Limits;
use crate::solve::Verdict;

pub struct UnknownVerdict {
    is_solver_bug: bool,
}

impl Violation for UnknownVerdict {
    fn check_file(file: &File, report: &mut Report) {
        // A case with an expected answer gets `unchecked-answer` instead.
        if !file.inputs.answers.is_empty() {
            return;
        }
        let has_written_answer = |index| file.document.answers.binary_search_by_key(&index, |it| it.case).is_ok();
        for (index, case) in file.document.cases().iter().enumerate() {
            if let Some(verdict) = (file.inputs.verdict)(index)
                && verdict.answer().is_none()
                && !has_written_answer(index)
            {
                report.add(case.title(), Self { is_solver_bug: matches!(*verdict, Verdict::InternalError) });
            }
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(if self.is_solver_bug {
            "maze-lsp hit a bug in its solver, so this case is UNKNOWN. Please report this case."
        } else {
            "The solver ran out of time, so this case is UNKNOWN. Use the action \"Try longer\", or raise the \
             editor's setting `budgetMs` (`budget_ms` in Neovim)."
        })
    }
}
