//! Puts what was found into words. Each line that needs a font of fixed width starts with two spaces.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::build::BuildFailure;
use super::causes::Diagnosis;
use super::examine::{Examiner, Failure, FailureKind};
use super::explanation::Explanation;
use super::fault::{Fault, error_text};
use super::language::Language;
use super::runner::Runner;
use super::search::SearchResult;
use super::workload::Workload;
use super::{GivenFile, Outcome, Solution, SourceNote, StressReport, StressRequest, UsedLimits, is_source};
use crate::budget::Budget;
use crate::maze::Maze;
use crate::render::{Drawing, label};
use crate::solve::{Verdict, feasible_lengths, solve};
use crate::text::{counted, printable};

/// For the path or the reason in the explanation. The answer itself is known by then.
const SOLVER_TIME: Duration = Duration::from_secs(2);

pub fn build_failure(failure: BuildFailure) -> StressReport {
    let mut report = StressReport::new(Outcome::BuildFailed, failure.summary);
    report.source_notes = failure.errors;
    report.depends_on = failure.depends_on;
    add_diagnosis(&mut report, Diagnosis { causes: Vec::from_iter(failure.cause), ..Diagnosis::default() });
    for line in failure.details.lines() {
        report.add_line(format!("  {line}"));
    }
    report
}

pub fn pass(
    name: &str,
    found: &SearchResult,
    given: &[GivenFile],
    diagnosis: Diagnosis,
    examiner: &Examiner,
) -> StressReport {
    let generated = counted(found.generated_passed, "generated case");
    let passed = match given {
        _ if found.given_passed == 0 => generated,
        [file] => format!("{}'s {} and {generated}", file.name, counted(found.given_passed, "case")),
        _ => format!("{} and {generated}", counted(found.given_passed, "given case")),
    };
    let warning = if diagnosis.cautions.is_empty() { "" } else { " It may still fail on a judge." };
    let mut report = StressReport::new(Outcome::Passed, format!("{name}: The solution passed {passed}.{warning}"));
    if found.was_slow {
        report.add_line(
            "All its answers were right, but it was too slow to finish the hardest cases. They are probably harder than \
             HDU's cases, so this is only a caution. To make it a failure, set a time limit.",
        );
    }
    add_diagnosis(&mut report, diagnosis);
    let usage = examiner.usage;
    let memory = match usage.peak_memory.div_ceil(1 << 20) {
        0 => String::new(),
        mebibytes => format!(", and it used at most {mebibytes} MiB of memory"),
    };
    let at_least = if found.was_slow { "over " } else { "" };
    report.add_line(format!("Its slowest run took {at_least}{} ms of CPU time{memory}.", usage.cpu_time.as_millis()));
    report.cpu_time = Some(usage.cpu_time);
    report.peak_memory = Some(usage.peak_memory);
    report
}

pub fn failure(
    name: &str,
    failure: &Failure,
    found: &SearchResult,
    diagnosis: Diagnosis,
    limits: &UsedLimits,
    runner: Runner,
) -> StressReport {
    let wrong = failure.first();
    let outcome = if failure.kind == FailureKind::Unstable { Outcome::Unstable } else { wrong.fault.outcome() };
    let mut report = StressReport::new(outcome, format!("{name}: {}.", verdict(failure)));
    let is_explained = !diagnosis.causes.is_empty();
    if outcome == Outcome::WrongAnswer {
        explain_right_answer(&mut report, &failure.cases[wrong.index].maze);
    } else if outcome == Outcome::TimeOut {
        report.add_line(answers_so_far(failure, found, limits));
    } else if outcome == Outcome::Crash && !is_explained && !failure.run.errors.trim().is_empty() {
        report.add_line(format!("Its error message was \"{}\".", error_text(&failure.run)));
    }
    if !is_explained || outcome == Outcome::Unstable {
        report.add_line(advice(failure, runner));
    }
    add_diagnosis(&mut report, diagnosis);
    report.input = Some(runner.input(&failure.cases));
    report.counter_example = failure.cases.iter().map(|case| case.maze.clone()).collect();
    report.cpu_time = Some(failure.run.cpu_time);
    report.peak_memory = Some(failure.run.peak_memory);
    report
}

fn verdict(failure: &Failure) -> String {
    let wrong = failure.first();
    let count = failure.cases.len();
    let place = match failure.kind {
        _ if count == 1 => String::new(),
        FailureKind::SlowFile => format!(" (on an input of {count} cases)"),
        _ => format!(" (case {} of {count})", wrong.index + 1),
    };
    match failure.kind {
        FailureKind::Unstable => {
            format!("unstable: the solution passed this input in one run, but in another run it {}{place}", wrong.fault)
        }
        _ => format!("{wrong}{place}"),
    }
}

/// A time-out alone does not say whether the program is right.
fn answers_so_far(failure: &Failure, found: &SearchResult, limits: &UsedLimits) -> String {
    let answers = match found.given_passed + found.generated_passed {
        0 => "It finished no case, so it is not known whether its answers are right.".into(),
        passed => format!("Its answers were right on the {} that it finished.", counted(passed, "case")),
    };
    let is_hard = failure.cases.iter().any(|case| Workload::of(&case.maze) != Workload::Trivial);
    let comparison =
        if is_hard && !limits.is_time_set { " HDU's own cases are probably easier than this input." } else { "" };
    answers + comparison
}

/// What to look for when no cause is known.
fn advice(failure: &Failure, runner: Runner) -> &'static str {
    match &failure.first().fault {
        _ if failure.kind == FailureKind::Unstable => {
            "Look for a variable that is never set, an index outside its array, or a use of random numbers or the clock."
        }
        Fault::WrongAnswer => "Follow your program through this input, and find the first step that breaks the rules.",
        Fault::BadExit { .. } => match runner.program.language {
            Some(Language::C | Language::Cpp) => "A judge needs exit status 0. End `int main` with `return 0`.",
            Some(Language::Java) => "A judge needs exit status 0. Return from `main`, or call `System.exit(0)`.",
            Some(Language::Python) => "A judge needs exit status 0. Let the script end, or call `sys.exit(0)`.",
            Some(Language::Rust) => "A judge needs exit status 0. Let `main` end, or call `exit(0)`.",
            None => "A judge needs exit status 0, so the program must return 0 when it ends.",
        },
        Fault::Crash { .. } | Fault::OutOfMemory { .. } | Fault::OverMemoryLimit { .. } => {
            "Run it on this input in a debugger, to see where it stops."
        }
        Fault::Idle { .. } => "It uses no CPU time while it waits. Check that it does not sleep, or wait for a key.",
        Fault::TimeOut { .. } if failure.kind == FailureKind::SlowFile => {
            "No single case is too slow, but together they are. Make the search faster."
        }
        Fault::TimeOut { .. } => {
            "Check that each loop ends, and that the search goes back as soon as a path cannot \
            succeed."
        }
        Fault::NoAnswer if runner.limits.one_case => "Print YES or NO on standard output (the screen).",
        Fault::NoAnswer => "Print YES or NO for every case before `0 0 0`, on standard output (the screen).",
        Fault::NotAnAnswer { .. } | Fault::ExtraLine { .. } | Fault::EndlessOutput => {
            "Print one line for each case, YES or NO, and nothing else."
        }
    }
}

/// The path that the solution missed, or the picture of why there is none.
fn explain_right_answer(report: &mut StressReport, maze: &Maze) {
    let budget = Budget::new(SOLVER_TIME);
    let verdict = solve(maze, &budget);
    let fits = maze.grid.rows().max(maze.grid.columns()) <= Drawing::MAX_COLUMNS;
    match verdict {
        Verdict::Yes(_) if fits => report.add_line(format!("It missed this path of {}:", counted(maze.steps, "step"))),
        Verdict::No(_) => report.add_line(format!("The right answer for T = {} is {}.", maze.steps, label(&verdict))),
        _ => {}
    }
    if fits && let Some(drawing) = Drawing::of_verdict(maze, &verdict, || feasible_lengths(&maze.grid, &budget)) {
        for row in drawing.rows() {
            report.add_line(format!("  {row}"));
        }
        if let Some(legend) = drawing.legend_line().filter(|_| !drawing.is_escape()) {
            report.add_line(legend);
        }
    }
}

fn add_diagnosis(report: &mut StressReport, diagnosis: Diagnosis) {
    report.first_cause = diagnosis.causes.first().map(Explanation::first_sentence);
    for cause in diagnosis.causes {
        let label = if cause.name.is_some() { "Cause: " } else { "" };
        report.add_line(format!("{label}{}", cause.with_name(&cause.text)));
        report.short_explanations.push(cause.with_name(&cause.first_sentence()));
        report.causes.extend(cause.name);
        report.source_notes.extend(cause.source_note);
    }
    for caution in diagnosis.cautions {
        report.add_line(format!("Caution: {}", caution.with_name(&caution.text)));
        report.short_explanations.push(format!("Caution: {}", caution.with_name(&caution.first_sentence())));
        report.cautions.extend(caution.name);
        report.source_notes.extend(caution.source_note.map(|note| SourceNote { is_error: false, ..note }));
    }
    if let Some(not_checked) = diagnosis.not_checked {
        report.add_line(not_checked);
    }
}

/// Adds the notes about the given files, a warning if the program is older than its source, and the limits.
pub fn add_remarks(report: &mut StressReport, request: &StressRequest, found: SearchResult, limits: &UsedLimits) {
    report.passed = found.given_passed + found.generated_passed;
    report.failed_cases = found.failed_cases;
    for remark in found.remarks {
        report.add_line(remark);
    }
    if let Some(remark) = outdated_program(request) {
        report.summary += &format!(" {remark}");
        report.add_line(remark);
    }
    report.add_line(limits.to_string());
}

/// A user often forgets to compile again after an edit.
fn outdated_program(request: &StressRequest) -> Option<String> {
    let Solution::Command(words) = &request.solution else { return None };
    let name = words.first().filter(|name| words.len() == 1 && name.contains(std::path::is_separator))?;
    let program = request.folder.join(name);
    let modified = |path: &Path| path.metadata().ok()?.modified().ok();
    let built = modified(&program)?;
    let is_its_source = |path: &PathBuf| {
        let has_default_name = program.ends_with("a.out") || program.ends_with("a.exe");
        let is_c_or_cpp = Language::of(path).is_some_and(Language::is_c_or_cpp);
        (has_default_name && is_c_or_cpp) || (is_source(path) && path.file_stem() == program.file_stem())
    };
    let mut files_beside = program.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let source = files_beside.find(|path| is_its_source(path) && modified(path) > Some(built))?;
    let source = printable(&source.file_name()?.to_string_lossy());
    Some(format!("{} is older than {source}. Name the source instead, and it is built for you.", printable(name)))
}
