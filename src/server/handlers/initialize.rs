//! `initialize`: what the client declares, and what the server offers in return.

use std::path::PathBuf;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::{actions, commands};
use crate::server::lsp::capabilities::ClientCapabilities;
use crate::server::lsp::extensions::InitializationOptions;
use crate::server::lsp::uri::path_of;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn options(params: &InitializeParams) -> Result<InitializationOptions> {
    match serde_json::from_value::<Option<_>>(params.initialization_options.clone().unwrap_or_default()) {
        Ok(options) => Ok(options.unwrap_or_default()),
        Err(error) => Err(Error::invalid_params(format!("Bad initializationOptions: {error}"))),
    }
}

pub fn client(params: &InitializeParams, options: &InitializationOptions) -> ClientCapabilities {
    let client = ClientCapabilities::new(&params.capabilities, options);
    let name = params.client_info.as_ref().map_or("a client without a name", |info| &info.name);
    tracing::info!("maze-lsp {VERSION} serves {name:?} in {:?}", roots(params));
    tracing::debug!("{client:?}");
    client
}

pub fn roots(params: &InitializeParams) -> Vec<PathBuf> {
    match params.workspace_folders.as_deref() {
        Some(folders @ [_, ..]) => paths_of(folders),
        _ => params.root_uri.iter().filter_map(path_of).collect(),
    }
}

pub fn paths_of(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| path_of(&folder.uri)).collect()
}

pub fn result(client: ClientCapabilities) -> InitializeResult {
    let code_actions = CodeActionOptions {
        code_action_kinds: Some(actions::KINDS.into()),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let capabilities = ServerCapabilities {
        position_encoding: Some(client.encoding.to_lsp()),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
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
        code_action_provider: Some(code_actions.into()),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::ALL.iter().map(|&command| command.into()).collect(),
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
    };
    let server_info = ServerInfo { name: "maze-lsp".into(), version: Some(VERSION.into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
