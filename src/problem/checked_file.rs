//! A file with its verdicts and its findings.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use super::context::FileContext;
use crate::budget::Budget;
use crate::lint::{Finding, Severity};
use crate::parallel;
use crate::solve::{Verdict, solve};
use crate::syntax::Document;

/// Solving this many easy cases takes about as long as starting threads for them.
const FEW_CASES: usize = 256;
/// The work within which a case is easy: a fraction of a millisecond.
const EASY_WORK: u64 = 100_000;

/// Which cases get a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solving {
    /// Only these can have a finding that depends on a verdict.
    CasesWithAnswers,
    AllCases,
}

/// One for each case. `None` if it is broken, or was not solved. Only the kind of a verdict is the case's own: the path
/// or the reason may be that of another case.
type Verdicts = Vec<Option<Arc<Verdict>>>;

pub struct CheckedFile {
    pub document: Document,
    pub context: FileContext,
    pub verdicts: Verdicts,
    findings: Vec<Finding>,
}

impl CheckedFile {
    /// `budget` starts the clock for one case. `on_progress` gets the number of cases that are finished.
    pub fn new(
        document: Document,
        context: FileContext,
        solving: Solving,
        budget: impl Fn() -> Budget + Sync,
        mut on_progress: impl FnMut(usize),
    ) -> Self {
        let verdicts = easy_verdicts(&document, &context, solving, &budget()).unwrap_or_else(|| {
            let solver = CaseSolver::new(&document, &context, solving);
            let mut verdicts = Vec::with_capacity(document.cases().len());
            let work = |case| solver.verdict(case, &budget());
            let Ok(()) = parallel::in_order(0..document.cases().len(), parallel::MAX_THREADS, work, |ready, count| {
                verdicts.extend(ready);
                on_progress(count);
                Ok::<(), Infallible>(())
            });
            verdicts
        });
        let findings = context.findings(&document, |case| verdicts[case].clone(), Vec::new());
        Self { document, context, verdicts, findings }
    }

    /// In the order of the text.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, Severity)> {
        self.findings.iter().map(|finding| (finding, self.context.severity(finding)))
    }
}

/// The verdicts of a file of a few easy cases, found on this thread. `None` for any other file.
pub fn easy_verdicts(
    document: &Document,
    context: &FileContext,
    solving: Solving,
    budget: &Budget,
) -> Option<Verdicts> {
    let solver = CaseSolver::new(document, context, solving);
    let budget = budget.clone().with_work(EASY_WORK);
    let decided =
        |case| Some(solver.verdict(case, &budget)).filter(|it| it.as_ref().is_none_or(|it| it.answer().is_some()));
    let count = document.cases().len();
    if count <= FEW_CASES { (0..count).map(decided).collect() } else { None }
}

struct CaseSolver<'a> {
    document: &'a Document,
    context: &'a FileContext,
    solving: Solving,
    /// One NO and one YES stand for all. A path for each of millions of cases would double the memory.
    shared: [OnceLock<Arc<Verdict>>; 2],
}

impl<'a> CaseSolver<'a> {
    fn new(document: &'a Document, context: &'a FileContext, solving: Solving) -> Self {
        Self { document, context, solving, shared: Default::default() }
    }

    fn verdict(&self, case: usize, budget: &Budget) -> Option<Arc<Verdict>> {
        if self.solving == Solving::CasesWithAnswers && !self.context.expects_answer(self.document, case) {
            return None;
        }
        let verdict = solve(self.document.cases()[case].maze()?, budget);
        Some(match verdict.answer() {
            Some(is_yes) => self.shared[usize::from(is_yes)].get_or_init(|| Arc::new(verdict)).clone(),
            None => Arc::new(verdict),
        })
    }
}
