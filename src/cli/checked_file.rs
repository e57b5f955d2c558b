//! A file with its verdicts and its findings, as `check` and `package` need it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::batch;
use super::input::{self, BudgetArg};
use crate::lint::{Finding, Severity};
use crate::solve::{Verdict, solve};
use crate::syntax::Document;
use crate::workspace::FileContext;

/// Which cases get a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solving {
    /// Only these can have a finding that depends on a verdict.
    CasesWithAnswers,
    AllCases,
}

pub struct CheckedFile {
    pub document: Document,
    pub context: FileContext,
    /// One for each case. `None` if it is broken, or was not solved. Only the kind of a verdict is the case's own: the
    /// path or the reason may be that of another case.
    pub verdicts: Vec<Option<Arc<Verdict>>>,
    findings: Vec<Finding>,
}

/// One YES and one NO stand for all. A path for each of millions of cases would double the memory, and no rule reads it.
#[derive(Default)]
struct SharedVerdicts {
    yes: OnceLock<Arc<Verdict>>,
    no: OnceLock<Arc<Verdict>>,
}

impl SharedVerdicts {
    fn like(&self, verdict: Verdict) -> Arc<Verdict> {
        let first = match verdict.answer() {
            Some(true) => &self.yes,
            Some(false) => &self.no,
            None => return Arc::new(verdict),
        };
        first.get_or_init(|| Arc::new(verdict)).clone()
    }
}

impl CheckedFile {
    pub fn read(path: &Path, solving: Solving, budget: &BudgetArg) -> Result<Self> {
        let decoded = input::read(path)?;
        let mut context =
            if input::is_stdin(path) { FileContext::in_folder(Path::new(".")) } else { FileContext::load(path) };
        if let Some(error) = context.answers_error.take()
            && let Some(answers_path) = &context.answers_path
        {
            return Err(error).with_context(|| format!("cannot read {}", input::name(answers_path)));
        }
        // A pipe can be read only once, so the loader has not seen its first bytes.
        context.bom = context.bom.or(decoded.bom);

        let document = Document::parse(decoded.text);
        let shared = SharedVerdicts::default();
        let verdicts = batch::collect(0..document.cases().len(), |index| {
            let maze = document.cases()[index].maze()?;
            if solving == Solving::CasesWithAnswers && !context.expects_answer(&document, index) {
                return None;
            }
            Some(shared.like(solve(maze, &budget.start())))
        });
        let findings = context.findings(&document, |case| verdicts[case].clone(), Vec::new());
        Ok(Self { document, context, verdicts, findings })
    }

    /// In the order of the text.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, Severity)> {
        self.findings.iter().map(|finding| (finding, self.context.severity(finding)))
    }
}
