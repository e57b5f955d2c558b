//! `fmt`: gives files the judge's layout, in place or from standard input to standard output.

use std::char::REPLACEMENT_CHARACTER;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Exit, input, tell};
use crate::lint::{self, Formatted};
use crate::maze::Limits;
use crate::problem::{self, FileKind};
use crate::syntax::{Bom, Case, Document, Flaw};
use crate::text::counted;
use crate::workspace::{self, DiskState};

#[derive(clap::Args)]
pub struct Args {
    /// The files or folders to fix. With -, it reads standard input and prints the result
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Also remove everything that is not a case, such as titles, comments and source code
    #[arg(long)]
    drop_notes: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    Ok(input::for_each_file(&args.paths, |path| format_file(path, args)))
}

fn format_file(path: &Path, args: &Args) -> Result<Exit> {
    let name = input::name(path);
    let (decoded, state) = if input::is_stdin(path) {
        (input::read(path)?, DiskState::ABSENT)
    } else {
        workspace::read_for_update(path).with_context(|| format!("cannot read {name}"))?
    };
    let document = Document::parse(decoded.text);
    let prints_only_cases = input::is_stdin(path) && args.drop_notes;
    if document.is_binary() && !prints_only_cases {
        bail!(
            "{name} was not changed, because it contains zero (NUL) bytes. If it is UTF-16, save it as UTF-8. \
             To print the cases in it, run `maze-lsp fmt --drop-notes - < FILE`"
        );
    }
    let target = problem::real_path(path);
    let is_ours = input::is_stdin(path) || problem::belongs_to_this_problem(path, &document);
    let would_be_emptied = args.drop_notes && document.entries.is_empty();
    if !is_ours && !would_be_emptied && is_named_for_cases(&target) {
        tell(format_args!("{name} was not changed, because it has no grid."));
        return Ok(Exit::Fine);
    }
    let may_rewrite = is_ours && (input::is_stdin(path) || is_named_for_cases(&target) || has_only_cases(&document));
    let outcome = explain_grids_over_limit(path, &document);

    let limits = problem::limits_for_formatting(problem::folder_of(path))?;
    let drops_a_case = args.drop_notes && has_case_in_notes(&document);
    let Formatted { document, is_changed } = format(document, &limits, args.drop_notes, &name)?;
    let is_changed = is_changed || decoded.bom == Some(Bom::Utf16);
    if is_changed && !may_rewrite {
        bail!(
            "{name} was not changed, because it has other text besides cases, and it is not a test \
             file. To print it formatted, run `maze-lsp fmt - < FILE`. Add `--drop-notes` for the cases alone"
        );
    }
    if args.check {
        if !is_changed {
            return Ok(outcome);
        }
        _ = writeln!(io::stdout(), "{name}"); // if the pipe is closed, the exit code is enough
        return Ok(outcome.max(Exit::Findings));
    }

    let remaining_problems = remaining_problems(&document);
    // Bytes that could not be decoded are usually in notes, and may have been dropped with them.
    let bytes = if args.drop_notes && !document.text.contains(REPLACEMENT_CHARACTER) {
        document.text.into_bytes()
    } else {
        let restored = decoded.undecoded.restore(document.text);
        restored.with_context(|| format!("{name} is not valid UTF-8 or UTF-16. Save it as UTF-8 first"))?
    };
    if input::is_stdin(path) {
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()?;
    } else if is_changed {
        workspace::write_if_unchanged(path, &state, &bytes)
            .with_context(|| format!("cannot write {name}, so it is unchanged"))?;
        tell(format_args!("Formatted {name}."));
    }
    if drops_a_case {
        tell(format_args!(
            "{name} had a case that was commented out or quoted. That counts as a note, so it was removed."
        ));
    }
    if !remaining_problems.is_empty() {
        tell(format_args!("{name} still has {}. See `maze-lsp check`.", remaining_problems.join(" and ")));
    }
    Ok(outcome)
}

fn has_case_in_notes(document: &Document) -> bool {
    let notes: Vec<&str> = document.notes.iter().map(|&note| &document.text[note]).collect();
    Document::parse(notes.join("\n")).entries.iter().any(|entry| entry.maze().is_some())
}

fn format(document: Document, limits: &Limits, drops_notes: bool, name: &str) -> Result<Formatted> {
    if drops_notes && document.entries.is_empty() && !document.notes.is_empty() {
        bail!("{name} has no case, so nothing would be left of it. A case begins with a line `N M T`");
    }
    let formatted =
        if drops_notes { lint::without_notes(document, limits) } else { lint::into_formatted(document, limits) };
    formatted.with_context(|| {
        format!(
            "{name} was not changed, because formatting would change how its cases are read. \
             Run `maze-lsp check`, and fix what it reports by hand"
        )
    })
}

fn is_named_for_cases(path: &Path) -> bool {
    let kind = FileKind::of(path);
    let is_txt = kind == FileKind::Other && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    kind == FileKind::JudgeInput || is_txt || problem::is_test(path)
}

/// A header without rows does not count, because it may be a line in a table of numbers.
fn has_only_cases(document: &Document) -> bool {
    let is_case = |entry: &Case| entry.has_header_and_rows() || entry.is_terminator();
    !document.cases().is_empty()
        && document.notes.is_empty()
        && !document.is_wrapped
        && document.entries.iter().all(is_case)
}

fn explain_grids_over_limit(path: &Path, document: &Document) -> Exit {
    let cases = document.cases();
    let is_too_large = |&index: &usize| cases[index].flaws().any(|flaw| flaw == Flaw::TooLarge);
    let too_large: Vec<usize> = (0..cases.len()).filter(is_too_large).collect();
    if too_large.is_empty() { Exit::Fine } else { input::explain_broken(path, document, too_large.into_iter()) }
}

/// What keeps a formatted file from being ready for a judge.
fn remaining_problems(document: &Document) -> Vec<String> {
    let invalid = document.cases().iter().filter(|case| case.maze().is_none()).count();
    let unread = document.unread().iter().filter(|entry| entry.has_header_and_rows()).count();
    let counts =
        [(invalid, "INVALID case", ""), (document.notes.len(), "note", ""), (unread, "case", " after `0 0 0`")];
    counts
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, noun, place)| counted(count, noun) + place)
        .collect()
}
