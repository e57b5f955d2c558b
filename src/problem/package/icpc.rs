//! The ICPC problem package, in the version called legacy, which Kattis and DOMjudge import.

use std::time::Duration;

use anyhow::Result;

use super::samples::samples;
use super::statement::{Statement, TITLE};
use super::{Package, solution_folders, validator};
use crate::maze::Limits;
use crate::problem::PACKAGE_SIGNATURE;
use crate::problem::contest::{Contest, DEFAULT_MEMORY_MIB, TestFile};
use crate::problem::submissions::portable_name;
use crate::problem::verify::Progress;

/// DOMjudge keeps this much for the JVM itself. With no more than that, it turns Java off for the whole contest.
const JVM_MEMORY_MIB: u32 = 128;
/// The format's limit on a solution's size, unless problem.yaml gives another.
const DEFAULT_CODE_KIB: usize = 128;

pub fn package(contest: Contest, progress: &Progress) -> Result<Package> {
    let mut package = Package::default();
    let limits = judge_limits(&contest, &mut package)?;
    let samples = samples(&contest, &mut package);
    let statement = Statement::new(&contest, &samples, &limits, false);
    let seconds = limits.time_limit().as_secs_f64();

    package.add("problem.yaml", problem_yaml(&contest, &limits));
    package.add(".timelimit", format!("{seconds}\n"));
    package.add("problem_statement/problem.en.tex", statement.latex());
    // DOMjudge shows no LaTeX, and `zip -r dog.zip *` leaves out .timelimit.
    package.add("problem.html", statement.html());
    package.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
    package.add("input_validators/validate.cpp", validator::source(&limits));
    add_tests(&mut package, "data/sample", samples.iter().collect());
    add_groups(&mut package, &contest);

    // `verifyproblem` allows whole seconds.
    let time = Some(Duration::from_secs_f64(seconds.ceil()));
    solution_folders::add_submissions(&mut package, contest, &Limits { time, ..limits }, progress)?;
    Ok(package)
}

fn judge_limits(contest: &Contest, package: &mut Package) -> Result<Limits> {
    let mut limits = contest.overall_limits()?;
    let time = limits.time_limit();
    if contest.files.iter().any(|file| file.time_limit() != time || file.limits.memory_mib != limits.memory_mib) {
        package.note(
            "an ICPC package has one time limit and one memory limit, so every file gets the largest. `--format \
             hydro` keeps the limits of each subtask.",
        );
    }
    if let Some(memory_mib) = limits.memory_mib.filter(|&memory_mib| memory_mib <= JVM_MEMORY_MIB) {
        limits.memory_mib = Some(DEFAULT_MEMORY_MIB);
        package.note(format!(
            "the package allows {DEFAULT_MEMORY_MIB} MiB of memory, not {memory_mib}, because DOMjudge turns Java off \
             at {JVM_MEMORY_MIB} MiB or less."
        ));
    }
    Ok(limits)
}

fn problem_yaml(contest: &Contest, limits: &Limits) -> String {
    // The default checker would accept `yes`, which `verify` rejects.
    let mut yaml = format!("{}\nname: {TITLE}\nvalidator_flags: case_sensitive\n", PACKAGE_SIGNATURE.trim_end());
    if contest.is_scored() {
        yaml += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
    }
    // `verifyproblem` takes its time limit from the slowest accepted solution, rounded up to a second. With these two
    // it is never above ours, and a solution that needs all of ours still gets it.
    let margin = limits.time_limit().as_secs_f64().ceil().max(2.0);
    yaml += &format!("limits:\n  time_multiplier: 1\n  time_safety_margin: {margin}\n");
    if let Some(memory_mib) = limits.memory_mib {
        yaml += &format!("  memory: {memory_mib}\n");
    }
    let code_kib = contest.submissions.solutions.iter().map(|solution| solution.copy.size().div_ceil(1024)).max();
    if let Some(code_kib) = code_kib.filter(|&code_kib| code_kib > DEFAULT_CODE_KIB) {
        yaml += &format!("  code: {code_kib}\n");
    }
    yaml
}

fn add_groups(package: &mut Package, contest: &Contest) {
    // As in `verify`, every file is run and the worst verdict counts. A group inherits what it does not set.
    let mut top = String::from("on_reject: continue\n");
    if contest.is_scored() {
        let range = format!("range: 0 {}\n", contest.total_score());
        package.add("data/sample/testdata.yaml", "grader_flags: sum\naccept_score: 0\nrange: 0 0\n");
        package.add("data/secret/testdata.yaml", format!("{top}grader_flags: sum accept_if_any_accepted\n{range}"));
        top += &format!("grader_flags: ignore_sample\n{range}");
    }
    package.add("data/testdata.yaml", top);

    for group in &contest.groups {
        let folder = format!("data/secret/{}", group.name);
        let folder = folder.trim_end_matches('/');
        add_tests(package, folder, contest.files_of(group).collect());
        let mut yaml = format!("input_validator_flags: {}\n", validator::flags(&contest.limits_of(group)));
        if contest.is_scored() {
            let score = group.score.unwrap_or(0);
            yaml += &format!("grader_flags: min\naccept_score: {score}\nrange: 0 {score}\n");
        }
        package.add(format!("{folder}/testdata.yaml"), yaml);
    }
}

/// A judge runs the files in the order of their names, so each name begins with a number of the same width.
fn add_tests(package: &mut Package, folder: &str, files: Vec<&TestFile>) {
    let width = files.len().to_string().len();
    for (number, file) in (1..).zip(files) {
        let own_name = portable_name(file.path.file_stem().unwrap_or_default());
        let mut stem = format!("{folder}/{number:0width$}");
        if !own_name.bytes().all(|byte| byte.is_ascii_digit()) {
            stem = format!("{stem}-{own_name}");
        }
        package.add_test(&stem, "ans", file);
    }
}
