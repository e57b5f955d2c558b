//! What the table of `verify` means: how safe the time limit is, and what to do about each surprise.

use serde::Serialize;

use crate::judge::verify::{Obstacle, Ruling, SUBMISSIONS, TestFile, Verified};
use crate::text::{counted, sentence};

/// Judges' machines differ by about this factor, so a solution nearer to the limit may land on its other side.
const SAFE_FACTOR: f64 = 2.0;

/// A solution's slowest file, against that file's limit.
#[derive(Serialize)]
pub struct Margin<'a> {
    solution: &'a str,
    file: &'a str,
    cpu_ms: u128,
    limit_ms: u128,
    /// It was stopped, and would have taken longer.
    stopped: bool,
    #[serde(skip)]
    share_of_limit: f64,
}

pub struct Margins<'a> {
    pub slowest_accepted: Option<Margin<'a>>,
    pub fastest_too_slow: Option<Margin<'a>>,
}

impl<'a> Margins<'a> {
    pub fn of(all: &'a [Verified], files: &'a [TestFile]) -> Self {
        let margins = |expected: Ruling| {
            let in_folder = all.iter().filter(move |verified| verified.submission.expected == expected);
            in_folder.filter_map(|verified| slowest_file(verified, files))
        };
        // One that sleeps is too slow whatever the limit.
        let too_slow = margins(Ruling::TimeLimitExceeded).filter(|it| !it.stopped || it.share_of_limit > 1.0);
        Self {
            slowest_accepted: margins(Ruling::Accepted).max_by(by_share),
            fastest_too_slow: too_slow.min_by(by_share),
        }
    }
}

fn by_share(a: &Margin, b: &Margin) -> std::cmp::Ordering {
    a.share_of_limit.total_cmp(&b.share_of_limit)
}

fn slowest_file<'a>(verified: &'a Verified, files: &'a [TestFile]) -> Option<Margin<'a>> {
    let margins = verified.results.iter().zip(files).map(|(result, file)| Margin {
        solution: &verified.submission.name,
        file: &file.given.name,
        cpu_ms: result.cpu_time.as_millis(),
        limit_ms: file.time_limit().as_millis(),
        stopped: result.is_cut_short,
        share_of_limit: result.cpu_time.div_duration_f64(file.time_limit()),
    });
    margins.max_by(by_share)
}

impl Margin<'_> {
    fn describe(&self, title: &str) -> String {
        let Self { solution, file, cpu_ms, limit_ms, share_of_limit, .. } = self;
        let over = if self.stopped { "over " } else { "" };
        let share = if *share_of_limit < 1.0 {
            format!("{:.0}% of", (share_of_limit * 100.0).ceil())
        } else {
            format!("{share_of_limit:.1} times")
        };
        format!("{title}: {solution} takes {over}{cpu_ms} ms on {file}, {share} the time limit of {limit_ms} ms.")
    }
}

pub fn text(all: &[Verified], files: &[TestFile]) -> String {
    let Margins { slowest_accepted, fastest_too_slow } = Margins::of(all, files);
    let mut lines = Vec::new();
    if let Some(margin) = slowest_accepted {
        lines.push(margin.describe("Slowest accepted"));
        if margin.share_of_limit > 1.0 {
            lines.push("  It is too slow here already. Make it faster, or ease the cases or limits.time-ms.".into());
        } else if margin.share_of_limit * SAFE_FACTOR > 1.0 {
            lines.push("  A slower judge may reject it. Raise limits.time-ms.".into());
        }
    }
    if let Some(margin) = fastest_too_slow {
        lines.push(margin.describe("Fastest too slow"));
        if margin.share_of_limit < SAFE_FACTOR {
            lines.push("  A faster judge may accept it. Add costly cases, or lower limits.time-ms.".into());
        }
    }
    let mut paragraphs = Vec::new();
    if !lines.is_empty() {
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.extend(all.iter().filter_map(|verified| about(verified, files)));
    let good = all.iter().filter(|verified| verified.is_as_expected()).count();
    paragraphs.push(format!(
        "As expected: {good} of {}, on {}.",
        counted(all.len(), "solution"),
        counted(files.len(), "file")
    ));
    paragraphs.join("\n\n")
}

/// `None` if there is nothing to say of this solution.
pub fn about(verified: &Verified, files: &[TestFile]) -> Option<String> {
    let name = &verified.submission.name;
    let expected = verified.submission.expected;
    match &verified.obstacle {
        Some(Obstacle::BuildFailed(report)) => return Some(format!("{name}: {}", report.message)),
        Some(Obstacle::CouldNotStart(error)) => return Some(format!("{name} was not run. {}", sentence(error))),
        None => {}
    }
    if let Some(report) = &verified.stressed {
        let survives = format!("{name} passes every file, but should get {}.", expected.abbreviation());
        return Some(match &report.input {
            Some(input) => format!("{survives} Add this input, which rejects it:\n{input}{}", report.message),
            None => format!("{survives} It passes `stress` too, so it may belong in accepted."),
        });
    }

    // As in the ICPC format, a wrong answer is allowed beside a time-out, and anything beside a crash.
    let is_allowed = |ruling: Ruling| match expected {
        _ if ruling == expected || ruling == Ruling::Accepted => true,
        _ if !verified.is_as_expected() => false,
        Ruling::TimeLimitExceeded => ruling == Ruling::WrongAnswer,
        _ => expected == Ruling::RunTimeError,
    };
    let (result, file) = verified.results.iter().zip(files).find(|(result, _)| !is_allowed(result.ruling))?;
    let got = format!("{} on {}", result.ruling.abbreviation(), file.given.name);
    let complaint = result.complaint.as_deref().unwrap_or_default();
    let right_folder = result.ruling.folder_name();
    Some(if verified.is_as_expected() {
        format!("{name} also gets {got}. {complaint} A strict judge would want it in {right_folder}.")
    } else if expected == Ruling::Accepted {
        format!("{name} gets {got}. {complaint} For the cause, run `maze-lsp stress` on {SUBMISSIONS}/{name}.")
    } else {
        format!(
            "{name} never gets {}, but gets {got}. {complaint} It may belong in {right_folder}.",
            expected.abbreviation()
        )
    })
}
