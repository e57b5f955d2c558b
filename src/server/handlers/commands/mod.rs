//! `workspace/executeCommand`. The first argument of every command is the document's URI.
//!
//! A command may take long, and a user may answer its question much later. So it keeps the URI, and asks the main loop
//! for the document again just before it makes an edit.

mod answers;
mod audit;
mod cases;
mod cells;
mod edit;

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, Url};

use crate::config::update::with_room_for;
use crate::lint::outside_limits;
use crate::maze::Tile;
use crate::problem::{Settings, folder_of};
use crate::server::event::DocumentEvent;
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::LIST_AUDIT;
use crate::server::lsp::uri::saved_path;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::blocking;
use crate::text::quoted;
use crate::workspace::update_config;

pub use audit::list as audit_list;

pub const ADD_CASES: &str = "maze-lsp.addCases";
pub const WRITE_ANSWERS: &str = "maze-lsp.writeAnswers";
const SHOW_AUDIT: &str = "maze-lsp.showAudit";
pub const CATCH_MISTAKES: &str = "maze-lsp.catchMistakes";
const TOGGLE_WALLS: &str = "maze-lsp.toggleWalls";
const MOVE_START: &str = "maze-lsp.moveStart";
const MOVE_DOOR: &str = "maze-lsp.moveDoor";
// The rest are private: only our own actions name them.
pub const ADD_RANDOM: &str = "maze-lsp.private.addRandom";
pub const RAISE_LIMITS: &str = "maze-lsp.private.raiseLimits";
pub const SOLVE_LONGER: &str = "maze-lsp.private.solveLonger";

pub const ALL: &[&str] = &[
    ADD_CASES,
    WRITE_ANSWERS,
    SHOW_AUDIT,
    CATCH_MISTAKES,
    TOGGLE_WALLS,
    MOVE_START,
    MOVE_DOOR,
    ADD_RANDOM,
    RAISE_LIMITS,
    SOLVE_LONGER,
];

/// How long a command waits for verdicts, or searches for cases. A user would not wait longer without a message.
pub const WORKING_TIME: Duration = Duration::from_secs(10);

/// A command for the client to send back. `arguments` is the list of those after the URI.
pub fn link(title: String, command: &str, snapshot: &Snapshot, arguments: Value) -> Command {
    let mut all_arguments = vec![snapshot.uri.as_str().into()];
    all_arguments.extend(arguments.as_array().into_iter().flatten().cloned());
    Command::new(title, command.into(), Some(all_arguments))
}

/// The command that shows the audit best in this client.
pub fn show_audit(snapshot: &Snapshot) -> &'static str {
    if snapshot.env.client.lists_audit { LIST_AUDIT } else { SHOW_AUDIT }
}

pub async fn execute(session: &Session, command: &str, arguments: Vec<Value>) -> Result<()> {
    let unknown = || Error::invalid_params(format!("There is no command {}. See docs/protocol.md.", quoted(command)));
    if !ALL.contains(&command) {
        return Err(unknown());
    }
    let uri: Url = argument(&arguments, 0)?;
    tracing::info!("running {command} on {uri}");
    let snapshot = session.required_snapshot(&uri).await?;
    match command {
        ADD_CASES => cases::add_text(session, &uri, argument(&arguments, 1)?, argument(&arguments, 2)?).await,
        ADD_RANDOM => cases::add_random(session, &snapshot, argument(&arguments, 1)?).await,
        WRITE_ANSWERS => answers::write(session, &snapshot).await,
        SHOW_AUDIT => audit::show(session, uri).await,
        CATCH_MISTAKES => audit::catch(session, &uri, argument(&arguments, 1)?).await,
        TOGGLE_WALLS => cells::toggle_walls(session, &snapshot, argument(&arguments, 1)?).await,
        MOVE_START => cells::move_to(session, &snapshot, Tile::Start, argument(&arguments, 1)?).await,
        MOVE_DOOR => cells::move_to(session, &snapshot, Tile::Door, argument(&arguments, 1)?).await,
        RAISE_LIMITS => raise_limits(session, &snapshot, argument(&arguments, 1)?).await,
        SOLVE_LONGER => solve_longer(&snapshot, argument(&arguments, 1)?, argument(&arguments, 2)?).await,
        _ => Err(unknown()),
    }
}

fn argument<T: DeserializeOwned>(arguments: &[Value], index: usize) -> Result<T> {
    T::deserialize(arguments.get(index).unwrap_or(&Value::Null))
        .map_err(|error| Error::invalid_params(format!("Argument {} of the command is wrong: {error}.", index + 1)))
}

/// Gives an UNKNOWN case a larger budget.
async fn solve_longer(snapshot: &Snapshot, case: usize, seconds: u64) -> Result<()> {
    let job = move |snapshot: &Snapshot| {
        if let Some(Some(cell)) = snapshot.verdict_cells().get(case) {
            snapshot.env.pool.retry(cell, Duration::from_secs(seconds));
        }
    };
    snapshot.read(job).await
}

async fn raise_limits(session: &Session, snapshot: &Snapshot, case: usize) -> Result<()> {
    let path = saved_path(&snapshot.uri)?;
    let config = blocking(move || Settings::lenient(folder_of(&path)).file_to_write()).await?;
    session.require_saved(&config).await?;
    let job = move |snapshot: &Snapshot| {
        let case = snapshot.document().cases().get(case);
        let case = case.ok_or_else(|| request_failed("that case is no longer in the file. Try again"))?;
        let widen = |text: &str| {
            let mut text = text.to_owned();
            for (field, value) in outside_limits(case, &snapshot.context().config.limits) {
                text = with_room_for(&text, field, value)?;
            }
            Ok(text)
        };
        update_config(&config, widen).map_err(request_failed)
    };
    snapshot.read(job).await??;
    session.tell(&snapshot.uri, DocumentEvent::DiskChanged);
    Ok(())
}
