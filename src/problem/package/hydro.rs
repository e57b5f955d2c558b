//! Hydro's own problem package, which HUSTOJ imports too.

use std::time::Duration;

use anyhow::Result;

use super::Package;
use super::samples::samples;
use super::statement::{Statement, TITLE};
use crate::maze::Limits;
use crate::problem::contest::{Contest, DEFAULT_MEMORY_MIB, TestFile};

/// Hydro shares what is left of this among the subtasks whose score is 0.
const FULL_SCORE: u32 = 100;
// What Hydro's judge allows one problem by default.
const MAX_TESTS: u128 = 100;
const MAX_TOTAL_MS: u128 = 60_000;
const MAX_MEMORY_MIB: u128 = 512;

pub fn package(mut contest: Contest) -> Result<Package> {
    for file in &mut contest.files {
        file.limits.memory_mib.get_or_insert(DEFAULT_MEMORY_MIB);
    }
    let limits = contest.overall_limits()?;
    let mut package = Package::default();
    let samples = samples(&contest, &mut package);
    // HUSTOJ needs problem.yaml to come first in the zip, and to have `tag`.
    package.add("dog/problem.yaml", format!("title: {TITLE}\ntag: []\n"));
    package.add("dog/problem.md", Statement::new(&contest, &samples, &limits, true).markdown());

    let mut config = format!("type: default\n{}subtasks:\n", resources(&limits, ""));
    let mut file_count = 0;
    let mut total_time = Duration::ZERO;
    for (id, (score, files)) in (1..).zip(subtasks(&contest, &mut package)) {
        // With `min`, one failed file loses the whole score.
        config += &format!("  - id: {id}\n    score: {score}\n    type: min\n");
        let first = &files[0].limits;
        config += &format!("{}    cases:\n", resources(first, "    "));
        for file in files {
            file_count += 1;
            total_time += file.time_limit();
            package.add_test(&format!("dog/testdata/{file_count}"), "out", file);
            config += &format!("      - input: {file_count}.in\n        output: {file_count}.out\n");
            if resources(&file.limits, "") != resources(first, "") {
                config += &resources(&file.limits, "        ");
            }
        }
    }
    package.add("dog/testdata/config.yaml", config);

    let memory_mib = limits.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB);
    for (amount, most, what, setting) in [
        (file_count, MAX_TESTS, "test files", "testcases_max"),
        (total_time.as_millis(), MAX_TOTAL_MS, "ms of time limit for all its files together", "total_time_limit"),
        (memory_mib.into(), MAX_MEMORY_MIB, "MiB of memory", "memoryMax"),
    ] {
        if amount > most {
            package.note(format!(
                "the problem has {amount} {what}, but by default Hydro allows at most {most}. Lower that number, or \
                 raise `{setting}` in the settings of Hydro's judge."
            ));
        }
    }
    Ok(package)
}

/// Each score with its files. Without scores, a solution must pass every file to earn anything.
fn subtasks<'a>(contest: &'a Contest, package: &mut Package) -> Vec<(u32, Vec<&'a TestFile>)> {
    let mut files: Vec<&TestFile> = contest.files.iter().collect();
    if contest.total_score() == 0 {
        files.sort_by_key(|file| !file.is_sample());
        return vec![(FULL_SCORE, files)];
    }
    files.retain(|file| file.is_sample());
    let mut subtasks = Vec::new();
    for group in &contest.groups {
        match group.score {
            Some(score @ 1..) => subtasks.push((score, contest.files_of(group).collect())),
            _ => files.extend(contest.files_of(group)),
        }
    }
    // The files that earn nothing come last, so that the subtasks have the same numbers as in the statement.
    if !files.is_empty() && contest.total_score() >= FULL_SCORE.into() {
        subtasks.push((0, files));
    } else if !files.is_empty() {
        package.note(format!(
            "the scores add up to {}, so Hydro does not run the files that earn no points, such as {}. If it ran \
             them, it would give them the remaining points. To have them run, make the scores add up to {FULL_SCORE}.",
            contest.total_score(),
            files[0].name(),
        ));
        for (number, file) in (1..).zip(files) {
            package.add_test(&format!("dog/testdata/unscored{number}"), "out", file);
        }
    }
    subtasks
}

fn resources(limits: &Limits, indent: &str) -> String {
    let memory_mib = limits.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB);
    format!("{indent}time: {}ms\n{indent}memory: {memory_mib}m\n", limits.time_limit().as_millis())
}
