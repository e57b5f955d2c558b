//! `fmt`: files to the judge's exact form.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Outcome, input, tell};
use crate::lint::{self, counted};
use crate::syntax::Document;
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

pub fn run(args: &Args) -> Result<Outcome> {
    Ok(input::for_each_file(&args.paths, |path| format(path, args.check)))
}

fn format(path: &Path, only_check: bool) -> Result<Outcome> {
    let (decoded, name) = (input::read(path)?, input::name(path));
    let document = Document::parse(decoded.text);
    let edits = lint::format(&document, |_| true).with_context(|| {
        format!("{name} would be read differently once formatted. Mend what `maze-lsp check` reports first")
    })?;
    let changes = !edits.is_empty() || decoded.mark.is_some();
    if only_check {
        if changes {
            _ = writeln!(io::stdout(), "{name}"); // the exit code says it all to a reader that has gone
        }
        return Ok(if changes { Outcome::Findings } else { Outcome::Fine });
    }
    let bytes = decoded.undecoded.restore(lint::apply(&document.text, &edits));
    let bytes = bytes.with_context(|| format!("{name} is not valid UTF-16. Save it as UTF-8 first"))?;
    if input::is_stdin(path) {
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?;
    } else if changes {
        workspace::write_atomically(path, &bytes)
            .with_context(|| format!("cannot write {name}, so it is unchanged"))?;
        tell(format_args!("Formatted {name}."));
    }
    let broken = document.cases().iter().filter(|case| case.maze().is_none()).count();
    if broken > 0 || !document.notes.is_empty() {
        let (broken, notes) = (counted(broken, "broken case"), counted(document.notes.len(), "note"));
        tell(format_args!("{name} still has {broken} and {notes}. See `maze-lsp check`."));
    }
    Ok(Outcome::Fine)
}
