//! `initialize`: what the client declares, and what the server offers in return.

use std::path::PathBuf;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp::lsp_types::request::RegisterCapability;
use tower_lsp::lsp_types::*;

use super::{actions, commands};
use crate::server::lsp::capabilities::ClientCapabilities;
use crate::server::lsp::extensions::InitializationOptions;
use crate::server::lsp::uri::path_of;
use crate::server::session::Session;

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

#[expect(deprecated, reason = "`root_path` is all that the oldest clients send")]
pub fn roots(params: &InitializeParams) -> Vec<PathBuf> {
    match (params.workspace_folders.as_deref(), &params.root_uri) {
        (Some(folders @ [_, ..]), _) => paths_of(folders),
        (_, Some(root)) => path_of(root).into_iter().collect(),
        _ => params.root_path.iter().map(PathBuf::from).filter(|root| root.is_absolute()).collect(),
    }
}

pub fn paths_of(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| path_of(&folder.uri)).collect()
}

pub fn result(client: ClientCapabilities) -> InitializeResult {
    let code_actions = if client.takes_action_literals {
        let options = CodeActionOptions { code_action_kinds: Some(actions::KINDS.into()), ..Default::default() };
        CodeActionProviderCapability::Options(options)
    } else {
        CodeActionProviderCapability::Simple(true)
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
        code_action_provider: Some(code_actions),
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

/// The server watches the disk itself. A client's watcher adds what only it can see, as on some network drives.
pub fn register_watchers(session: &Session) {
    if !session.client.watches_files {
        return;
    }
    let globs = ["**/*.maze", "**/*.in", "**/*.ans", "**/*.out", "**/maze.toml", "**/.gitignore", "**/.ignore"];
    let watchers = globs.map(|glob| FileSystemWatcher { glob_pattern: glob.to_owned().into(), kind: None }).into();
    let registration = Registration {
        id: "maze-files".into(),
        method: DidChangeWatchedFiles::METHOD.into(),
        register_options: serde_json::to_value(DidChangeWatchedFilesRegistrationOptions { watchers }).ok(),
    };
    drop(session.outbox.request::<RegisterCapability>(RegistrationParams { registrations: vec![registration] }));
}
