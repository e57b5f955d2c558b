//! Programs that use a file in place of standard input or output.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::judge::JudgeError;
use crate::judge::build::{Location, Source};
use crate::judge::examine::{Failure, FailureKind};
use crate::judge::explanation::Explanation;
use crate::judge::fault::Fault;
use crate::judge::language::Language;
use crate::judge::process::Exit;
use crate::judge::runner::Runner;
use crate::judge::trace::traces;
use crate::text::quoted;

/// Calls that open a file, in any of the languages.
const OPENING_CALLS: [&str; 9] =
    ["open(", "open_s(", "fstream ", "FileReader(", "FileInputStream(", "File(", "Files.", "fs::read", "read_text("];
/// What runtimes print when a file is missing.
const FILE_NOT_FOUND: [&str; 3] = ["FileNotFound", "NoSuchFileException", "kind: NotFound"];
/// An input file is tried under each of these names with each of these extensions.
const USUAL_NAMES: [&str; 12] =
    ["in", "input", "data", "test", "a", "A", "1", "1010", "hdu1010", "maze", "sample", "text"];
const USUAL_EXTENSIONS: [&str; 3] = ["txt", "in", "dat"];
const TIMEOUT: Duration = Duration::from_millis(250);

pub fn cause(failure: &Failure, runner: Runner) -> Result<Option<Explanation>, JudgeError> {
    let run = &failure.run;
    let file_made =
        run.file_made.as_ref().filter(|_| run.output.is_empty() && failure.first().fault == Fault::NoAnswer);
    let writes = file_made.map(|file| {
        format!(
            "It writes to the file {}. A judge reads only standard output (the screen), so print \
            there.",
            quoted(file)
        )
    });
    let reports_missing_file = FILE_NOT_FOUND.iter().any(|words| run.errors.contains(words));
    // A program may open a file only if it is there, and fail in another way before it reads anything.
    let fails_otherwise = !reports_missing_file && !traces(&run.errors, runner.program.source()).is_empty();
    if run.has_read_input || fails_otherwise {
        return Ok(writes.map(Explanation::unnamed));
    }

    let advice = match runner.program.language {
        Some(Language::C | Language::Cpp) | None => "Remove that call, or put it inside `#ifndef ONLINE_JUDGE`.",
        Some(Language::Java) => "Read from `System.in`.",
        Some(Language::Python) => "Read with `input()` or from `sys.stdin`.",
        Some(Language::Rust) => "Read from `std::io::stdin()`.",
    };
    let text = format!("It reads a file, but a judge gives the cases on standard input, like keyboard input. {advice}");
    let cause = Explanation::named("reads-a-file", [text].into_iter().chain(writes).collect::<Vec<_>>().join(" "));
    if let Some(source) = runner.program.source()
        && let Some(line) = opening_line(source)
    {
        let note = Location { file: "", line, column: None }.note(source, true, "this opens a file");
        return Ok(Some(source.quote(cause, Some(note))));
    }
    Ok((reports_missing_file || reacts_to_input_files(failure, runner)?).then_some(cause))
}

/// The first line that opens a file for reading, and that a judge would compile.
fn opening_line(source: &Source) -> Option<u32> {
    let comment = if source.language == Language::Python { "#" } else { "//" };
    let mut defined = vec!["ONLINE_JUDGE"];
    // For each open `#if`, whether its lines are left out. `None` if we cannot tell.
    let mut skipped: Vec<Option<bool>> = Vec::new();
    for (line, number) in source.text.lines().zip(1..) {
        let code = line.split(comment).next().unwrap_or_default().trim();
        let directive: Vec<&str> = code.strip_prefix('#').unwrap_or_default().split_whitespace().collect();
        match directive[..] {
            ["ifdef", name, ..] => skipped.push(Some(!defined.contains(&name))),
            ["ifndef", name, ..] => skipped.push(Some(defined.contains(&name))),
            ["if", condition, ..] => skipped.push(condition.parse::<u32>().ok().map(|value| value == 0)),
            ["else", ..] => skipped.last_mut().into_iter().flatten().for_each(|it| *it = !*it),
            ["endif", ..] => _ = skipped.pop(),
            _ if skipped.contains(&Some(true)) => {}
            ["define", name, ..] if !opens_a_file(code) => defined.push(name),
            _ if opens_a_file(code) => return Some(number),
            _ => {}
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

/// Whether it behaves differently once files with the usual names hold the input.
fn reacts_to_input_files(failure: &Failure, runner: Runner) -> Result<bool, JudgeError> {
    if failure.kind == FailureKind::Unstable {
        return Ok(false);
    }
    let runner = runner.with_timeout(TIMEOUT);
    let folder = tempfile::tempdir().map_err(JudgeError::BuildFolder)?;
    let mut invocation = runner.program.invocation.clone();
    if let Some(original_folder) = invocation.folder.replace(folder.path().into()) {
        for argument in
            invocation.arguments.iter_mut().filter(|argument| Path::new(&original_folder).join(argument).exists())
        {
            *argument = Path::new(&original_folder).join(&argument).into();
        }
    }
    let behaviour_with = |input: &str| {
        for name in USUAL_NAMES.iter().flat_map(|name| USUAL_EXTENSIONS.map(|extension| format!("{name}.{extension}")))
        {
            fs::write(folder.path().join(name), input).map_err(JudgeError::BuildFolder)?;
        }
        let run = runner.run_invocation(&invocation, b"", failure.cases.len())?;
        let files =
            fs::read_dir(folder.path()).into_iter().flatten().flatten().filter_map(|it| fs::read(it.path()).ok());
        Ok::<_, JudgeError>(
            (run.exit == Exit::Status(0))
                .then(|| (run.output, files.filter(|bytes| bytes != input.as_bytes()).collect::<Vec<_>>())),
        )
    };
    let without_cases = behaviour_with("0 0 0\n")?;
    let with_cases = behaviour_with(&runner.input(&failure.cases))?;
    Ok(with_cases.is_some()
        && with_cases != without_cases
        && with_cases == behaviour_with(&runner.input(&failure.cases))?)
}
