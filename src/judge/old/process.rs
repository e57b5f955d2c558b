//! One run of the user's program: no shell, a time limit, a cap on output, and nothing left running afterwards.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::{RunError, Solution};

/// Output beyond what the answers need, after which the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much is kept of the beginning of standard error, and of its end.
const ERRORS_KEPT: usize = 2048;
/// How long to wait for a killed program to go, and for pipes that a process outside its group still holds.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_NAP: Duration = Duration::from_millis(5);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Ends the whole process group when dropped, so on every way out.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // It fails only if they have all gone already.
        _ = self.0.start_kill();
        let killed = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && killed.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

pub fn run(solution: &Solution, input: &str, answers: usize) -> Result<Run, RunError> {
    let mut group = spawn(solution, input)?;
    let started = Instant::now();
    let chunks = listen(&mut group).map_err(RunError::Io)?;
    let cap = SPARE_OUTPUT + answers * "YES\r\n".len();
    let (mut output, mut errors): (Vec<u8>, Vec<u8>) = (Vec::new(), Vec::new());
    let mut keep = |chunk: Chunk| {
        match chunk {
            Chunk::Output(bytes) => output.extend(bytes),
            Chunk::Errors(bytes) => errors.extend(bytes),
        }
        if errors.len() > 2 * ERRORS_KEPT {
            errors.drain(ERRORS_KEPT..errors.len() - ERRORS_KEPT);
        }
        output.len() <= cap
    };

    let mut ending = loop {
        if solution.cancel.is_cancelled() {
            return Err(RunError::Cancelled);
        } else if let Some(status) = group.0.try_wait().map_err(RunError::Io)? {
            break Ending::Exited(status);
        } else if started.elapsed() > solution.time_limit {
            break Ending::TimedOut;
        }
        match chunks.recv_timeout(LONGEST_NAP).map(&mut keep) {
            Ok(false) => break Ending::Flooded,
            // The pipes close a moment before the program is seen to end.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(LONGEST_NAP.min(started.elapsed() / 16)),
            _ => {}
        }
    };
    let time = started.elapsed();
    drop(group);

    let ended = Instant::now();
    while let Some(chunk) = GRACE.checked_sub(ended.elapsed()).and_then(|rest| chunks.recv_timeout(rest).ok()) {
        if !keep(chunk) {
            ending = Ending::Flooded;
            break;
        }
    }
    Ok(Run { ending, output, errors, time })
}

fn spawn(solution: &Solution, input: &str) -> Result<Group, RunError> {
    let (program, arguments) = solution.command.split_first().ok_or(RunError::NoCommand)?;
    let stdin = input_file(input).map_err(RunError::Io)?;
    let mut command = CommandWrap::with_new(locate(program, &solution.folder).map_err(RunError::Io)?, |command| {
        command.args(arguments).current_dir(&solution.folder);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn().map(Group).map_err(|cause| {
        let is_in_folder = is_bare(program) && solution.folder.join(program).is_file();
        RunError::CannotStart { program: program.clone(), cause, is_in_folder }
    })
}

/// A file, as on a judge. Unlike a pipe, it cannot block us when the program does not read it.
fn input_file(input: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn is_bare(program: &str) -> bool {
    !program.contains(std::path::is_separator)
}

/// Platforms disagree on whether `./a.out` is found from the old folder or the new one, so say which.
fn locate(program: &str, folder: &Path) -> io::Result<PathBuf> {
    if is_bare(program) { Ok(program.into()) } else { std::path::absolute(folder.join(program)) }
}

/// The readers are never joined. Each ends when its pipe closes, or at its next chunk once nobody listens.
fn listen(group: &mut Group) -> io::Result<Receiver<Chunk>> {
    let (sender, receiver) = sync_channel(4);
    let forward = |pipe: Option<Box<dyn Read + Send>>, label: fn(Vec<u8>) -> Chunk| {
        let (mut pipe, sender) = (pipe.ok_or(io::ErrorKind::BrokenPipe)?, sender.clone());
        thread::Builder::new().name("solution output".into()).spawn(move || {
            let mut buffer = [0; 1 << 15];
            loop {
                match pipe.read(&mut buffer) {
                    Ok(length @ 1..) if sender.send(label(buffer[..length].to_vec())).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })
    };
    forward(group.0.stdout().take().map(|pipe| Box::new(pipe) as _), Chunk::Output)?;
    forward(group.0.stderr().take().map(|pipe| Box::new(pipe) as _), Chunk::Errors)?;
    Ok(receiver)
}
