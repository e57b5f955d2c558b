//! The ICPC problem package, in the version called legacy, which Kattis and DOMjudge take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::groups::{chosen_samples, given_samples, secret_groups};
use super::statement::{TITLE, statement};
use super::{Submissions, TestFile, portable_name, validator};
use crate::maze::Limits;
use crate::workspace;

/// The first line of problem.yaml, by which a package is known later.
const SIGNATURE: &str = "# Written by `maze-lsp package`.\n";

pub struct Problem {
    /// Never empty.
    pub files: Vec<TestFile>,
    /// Those of the problem's own maze.toml. A subtask may have others.
    pub limits: Limits,
    pub submissions: Submissions,
}

#[derive(Default)]
pub struct Package {
    /// Each with its path from the package's folder.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the user should know before handing it in.
    pub notes: Vec<&'static str>,
}

/// Whether a folder is one that [`kattis`] filled.
pub fn is_package(folder: &Path) -> bool {
    let yaml = workspace::read_if_present(&folder.join("problem.yaml"));
    matches!(yaml, Ok(Some(yaml)) if yaml.text.starts_with(SIGNATURE))
}

pub fn kattis(problem: Problem) -> Result<Package> {
    let limits = overall_limits(&problem)?;
    let groups = secret_groups(&problem.files);
    let mut package = Package::default();

    package.add("problem.yaml", problem_yaml(&limits));
    if let Some(time) = limits.time {
        package.add(".timelimit", format!("{}\n", time.as_secs_f64()));
    }
    package.add("problem_statement/problem.en.tex", statement(&limits, &groups));
    package.add("input_validators/validate.cpp", validator::source(&limits));

    let mut samples = given_samples(&problem.files);
    if samples.is_empty() {
        samples = chosen_samples(&problem.files);
        package.notes.push("the sample is taken from the secret cases. To choose it, put it in a folder `sample`.");
    }
    package.add_tests(Path::new("data/sample"), &samples.iter().collect::<Vec<_>>());
    for group in &groups {
        let folder = Path::new("data/secret").join(&group.name);
        package.add_tests(&folder, &group.files);
        let flags = validator::flags(group.limits());
        package.add(folder.join("testdata.yaml"), format!("input_validator_flags: {flags}\n"));
    }

    if !problem.submissions.has_accepted() {
        package.notes.push("a judge needs an accepted solution. Put one in `submissions/accepted`, beside maze.toml.");
    }
    if problem.files.iter().any(|file| file.limits.time.is_some_and(|time| Some(time) != limits.time)) {
        package.notes.push("a package has one time limit, so it takes the longest of those in the maze.toml files.");
    }
    for (path, source) in problem.submissions.files {
        package.add(Path::new("submissions").join(path), source);
    }
    Ok(package)
}

impl Package {
    fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.files.push((path.into(), contents.into()));
    }

    /// A judge runs the files in the order of their names, so each name begins with a number of one width.
    fn add_tests(&mut self, folder: &Path, files: &[&TestFile]) {
        let width = files.len().to_string().len();
        for (number, file) in (1..).zip(files) {
            let own_name = portable_name(file.path.file_stem().unwrap_or_default());
            let mut stem = format!("{number:0width$}");
            if !own_name.bytes().all(|byte| byte.is_ascii_digit()) {
                stem = format!("{stem}-{own_name}");
            }
            self.add(folder.join(format!("{stem}.in")), file.input());
            self.add(folder.join(format!("{stem}.ans")), file.output());
        }
    }
}

/// The narrowest limits that allow all that the problem and its subtasks allow.
fn overall_limits(problem: &Problem) -> Result<Limits> {
    let mut overall = problem.files[0].limits.clone();
    if problem.files.iter().any(|file| file.limits.one_case != overall.one_case) {
        bail!(
            "a problem has one form of input, but `tests.one-case` is set for only some files. Set it in every maze.toml"
        );
    }
    for file in &problem.files {
        widen_sizes(&mut overall, &file.limits);
        widen_resources(&mut overall, &file.limits);
    }
    widen_resources(&mut overall, &problem.limits);
    // A maze.toml that leaves the sizes to its subtasks has the default ones, which nobody chose.
    if !has_same_sizes(&problem.limits, &Limits::default()) {
        widen_sizes(&mut overall, &problem.limits);
    }
    Ok(overall)
}

fn has_same_sizes(a: &Limits, b: &Limits) -> bool {
    a.rows == b.rows && a.columns == b.columns && a.steps == b.steps
}

fn widen_sizes(limits: &mut Limits, other: &Limits) {
    let hull = |a: &RangeInclusive<u32>, b: &RangeInclusive<u32>| *a.start().min(b.start())..=*a.end().max(b.end());
    limits.rows = hull(&limits.rows, &other.rows);
    limits.columns = hull(&limits.columns, &other.columns);
    limits.steps = hull(&limits.steps, &other.steps);
}

fn widen_resources(limits: &mut Limits, other: &Limits) {
    limits.time = limits.time.max(other.time);
    limits.memory_mib = limits.memory_mib.max(other.memory_mib);
}

fn problem_yaml(limits: &Limits) -> String {
    // The default checker would take `yes`, which `verify` calls wrong.
    let mut yaml = format!("{SIGNATURE}name: {TITLE}\nvalidator_flags: case_sensitive\n");
    // This format derives its time limit from the slowest accepted solution. The default of five times that could
    // let through a solution that `verify` finds too slow.
    yaml.push_str("limits:\n  time_multiplier: 2\n");
    if let Some(memory_mib) = limits.memory_mib {
        yaml.push_str(&format!("  memory: {memory_mib}\n"));
    }
    yaml
}
