//! Errors that have a line: what a runtime prints about a crash, and what sanitizers and warnings find in C and C++.

use std::time::Duration;

use crate::judge::build::{DebugBuild, Source};
use crate::judge::examine::Failure;
use crate::judge::explanation::Explanation;
use crate::judge::language::{Language, STACK_MIB};
use crate::judge::process::{Exit, Run};
use crate::judge::runner::Runner;
use crate::judge::trace::{Trace, TraceKind, traces};
use crate::judge::workload::Workload;
use crate::judge::{JudgeError, Outcome, SourceNote};
use crate::maze::SolvedCase;
use crate::text::{printable, shortened};

pub const OUT_OF_BOUNDS: &str = "out-of-bounds";
const MISSING_RETURN: &str = "missing-return";
const ADD_A_RETURN: &str = "A function can end without `return`. Then the program may crash or give any answer. \
    Return a value in every branch, or make the function `void`.";
const ENDLESS_RECURSION: &str = "Its recursion never ends, even on a tiny grid. Mark each cell as visited before the \
    recursive call, and return when the path has more than T steps.";
/// The warnings of GCC and Clang for a missing `return`.
const MISSING_RETURN_WARNINGS: [&str; 3] =
    ["control reaches end of non-void function", "no return statement in function", "does not return a value"];
/// The warnings that are about behaviour, not style.
const SERIOUS_WARNINGS: [&str; 3] = ["[-Wuninitialized]", "[-Wformat=]", "[-Wformat]"];
const MAX_WARNINGS: usize = 3;
/// A program with sanitizers is many times slower, but its errors show early, so it need not finish.
const SANITIZER_TIME: Duration = Duration::from_millis(700);
/// Small enough for an endless recursion to fill it within that time.
const SANITIZER_STACK: u64 = 64 << 20;
/// Where each case needs a run of its own, this many are tried.
const ONE_CASE_RUNS: usize = 24;
/// A stack trace with this many lines of the user's is a recursion, and not one large array.
const RECURSION_FRAMES: usize = 20;
/// Nearly every mistake in a search shows on a grid whose sides are at most this long.
const SMALL_SIDE: u32 = 5;
/// In characters.
const MAX_QUOTE_LENGTH: usize = 160;

#[derive(Default)]
pub struct RuntimeErrors {
    /// A cause that makes the program's answers meaningless.
    pub explains_everything: Option<Explanation>,
    /// Each with whether it was shown to explain the failure.
    pub findings: Vec<(Explanation, bool)>,
    pub warnings: Vec<Explanation>,
}

/// The solution passes `sample`, so an error that also happens there does not explain the failure.
pub fn in_failure(failure: &Failure, sample: &[SolvedCase], runner: Runner) -> Result<RuntimeErrors, JudgeError> {
    let source = runner.program.source();
    let checked = runner.program.checked(runner.cancel)?;
    let rerun = checked.map(|checked| debug_runner(checked, runner).try_cases(&failure.cases)).transpose()?;
    let mut errors = RuntimeErrors::default();
    let is_tiny = failure.cases.iter().all(|case| Workload::of(&case.maze) == Workload::Trivial);
    let crashed_or_timed_out = matches!(failure.first().fault.outcome(), Outcome::Crash | Outcome::TimeOut);
    let runs = rerun.iter().map(|it| &it.run).chain([&failure.run]);
    errors.explains_everything =
        runs.filter(|_| is_tiny && crashed_or_timed_out).find_map(|run| endless_recursion(run, source));

    let run =
        rerun.as_ref().map(|it| &it.run).filter(|run| !traces(&run.errors, source).is_empty()).unwrap_or(&failure.run);
    let found = traces(&run.errors, source);
    let has_died = matches!(run.exit, Exit::Status(1..) | Exit::Crashed { .. });
    let last_line = found.last().filter(|_| has_died).map(|trace| trace.location.line);
    let is_crash = failure.first().fault.outcome() == Outcome::Crash;
    let depends_on_optimisation = !is_time_out(failure) && rerun.as_ref().is_some_and(|it| it.is_pass());
    let errors_in_sample = match checked {
        Some(checked) if !found.is_empty() => {
            sanitizer_output(&passing_cases_to_compare(failure, sample, is_tiny), debug_runner(checked, runner))?
        }
        _ => String::new(),
    };
    let harmless_lines: Vec<u32> = traces(&errors_in_sample, source).iter().map(|trace| trace.location.line).collect();

    for trace in first_of_each_kind(&found, last_line) {
        let is_harmless_elsewhere = harmless_lines.contains(&trace.location.line);
        if trace.kind() == TraceKind::MissingReturn && (crashed_or_timed_out || !is_harmless_elsewhere) {
            errors.explains_everything = Some(explanation(trace, source));
        }
        let ended_the_run = is_crash && last_line == Some(trace.location.line);
        let only_where_it_fails = !sample.is_empty() && !is_harmless_elsewhere && !is_time_out(failure);
        errors
            .findings
            .push((explanation(trace, source), ended_the_run || only_where_it_fails || depends_on_optimisation));
    }
    if let (Some(checked), Some(source)) = (checked, source) {
        match missing_return_warning(checked, source) {
            Some(cause) if depends_on_optimisation && errors.findings.is_empty() => {
                errors.explains_everything = Some(cause)
            }
            caution => errors.findings.extend(caution.map(|it| (it, false))),
        }
        let is_serious = |note: &&SourceNote| SERIOUS_WARNINGS.iter().any(|flag| note.message.ends_with(flag));
        let serious = checked.program.warnings.iter().filter(is_serious).take(MAX_WARNINGS);
        let quote = |note: &SourceNote| source.quote(Explanation::unnamed("The compiler warns:"), Some(note.clone()));
        errors.warnings.extend(serious.map(quote));
    }
    Ok(errors)
}

/// A failure that could not be shrunk to a small grid needs its size. An array that is too small overflows on some
/// passing grids of that size too, so only the smaller grids can show that an error is harmless.
fn passing_cases_to_compare(failure: &Failure, sample: &[SolvedCase], is_tiny: bool) -> Vec<SolvedCase> {
    let side = |case: &SolvedCase| case.maze.grid.rows().max(case.maze.grid.columns());
    let needed = failure.cases.iter().map(side).max().filter(|&needed| is_tiny && needed > SMALL_SIDE);
    let smaller: Vec<SolvedCase> = sample.iter().filter(|case| Some(side(case)) < needed).cloned().collect();
    if smaller.is_empty() { sample.to_vec() } else { smaller }
}

fn is_time_out(failure: &Failure) -> bool {
    failure.first().fault.is_time_out()
}

pub fn in_pass(sample: &[SolvedCase], runner: Runner) -> Result<Vec<Explanation>, JudgeError> {
    let (Some(checked), Some(source)) = (runner.program.checked(runner.cancel)?, runner.program.source()) else {
        return Ok(Vec::new());
    };
    let errors = sanitizer_output(sample, debug_runner(checked, runner))?;
    let found = first_of_each_kind(&traces(&errors, Some(source)), None);
    // The sanitizers' own frames are large, so an overflow of the stack says nothing about the plain build.
    let real = found.into_iter().filter(|trace| trace.kind() != TraceKind::StackOverflow);
    Ok(real.map(|trace| explanation(trace, Some(source))).chain(missing_return_warning(checked, source)).collect())
}

fn debug_runner<'a>(checked: &'a DebugBuild, runner: Runner<'a>) -> Runner<'a> {
    Runner::new(&checked.program, runner.limits, SANITIZER_TIME, runner.cancel).for_sanitizers(SANITIZER_STACK)
}

fn sanitizer_output(cases: &[SolvedCase], runner: Runner) -> Result<String, JudgeError> {
    let files: Vec<&[SolvedCase]> = runner.files(cases).collect();
    let chosen = files.iter().step_by(files.len().div_ceil(ONE_CASE_RUNS).max(1));
    chosen.map(|file| Ok(runner.try_cases(file)?.run.errors)).collect()
}

fn endless_recursion(run: &Run, source: Option<&Source>) -> Option<Explanation> {
    let overflow = traces(&run.errors, source).into_iter().find(|trace| trace.kind() == TraceKind::StackOverflow);
    let is_deep = run.errors.lines().filter(|line| line.trim_start().starts_with('#')).count() >= RECURSION_FRAMES;
    let cause = Explanation::named("endless-recursion", ENDLESS_RECURSION);
    if let Some(trace) = overflow.filter(|trace| trace.message != "stack-overflow" || is_deep) {
        return Some(at_line(cause, trace, source));
    }
    // A plain C program says nothing, but it dies with its whole stack in use. On Windows the exit code shows it.
    let has_filled_stack = (run.peak_memory >> 20).abs_diff(STACK_MIB) <= STACK_MIB / 16;
    let reports_overflow = run.errors.contains("has overflowed its stack");
    matches!(&run.exit, Exit::Crashed { how } if has_filled_stack || reports_overflow || how.contains("0xc00000fd"))
        .then_some(cause)
}

/// Only in C++ does a sanitizer see a function end without `return`. Otherwise the compiler's warning is used.
fn missing_return_warning(checked: &DebugBuild, source: &Source) -> Option<Explanation> {
    let has_runtime_check = checked.has_sanitizers && source.language == Language::Cpp;
    let is_missing_return =
        |note: &&SourceNote| MISSING_RETURN_WARNINGS.iter().any(|words| note.message.contains(words));
    let warning = checked.program.warnings.iter().find(is_missing_return).filter(|_| !has_runtime_check)?;
    Some(source.quote(Explanation::named(MISSING_RETURN, ADD_A_RETURN), Some(warning.clone())))
}

/// Keeps at most one trace for each kind and each line. A trace at the `preferred` line replaces an earlier one.
fn first_of_each_kind<'a>(found: &[Trace<'a>], preferred: Option<u32>) -> Vec<Trace<'a>> {
    let mut ordered = found.to_vec();
    ordered.sort_by_key(|trace| (trace.kind() != TraceKind::MissingReturn, Some(trace.location.line) != preferred));
    let mut firsts: Vec<Trace> = Vec::new();
    for trace in ordered {
        if firsts.iter().all(|first| first.kind() != trace.kind() && first.location.line != trace.location.line) {
            firsts.push(trace);
        }
    }
    firsts
}

fn explanation(trace: Trace, source: Option<&Source>) -> Explanation {
    let explanation = match trace.kind() {
        TraceKind::MissingReturn => Explanation::named(MISSING_RETURN, ADD_A_RETURN),
        TraceKind::OutOfBounds => Explanation::named(
            OUT_OF_BOUNDS,
            "An index is outside its array. Check that a cell is inside the grid before you use it, and that the \
             array is large enough.",
        ),
        TraceKind::StackOverflow | TraceKind::Other => Explanation::unnamed("It goes wrong at this line:"),
    };
    at_line(explanation, trace, source)
}

fn at_line(mut explanation: Explanation, trace: Trace, source: Option<&Source>) -> Explanation {
    if let Some(source) = source {
        return source.quote(explanation, Some(trace.location.note(source, true, trace.message)));
    }
    let file = printable(trace.location.file.rsplit([' ', '(']).next().unwrap_or_default());
    explanation.text += &format!("\n  {file}:{}: {}", trace.location.line, shortened(trace.message, MAX_QUOTE_LENGTH));
    explanation
}
