//! The results of `stress` as JSON, as CSV and as a table.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::judge::{Outcome, StressReport, UsedLimits};
use crate::text::printable;

/// What one solution did.
pub struct Tested {
    /// As it is on the disk, so it may not be safe to print.
    pub solution: String,
    pub report: StressReport,
    pub limits: UsedLimits,
}

#[derive(Serialize)]
struct JsonRecord<'a> {
    solution: &'a str,
    outcome: Outcome,
    causes: &'a [&'a str],
    cautions: &'a [&'a str],
    message: &'a str,
    input: Option<&'a str>,
    passed: usize,
    cpu_ms: Option<u128>,
    memory_kib: Option<u64>,
    limits: JsonLimits,
}

#[derive(Serialize)]
struct JsonLimits {
    rows: [u32; 2],
    columns: [u32; 2],
    steps: [u32; 2],
    time_ms: u128,
    memory_mib: u32,
    settings: Option<String>,
}

#[derive(Serialize)]
struct CsvRecord {
    solution: String,
    outcome: Outcome,
    causes: String,
    cautions: String,
    cpu_ms: Option<u128>,
    memory_kib: Option<u64>,
    summary: String,
}

impl Tested {
    fn cpu_ms(&self) -> Option<u128> {
        self.report.cpu_time.map(|time| time.as_millis())
    }

    fn memory_kib(&self) -> Option<u64> {
        self.report.peak_memory.map(|bytes| bytes >> 10)
    }
}

pub fn json(all: &[Tested]) -> Result<()> {
    let ends = |range: &RangeInclusive<u32>| [*range.start(), *range.end()];
    for tested @ Tested { solution, report, limits } in all {
        let record = JsonRecord {
            solution,
            outcome: report.outcome,
            causes: &report.causes,
            cautions: &report.cautions,
            message: &report.message,
            input: report.input.as_deref(),
            passed: report.passed,
            cpu_ms: tested.cpu_ms(),
            memory_kib: tested.memory_kib(),
            limits: JsonLimits {
                rows: ends(&limits.rows),
                columns: ends(&limits.columns),
                steps: ends(&limits.steps),
                time_ms: limits.time.as_millis(),
                memory_mib: limits.memory_mib,
                settings: limits.settings_file.as_ref().map(|file| file.to_string_lossy().into()),
            },
        };
        writeln!(io::stdout(), "{}", serde_json::to_string(&record)?)?;
    }
    Ok(())
}

pub fn csv(all: &[Tested]) -> Result<()> {
    // Without a byte order mark, Excel reads the file in the system's code page.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    for tested @ Tested { solution, report, .. } in all {
        let cause = report.first_cause.as_ref();
        let summary = cause.map_or_else(|| report.summary.clone(), |cause| format!("{} {cause}", report.summary));
        writer.serialize(CsvRecord {
            solution: escape_formula(printable(solution)),
            outcome: report.outcome,
            causes: report.causes.join(" "),
            cautions: report.cautions.join(" "),
            cpu_ms: tested.cpu_ms(),
            memory_kib: tested.memory_kib(),
            summary: escape_formula(summary),
        })?;
    }
    Ok(io::stdout().write_all(&writer.into_inner()?)?)
}

/// A spreadsheet runs a cell that starts like a formula, unless it starts with an apostrophe.
fn escape_formula(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// A solution with several causes or cautions gets a line for each.
pub fn table(all: &[Tested]) -> Result<()> {
    let mut rows = vec![["solution", "result", "why"].map(String::from)];
    for Tested { solution, report, .. } in all {
        let mut explanations = report.short_explanations.iter().cloned();
        let name = crate::cli::input::name(solution.as_ref());
        rows.push([name, report.outcome.to_string(), explanations.next().unwrap_or_default()]);
        rows.extend(explanations.map(|explanation| [String::new(), String::new(), explanation]));
    }
    let widths = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in &rows {
        let cells = row.iter().zip(widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
        writeln!(io::stdout(), "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
