//! Faults that have a line: what a runtime says of a crash, and what warnings and sanitizers find in C and C++.

use std::time::Duration;

use super::{LONGEST_QUOTE, Observation};
use crate::judge::build::{CheckedBuild, Program, Source};
use crate::judge::examine::Failure;
use crate::judge::language::Language;
use crate::judge::runner::Runner;
use crate::judge::trace::{Trace, TraceKind, traces};
use crate::judge::{JudgeError, SourceNote};
use crate::maze::SolvedCase;
use crate::text::{printable, shortened};

pub const MISSING_RETURN: &str = "missing-return";
const OUT_OF_BOUNDS: &str = "out-of-bounds";
const ADD_A_RETURN: &str = "A function can end without `return`, which goes wrong once it is optimised. \
    Return a value on every path, or make it `void`.";
/// As GCC and Clang warn of it.
const MISSING_RETURN_WARNINGS: [&str; 3] =
    ["control reaches end of non-void function", "no return statement in function", "does not return a value"];
/// A sanitized program is many times slower. What it finds, it finds early.
const SANITIZER_TIME: Duration = Duration::from_millis(700);
/// Where each case needs a run of its own, this many are tried.
const ONE_CASE_RUNS: usize = 24;
const MOST_WARNINGS: usize = 3;

#[derive(Default)]
pub struct Undefined {
    /// Seen to happen.
    pub certain: Vec<Observation>,
    /// The compiler warns of it, and no sanitizer can tell whether it happens.
    pub suspected: Vec<Observation>,
    /// The compiler's other warnings.
    pub warnings: Vec<Observation>,
    pub lacks_sanitizers: bool,
}

pub fn in_failure(failure: &Failure, runner: Runner) -> Result<Undefined, JudgeError> {
    let mut found = in_checked_build(&failure.cases, runner)?;
    if found.certain.is_empty() {
        found.certain = observations(&failure.run.errors, runner.program.source());
    }
    Ok(found)
}

pub fn in_pass(sample: &[SolvedCase], runner: Runner) -> Result<Undefined, JudgeError> {
    let mut found = in_checked_build(sample, runner)?;
    // The sanitizers' own frames are large, so this says nothing of the plain build.
    found.certain.retain(|it| it.source_note.as_ref().is_none_or(|note| note.message != "stack-overflow"));
    Ok(found)
}

fn in_checked_build(cases: &[SolvedCase], runner: Runner) -> Result<Undefined, JudgeError> {
    let Some(CheckedBuild { program, has_sanitizers }) = runner.program.checked(runner.cancel)? else {
        return Ok(Undefined::default());
    };
    let mut found = Undefined { lacks_sanitizers: !has_sanitizers, ..Undefined::default() };
    let Some(source) = program.source() else { return Ok(found) };
    if has_sanitizers {
        let sanitized = Runner::new(&program, runner.limits, SANITIZER_TIME, runner.cancel);
        found.certain = observations(&sanitizer_output(cases, sanitized)?, Some(source));
    }

    // Only in C++ does a sanitizer see a function fall off its end.
    let is_watched = has_sanitizers && source.language == Language::Cpp;
    let warning = program.warnings.iter().find(|note| is_missing_return(note));
    if let Some(warning) = warning.filter(|_| !is_watched) {
        found.suspected.push(Observation::at_line(Some(MISSING_RETURN), ADD_A_RETURN, warning.clone(), source));
    }
    for warning in program.warnings.iter().filter(|note| !is_missing_return(note)).take(MOST_WARNINGS) {
        found.warnings.push(Observation::at_line(None, "The compiler warns:", warning.clone(), source));
    }
    Ok(found)
}

/// A C++ compiler warns of a missing `return` without being asked.
pub fn is_cpp_that_always_returns(program: &Program) -> bool {
    let is_cpp = program.source().is_some_and(|source| source.language == Language::Cpp);
    is_cpp && !program.warnings.iter().any(is_missing_return)
}

fn is_missing_return(note: &SourceNote) -> bool {
    MISSING_RETURN_WARNINGS.iter().any(|words| note.message.contains(words))
}

fn sanitizer_output(cases: &[SolvedCase], runner: Runner) -> Result<String, JudgeError> {
    if !runner.limits.one_case {
        return Ok(runner.try_cases(cases)?.run.errors);
    }
    let mut errors = String::new();
    for case in cases.chunks(1).step_by(cases.len().div_ceil(ONE_CASE_RUNS).max(1)) {
        errors += &runner.try_cases(case)?.run.errors;
    }
    Ok(errors)
}

/// The first trace of each kind.
fn observations(errors: &str, source: Option<&Source>) -> Vec<Observation> {
    let mut firsts: Vec<Trace> = Vec::new();
    for trace in traces(errors, source) {
        if firsts.iter().all(|first| first.kind() != trace.kind() && first.place.line != trace.place.line) {
            firsts.push(trace);
        }
    }
    firsts.into_iter().map(|trace| observation(trace, source)).collect()
}

fn observation(trace: Trace, source: Option<&Source>) -> Observation {
    let (name, advice) = match trace.kind() {
        TraceKind::MissingReturn => (Some(MISSING_RETURN), ADD_A_RETURN),
        TraceKind::OutOfBounds => (
            Some(OUT_OF_BOUNDS),
            "An index is out of bounds. Test the bounds before you use a cell, and check that the array is large enough.",
        ),
        TraceKind::Other => (None, "It goes wrong at this line:"),
    };
    let Some(source) = source else {
        let file = printable(trace.place.file.rsplit([' ', '(']).next().unwrap_or_default());
        let message = shortened(trace.message, LONGEST_QUOTE);
        return Observation {
            name,
            text: format!("{advice}\n  {file}:{}: {message}", trace.place.line),
            source_note: None,
            quotes_a_line: true,
        };
    };
    Observation::at_line(name, advice, trace.place.note(source, true, trace.message), source)
}
