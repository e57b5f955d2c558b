//! The text below the table of `verify`: what is wrong with each solution, and what to do about it.

use std::path::Path;

use super::from_here;
use super::margins::Margins;
use crate::problem::contest::{Contest, TestFile};
use crate::problem::printable_path;
use crate::problem::submissions::Category;
use crate::problem::verify::{CannotRun, Mismatch, Verified};
use crate::text::{counted, sentence};

const HOW_IT_IS_BUILT: &str = "`verify` builds it as an ICPC judge does: C++ as C++23, and with no file from outside its \
                               own folder. Put a solution with several files in a folder of its own.";

pub fn text(all: &[Verified], contest: &Contest) -> String {
    let mut paragraphs = vec![Margins::of(all, contest).lines().join("\n")];
    paragraphs.retain(|margins| !margins.is_empty());
    paragraphs.extend(all.iter().filter_map(|verified| explain_mismatch(verified, contest)));
    let good = all.iter().filter(|verified| verified.mismatch.is_none()).count();
    let files = counted(contest.files.len(), "file");
    paragraphs.push(format!("As expected: {good} of {}, on {files}.", counted(all.len(), "solution")));
    paragraphs.join("\n\n")
}

/// `None` if the solution did what it should.
pub fn explain_mismatch(verified: &Verified, contest: &Contest) -> Option<String> {
    let name = &verified.solution.name;
    let folder = verified.solution.category.folder_name();
    let describe_run = |file: usize| {
        let result = verified.runs.get(file)?;
        let fault_message =
            result.fault_message.as_ref().map(|fault_message| format!(" {fault_message}")).unwrap_or_default();
        Some((
            result,
            format!("{name} gets {} on {}.{fault_message}", result.verdict.abbreviation(), contest.files[file].name()),
        ))
    };
    Some(match *verified.mismatch.as_ref()? {
        Mismatch::CannotRun(CannotRun::BuildFailed(ref words)) => {
            format!("{name}: {}\n{HOW_IT_IS_BUILT}", words.trim_end())
        }
        Mismatch::CannotRun(CannotRun::CouldNotStart(ref error)) => format!("{name} was not run. {}", sentence(error)),
        Mismatch::DependsOnFileForm { file } => {
            let (result, description) = describe_run(file)?;
            format!(
                "{description} It gets {} when the same cases are in the judge's exact form, as they are in a \
                 package. To put the file in that form, run `maze-lsp fmt --drop-notes {}`.",
                result.verdict_in_exact_form?.abbreviation(),
                argument(&contest.files[file].path),
            )
        }
        Mismatch::WrongVerdict { file } if verified.solution.category == Category::Accepted => {
            format!("{} {}", describe_run(file)?.1, how_to_reproduce(verified, &contest.files[file]))
        }
        Mismatch::WrongVerdict { file } => {
            let verdicts = || verified.runs.iter().map(|(_, result)| result.verdict);
            let worst = verdicts().max()?.category().folder_name();
            let advice = match verdicts().find(|verdict| verdict.category() == verified.solution.category) {
                Some(expected) => format!(
                    "It gets {} too, but {folder} allows no worse verdict. Fix that second problem, or move it to {worst}.",
                    expected.abbreviation()
                ),
                None => format!("That does not match its folder, {folder}. It may belong in {worst}."),
            };
            format!("{} {advice}", describe_run(file)?.1)
        }
        Mismatch::FailsOnlyWhereIgnored { file } => {
            let (result, description) = describe_run(file)?;
            if result.has_only_wrong_spacing {
                format!("{description} But only its spaces or line ends are wrong, and an ICPC judge accepts that.")
            } else {
                format!("{description} But samples do not count when there are scores. Add such a case to a subtask.")
            }
        }
        Mismatch::PassesEveryFile => {
            let passes = format!("{name} passes every file, but it is in the folder {folder}.");
            match verified.stress_report.as_ref().map(|report| (&report.input, &report.message)) {
                Some((Some(input), message)) => format!("{passes} Add this input, which rejects it:\n{input}{message}"),
                Some((None, _)) => format!("{passes} It passes `stress` too, so it may belong in accepted."),
                None => format!("{passes} Add a case that rejects it, or move it to accepted."),
            }
        }
        Mismatch::WrongScore { expected } => explain_score(verified, contest, expected),
    })
}

fn explain_score(verified: &Verified, contest: &Contest, expected: Option<u32>) -> String {
    let solution = verified.solution;
    let earned = verified.score.unwrap_or(0);
    let scored = contest.groups.iter().filter(|group| group.score.is_some());
    let passed: Vec<&str> = scored.filter(|group| verified.runs.passes(group)).map(|it| it.name.as_str()).collect();
    let passed = if passed.is_empty() { "no subtask".into() } else { passed.join(", ") };
    let earns = format!("{} earns {} (it passes {passed})", solution.name, counted(earned, "point"));
    match expected {
        Some(score) if solution.score.is_some() => {
            format!("{earns}, but [scores] in maze.toml says {score}. Change the tests, the solution or that number.")
        }
        Some(_) => format!(
            "{earns}, but a wrong solution should earn none. Add a case that rejects it to each subtask that it \
             passes. If the points are intended, add `{} = {earned}` under [scores] in maze.toml.",
            toml_edit::Key::new(solution.key.as_str()),
        ),
        None => format!("{earns}, but it should earn some of the points and not all. Change the tests, or move it."),
    }
}

fn how_to_reproduce(verified: &Verified, file: &TestFile) -> String {
    let cases = argument(&file.path);
    match &verified.source_for_stress {
        Some(source) => format!(
            "For the cause, run `maze-lsp stress --whole-files --time-limit-ms {} --cases {cases} {}`.",
            file.time_limit().as_millis(),
            argument(&from_here(source)),
        ),
        None if verified.solution.path.is_dir() => format!("To see it again, run `maze-lsp verify {cases}`."),
        None => format!(
            "It does not fail when `stress` builds it, so the failure may depend on ONLINE_JUDGE, on another file or \
             on chance. To see it again, run `maze-lsp verify {cases}`."
        ),
    }
}

/// A path as one word of a command that the user can paste.
fn argument(path: &Path) -> String {
    let mut word = printable_path(path);
    if word.starts_with('-') {
        word.insert_str(0, "./");
    }
    if cfg!(windows) {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
        if is_plain { word } else { format!("\"{word}\"") }
    } else {
        shell_words::quote(&word).into()
    }
}
