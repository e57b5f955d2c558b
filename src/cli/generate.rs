//! `gen`: a strong, valid test file.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;

use super::{Exit, input, tell};
use crate::audit::judge_input;
use crate::generate::generate;
use crate::workspace::MAX_BYTES;

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases to print
    #[arg(long, value_name = "N", default_value = "100")]
    count: NonZeroUsize,
}

pub fn run(args: &Args) -> Result<Exit> {
    let limits = input::config(Path::new("."))?.limits;
    let generated = generate(args.seed, args.count.get(), &limits, MAX_BYTES as u64)?;
    io::stdout().write_all(judge_input(generated.cases.iter().map(|case| &case.maze)).as_bytes())?;
    if !generated.missed.is_empty() {
        let names: Vec<&str> = generated.missed.iter().map(|mistake| mistake.name).collect();
        let cure = if generated.is_too_short { "Raise --count" } else { "Widen the limits in maze.toml" };
        tell(format_args!("note: these cases do not catch {}. {cure} to catch more.", names.join(", ")));
    }
    Ok(Exit::Fine)
}
