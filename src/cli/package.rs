//! `package`: a contest in the form that a judge imports.

use std::path::PathBuf;

use anyhow::Result;

use super::input::BudgetArg;
use super::{Exit, contest, tell};
use crate::budget::Cancel;
use crate::problem::contest::Contest;
use crate::problem::package::{self, Destination};
use crate::problem::printable_path;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The test files, or folders of them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Which judge the package is for
    #[arg(long, value_enum)]
    format: Format,
    /// The zip or the folder to create. Nothing is overwritten
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A zip for Hydro and HUSTOJ, with the limits, the subtasks and a statement
    Hydro,
    /// An ICPC package for DOMjudge and Kattis: a zip if --out ends in .zip, or else a folder
    Kattis,
    /// A zip with only the tests: 1.in, 1.out and so on
    Zip,
}

pub fn run(args: &Args) -> Result<Exit> {
    let format = match args.format {
        Format::Hydro => package::Format::Hydro,
        Format::Kattis => package::Format::Icpc,
        Format::Zip => package::Format::FlatZip,
    };
    let destination = Destination::new(&args.out, format)?;
    let contest = match contest::read(Contest::find_problem(&args.paths[0])?, &args.paths, &args.budget)? {
        (Some(contest), Exit::Fine) => contest,
        (_, exit) => {
            tell("No package was written.");
            return Ok(exit);
        }
    };
    let cases = counted(contest.files.iter().map(|file| file.cases.len()).sum::<usize>(), "case");
    let files = counted(contest.files.len(), "file");
    // Ctrl-C ends this process once no file is half written, and a solution that is running ends with it.
    let notes = contest::with_progress_bar("Packaging", contest.steps_to_run(), Cancel::default(), |progress| {
        destination.write(contest, progress)
    })?;
    contest::tell_notes(&notes);
    tell(format_args!("Wrote {}: {cases} in {files}.", printable_path(&args.out)));
    Ok(Exit::Fine)
}
