//! Names why a solution fails, and what may fail on a judge though it passes here. No name is given on a guess.

mod input_habits;
mod known_mistakes;
mod undefined;

use std::time::Duration;

use super::build::Source;
use super::examine::{Examiner, Failure, FailureKind};
use super::fault::Fault;
use super::prunes::{self, MissingPrune};
use super::runner::Runner;
use super::search::GLANCE;
use super::{JudgeError, Outcome, SourceNote};
use crate::budget::Budget;
use crate::maze::{SolvedCase, total_cells};
use crate::text::shortened;
use known_mistakes::matching_mistakes;

const MOST_CAUSES: usize = 2;
/// In characters.
const LONGEST_QUOTE: usize = 160;

/// One thing that is worth telling.
pub struct Observation {
    /// Its name in `causes` or `cautions`, if it has one.
    pub name: Option<&'static str>,
    /// Whole sentences, with the remedy.
    pub text: String,
    pub source_note: Option<SourceNote>,
    /// It does so even for a command, which has no source to put a note on.
    pub quotes_a_line: bool,
}

impl Observation {
    fn named(name: &'static str, text: impl Into<String>) -> Self {
        Self { name: Some(name), text: text.into(), source_note: None, quotes_a_line: false }
    }

    /// Below the advice come the place and its message, and then the line itself.
    fn at_line(name: Option<&'static str>, advice: &str, note: SourceNote, source: &Source) -> Self {
        let code = source.line(note.line).unwrap_or_default().trim().replace('\t', " ");
        let code = shortened(&code, LONGEST_QUOTE);
        let text = format!("{advice}\n  {}:{}: {}\n    {code}", source.name, note.line, note.message);
        Self { name, text, source_note: Some(note), quotes_a_line: true }
    }

    fn of_prune(prune: &MissingPrune) -> Self {
        Self::named(prune.solution.name, prune.solution.diagnosis)
    }
}

#[derive(Default)]
pub struct Diagnosis {
    /// Likeliest first.
    pub causes: Vec<Observation>,
    pub cautions: Vec<Observation>,
    /// What could not be checked.
    pub gaps: Vec<&'static str>,
}

pub fn of_failure(
    failure: &Failure,
    examiner: &Examiner,
    missing_prunes: Option<Vec<MissingPrune>>,
    budget: &Budget,
) -> Result<Diagnosis, JudgeError> {
    let runner = examiner.runner;
    let mut diagnosis = Diagnosis::default();
    if let Some(habit) = input_habits::explaining(failure, runner)? {
        diagnosis.causes.push(habit);
        return Ok(diagnosis);
    }
    match failure.first().fault {
        _ if failure.kind == FailureKind::Unstable => {}
        Fault::WrongAnswer => {
            diagnosis.causes = known_mistakes(failure, runner, budget)?;
            // A second build of C++ takes seconds, and only a missing `return` would come before a known mistake.
            if !diagnosis.causes.is_empty() && undefined::is_cpp_that_always_returns(runner.program) {
                return Ok(diagnosis);
            }
        }
        // On a small input no search is slow. That is a loop without end.
        Fault::TimeOut { .. } if total_cells(&failure.cases) > GLANCE.into() => {
            let missing = missing_prunes.map_or_else(|| prunes::missing(examiner, Duration::ZERO, budget), Ok)?;
            diagnosis.causes.extend(missing.iter().map(Observation::of_prune));
        }
        Fault::OutOfMemory { .. } => {
            let text = "Look for a queue, a table or a recursion that never stops growing.";
            diagnosis.causes.push(Observation::named("memory", text));
        }
        _ => {}
    }

    let found = undefined::in_failure(failure, runner)?;
    let outcome = failure.first().fault.outcome();
    // Many a program reads just outside its grid and comes to no harm, so a better explanation wins.
    let is_explained = !diagnosis.causes.is_empty() || outcome == Outcome::WrongFormat;
    for observation in found.certain {
        if observation.name == Some(undefined::MISSING_RETURN) {
            diagnosis.causes.insert(0, observation);
        } else if is_explained {
            diagnosis.cautions.push(observation);
        } else {
            diagnosis.causes.push(observation);
        }
    }
    for observation in found.suspected {
        if is_explained { diagnosis.cautions.push(observation) } else { diagnosis.causes.push(observation) }
    }
    let mut names = 0;
    diagnosis.causes.retain(|cause| {
        names += usize::from(cause.name.is_some());
        names <= MOST_CAUSES
    });
    if diagnosis.causes.is_empty() && !is_explained {
        diagnosis.cautions.extend(found.warnings);
    }
    Ok(diagnosis)
}

fn known_mistakes(failure: &Failure, runner: Runner, budget: &Budget) -> Result<Vec<Observation>, JudgeError> {
    let mistakes = matching_mistakes(&failure.cases, runner.limits, budget, |cases| runner.answers(cases))?;
    Ok(mistakes.iter().map(|mistake| Observation::named(mistake.name, mistake.diagnosis)).collect())
}

/// `sample` is cheap, and the solution passes it.
pub fn of_pass(sample: &[SolvedCase], examiner: &Examiner, budget: &Budget) -> Result<Diagnosis, JudgeError> {
    let runner = examiner.runner;
    let mut diagnosis = Diagnosis::default();
    let found = undefined::in_pass(sample, runner)?;
    diagnosis.cautions.extend(found.certain);
    diagnosis.cautions.extend(found.suspected);
    if found.lacks_sanitizers {
        diagnosis.gaps.push("The compiler has no sanitizers here, so array bounds were not checked.");
    }
    diagnosis.cautions.extend(input_habits::stray_space(sample, examiner)?);
    diagnosis.cautions.extend(too_much_memory(examiner));

    let judge_limit = super::judge_time_limit(runner.limits);
    if examiner.usage.cpu_time > judge_limit {
        let missing = prunes::missing(examiner, judge_limit, budget)?;
        diagnosis.cautions.extend(missing.iter().map(Observation::of_prune));
    }
    Ok(diagnosis)
}

fn too_much_memory(examiner: &Examiner) -> Option<Observation> {
    let peak = examiner.usage.peak_memory;
    let limit = examiner.runner.memory_limit().filter(|_| examiner.usage.exceeds_memory_limit)?;
    let text = format!(
        "It takes {} MiB, and limits.memory-mib allows {}. Use smaller arrays, unless the judge allows your language more.",
        peak.div_ceil(1 << 20),
        limit >> 20
    );
    Some(Observation::named("memory", text))
}
