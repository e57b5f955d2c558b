//! The audit as text. It lists the wrong solutions that pass, and with `--verbose` also the rejected ones.

use rustc_hash::FxHashMap;

use super::set::{AuditedFile, AuditedSet, CaseRef, Subtask};
use crate::audit::slow::{MARGIN, SlowResult};
use crate::audit::{Coverage, FileCase, Mistake};
use crate::text::{counted, with_commas};

/// A longer list of repeats would push the rest off the screen. The JSON has them all.
const MAX_LISTED: usize = 10;

/// What the set does to one wrong solution.
struct Line {
    name: &'static str,
    coverage: Coverage,
    detail: String,
}

pub fn report(set: &AuditedSet, is_verbose: bool) -> String {
    let logic: Vec<Line> = set.logic.statuses().map(|(mistake, coverage)| logic_line(set, mistake, coverage)).collect();
    let speed_lines = |guesses: bool| -> Vec<Line> {
        let results = set.speed.iter().filter(|result| result.solution.guess.is_some() == guesses);
        results.map(|result| speed_line(set, result)).collect()
    };
    let too_fast = format!("These take less than {MARGIN} times the time limit, so they may pass:");
    let cases = answer_counts(set.files.iter().flat_map(|file| &file.input.cases));
    let mut parts = vec![
        if set.files.len() > 1 { format!("{}, {cases}", counted(set.files.len(), "file")) } else { cases },
        section("solutions with a logic mistake", "These may pass:", &logic, is_verbose),
        section("slow solutions", &too_fast, &speed_lines(false), is_verbose),
        section("solutions that guess", "These may pass:", &speed_lines(true), is_verbose),
        limit_lines(&set.subtasks),
    ];
    if set.files.len() > 1 {
        parts.push(repeat_list(set));
    }
    parts.retain(|part| !part.is_empty());
    // A list needs room around it, and a good set fits in a few lines.
    let has_list = parts.iter().any(|part| part.contains('\n'));
    parts.join(if has_list { "\n\n" } else { "\n" })
}

fn answer_counts<'a>(cases: impl Iterator<Item = &'a FileCase> + Clone) -> String {
    let with_answer = |yes: bool| cases.clone().filter(|case| case.yes == Some(yes)).count();
    format!("{}: {} YES, {} NO", counted(cases.clone().count(), "case"), with_answer(true), with_answer(false))
}

fn logic_line(set: &AuditedSet, mistake: &'static Mistake, coverage: Coverage) -> Line {
    let detail = match (coverage, &set.files[..]) {
        (Coverage::Caught, [file]) => format!("{}\n{}", catching_cases(file, mistake), mistake.summary),
        (Coverage::Caught, files) => format!("{}\n{}", catching_files(files, mistake.name), mistake.summary),
        (Coverage::Harmless, _) => {
            format!("{}\nWithin these limits, it still gives the right answers.", mistake.summary)
        }
        (Coverage::Missed, _) => mistake.summary.to_owned(),
        (Coverage::Undecided, _) => format!("{} (Some case was too hard to check.)", mistake.summary),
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

fn speed_line(set: &AuditedSet, result: &SlowResult) -> Line {
    let (name, summary) = (result.solution.name, result.solution.summary);
    if result.is_caught() {
        let detail = if set.files.len() > 1 {
            format!("{}\n{summary}", catching_files(&set.files, name))
        } else {
            summary.to_owned()
        };
        return Line { name, coverage: Coverage::Caught, detail };
    }
    let detail = match result.time().as_millis() {
        _ if result.solution.guess.is_some() => summary.to_owned(),
        0 => format!("{summary} Takes under 1 ms."),
        milliseconds => format!("{summary} Takes about {} ms.", with_commas(milliseconds)),
    };
    Line { name, coverage: Coverage::Missed, detail }
}

/// Empty if there is no solution of this kind.
fn section(kind: &str, missed_title: &str, lines: &[Line], is_verbose: bool) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let with =
        |wanted: &[Coverage]| lines.iter().filter(|line| wanted.contains(&line.coverage)).collect::<Vec<&Line>>();
    let (caught, missed) = (with(&[Coverage::Caught]), with(&[Coverage::Missed, Coverage::Undecided]));
    let width = lines.iter().map(|line| line.name.len()).max().unwrap_or(0);
    let list = |title: &str, lines: &[&Line]| -> String {
        let next_line = format!("\n  {:width$}  ", "");
        let row = |Line { name, detail, .. }: &Line| format!("\n  {name:width$}  {}", detail.replace('\n', &next_line));
        if lines.is_empty() {
            String::new()
        } else {
            lines.iter().fold(title.to_owned(), |text, line| text + &row(line))
        }
    };
    let mut text = format!("Rejects {} of {} {kind}.", caught.len(), caught.len() + missed.len());
    text += &list(&format!(" {missed_title}"), &missed);
    if is_verbose {
        text += &list("\nRejected:", &caught);
        text += &list("\nNot counted:", &with(&[Coverage::Harmless]));
    }
    text
}

/// Subtasks are scored separately, so a case that two of them share is not wasted.
fn repeat_list(set: &AuditedSet) -> String {
    let subtask_of: FxHashMap<&str, usize> = set.files.iter().map(|it| (&*it.input.name, it.input.subtask)).collect();
    let mut repeats = set.repeats();
    repeats.retain(|places| {
        let mut file_of = FxHashMap::default();
        places.iter().any(|place| *file_of.entry(subtask_of[place.file]).or_insert(place.file) != place.file)
    });
    if repeats.is_empty() {
        return format!("No case is in two files{}.", if set.subtasks.len() > 1 { " of one subtask" } else { "" });
    }
    let mut text = format!("Cases that are in more than one file: {}", repeats.len());
    for places in repeats.iter().take(MAX_LISTED) {
        let describe = |CaseRef { file, case }: &CaseRef| format!("{file} case {case}");
        let listed: Vec<String> = places.iter().take(MAX_LISTED).map(describe).collect();
        text += &format!("\n  {}{}", listed.join(", "), and_more(places.len() - listed.len()));
    }
    if repeats.len() > MAX_LISTED {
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
    if lines.is_empty() { "The cases reach every limit.".to_owned() } else { lines.join("\n") }
}
