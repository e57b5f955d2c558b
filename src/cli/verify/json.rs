//! `verify --format json`.

use serde::Serialize;

use super::margins::{Margin, Margins};
use super::messages;
use crate::cli::report;
use crate::problem::contest::{Contest, TestFile};
use crate::problem::submissions::Category;
use crate::problem::verify::{Verdict, Verified};

#[derive(Serialize)]
struct Record<'a> {
    ok: bool,
    files: Vec<String>,
    solutions: Vec<SolutionRecord<'a>>,
    slowest_accepted: Option<Margin<'a>>,
    fastest_too_slow: Option<Margin<'a>>,
}

#[derive(Serialize)]
struct SolutionRecord<'a> {
    name: &'a str,
    expected: Category,
    ok: bool,
    score: Option<u64>,
    message: Option<String>,
    input: Option<&'a str>,
    results: Vec<ResultRecord>,
}

#[derive(Serialize)]
struct ResultRecord {
    file: String,
    verdict: Verdict,
    cpu_ms: u128,
    memory_kib: u64,
    stopped: bool,
}

pub fn text(all: &[Verified], contest: &Contest, ok: bool) -> String {
    let Margins { slowest_accepted, fastest_too_slow } = Margins::of(all, contest);
    report::json(&Record {
        ok,
        files: contest.files.iter().map(TestFile::name).collect(),
        solutions: all.iter().map(|verified| solution_record(verified, contest)).collect(),
        slowest_accepted,
        fastest_too_slow,
    })
}

fn solution_record<'a>(verified: &'a Verified, contest: &Contest) -> SolutionRecord<'a> {
    let results = verified.runs.iter().map(|(file, result)| ResultRecord {
        file: contest.files[file].name(),
        verdict: result.verdict,
        cpu_ms: result.cpu_time.as_millis(),
        memory_kib: result.peak_memory >> 10,
        stopped: result.was_stopped,
    });
    SolutionRecord {
        name: &verified.solution.name,
        expected: verified.solution.category,
        ok: verified.mismatch.is_none(),
        score: verified.score,
        message: messages::explain_mismatch(verified, contest),
        input: verified.stress_report.as_ref().and_then(|report| report.input.as_deref()),
        results: results.collect(),
    }
}
