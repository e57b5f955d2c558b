//! Why the cases that were asked for cannot be made.

use std::fmt;

use crate::maze::MAX_CELLS;

#[derive(Debug, PartialEq, Eq)]
pub enum GenerateError {
    /// The limits allow only this many different cases.
    TooNarrow {
        possible: u64,
    },
    GridTooLarge,
    /// The cases would fill more than this many bytes.
    FileTooLarge {
        most: u64,
    },
    /// The files together would fill more than this many bytes.
    SetTooLarge {
        most: u64,
    },
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooNarrow { possible: 0 } => write!(
                f,
                "the limits allow no case at all; allow more values of N, M \
                or T in maze.toml"
            ),
            Self::TooNarrow { possible } => {
                write!(
                    f,
                    "the limits allow only {possible} different cases; ask for fewer cases, or allow more \
                    values of N, M or T in maze.toml"
                )
            }
            Self::GridTooLarge => {
                write!(
                    f,
                    "every grid within the limits has more than {MAX_CELLS} cells; lower the smallest N and M \
                    in maze.toml"
                )
            }
            Self::FileTooLarge { most } => {
                write!(f, "the cases would not fit in {} MiB, the limit for a file; ask for fewer cases", most >> 20)
            }
            Self::SetTooLarge { most } => {
                write!(
                    f,
                    "the files would not fit in {} MiB, the limit for all files together; ask for fewer cases \
                    or files",
                    most >> 20
                )
            }
        }
    }
}

impl std::error::Error for GenerateError {}
