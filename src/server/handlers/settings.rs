//! The editor's settings, whether the client sends them or has to be asked.

use serde_json::Value;
use tower_lsp::lsp_types::request::WorkspaceConfiguration;
use tower_lsp::lsp_types::{ConfigurationItem, ConfigurationParams, MessageType};

use crate::server::event::Event;
use crate::server::lsp::extensions::Settings;
use crate::server::session::Session;

const SECTION: &str = "maze";

pub fn apply(session: &Session, settings: Value) {
    // Lua writes an empty table as a list, which serde reads too.
    match serde_path_to_error::deserialize::<_, Option<Settings>>(settings) {
        Ok(settings) => session.events.send(Event::Configured(settings.unwrap_or_default())),
        Err(error) => {
            let message = format!("A maze-lsp setting is wrong: {error}. The old settings apply until you correct it.");
            session.outbox.show(MessageType::WARNING, message);
        }
    }
}

/// `workspace/didChangeConfiguration`.
pub fn changed(session: &Session, mut all_settings: Value) {
    match all_settings.get_mut(SECTION) {
        Some(settings) => apply(session, settings.take()),
        None => fetch(session, |settings| !settings.is_null()),
    }
}

/// A client that has no such section may answer with an empty one, which must not undo the initialization options.
pub fn fetch_first(session: &Session) {
    fetch(session, |settings| settings.as_object().is_some_and(|fields| !fields.is_empty()));
}

fn fetch(session: &Session, should_apply: fn(&Value) -> bool) {
    if !session.client.gives_settings {
        return;
    }
    let items = vec![ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) }];
    let answer = session.outbox.request::<WorkspaceConfiguration>(ConfigurationParams { items });
    let session = session.clone();
    tokio::spawn(async move {
        if let Some(settings) = answer.await.into_iter().flatten().find(should_apply) {
            apply(&session, settings);
        }
    });
}
