//! The errors that requests end with. Editors show them to the user.

use std::fmt::Display;

use tower_lsp::jsonrpc::{Error, ErrorCode};

use crate::text::sentence;

const REQUEST_FAILED: i64 = -32803;

pub fn refusal(reason: impl Display) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: sentence(reason).into(), data: None }
}

pub fn bug() -> Error {
    Error { message: "maze-lsp hit a bug. Please report it, with the server's log.".into(), ..Error::internal_error() }
}
