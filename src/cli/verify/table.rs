//! The table of `verify`: a row for each file, and a column for each solution.

use unicode_width::UnicodeWidthStr;

use crate::judge::verify::{FileResult, TestFile, Verified};

/// Columns that would reach beyond this go into a further table.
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

pub fn table(all: &[Verified], files: &[TestFile]) -> String {
    let mut names = vec![String::new(), String::new()];
    names.extend(files.iter().map(|file| file.given.name.clone()));
    names.push("as expected".into());
    let names = Column::new(names);

    let mut tables = Vec::new();
    let columns: Vec<Column> = all.iter().map(|verified| column(verified, files.len())).collect();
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
    tables.join("\n\n")
}

fn column(verified: &Verified, files: usize) -> Column {
    let mut cells: Vec<String> = verified.submission.name.split_inclusive('/').map(String::from).collect();
    cells.extend((0..files).map(|file| verified.results.get(file).map_or("-".into(), cell)));
    cells.push(if verified.is_as_expected() { "yes" } else { "NO" }.into());
    Column::new(cells)
}

fn cell(result: &FileResult) -> String {
    let over = if result.is_cut_short { ">" } else { "" };
    format!("{:3} {over}{} ms", result.ruling.abbreviation(), result.cpu_time.as_millis())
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
