//! The errors that requests end with. Editors show them to the user.

use std::fmt::Display;

use tower_lsp::jsonrpc::{Error, ErrorCode};

use crate::text::sentence;

/// LSP's `RequestFailed`, which tower-lsp has no name for.
const REQUEST_FAILED: i64 = -32803;

pub const INTERNAL_ERROR: &str = "maze-lsp hit a bug. Please report it, with the server's log.";

pub fn request_failed(reason: impl Display) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: sentence(reason).into(), data: None }
}

pub fn internal_error() -> Error {
    Error { message: INTERNAL_ERROR.into(), ..Error::internal_error() }
}
