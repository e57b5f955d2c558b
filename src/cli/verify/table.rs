//! The table of `verify`: a row for each file, and a column for each solution.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use crate::problem::contest::{Contest, TestFile};
use crate::problem::verify::{FileResult, Verdict, Verified};

/// Columns that do not fit in this width go into another table.
const TABLE_WIDTH: usize = 120;
const GAP: usize = 2;

struct Column {
    cells: Vec<String>,
    width: usize,
}

impl Column {
    fn new(cells: Vec<String>) -> Self {
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0) + GAP;
        Self { cells, width }
    }
}

pub fn table(all: &[Verified], contest: &Contest) -> String {
    let mut names = vec![String::new(), String::new()];
    names.extend(contest.files.iter().map(TestFile::name));
    names.extend(contest.is_scored().then(|| format!("score (of {})", contest.total_score())));
    names.push("as expected".into());
    let names = Column::new(names);

    let mut tables = Vec::new();
    let columns: Vec<Column> = all.iter().map(|verified| column(verified, contest.files.len())).collect();
    let mut shown = vec![&names];
    for column in &columns {
        let width: usize = shown.iter().map(|column| column.width).sum();
        if shown.len() > 1 && width + column.width > TABLE_WIDTH {
            tables.push(side_by_side(&shown));
            shown.truncate(1);
        }
        shown.push(column);
    }
    tables.push(side_by_side(&shown));
    tables.extend(legend(all));
    tables.join("\n\n")
}

/// Explains the abbreviations and signs that the table has. `None` if no solution was run.
fn legend(all: &[Verified]) -> Option<String> {
    let results = || all.iter().flat_map(|verified| verified.runs.iter()).map(|(_, result)| result);
    let verdicts: BTreeSet<Verdict> = results().map(|result| result.verdict).collect();
    let mut parts: Vec<String> =
        verdicts.iter().map(|it| format!("{} = {}", it.abbreviation(), it.meaning())).collect();
    if results().any(|result| result.was_stopped && !result.was_waiting) {
        parts.push("> = stopped before it finished".into());
    }
    if results().any(|result| result.was_waiting) {
        parts.push("waits = stopped while it was sleeping or waiting".into());
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn column(verified: &Verified, files: usize) -> Column {
    let (folder, name) = verified.solution.name.rsplit_once('/').unwrap_or_default();
    let mut cells = vec![format!("{folder}/"), name.into()];
    cells.extend((0..files).map(|file| verified.runs.get(file).map_or("-".into(), cell)));
    cells.extend(verified.score.map(|score| score.to_string()));
    cells.push(if verified.mismatch.is_none() { "yes" } else { "NO" }.into());
    Column::new(cells)
}

fn cell(result: &FileResult) -> String {
    if result.was_waiting {
        return format!("{} waits", result.verdict.abbreviation());
    }
    let over = if result.was_stopped { ">" } else { "" };
    format!("{:3} {over}{} ms", result.verdict.abbreviation(), result.cpu_time.as_millis())
}

fn side_by_side(columns: &[&Column]) -> String {
    let mut lines = vec![String::new(); columns[0].cells.len()];
    for column in columns {
        for (line, cell) in lines.iter_mut().zip(&column.cells) {
            line.push_str(cell);
            line.push_str(&" ".repeat(column.width - cell.width()));
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<&str>>().join("\n")
}
