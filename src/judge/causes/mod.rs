//! Says why a solution fails, and what may fail on a judge although it passes here.
//!
//! A cause needs an experiment that shows it. There are three, and they work in any language: `input_forms` changes how
//! the input is written, `known_mistakes` compares the answers with those of known wrong solutions, and `patterns`
//! finds a fact that separates the wrong answers from the right ones.

mod files;
mod input_forms;
mod known_mistakes;
mod logic;
mod patterns;
mod reading;
mod runtime_errors;

use super::examine::{Examiner, Failure, FailureKind};
use super::explanation::Explanation;
use super::fault::Fault;
use super::language::{Language, PYTHON_2};
use super::missing_prunes::{MissingPrune, missing_prunes};
use super::search::SearchResult;
use super::workload::Workload;
use super::{JudgeError, UsedLimits};
use crate::budget::Budget;
use input_forms::InputForm;

/// More names than this would be a guess.
const MAX_NAMED_CAUSES: usize = 2;

#[derive(Default)]
pub struct Diagnosis {
    /// The most likely first.
    pub causes: Vec<Explanation>,
    pub cautions: Vec<Explanation>,
    /// What could not be checked.
    pub not_checked: Option<&'static str>,
}

pub fn diagnose_failure(
    failure: &Failure,
    found: &SearchResult,
    examiner: &Examiner,
    budget: &Budget,
) -> Result<Diagnosis, JudgeError> {
    let mut diagnosis = causes_and_cautions(failure, found, examiner, budget)?;
    let mut names = 0;
    diagnosis.causes.retain(|cause| {
        names += usize::from(cause.name.is_some());
        names <= MAX_NAMED_CAUSES
    });
    diagnosis.cautions.extend(examiner.runner.program.cautions.clone());
    Ok(diagnosis)
}

fn causes_and_cautions(
    failure: &Failure,
    found: &SearchResult,
    examiner: &Examiner,
    budget: &Budget,
) -> Result<Diagnosis, JudgeError> {
    let runner = examiner.runner;
    let only = |causes| Ok(Diagnosis { causes, ..Diagnosis::default() });
    if let Some(cause) = python_2(failure, examiner).map_or_else(|| files::cause(failure, runner), |it| Ok(Some(it)))? {
        return only(vec![cause]);
    }
    let errors = runtime_errors::in_failure(failure, &found.sample, runner)?;
    if let Some(cause) = errors.explains_everything {
        return only(vec![cause]);
    }

    let is_repeatable = failure.kind != FailureKind::Unstable;
    let is_heavy = failure.cases.iter().any(|case| Workload::of(&case.maze) != Workload::Trivial);
    let mut leaves_the_grid = false;
    let mut causes = match failure.first().fault {
        _ if !is_repeatable => Vec::new(),
        Fault::TimeOut { .. } if is_heavy => {
            let missing = found.missing_prunes.clone().map_or_else(|| missing_prunes(examiner, budget), Ok)?;
            missing.iter().map(of_prune).collect()
        }
        Fault::OverMemoryLimit { .. } => vec![Explanation::named(
            "memory",
            "It uses too much memory. Use smaller \
            arrays, or fewer of them.",
        )],
        ref fault => {
            let reading = reading::find_mistakes(failure, examiner, budget)?;
            if !reading.causes.is_empty() {
                // Other errors are only results of the misreading. In a form that it can read, its answers may show a
                // second mistake.
                let logic =
                    reading.working_form.map(|form| logic::find_mistakes(&[], runner, form, budget)).transpose()?;
                return only(reading.causes.into_iter().chain(logic.into_iter().flat_map(|it| it.causes)).collect());
            } else if *fault == Fault::WrongAnswer {
                let logic = logic::find_mistakes(&failure.cases, runner, &InputForm::PLAIN, budget)?;
                leaves_the_grid = logic.leaves_the_grid;
                logic.causes
            } else if matches!(fault, Fault::OutOfMemory { .. }) {
                vec![Explanation::named(
                    "memory",
                    "It uses far too much memory. Look for a queue, a table or a \
                    recursion that never stops growing.",
                )]
            } else {
                Vec::new()
            }
        }
    };

    // Many programs read just outside their grid with no harm, so a named mistake wins over a sanitizer's finding.
    let is_named = causes.iter().any(|cause| cause.name.is_some());
    let mut cautions = Vec::new();
    for (explanation, explains) in errors.findings {
        let shows_where = leaves_the_grid && explanation.name == Some(runtime_errors::OUT_OF_BOUNDS);
        if (explains && !is_named) || shows_where { causes.push(explanation) } else { cautions.push(explanation) }
    }
    if causes.iter().all(|cause| cause.name.is_none()) {
        cautions.extend(errors.warnings);
    }
    Ok(Diagnosis { causes, cautions, not_checked: None })
}

fn python_2(failure: &Failure, examiner: &Examiner) -> Option<Explanation> {
    let signs = ["name 'raw_input' is not", "name 'xrange' is not", "Missing parentheses in call"];
    let is_python = examiner.runner.program.language == Some(Language::Python);
    (is_python && signs.iter().any(|sign| failure.run.errors.contains(sign))).then(|| Explanation::unnamed(PYTHON_2))
}

fn of_prune(prune: &MissingPrune) -> Explanation {
    Explanation::named(prune.solution.name, prune.solution.diagnosis)
}

pub fn diagnose_pass(found: &SearchResult, examiner: &Examiner, limits: &UsedLimits) -> Result<Diagnosis, JudgeError> {
    let runner = examiner.runner;
    let mut cautions = runner.program.cautions.clone();
    cautions.extend(speed_cautions(found, examiner, limits));
    cautions.extend(memory_caution(examiner, limits));
    let stray_space = reading::stray_space(&found.sample, examiner)?;
    cautions.extend(runtime_errors::in_pass(&found.sample, runner)?);
    cautions.extend(stray_space);
    let lacks_sanitizers = runner.program.checked(runner.cancel)?.is_some_and(|build| !build.has_sanitizers);
    let not_checked = lacks_sanitizers.then_some(
        "Array indexes were not checked, because this compiler has no \
        sanitizers (tools that find such errors).",
    );
    Ok(Diagnosis { causes: Vec::new(), cautions, not_checked })
}

/// The prunes that it lacks, or else just that it is slow.
fn speed_cautions(found: &SearchResult, examiner: &Examiner, limits: &UsedLimits) -> Vec<Explanation> {
    let mut cautions: Vec<Explanation> = found.missing_prunes.iter().flatten().map(of_prune).collect();
    if cautions.is_empty() && !limits.is_time_set && (found.was_slow || examiner.usage.cpu_time > limits.time) {
        let text = format!(
            "One run needed more than the {} ms of CPU time that HDU allows. Make it faster.",
            limits.time.as_millis()
        );
        cautions.push(Explanation::named("time", text));
    }
    cautions
}

fn memory_caution(examiner: &Examiner, limits: &UsedLimits) -> Option<Explanation> {
    let used = examiner.usage.own_memory.div_ceil(1 << 20);
    let allowed = limits.memory_mib;
    let is_over = !limits.is_memory_set && limits.has_hdu_sizes() && used > allowed.into();
    let text = format!("It uses {used} MiB of memory, and HDU allows {allowed} MiB. Use smaller arrays.");
    is_over.then(|| Explanation::named("memory", text))
}
