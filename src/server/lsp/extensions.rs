//! What we add to LSP. docs/protocol.md describes it, and editor plugins rely on it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::{Position, Range, TextDocumentIdentifier, Url};

pub const USE_LF_AND_UTF8: &str = "maze.useLfAndUtf8";
pub const LIST_AUDIT: &str = "maze.showAudit";

/// Few cases that take longer than this are decided soon after, and the user is waiting.
const DEFAULT_BUDGET_MS: u32 = 2_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InitializationOptions {
    /// Read apart from the rest, so that a user's typo costs only the settings.
    pub settings: serde_json::Value,
    pub status_notifications: bool,
    pub client_commands: Vec<String>,
    pub trusted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub hints: HintSettings,
    pub overlay: Overlay,
    pub lens: bool,
    budget_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hints: HintSettings::default(),
            overlay: Overlay::Fixed(false),
            lens: true,
            budget_ms: DEFAULT_BUDGET_MS,
        }
    }
}

impl Settings {
    pub fn budget(self) -> Duration {
        Duration::from_millis(self.budget_ms.into())
    }
}

/// What the client draws on the grid itself: tints and wide paths, or else everything or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Auto,
    #[serde(untagged)]
    Fixed(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct HintSettings {
    pub verdict: bool,
    pub path: bool,
}

impl Default for HintSettings {
    fn default() -> Self {
        Self { verdict: true, path: true }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PathsParams {
    pub text_document: TextDocumentIdentifier,
    pub range: Option<Range>,
    #[serde(default)]
    pub reasons: bool,
}

#[derive(Serialize)]
pub struct Paths {
    pub version: Option<i32>,
    /// The escape paths of the cases that are YES.
    pub paths: Vec<CaseMarks>,
    /// Why the others are NO. Only for a client that asks, as one that does not might draw them as escapes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Vec<CaseMarks>>,
}

#[derive(Serialize)]
pub struct CaseMarks {
    pub range: Range,
    pub marks: Vec<Mark>,
}

#[derive(Serialize)]
pub struct Mark {
    pub range: Range,
    /// An escape path has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<MarkStyle>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkStyle {
    Path,
    Shaded,
    Dead,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SvgParams {
    pub text_document: TextDocumentIdentifier,
    pub position: Position,
}

#[derive(Serialize)]
pub struct Svg {
    pub version: Option<i32>,
    /// From 1.
    pub case: usize,
    pub svg: String,
}

#[derive(Serialize)]
pub struct AuditList {
    pub title: String,
    pub summary: &'static str,
    pub notes: String,
    pub mistakes: Vec<ListedMistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<String>,
}

#[derive(Serialize)]
pub struct ListedMistake {
    pub name: &'static str,
    pub summary: &'static str,
    pub status: &'static str,
    /// Only many large cases reject it, so `maze-lsp.catchMistakes` adds none for it.
    pub slow: bool,
    /// The other file of the set that rejects it, where this one does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// A document's cases, by what is known of them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub yes: usize,
    pub no: usize,
    pub invalid: usize,
    pub unknown: usize,
    pub solving: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Status {
    pub uri: Url,
    pub version: Option<i32>,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &'static str = "maze/status";
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentParams {
    pub text_document: TextDocumentIdentifier,
}
