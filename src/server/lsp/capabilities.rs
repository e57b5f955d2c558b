//! What the client has declared that it can do. Nothing else is sent to it.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{self, SymbolKind};

use super::extensions::{InitializationOptions, LIST_AUDIT, USE_LF_AND_UTF8};
use super::positions::Encoding;

#[derive(Clone, Copy, Debug)]
pub struct ClientCapabilities {
    pub encoding: Encoding,
    pub reads_markdown: bool,
    pub expands_snippets: bool,
    pub shows_label_details: bool,
    pub nests_symbols: bool,
    /// The kind of symbol that a case is in the outline.
    pub case_symbol: SymbolKind,
    pub shows_related_information: bool,
    /// Whether it can ask for an action's edit once the action is chosen.
    pub resolves_actions: bool,
    pub applies_edits: bool,
    pub checks_edit_versions: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub shows_documents: bool,
    pub shows_progress: bool,
    pub gives_settings: bool,
    pub wants_status: bool,
    pub sets_line_ends: bool,
    pub lists_audit: bool,
    pub is_trusted: bool,
}

impl ClientCapabilities {
    pub fn new(declared: &lsp_types::ClientCapabilities, options: &InitializationOptions) -> Self {
        let json = serde_json::to_value(declared).unwrap_or_default();
        let has = |pointer: &str| json.pointer(pointer) == Some(&Value::Bool(true));
        let list = |pointer: &str| json.pointer(pointer).and_then(Value::as_array);

        let encodings = declared.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        let hover_formats = list("/textDocument/hover/contentFormat");
        let symbol_kinds = list("/textDocument/documentSymbol/symbolKind/valueSet");
        let resolvable = list("/textDocument/codeAction/resolveSupport/properties");
        let knows_structs = symbol_kinds.is_some_and(|kinds| kinds.contains(&json!(SymbolKind::STRUCT)));
        Self {
            encoding: encodings.filter_map(Encoding::from_lsp).next().unwrap_or(Encoding::Utf16),
            reads_markdown: hover_formats.is_none_or(|formats| formats.contains(&"markdown".into())),
            expands_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            shows_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            case_symbol: if knows_structs { SymbolKind::STRUCT } else { SymbolKind::CLASS },
            shows_related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            resolves_actions: resolvable.is_some_and(|properties| properties.contains(&"edit".into())),
            applies_edits: has("/workspace/applyEdit"),
            checks_edit_versions: has("/workspace/workspaceEdit/documentChanges"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            shows_documents: has("/window/showDocument/support"),
            shows_progress: has("/window/workDoneProgress"),
            gives_settings: has("/workspace/configuration"),
            wants_status: options.status_notifications,
            sets_line_ends: options.client_commands.iter().any(|command| command == USE_LF_AND_UTF8),
            lists_audit: options.client_commands.iter().any(|command| command == LIST_AUDIT),
            is_trusted: options.trusted,
        }
    }
}
