//! `fmt`: files to the judge's exact form.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Exit, input, tell};
use crate::lint::{self, Formatted};
use crate::syntax::{Bom, Document};
use crate::text::counted;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders, or - to filter standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    Ok(input::for_each_file(&args.paths, |path| format(path, args.check)))
}

fn format(path: &Path, only_check: bool) -> Result<Exit> {
    let (decoded, name) = (input::read(path)?, input::name(path));
    let Formatted { document, is_changed } = lint::into_formatted(Document::parse(decoded.text))
        .with_context(|| format!("{name} cannot be formatted safely. Mend what `maze-lsp check` reports first"))?;
    let changes = is_changed || matches!(decoded.bom, Some(Bom::Utf16 { .. }));
    if only_check {
        if changes {
            _ = writeln!(io::stdout(), "{name}"); // the exit code says it all to a reader that has gone
        }
        return Ok(if changes { Exit::Findings } else { Exit::Fine });
    }
    let leftovers = leftovers(&document);
    let bytes = decoded.undecoded.restore(document.text);
    let bytes = bytes.with_context(|| format!("{name} is not valid UTF-16. Save it as UTF-8 first"))?;
    if input::is_stdin(path) {
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?;
    } else if changes {
        workspace::write_atomically(path, &bytes)
            .with_context(|| format!("cannot write {name}, so it is unchanged"))?;
        tell(format_args!("Formatted {name}."));
    }
    if !leftovers.is_empty() {
        tell(format_args!("{name} still has {}. See `maze-lsp check`.", leftovers.join(" and ")));
    }
    Ok(Exit::Fine)
}

/// What keeps a formatted file from being ready for a judge.
fn leftovers(document: &Document) -> Vec<String> {
    let broken = document.cases().iter().filter(|case| case.maze().is_none()).count();
    let counts = [(broken, "broken case"), (document.notes.len(), "note"), (document.unread().len(), "unread case")];
    counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect()
}
