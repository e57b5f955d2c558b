//! `workspace/executeCommand`. The first argument of every command is the document's URI.

mod answers;
mod audit;
mod cases;

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, MessageType, Url};

use super::buffer::Buffer;
use super::errors::refusal;
use super::neighbours;
use super::session::Session;
use super::snapshot::Snapshot;
use crate::config::update::with_room_for;
use crate::lint::outside_limits;
use crate::text::quoted;
use crate::workspace::update_config;

pub const ADD_CASES: &str = "maze-lsp.addCases";
pub const WRITE_ANSWERS: &str = "maze-lsp.writeAnswers";
pub const SHOW_AUDIT: &str = "maze-lsp.showAudit";
// The rest are private: only our own actions name them.
pub const ADD_RANDOM: &str = "maze-lsp.private.addRandom";
pub const CATCH_MISTAKES: &str = "maze-lsp.private.catchMistakes";
pub const RAISE_LIMITS: &str = "maze-lsp.private.raiseLimits";
pub const SOLVE_LONGER: &str = "maze-lsp.private.solveLonger";

pub const ALL: [&str; 7] =
    [ADD_CASES, WRITE_ANSWERS, SHOW_AUDIT, ADD_RANDOM, CATCH_MISTAKES, RAISE_LIMITS, SOLVE_LONGER];

/// How long a command waits for verdicts, or searches for cases.
const WORKING_TIME: Duration = Duration::from_secs(10);

/// The document that a command works on, as it was when the command came.
#[derive(Clone)]
struct Target {
    session: Arc<Session>,
    buffer: Arc<Buffer>,
    snapshot: Snapshot,
}

impl Target {
    async fn read<T: Send + 'static>(&self, job: impl FnOnce(&Snapshot) -> Result<T> + Send + 'static) -> Result<T> {
        self.buffer.read(&self.snapshot, job).await?
    }

    fn tell(&self, message: impl Into<String>) {
        self.session.outbox.show(MessageType::INFO, message);
    }
}

/// A command for the client to send back. `arguments` is the list of those after the URI.
pub fn link(title: String, command: &str, snapshot: &Snapshot, arguments: Value) -> Command {
    let rest = arguments.as_array().into_iter().flatten().cloned();
    Command::new(title, command.into(), Some([snapshot.uri.as_str().into()].into_iter().chain(rest).collect()))
}

pub async fn execute(session: &Arc<Session>, command: &str, arguments: Vec<Value>) -> Result<()> {
    let unknown = || Error::invalid_params(format!("There is no command {}. See docs/protocol.md.", quoted(command)));
    if !ALL.contains(&command) {
        return Err(unknown());
    }
    let buffer = session.require(&argument::<Url>(&arguments, 0)?)?;
    let target = Target { session: session.clone(), snapshot: buffer.snapshot(), buffer };
    match command {
        ADD_CASES => cases::add_text(&target, argument(&arguments, 1)?).await,
        ADD_RANDOM => cases::add_random(&target, argument(&arguments, 1)?).await,
        WRITE_ANSWERS => answers::write(&target).await,
        SHOW_AUDIT => audit::show(target).await,
        CATCH_MISTAKES => audit::catch(&target, argument(&arguments, 1)?).await,
        RAISE_LIMITS => raise_limits(&target, argument(&arguments, 1)?).await,
        SOLVE_LONGER => {
            let budget = Duration::from_secs(argument(&arguments, 2)?);
            solve_again(&target.buffer, Some(argument(&arguments, 1)?), budget).await
        }
        _ => Err(unknown()),
    }
}

fn argument<T: DeserializeOwned>(arguments: &[Value], index: usize) -> Result<T> {
    T::deserialize(arguments.get(index).unwrap_or(&Value::Null))
        .map_err(|error| Error::invalid_params(format!("Argument {} of the command is wrong: {error}.", index + 1)))
}

/// Gives one UNKNOWN case, or else all of them, a larger budget.
pub async fn solve_again(buffer: &Buffer, case: Option<usize>, budget: Duration) -> Result<()> {
    let job = move |snapshot: &Snapshot| {
        let slots = snapshot.slots().iter().enumerate().filter(|&(index, _)| case.is_none_or(|case| case == index));
        slots.filter_map(|(_, slot)| slot.as_ref()).for_each(|slot| snapshot.solver.retry(slot, budget));
    };
    buffer.read(&buffer.snapshot(), job).await
}

async fn raise_limits(target: &Target, case: usize) -> Result<()> {
    let job = move |snapshot: &Snapshot| {
        let case = snapshot.document().cases().get(case).ok_or_else(|| refusal("that case is gone. Ask again"))?;
        let mut values = outside_limits(case, &snapshot.context().config.limits);
        let widen = |text: &str| {
            values.try_fold(text.into(), |text: String, (field, value)| with_room_for(&text, field, value))
        };
        update_config(&neighbours::config_place(snapshot.saved_path()?), widen).map_err(refusal)
    };
    target.read(job).await?;
    target.buffer.reload_neighbours();
    Ok(())
}
