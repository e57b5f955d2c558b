//! The audit for people.

use super::set::{AuditedFile, AuditedSet, CaseRef, Subtask};
use crate::audit::slow::{self, MARGIN, SlowResult};
use crate::audit::{Coverage, FileCase, Mistake};
use crate::text::{counted, with_commas};

/// A longer list of repeats would push the rest off the screen. The JSON has them all.
const MOST_LISTED: usize = 10;
/// A count of cells above this is an estimate, and is rounded to millions.
const MILLION: u64 = 1_000_000;

/// What the set does to one wrong solution.
struct Line {
    name: &'static str,
    coverage: Coverage,
    detail: String,
}

pub fn report(set: &AuditedSet) -> String {
    let logic: Vec<Line> = set.logic.statuses().map(|(mistake, coverage)| logic_line(set, mistake, coverage)).collect();
    let speed: Vec<Line> = set.speed.iter().map(|result| speed_line(set, result)).collect();
    let cases = balance(set.files.iter().flat_map(|file| &file.input.cases));
    let mut parts = vec![
        if set.files.len() > 1 { format!("{}, {cases}", counted(set.files.len(), "file")) } else { cases },
        section("Logic mistakes", &logic),
        section(&speed_title(&set.subtasks), &speed),
    ];
    if set.files.len() > 1 {
        parts.push(file_table(&set.files));
        parts.push(repeat_list(&set.repeats()));
    }
    parts.push(limit_lines(&set.subtasks));
    parts.join("\n\n")
}

fn balance<'a>(cases: impl Iterator<Item = &'a FileCase> + Clone) -> String {
    let with_answer = |yes: bool| cases.clone().filter(|case| case.yes == Some(yes)).count();
    format!("{}: {} YES, {} NO", counted(cases.clone().count(), "case"), with_answer(true), with_answer(false))
}

fn logic_line(set: &AuditedSet, mistake: &'static Mistake, coverage: Coverage) -> Line {
    let detail = match (coverage, &set.files[..]) {
        (Coverage::Caught, [file]) => catching_cases(file, mistake),
        (Coverage::Caught, files) => catching_files(files, mistake.name),
        (Coverage::Harmless, _) => "No case within the limits can show it.".to_owned(),
        (Coverage::Missed | Coverage::Undecided, _) => mistake.summary.to_owned(),
    };
    Line { name: mistake.name, coverage, detail }
}

fn catching_cases(AuditedFile { input, logic, .. }: &AuditedFile, mistake: &Mistake) -> String {
    let mut catchers = (0..input.cases.len()).filter(|&case| logic.caught_by(case).any(|caught| caught == mistake));
    let Some(first) = catchers.next() else { return "by several cases together".to_owned() };
    format!("by case {}{}", input.numbers[first], and_more(catchers.count()))
}

fn catching_files(files: &[AuditedFile], name: &str) -> String {
    let mut catchers = files.iter().filter(|file| file.caught().contains(&name));
    let Some(first) = catchers.next() else { return "by several files together".to_owned() };
    format!("by {}{}", first.input.name, and_more(catchers.count()))
}

fn and_more(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" and {count} more") }
}

fn speed_title(subtasks: &[Subtask]) -> String {
    let time = slow::time_limit(&subtasks[0].limits);
    if subtasks.iter().any(|subtask| slow::time_limit(&subtask.limits) != time) {
        return format!("Slow solutions, at {MARGIN} times each file's time limit");
    }
    let enough = cell_count(slow::cells_to_catch(&subtasks[0].limits));
    format!("Slow solutions, at {MARGIN} times the limit of {} ms, or {enough} entered", time.as_millis())
}

fn speed_line(set: &AuditedSet, result: &SlowResult) -> Line {
    let name = result.solution.name;
    let is_set = set.files.len() > 1;
    if result.is_caught() {
        let detail = if is_set { catching_files(&set.files, name) } else { String::new() };
        return Line { name, coverage: Coverage::Caught, detail };
    }
    let place = if is_set { " in its slowest file" } else { "" };
    let detail = format!("{} It enters {}{place}.", result.solution.summary, cell_count(result.cells));
    Line { name, coverage: Coverage::Missed, detail }
}

fn cell_count(cells: u64) -> String {
    if cells < MILLION {
        counted(with_commas(cells), "cell")
    } else {
        format!("about {} million cells", with_commas(cells / MILLION))
    }
}

fn section(title: &str, lines: &[Line]) -> String {
    let count = |coverage: Coverage| lines.iter().filter(|line| line.coverage == coverage).count();
    let possible = lines.len() - count(Coverage::Harmless);
    let mut text = format!("{title}: {} of {possible} caught", count(Coverage::Caught));
    let width = lines.iter().map(|line| line.name.len()).max().unwrap_or(0);
    for Line { name, coverage, detail } in lines {
        let status = match coverage {
            Coverage::Caught => "caught",
            Coverage::Missed => "MISSED",
            Coverage::Undecided => "UNDECIDED",
            Coverage::Harmless => "harmless",
        };
        text += format!("\n  {status:9} {name:width$}  {detail}").trim_end();
    }
    text
}

fn file_table(files: &[AuditedFile]) -> String {
    let mut text = "What each file catches by itself:".to_owned();
    let width = files.iter().map(|file| file.input.name.chars().count()).max().unwrap_or(0);
    for file in files {
        text += &format!("\n  {:width$}  {}. {}", file.input.name, balance(file.input.cases.iter()), catches(file));
    }
    text
}

/// What it catches, or what it does not if that is shorter.
fn catches(file: &AuditedFile) -> String {
    let caught = file.caught();
    let slow = file.speed.iter().filter(|result| !result.is_caught()).map(|result| result.solution.name);
    let missed: Vec<&str> = file.logic.uncaught().map(|mistake| mistake.name).chain(slow).collect();
    if caught.is_empty() {
        "Nothing".to_owned()
    } else if missed.is_empty() {
        "All".to_owned()
    } else if missed.len() < caught.len() {
        format!("All but {}", missed.join(", "))
    } else {
        format!("Only {}", caught.join(", "))
    }
}

fn repeat_list(repeats: &[Vec<CaseRef>]) -> String {
    if repeats.is_empty() {
        return "No case is in two files.".to_owned();
    }
    let mut text = format!("Cases that repeat across files: {}", repeats.len());
    for places in repeats.iter().take(MOST_LISTED) {
        let describe = |CaseRef { file, case }: &CaseRef| format!("{file} case {case}");
        let listed: Vec<String> = places.iter().take(MOST_LISTED).map(describe).collect();
        text += &format!("\n  {}{}", listed.join(", "), and_more(places.len() - listed.len()));
    }
    if repeats.len() > MOST_LISTED {
        text += "\n  `--format json` lists them all.";
    }
    text
}

fn limit_lines(subtasks: &[Subtask]) -> String {
    let mut lines = Vec::new();
    for subtask in subtasks.iter().filter(|subtask| !subtask.unreached.is_empty()) {
        let owner = match subtask.name() {
            _ if subtasks.len() == 1 => String::new(),
            Some(name) => format!(" of {name}"),
            None => " of HDU 1010".to_owned(),
        };
        let ends: Vec<String> = subtask.unreached.iter().map(ToString::to_string).collect();
        lines.push(format!("Limits{owner} that no case reaches: {}", ends.join(", ")));
    }
    if lines.is_empty() { "Every limit is reached.".to_owned() } else { lines.join("\n") }
}
