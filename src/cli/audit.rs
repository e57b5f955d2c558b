//! `audit`: which common wrong solutions a file, or a set of files, rejects.

mod json;
mod set;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, input, tell};
use set::AuditedSet;

#[derive(clap::Args)]
pub struct Args {
    /// The test files or folders, which count as one set, or - for standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also list the solutions that are rejected, and the first case or file that rejects each
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A line for each wrong solution that may pass
    Text,
    /// One object, with the names of those that are rejected and those that pass
    Json,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (files, listing_exit) = input::test_set(&args.paths);
    if files.files.is_empty() || !files.bad_settings().is_empty() {
        return Ok(Exit::CouldNotRun);
    }
    let set = AuditedSet::read(&files)?;
    let report = match args.format {
        Format::Text => text::report(&set, args.verbose),
        Format::Json => json::report(&set),
    };
    writeln!(io::stdout(), "{report}")?;

    let exit = listing_exit.max(set.exit);
    if set.logic.uncaught().next().is_none() {
        return Ok(exit);
    }
    if args.format == Format::Text {
        tell(
            "\nTo add the missing cases, open the file in an editor and click \"Rejects ...\" above its first line. `maze-lsp gen` makes a new file.",
        );
    }
    Ok(exit.max(Exit::Findings))
}
