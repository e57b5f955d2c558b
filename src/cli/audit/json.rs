//! The audit for scripts.

use serde::Serialize;

use super::set::{AuditedFile, AuditedSet, CaseRef, Subtask};
use crate::audit::{Coverage, Mistake};
use crate::cli::report;

#[derive(Serialize)]
struct SetRecord<'a> {
    caught: Vec<&'static str>,
    missed: Vec<&'static str>,
    undecided: Vec<&'static str>,
    harmless: Vec<&'static str>,
    unreached: Vec<String>,
    files: Vec<FileRecord<'a>>,
    repeats: Vec<Vec<CaseRef<'a>>>,
    subtasks: Vec<SubtaskRecord>,
}

#[derive(Serialize)]
struct FileRecord<'a> {
    file: &'a str,
    cases: usize,
    caught: Vec<&'static str>,
}

#[derive(Serialize)]
struct SubtaskRecord {
    settings: Option<String>,
    unreached: Vec<String>,
}

pub fn report(set: &AuditedSet) -> String {
    let mut record = SetRecord {
        caught: names(set.logic.with_status(Coverage::Caught)),
        missed: names(set.logic.uncaught()),
        undecided: names(set.logic.with_status(Coverage::Undecided)),
        harmless: names(set.logic.with_status(Coverage::Harmless)),
        unreached: Vec::new(),
        files: set.files.iter().map(file_record).collect(),
        repeats: set.repeats(),
        subtasks: set.subtasks.iter().map(subtask_record).collect(),
    };
    for result in &set.speed {
        let list = if result.is_caught() { &mut record.caught } else { &mut record.missed };
        list.push(result.solution.name);
    }
    for end in record.subtasks.iter().flat_map(|subtask| &subtask.unreached) {
        if !record.unreached.contains(end) {
            record.unreached.push(end.clone());
        }
    }
    report::json(&record)
}

fn names(mistakes: impl Iterator<Item = &'static Mistake>) -> Vec<&'static str> {
    mistakes.map(|mistake| mistake.name).collect()
}

fn file_record(file: &AuditedFile) -> FileRecord<'_> {
    FileRecord { file: &file.input.name, cases: file.input.cases.len(), caught: file.caught() }
}

fn subtask_record(subtask: &Subtask) -> SubtaskRecord {
    SubtaskRecord { settings: subtask.name(), unreached: subtask.unreached.iter().map(ToString::to_string).collect() }
}
