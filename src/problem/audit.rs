//! Which of the common wrong solutions a file, or a set of files, rejects.

use crate::audit::slow::{self, SlowResult, SlowSolution};
use crate::audit::{Audit, Coverage, FileCase, Memo, audit};
use crate::budget::Budget;
use crate::maze::Limits;

/// The solver's allowance for one case. It is counted work, so that the result is the same on every machine.
pub const AUDIT_SOLVER_WORK: u64 = 500_000_000;

#[derive(Clone)]
pub struct Rejections {
    pub logic: Audit,
    pub speed: Vec<SlowResult>,
}

/// One wrong solution, and what the cases do to it.
#[derive(Clone, Copy)]
pub struct WrongSolution {
    pub name: &'static str,
    pub summary: &'static str,
    pub coverage: Coverage,
    pub is_slow: bool,
}

/// What one audit of a file leaves to the next.
#[derive(Default)]
pub struct AuditMemo {
    logic: Memo,
}

impl Rejections {
    /// `cases` are the valid ones that a solution reads of one file.
    pub fn of_file(cases: &[FileCase], limits: &Limits, memo: &mut AuditMemo, budget: &Budget) -> Self {
        let logic = audit(cases, limits, &mut memo.logic, budget);
        Self { logic, speed: slow::audit_speed(cases, &SlowSolution::unwanted(limits), limits) }
    }

    pub fn of_set<'a>(files: impl Iterator<Item = &'a Self> + Clone) -> Self {
        Self {
            logic: Audit::combine(files.clone().map(|file| &file.logic)),
            speed: slow::combine(files.flat_map(|file| file.speed.iter().copied())),
        }
    }

    /// False if the budget ran out. Another audit with the same memo goes on from there.
    pub fn is_finished(&self) -> bool {
        self.logic.is_finished
    }

    /// The logic mistakes and then the slow solutions, without those that no case within the limits could reject.
    pub fn solutions(&self) -> impl Iterator<Item = WrongSolution> {
        let logic = self.logic.statuses().filter(|&(_, coverage)| coverage != Coverage::Harmless);
        let logic =
            logic.map(|(it, coverage)| WrongSolution { name: it.name, summary: it.summary, coverage, is_slow: false });
        logic.chain(self.speed.iter().map(|result| WrongSolution {
            name: result.solution.name,
            summary: result.solution.summary,
            coverage: if result.is_caught() { Coverage::Caught } else { Coverage::Missed },
            is_slow: true,
        }))
    }

    pub fn rejected(&self) -> impl Iterator<Item = &'static str> {
        self.solutions().filter(|it| it.coverage == Coverage::Caught).map(|it| it.name)
    }
}
