//! What the client can do, as a few booleans, and what the server offers in return.

use serde_json::Value;
use tower_lsp::lsp_types::*;

use super::commands;
use super::features::actions;
use super::protocol::{InitializationOptions, USE_LF_AND_UTF8};
use super::text::Encoding;

const ENCODINGS: [(Encoding, PositionEncodingKind); 3] = [
    (Encoding::Utf8, PositionEncodingKind::UTF8),
    (Encoding::Utf16, PositionEncodingKind::UTF16),
    (Encoding::Utf32, PositionEncodingKind::UTF32),
];

#[derive(Clone, Copy)]
pub struct Abilities {
    pub encoding: Encoding,
    pub reads_markdown: bool,
    pub expands_snippets: bool,
    pub nests_symbols: bool,
    pub checks_edit_versions: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub scrolls: bool,
    pub shows_progress: bool,
    pub watches_files: bool,
    pub gives_settings: bool,
    pub wants_status: bool,
    pub sets_line_ends: bool,
    pub is_trusted: bool,
}

impl Abilities {
    pub fn new(client: &ClientCapabilities, options: &InitializationOptions) -> Self {
        let json = serde_json::to_value(client).unwrap_or_default();
        let has = |pointer: &str| json.pointer(pointer) == Some(&Value::Bool(true));
        let formats = json.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        let mut offered = client.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        let known = offered.find_map(|offer| ENCODINGS.into_iter().find(|(_, kind)| kind == offer));
        Self {
            encoding: known.map_or(Encoding::Utf16, |(encoding, _)| encoding),
            reads_markdown: formats.is_none_or(|formats| formats.contains(&"markdown".into())),
            expands_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            checks_edit_versions: has("/workspace/workspaceEdit/documentChanges"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            scrolls: has("/window/showDocument/support"),
            shows_progress: has("/window/workDoneProgress"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            gives_settings: has("/workspace/configuration"),
            wants_status: options.status_notifications,
            sets_line_ends: options.client_commands.iter().any(|command| command == USE_LF_AND_UTF8),
            is_trusted: options.trusted,
        }
    }

    pub fn offer(&self) -> ServerCapabilities {
        ServerCapabilities {
            position_encoding: ENCODINGS.into_iter().find(|(known, _)| *known == self.encoding).map(|(_, kind)| kind),
            text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::INCREMENTAL),
                ..Default::default()
            })),
            hover_provider: Some(true.into()),
            inlay_hint_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![" ".into()]),
                ..Default::default()
            }),
            code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
                code_action_kinds: Some(actions::KINDS.into()),
                ..Default::default()
            })),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: commands::ALL.map(String::from).into(),
                ..Default::default()
            }),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                    supported: Some(true),
                    change_notifications: Some(OneOf::Left(true)),
                }),
                file_operations: None,
            }),
            ..Default::default()
        }
    }
}
