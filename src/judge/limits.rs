//! The limits that a solution is judged by: the user's own, or else those of HDU 1010.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::StressRequest;
use super::language::Language;
use super::solution::short_name;
use crate::maze::Limits;

const HDU_MEMORY_MIB: u32 = 32;
/// HDU multiplies both its time limit and its memory limit by this for Java.
const JAVA_FACTOR: u32 = 2;
/// If the user sets no time limit, a run is stopped at this many times HDU's, because this machine may be slower.
const TIME_FACTOR_BEFORE_STOPPING: u32 = 2;

#[derive(Clone, Debug)]
pub struct UsedLimits {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
    pub steps: RangeInclusive<u32>,
    /// Of CPU time, for one run.
    pub time: Duration,
    pub memory_mib: u32,
    /// Going over a limit that the user has set is a failure. Going over HDU's is a caution.
    pub is_time_set: bool,
    pub is_memory_set: bool,
    /// The maze.toml that applied.
    pub settings_file: Option<PathBuf>,
}

impl UsedLimits {
    pub fn of(request: &StressRequest) -> Self {
        let Limits { rows, columns, steps, time, memory_mib, .. } = request.config.limits.clone();
        let time = request.time_limit.or(time);
        let factor = if request.solution.language() == Some(Language::Java) { JAVA_FACTOR } else { 1 };
        Self {
            rows,
            columns,
            steps,
            time: time.unwrap_or(Limits::HDU_TIME * factor),
            memory_mib: memory_mib.unwrap_or(HDU_MEMORY_MIB * factor),
            is_time_set: time.is_some(),
            is_memory_set: memory_mib.is_some(),
            settings_file: request.settings_file.clone(),
        }
    }

    pub(super) fn stop_after(&self) -> Duration {
        if self.is_time_set { self.time } else { self.time * TIME_FACTOR_BEFORE_STOPPING }
    }

    pub(super) fn has_hdu_sizes(&self) -> bool {
        let hdu = Limits::default();
        self.rows.end() <= hdu.rows.end() && self.columns.end() <= hdu.columns.end()
    }
}

/// As a sentence.
impl fmt::Display for UsedLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |range: &RangeInclusive<u32>| format!("{} to {}", range.start(), range.end());
        let (rows, columns, steps) = (range(&self.rows), range(&self.columns), range(&self.steps));
        let origin = self.settings_file.as_ref().map_or("HDU 1010".into(), |file| short_name(file, Path::new(".")));
        let whose = |is_set: bool| match (is_set, self.settings_file.is_some()) {
            (false, true) => " (as on HDU)",
            (true, false) => " (your own)",
            _ => "",
        };
        let time = format!("{} ms{}", self.time.as_millis(), whose(self.is_time_set));
        let memory = format!("{} MiB{}", self.memory_mib, whose(self.is_memory_set));
        write!(f, "Limits of {origin}: N {rows}, M {columns}, T {steps}, {time}, {memory}.")
    }
}
