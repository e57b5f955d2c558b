//! URIs and the paths that they stand for.

use std::path::PathBuf;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::errors::request_failed;

/// `None` for a document that is no file, such as a new one that has no name yet.
pub fn path_of(uri: &Url) -> Option<PathBuf> {
    if uri.scheme() == "file" { uri.to_file_path().ok() } else { None }
}

/// The same, for a request that needs a file.
pub fn saved_path(uri: &Url) -> Result<PathBuf> {
    path_of(uri).ok_or_else(|| request_failed("this document is not a file yet. Save it first"))
}

/// One spelling for each file, because clients differ in what they percent-encode.
pub fn normalized(uri: &Url) -> Url {
    path_of(uri).and_then(|path| Url::from_file_path(path).ok()).unwrap_or_else(|| uri.clone())
}
