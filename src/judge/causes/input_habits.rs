//! How a program takes its input: from a file, one case only, or with no room for stray white space.

use std::fs;
use std::path::Path;

use super::Observation;
use crate::judge::JudgeError;
use crate::judge::build::{Place, Program, Source};
use crate::judge::examine::{Examiner, Failure};
use crate::judge::fault::{Fault, output_lines};
use crate::judge::language::Language;
use crate::judge::runner::Runner;
use crate::judge::trace::traces;
use crate::maze::SolvedCase;
use crate::text::{quoted, yes_or_no};

/// Calls that open a file, in any of the languages.
const OPENING_CALLS: [&str; 9] =
    ["open(", "open_s(", "fstream ", "FileReader(", "FileInputStream(", "File(", "Files.", "fs::read", "read_text("];
/// The same, as a compiled program imports them.
const OPENING_SYMBOLS: [&str; 4] = ["\0freopen", "\0fopen", "basic_ifstream", "FileInputStream"];
/// What runtimes say of a file that is not there.
const FILE_NOT_FOUND: [&str; 3] = ["FileNotFound", "NoSuchFileException", "kind: NotFound"];
/// A larger program is an interpreter, and says nothing of the solution.
const LARGEST_PROGRAM: u64 = 4 << 20;
/// The cases that are tried with stray white space, and the fewer where each needs a run of its own.
const STRAY_CASES: usize = 100;
const STRAY_RUNS: usize = 6;
/// Such input may take this many times as long as the plain one, before the program is taken to be stuck.
const STRAY_SLOWDOWN: u32 = 4;

/// A habit that accounts for the failure by itself.
pub fn explaining(failure: &Failure, runner: Runner) -> Result<Option<Observation>, JudgeError> {
    if let Some(observation) = reads_a_file(failure, runner.program) {
        return Ok(Some(observation));
    } else if failure.first().fault != Fault::NoAnswer {
        return Ok(None);
    }
    if let Some(file) = failure.run.file_made.as_ref().filter(|_| failure.run.output.is_empty()) {
        let text =
            format!("It writes to the file {}. A judge reads only standard output, so print there.", quoted(file));
        return Ok(Some(Observation { name: None, text, source_note: None, quotes_a_line: false }));
    }
    answers_one_case(failure, runner)
}

fn reads_a_file(failure: &Failure, program: &Program) -> Option<Observation> {
    let name = "reads-a-file";
    let errors = &failure.run.errors;
    let misses_a_file = FILE_NOT_FOUND.iter().any(|words| errors.contains(words));
    // A program may open a file only if it is there, and fail in another way before it reads anything.
    let fails_otherwise = !misses_a_file && !traces(errors, program.source()).is_empty();
    if failure.run.has_read_input || fails_otherwise {
        return None;
    }
    let text = "It reads a file, but a judge gives the cases on standard input. \
        Remove that, or in C and C++ put it inside `#ifndef ONLINE_JUDGE`.";
    if let Some(source) = program.source()
        && let Some(line) = opening_line(source)
    {
        let note = Place { file: "", line, column: None }.note(source, true, "this opens a file");
        return Some(Observation::at_line(Some(name), text, note, source));
    }
    let opens_files = misses_a_file || (program.source().is_none() && command_opens_files(program));
    opens_files.then(|| Observation::named(name, text))
}

/// The first line that opens a file for reading, and that a judge would compile.
fn opening_line(source: &Source) -> Option<u32> {
    let comment = if source.language == Language::Python { "#" } else { "//" };
    let mut is_local_only = false;
    for (line, number) in source.text.lines().zip(1..) {
        let code = line.split(comment).next().unwrap_or_default().trim();
        if code.starts_with('#') {
            is_local_only =
                if code.contains("ONLINE_JUDGE") { code.contains("ifndef") } else { code.contains("ifdef") };
        } else if opens_a_file(code) && !is_local_only {
            return Some(number);
        }
    }
    None
}

fn opens_a_file(code: &str) -> bool {
    let code = code.replace(" (", "(");
    let writes_only =
        ["stdout", "ofstream", "\"w\"", "'w'"].iter().any(|it| code.contains(it)) && !code.contains("stdin");
    let opens_standard_input = code.contains("/dev/stdin") || code.contains("open(0");
    OPENING_CALLS.iter().any(|call| code.contains(call)) && !writes_only && !opens_standard_input
}

fn command_opens_files(program: &Program) -> bool {
    let invocation = &program.invocation;
    let folder = Path::new(invocation.folder.as_deref().unwrap_or_default());
    // Where there are arguments, the program is taken for an interpreter, and they are the solution.
    let words =
        if invocation.arguments.is_empty() { std::slice::from_ref(&invocation.program) } else { &invocation.arguments };
    let is_small_file = |path: &Path| fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_PROGRAM);
    let files = words.iter().map(|word| folder.join(word)).filter(|path| is_small_file(path));
    files.filter_map(|path| fs::read(path).ok()).any(|bytes| {
        let text = String::from_utf8_lossy(&bytes);
        if text.contains('\0') {
            OPENING_SYMBOLS.iter().any(|it| text.contains(it))
        } else {
            text.lines().any(opens_a_file)
        }
    })
}

/// A program that stops after some kinds of case, such as a pruned NO, has another fault. So each case is put first.
fn answers_one_case(failure: &Failure, runner: Runner) -> Result<Option<Observation>, JudgeError> {
    if runner.limits.one_case || failure.cases.len() < 2 {
        return Ok(None);
    }
    let budget = crate::budget::Budget::new(std::time::Duration::MAX).with_cancel(runner.cancel.clone());
    let mut generator = crate::generate::Generator::new(0, runner.limits, &budget).map_err(JudgeError::Limits)?;
    let others: Vec<SolvedCase> = std::iter::from_fn(|| generator.ordinary()).take(STRAY_CASES / 4).collect();
    let a_yes = others.iter().find(|case| case.yes);
    let a_no = others.iter().find(|case| !case.yes);
    for first in failure.cases.iter().take(2).chain(a_yes).chain(a_no) {
        let trial = runner.try_cases(&[std::slice::from_ref(first), &failure.cases].concat())?;
        let lines = output_lines(&trial.run);
        if lines != [yes_or_no(true)] && lines != [yes_or_no(false)] {
            return Ok(None);
        }
    }
    let text = "It answers only the first case. Answer every case up to `0 0 0`, \
        or set tests.one-case in maze.toml if your judge gives one case a file.";
    Ok(Some(Observation::named("one-case-only", text)))
}

/// `sample` is cheap, and the solution passes it.
pub fn stray_space(sample: &[SolvedCase], examiner: &Examiner) -> Result<Option<Observation>, JudgeError> {
    let runner = examiner.runner;
    let count = if runner.limits.one_case { STRAY_RUNS } else { STRAY_CASES };
    let cases: Vec<SolvedCase> = sample.iter().step_by(sample.len().div_ceil(count).max(1)).cloned().collect();
    let mut breakers = Vec::new();
    for file in cases.chunks(if runner.limits.one_case { 1 } else { count }) {
        let plain = runner.try_cases(file)?;
        let hurried = runner.hurried(examiner.hurried().time_limit + plain.run.time() * STRAY_SLOWDOWN);
        for (line_end, words) in [(" \n", "a space"), ("\r\n", "CRLF")] {
            let fails = || hurried.try_input(runner.input(file).replace('\n', line_end), file).map(|it| !it.is_pass());
            // Like any failure, it has to happen twice.
            if plain.is_pass() && !breakers.contains(&words) && fails()? && fails()? {
                breakers.push(words);
            }
        }
    }
    if breakers.is_empty() {
        return Ok(None);
    }
    let text = format!(
        "It fails when lines end in {}, as they do in some judges' data. \
        Read each row as a word, as with scanf(\"%s\"), or trim each line.",
        breakers.join(" or ")
    );
    Ok(Some(Observation::named("stray-space", text)))
}
