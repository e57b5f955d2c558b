//! The command line: one file for each subcommand.

mod audit;
mod batch;
mod check;
mod contest;
mod fmt;
mod generate;
mod input;
mod names;
mod package;
mod progress;
mod report;
mod show;
mod solve;
mod stress;
mod verify;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Checks and solves .maze files, the test cases of HDU 1010. Editors start it without a command, as a language server.
#[derive(Parser)]
#[command(name = "maze-lsp", version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
struct Cli {
    /// Run the language server on standard input and output
    #[arg(long)]
    stdio: bool,
    /// End the language server when the editor's process ends
    #[arg(long = "clientProcessId", value_name = "N")]
    client_process_id: Option<u32>,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXIT_CODES: &str = "Exit codes:
  0  Success
  1  A file or a solution is wrong, or a case got no answer
  2  The command could not run";

#[derive(Subcommand)]
enum Command {
    /// Print YES or NO for each case, as the judge expects
    Solve(solve::Args),
    /// Explain each YES or NO, and draw the path
    Show(show::Args),
    /// Report the errors and warnings in files or folders
    Check(check::Args),
    /// Fix the layout of files, so that a judge can read them
    Fmt(fmt::Args),
    /// Say which common wrong solutions your tests reject, and which pass them
    Audit(audit::Args),
    /// Make test cases that reject common wrong solutions: one file, or a folder of them
    Gen(generate::Args),
    /// Test a solution, and show a small input that it fails on
    Stress(stress::Args),
    /// Pack a test set for upload to a judge
    Package(package::Args),
    /// Run the solutions in submissions/ on the tests, and check that each passes or fails as it should
    Verify(verify::Args),
    /// Print the script that lets a shell complete these commands with Tab
    Completions { shell: clap_complete::Shell },
    /// Run one program for `stress`, and stop every process that it leaves running
    #[command(hide = true)]
    Supervise,
}

impl Command {
    fn writes_files(&self) -> bool {
        match self {
            Self::Fmt(_) | Self::Gen(_) | Self::Package(_) => true,
            Self::Solve(args) => args.write,
            _ => false,
        }
    }
}

/// How a command ended, from best to worst. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Fine = 0,
    Findings = 1,
    CouldNotRun = 2,
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_printable_arguments(error).exit());
    crate::logging::start(cli.command.is_none());
    if cli.command.as_ref().is_some_and(Command::writes_files)
        && let Err(error) = crate::workspace::finish_writes_on_interrupt()
    {
        tracing::warn!("cannot watch for Ctrl-C: {error}");
    }
    let is_started_by_editor = cli.stdio || cli.client_process_id.is_some() || !io::stdin().is_terminal();
    let result = match cli.command {
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Fmt(args)) => fmt::run(&args),
        Some(Command::Audit(args)) => audit::run(&args),
        Some(Command::Gen(args)) => generate::run(&args),
        Some(Command::Stress(args)) => stress::run(&args),
        Some(Command::Package(args)) => package::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Supervise) => return crate::judge::supervise(),
        None if !is_started_by_editor => help(),
        None => {
            return crate::server::run(cli.client_process_id)
                .unwrap_or_else(|error| ExitCode::from(failure(&error) as u8));
        }
    };
    ExitCode::from(result.unwrap_or_else(|error| failure(&error)) as u8)
}

/// The library quotes a wrong argument as it is, and that may be any file's name.
fn with_printable_arguments(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|argument| crate::text::printable(&argument.to_string_lossy()));
    Cli::try_parse_from(arguments).err().unwrap_or(error)
}

fn help() -> Result<Exit> {
    Cli::command().print_help()?;
    Ok(Exit::Fine)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    // The library panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "maze-lsp", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Fine)
}

/// Prints an error. A closed pipe is not an error, because the reader has all that it wants.
fn failure(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Fine;
    }
    tell(format_args!("error: {error:#}"));
    Exit::CouldNotRun
}

/// Writes a line to standard error. If that fails, there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}
