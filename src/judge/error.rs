//! Why a solution could not be tested. None of these says that the solution is wrong.

use std::path::PathBuf;
use std::{fmt, io};

use crate::generate::GenerateError;
use crate::text::{printable, quoted};

#[derive(Debug)]
pub enum JudgeError {
    NoCommand,
    UnclosedQuote,
    /// Such as `&&`.
    ShellSyntax {
        operator: String,
    },
    /// The command would build the solution, not run it.
    IsCompiler {
        compiler: String,
    },
    SourceWithArguments {
        source: String,
    },
    CannotStart {
        program: String,
        cause: io::Error,
    },
    /// A bare name is looked up on `PATH`, but this program is in the working folder.
    NotOnPath {
        program: String,
    },
    /// An interpreter or a wrapper started, and could not find the solution.
    NothingToRun {
        message: String,
    },
    CannotReadSource {
        path: PathBuf,
        cause: io::Error,
    },
    UnknownLanguage {
        path: PathBuf,
    },
    MissingCompiler {
        compiler: String,
        advice: String,
    },
    BuildFolder(io::Error),
    Supervisor(io::Error),
    Limits(GenerateError),
    Cancelled,
}

impl JudgeError {
    /// Whether the problem is in the command or source that the user named.
    pub fn could_not_start(&self) -> bool {
        !matches!(self, Self::BuildFolder(_) | Self::Supervisor(_) | Self::Limits(_) | Self::Cancelled)
    }
}

const NAME_THE_SOURCE: &str = "name the source file alone, such as solution.cpp, and it is built for you";

impl fmt::Display for JudgeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCommand => write!(f, "the command is empty; name a source file or a program, such as ./a.out"),
            Self::UnclosedQuote => write!(f, "a quote is not closed; type the command again"),
            Self::ShellSyntax { operator } if operator.contains(['<', '>']) => {
                write!(
                    f,
                    "the command does not run in a shell, so leave out {}; the cases come on standard \
                    input",
                    quoted(operator)
                )
            }
            Self::ShellSyntax { operator } => {
                write!(f, "the command does not run in a shell, so {} cannot work; {NAME_THE_SOURCE}", quoted(operator))
            }
            Self::IsCompiler { compiler } => {
                write!(f, "{} builds but does not run; {NAME_THE_SOURCE}", quoted(compiler))
            }
            Self::SourceWithArguments { source } => {
                write!(
                    f,
                    "{} is a source file, so it takes no arguments. Give one source file, or a folder of them",
                    quoted(source)
                )
            }
            Self::CannotStart { program, cause } => {
                let advice = match cause.kind() {
                    io::ErrorKind::NotFound if program.contains(' ') => {
                        "the command does not run in a shell, so do not put quotes around a program and its arguments \
                         together"
                    }
                    io::ErrorKind::NotFound => "check its path, or name the source file and it is built for you",
                    _ => "name a source file, a compiled program, or an interpreter and then the script",
                };
                write!(f, "cannot start \"{}\": {cause}; {advice}", printable(program))
            }
            Self::NotOnPath { program } => {
                let program = printable(program);
                write!(
                    f,
                    "cannot start \"{program}\": it is not on PATH; write ./{program} for a program in this folder, or give a file of cases with --cases"
                )
            }
            Self::NothingToRun { message } => {
                write!(f, "cannot start the solution: \"{message}\"; check the command, or {NAME_THE_SOURCE}")
            }
            Self::CannotReadSource { path, cause } => {
                write!(f, "cannot read {}: {cause}; check its path", printable(&path.to_string_lossy()))
            }
            Self::UnknownLanguage { path } => {
                let path = printable(&path.to_string_lossy());
                write!(
                    f,
                    "cannot build {path}; the name of a source file must end in .c, .cpp, .cc, .cxx, .java, .py \
                    or .rs"
                )
            }
            Self::MissingCompiler { compiler, advice } => write!(f, "cannot find {}; {advice}", printable(compiler)),
            Self::BuildFolder(cause) => write!(f, "cannot write the build's files: {cause}; check for a full disk"),
            Self::Supervisor(cause) => write!(f, "cannot run the solution: {cause}; try again"),
            Self::Limits(cause) => cause.fmt(f),
            Self::Cancelled => write!(f, "cancelled"),
        }
    }
}

impl std::error::Error for JudgeError {}
