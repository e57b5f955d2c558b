//! Puts what was found into words.

use std::time::Duration;

use super::build::BuildFailure;
use super::causes::{Diagnosis, Observation};
use super::examine::{Examiner, Failure, FailureKind};
use super::fault::{Fault, last_words};
use super::language::Language;
use super::runner::Runner;
use super::search::SearchResult;
use super::{GivenFile, Outcome, Solution, StressReport, StressRequest, is_source};
use crate::budget::Budget;
use crate::maze::Maze;
use crate::render::{Drawing, label};
use crate::solve::{Verdict, feasible_lengths, solve};
use crate::text::{counted, printable};

/// For the path or the reason in the explanation. The answer itself is known by then.
const EXPLAINING_TIME: Duration = Duration::from_secs(2);

pub fn build_failure(BuildFailure { summary, details, errors }: BuildFailure) -> StressReport {
    let mut report = StressReport::new(Outcome::BuildFailed, summary);
    if !details.is_empty() {
        report.say(details);
    }
    report.source_notes = errors;
    report
}

pub fn pass(found: &SearchResult, given: &[GivenFile], diagnosis: Diagnosis, examiner: &Examiner) -> StressReport {
    let generated = counted(found.generated_passed, "generated case");
    let passed = match given {
        _ if found.given_passed == 0 => generated,
        [file] => format!("{}'s {} and {generated}", file.name, counted(found.given_passed, "case")),
        _ => format!("{} and {generated}", counted(found.given_passed, "given case")),
    };
    let mut report = StressReport::new(Outcome::Passed, format!("The solution passed {passed}."));
    let usage = examiner.usage;
    report.say(format!(
        "Its slowest file took {} ms of CPU time, of {} allowed. Peak memory: {}.",
        usage.cpu_time.as_millis(),
        examiner.runner.time_limit.as_millis(),
        if usage.peak_memory == 0 { "not known here".into() } else { mebibytes(usage.peak_memory) }
    ));
    report.cpu_time = Some(usage.cpu_time);
    report.peak_memory = Some(usage.peak_memory);
    let has_cautions = !diagnosis.cautions.is_empty();
    add_diagnosis(&mut report, diagnosis);
    if !report.cautions.is_empty() {
        report.summary += &format!(" It may still fail on a judge: {}.", report.cautions.join(", "));
    } else if has_cautions {
        report.summary += " It may still fail on a judge: see the caution.";
    }
    report
}

pub fn failure(failure: &Failure, diagnosis: Diagnosis, runner: Runner) -> StressReport {
    let wrong = failure.first();
    let outcome = if failure.kind == FailureKind::Unstable { Outcome::Unstable } else { wrong.fault.outcome() };
    let mut report = StressReport::new(outcome, headline(failure));
    let has_a_line = diagnosis.causes.iter().any(|cause| cause.quotes_a_line);
    if outcome == Outcome::WrongAnswer {
        explain_right_answer(&mut report, &failure.cases[wrong.index].maze);
    } else if outcome == Outcome::Crash && !has_a_line && !failure.run.errors.trim().is_empty() {
        report.say(format!("It said \"{}\".", last_words(&failure.run)));
    }
    // These two are advised on whatever else is found.
    if diagnosis.causes.is_empty() || matches!(wrong.fault, Fault::BadExit { .. }) || outcome == Outcome::Unstable {
        report.say(advice(failure, runner));
    }
    let needs_several = failure.cases.len() > 1 && matches!(outcome, Outcome::WrongAnswer | Outcome::Crash);
    if needs_several && diagnosis.causes.is_empty() {
        report.say("It takes more than one case to show this. Look for state that is not reset between them.");
    }
    add_diagnosis(&mut report, diagnosis);
    if let Some(cause) = report.causes.first() {
        report.summary += &format!(" Likely cause: {cause}.");
    }
    report.input = Some(runner.input(&failure.cases));
    report.counter_example = failure.cases.iter().map(|case| case.maze.clone()).collect();
    report.cpu_time = Some(failure.run.cpu_time);
    report.peak_memory = Some(failure.run.peak_memory);
    report
}

fn headline(failure: &Failure) -> String {
    let wrong = failure.first();
    let count = failure.cases.len();
    match failure.kind {
        FailureKind::Repeatable => format!("Case {} of {count}: {wrong}.", wrong.index + 1),
        FailureKind::SlowFile => {
            format!("A file of {}: time-out: the solution {}.", counted(count, "case"), wrong.fault)
        }
        FailureKind::Unstable => format!(
            "Case {} of {count}: unstable: the solution was right in one run, and in another it {}.",
            wrong.index + 1,
            wrong.fault
        ),
    }
}

/// What to look for when no cause is known.
fn advice(failure: &Failure, runner: Runner) -> &'static str {
    let one_case = runner.limits.one_case;
    match &failure.first().fault {
        _ if failure.kind == FailureKind::Unstable => {
            "Look for a variable that is never set, an index out of bounds, or a use of chance or the clock."
        }
        Fault::WrongAnswer => "Follow the solution through this input, and see where it parts from the rules.",
        Fault::BadExit { .. } => "A judge takes any exit status but 0 for a run-time error. End with `return 0`.",
        Fault::Crash { .. } | Fault::OutOfMemory { .. } => "Run it on this input under a debugger.",
        Fault::Idle { .. } => "It uses no CPU meanwhile. Check that it does not sleep, or wait for a key.",
        Fault::TimeOut { .. } if failure.kind == FailureKind::SlowFile => {
            "No one case is to blame. Make the search faster, or raise limits.time-ms in maze.toml."
        }
        Fault::TimeOut { .. } if one_case => "Check that it stops after one case, and prunes its search.",
        Fault::TimeOut { .. } => "Check that it stops at `0 0 0`, and prunes its search.",
        Fault::NoAnswer if one_case => "Answer the case on standard output.",
        Fault::NoAnswer => "Answer every case up to `0 0 0`, on standard output.",
        Fault::ExtraLine { line } if !one_case && ["YES", "NO"].contains(&line.as_str()) => {
            "Print one answer for each case. Check that it stops at `0 0 0`, and does not answer that line."
        }
        Fault::NotAnAnswer { .. } | Fault::ExtraLine { .. } | Fault::EndlessOutput => {
            "Print exactly YES or NO for each case, one a line, and nothing else: no prompt, and no debugging."
        }
    }
}

/// The path that the solution missed, or the picture of why there is none.
fn explain_right_answer(report: &mut StressReport, maze: &Maze) {
    let budget = Budget::new(EXPLAINING_TIME);
    let verdict = solve(maze, &budget);
    let fits = maze.grid.rows().max(maze.grid.columns()) <= Drawing::MAX_COLUMNS;
    match verdict {
        Verdict::Yes(_) if fits => report.say(format!("It missed this path of {}:", counted(maze.steps, "step"))),
        Verdict::No(_) => report.say(format!("The right answer for T = {} is {}.", maze.steps, label(&verdict))),
        _ => {}
    }
    if fits && let Some(drawing) = Drawing::of_verdict(maze, &verdict, || feasible_lengths(&maze.grid, &budget)) {
        for row in drawing.rows() {
            report.say(format!("  {row}"));
        }
        if let Some(legend) = drawing.legend_line().filter(|_| !drawing.is_escape()) {
            report.say(legend);
        }
    }
}

fn add_diagnosis(report: &mut StressReport, diagnosis: Diagnosis) {
    for Observation { name, text, source_note, .. } in diagnosis.causes {
        report.say(name.map_or_else(|| text.clone(), |name| format!("Cause, {name}: {text}")));
        report.causes.extend(name);
        report.source_notes.extend(source_note);
    }
    for Observation { name, text, source_note, .. } in diagnosis.cautions {
        report.say(name.map_or_else(|| format!("Caution: {text}"), |name| format!("Caution, {name}: {text}")));
        report.cautions.extend(name);
        report.source_notes.extend(source_note.map(|note| super::SourceNote { is_error: false, ..note }));
    }
    for gap in diagnosis.gaps {
        report.say(gap);
    }
}

/// What became of the given files, and whether the program was up to date.
pub fn add_circumstances(report: &mut StressReport, request: &StressRequest, found: SearchResult) {
    report.passed = found.given_passed + found.generated_passed;
    report.failed_cases = found.failed_cases;
    for remark in found.remarks {
        report.say(remark);
    }
    if let Some(remark) = outdated_program(request) {
        report.summary += &format!(" {remark}");
        report.say(remark);
    }
}

/// A compiled program is often left unbuilt after an edit.
fn outdated_program(request: &StressRequest) -> Option<String> {
    let Solution::Command(words) = &request.solution else { return None };
    let name = words.first().filter(|name| words.len() == 1 && name.contains(std::path::is_separator))?;
    let program = request.folder.join(name);
    let modified = |path: &std::path::Path| path.metadata().ok()?.modified().ok();
    let built = modified(&program)?;
    let is_its_source = |path: &std::path::PathBuf| {
        let has_default_name = program.ends_with("a.out") || program.ends_with("a.exe");
        let is_c_or_cpp = Language::of(path).is_some_and(Language::is_c_or_cpp);
        (has_default_name && is_c_or_cpp) || (is_source(path) && path.file_stem() == program.file_stem())
    };
    let mut neighbours = program.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let source = neighbours.find(|path| is_its_source(path) && modified(path) > Some(built))?;
    let source = printable(&source.file_name()?.to_string_lossy());
    Some(format!("{} is older than {source}. Name the source instead, and it is built for you.", printable(name)))
}

fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}
