//! Which of the common wrong solutions a file, or a set of files, rejects.

use crate::audit::slow::{self, SlowResult, SlowSolution, SpeedMemo};
use crate::audit::{Audit, Coverage, FileCase, Memo, audit};
use crate::budget::Budget;
use crate::maze::Limits;
use crate::parallel;

/// The solver's allowance for one case. It is counted work, so that the result is the same on every machine.
pub const AUDIT_SOLVER_WORK: u64 = 500_000_000;

/// From this many cases on, a file is worth a second thread. Smaller ones are audited many at a time.
const MANY_CASES: usize = 1_000;

pub struct Rejections {
    pub logic: Audit,
    pub speed: Vec<SlowResult>,
    /// False if the budget ran out. Another audit with the same memo goes on from there.
    pub is_finished: bool,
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
    speed: SpeedMemo,
}

impl Rejections {
    /// `cases` are the valid ones that a solution reads of one file. `slow` are the slow solutions that it should reject.
    pub fn of_file(
        cases: &[FileCase],
        limits: &Limits,
        slow: &[&'static SlowSolution],
        memo: &mut AuditMemo,
        budget: &Budget,
    ) -> Self {
        let mut of_logic = || audit(cases, limits, &mut memo.logic, budget);
        let mut of_speed = || slow::audit_speed_within(cases, slow, limits, &mut memo.speed, budget);
        let (logic, speed) =
            if cases.len() < MANY_CASES { (of_logic(), of_speed()) } else { parallel::join(of_logic, of_speed) };
        let is_finished = logic.is_finished && speed.is_some();
        Self { logic, speed: speed.unwrap_or_else(|| slow::audit_speed(&[], slow, limits)), is_finished }
    }

    pub fn of_set<'a>(files: impl Iterator<Item = &'a Self> + Clone) -> Self {
        Self {
            logic: Audit::combine(files.clone().map(|file| &file.logic)),
            is_finished: files.clone().all(|file| file.is_finished),
            speed: slow::combine(files.flat_map(|file| file.speed.iter().copied())),
        }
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
