//! One run of somebody's program: no shell, limits on time, memory and output, and nothing left running afterwards.
//!
//! The program is started by a supervisor, which is this binary in a hidden mode. The supervisor ends the program when
//! its own standard input closes, which happens however we end, even by SIGKILL. Being small, it also keeps our memory
//! out of the program's peak, which on Linux starts from that of its parent.

mod descendants;
mod supervisor;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};
use serde::{Deserialize, Serialize};
pub use supervisor::supervise;

use super::JudgeError;
use crate::budget::Cancel;

/// How soon a cancellation is noticed.
const CANCEL_INTERVAL: Duration = Duration::from_millis(10);
/// How long a supervisor may take to clean up after a cancellation. It needs milliseconds.
const CLEANUP_TIME: Duration = Duration::from_secs(5);

/// A program with its arguments, working folder and environment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invocation {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// `None` for a new, empty folder that is removed afterwards.
    pub folder: Option<OsString>,
    pub environment: Vec<(String, OsString)>,
}

/// What a run may use before it is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    pub cpu_time: Duration,
    /// For sleeping or being blocked. On Linux, waiting for a busy processor does not count.
    pub waiting_time: Duration,
    pub output_bytes: usize,
    pub memory_bytes: u64,
    /// On Windows a program has the stack that it was linked with.
    pub stack_bytes: u64,
}

/// How a process ended, or why it was stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Status(i32),
    /// By a signal, or by an exception on Windows.
    Crashed {
        how: String,
    },
    TooMuchCpu,
    TooMuchWaiting,
    TooMuchOutput,
    TooMuchMemory,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub exit: Exit,
    pub output: String,
    /// The beginning and the end of standard error.
    pub errors: String,
    pub cpu_time: Duration,
    pub waiting_time: Duration,
    /// In bytes.
    pub peak_memory: u64,
    /// The peak may be the supervisor's own, and the program's lower.
    pub is_memory_inherited: bool,
    pub has_read_input: bool,
    /// The name of a file that it made, if it ran in an empty folder.
    pub file_made: Option<String>,
}

impl Run {
    /// How long it would have taken on an idle machine.
    pub fn time(&self) -> Duration {
        self.cpu_time + self.waiting_time
    }
}

/// What the supervisor reads, as one line of JSON. The bytes of the input follow it.
#[derive(Serialize, Deserialize)]
struct Job {
    invocation: Invocation,
    input_length: u64,
    allowance: Allowance,
}

/// What the supervisor prints, as one line of JSON.
#[derive(Serialize, Deserialize)]
enum Reply {
    Ran(Run),
    NotStarted { is_missing: bool, message: String },
    SupervisorError { message: String },
}

pub fn run(invocation: &Invocation, input: &[u8], allowance: Allowance, cancel: &Cancel) -> Result<Run, JudgeError> {
    let job = Job { invocation: invocation.clone(), input_length: input.len() as u64, allowance };
    let mut supervisor = start_supervisor().map_err(JudgeError::Supervisor)?;
    let reply = exchange(supervisor.as_mut(), &job, input, cancel);
    // On Windows this is what ends the processes that the program started. It fails only if all have gone already.
    _ = supervisor.kill();
    _ = supervisor.wait();
    if cancel.is_cancelled() {
        return Err(JudgeError::Cancelled);
    }
    match reply.map_err(JudgeError::Supervisor)? {
        Reply::Ran(run) => {
            tracing::trace!(program = ?invocation.program, exit = ?run.exit, cpu = ?run.cpu_time, "ran");
            Ok(run)
        }
        Reply::NotStarted { is_missing, message } => {
            let kind = if is_missing { io::ErrorKind::NotFound } else { io::ErrorKind::Other };
            let cause = io::Error::new(kind, message);
            Err(JudgeError::CannotStart { program: invocation.program.to_string_lossy().into(), cause })
        }
        Reply::SupervisorError { message } => Err(JudgeError::Supervisor(io::Error::other(message))),
    }
}

fn start_supervisor() -> io::Result<Box<dyn ChildWrapper>> {
    // This name still works after an upgrade has replaced the file of a running server.
    let binary = if cfg!(target_os = "linux") { PathBuf::from("/proc/self/exe") } else { std::env::current_exe()? };
    let mut command = CommandWrap::with_new(binary, |command| {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(command, "maze-lsp");
        command.arg("supervise").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    });
    // In a group of its own, it survives a signal to ours for long enough to clean up.
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

fn exchange(supervisor: &mut dyn ChildWrapper, job: &Job, input: &[u8], cancel: &Cancel) -> io::Result<Reply> {
    let mut stdin = supervisor.stdin().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stdout = supervisor.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
    stdin.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
    stdin.write_all(input)?;
    let (sender, replies) = mpsc::channel();
    // The pipe need not end after its one line: on Windows, all that the program starts inherits it.
    let read_reply = move || BufReader::new(stdout).lines().next().unwrap_or_else(|| Ok(String::new()));
    thread::Builder::new().name("supervisor's reply".into()).spawn(move || sender.send(read_reply()))?;
    while !cancel.is_cancelled() {
        match replies.recv_timeout(CANCEL_INTERVAL) {
            Ok(text) => return serde_json::from_str(&text?).map_err(|_| io::Error::other("it ended without a reply")),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
    drop(stdin);
    _ = replies.recv_timeout(CLEANUP_TIME);
    Err(io::ErrorKind::Interrupted.into())
}
