//! How safe the time limit is: how near to it the accepted and the too-slow solutions come.

use serde::Serialize;

use crate::problem::contest::Contest;
use crate::problem::submissions::Category;
use crate::problem::verify::Verified;

/// Judges' machines differ by about this factor, so a solution nearer to the limit may get another verdict there.
const SAFE_FACTOR: f64 = 2.0;

/// A solution's slowest file, compared with that file's limit.
#[derive(Serialize)]
pub struct Margin<'a> {
    solution: &'a str,
    file: String,
    cpu_ms: u128,
    limit_ms: u128,
    /// It was stopped before it finished, so its real time is longer.
    stopped: bool,
    #[serde(skip)]
    share_of_limit: f64,
}

pub struct Margins<'a> {
    pub slowest_accepted: Option<Margin<'a>>,
    pub fastest_too_slow: Option<Margin<'a>>,
}

impl<'a> Margins<'a> {
    pub fn of(all: &'a [Verified], contest: &Contest) -> Self {
        let margins = |category: Category| {
            let in_folder = all.iter().filter(move |verified| verified.solution.category == category);
            in_folder.filter_map(|verified| slowest_file(verified, contest))
        };
        // One that sleeps is too slow whatever the limit.
        let too_slow = margins(Category::TimeLimitExceeded).filter(|it| !it.stopped || it.share_of_limit > 1.0);
        Self {
            slowest_accepted: margins(Category::Accepted).max_by(by_share),
            fastest_too_slow: too_slow.min_by(by_share),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(margin) = &self.slowest_accepted {
            lines.push(margin.describe("Slowest accepted solution"));
            if margin.share_of_limit > 1.0 {
                lines.push("  It is too slow. Make it faster, use easier cases, or raise limits.time-ms.".into());
            } else if margin.share_of_limit * SAFE_FACTOR > 1.0 {
                lines.push("  A slower judge may reject it. Raise limits.time-ms.".into());
            }
        }
        if let Some(margin) = &self.fastest_too_slow {
            lines.push(margin.describe("Fastest solution that should be too slow"));
            if margin.share_of_limit < SAFE_FACTOR {
                lines.push("  A faster judge may accept it. Add harder cases, or lower limits.time-ms.".into());
            }
        }
        lines
    }
}

fn by_share(a: &Margin, b: &Margin) -> std::cmp::Ordering {
    a.share_of_limit.total_cmp(&b.share_of_limit)
}

fn slowest_file<'a>(verified: &'a Verified, contest: &Contest) -> Option<Margin<'a>> {
    let margins = verified.runs.iter().map(|(index, result)| {
        let file = &contest.files[index];
        Margin {
            solution: &verified.solution.name,
            file: file.name(),
            cpu_ms: result.cpu_time.as_millis(),
            limit_ms: file.time_limit().as_millis(),
            stopped: result.was_stopped,
            share_of_limit: result.cpu_time.div_duration_f64(file.time_limit()),
        }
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
