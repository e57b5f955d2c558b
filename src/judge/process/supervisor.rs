//! `maze-lsp supervise`: reads one job, runs it within its allowance, cleans up, and prints how it went.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::descendants::{self, Descendants, Sample};
use super::{Allowance, Exit, Job, Reply, Run};
use crate::budget::Cancel;

/// How much is kept of the beginning of standard error, and of its end: enough for a sanitizer's report.
const ERRORS_KEPT: usize = 48 << 10;
/// How long to wait for a pipe that is still open in a process that we cannot end.
const PIPE_GRACE: Duration = Duration::from_millis(500);
/// A sleep is this fraction of the time so far, so that it adds little to a short run and is rare in a long one.
const SLEEP_FRACTION: u32 = 8;
const SHORTEST_SLEEP: Duration = Duration::from_micros(200);
const LONGEST_SLEEP: Duration = Duration::from_millis(5);
/// A sample reads a file for each process on the machine, so most runs should be over before the first.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(40);
/// However busy the machine is, a run ends after this many times its allowance of time.
const MAX_WALL_TIME_FACTOR: u32 = 20;

pub fn supervise() -> ExitCode {
    let reply = serve().unwrap_or_else(|error| Reply::SupervisorError { message: error.to_string() });
    let text = serde_json::to_string(&reply).unwrap_or_default();
    if writeln!(io::stdout(), "{text}").is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn serve() -> io::Result<Reply> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let Job { invocation, input_length, allowance } = serde_json::from_str(&line)?;
    let mut input = input_file(io::stdin().take(input_length))?;
    let abandoned = watch_for_abandonment()?;
    let empty_folder = tempfile::Builder::new().prefix("maze-lsp-").tempdir()?;

    let mut command = Command::new(&invocation.program);
    command.args(&invocation.arguments).envs(invocation.environment);
    command.current_dir(invocation.folder.as_ref().map_or(empty_folder.path(), Path::new));
    command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    descendants::prepare(&mut command, allowance.stack_bytes);
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => {
            let is_missing = cause.kind() == io::ErrorKind::NotFound;
            return Ok(Reply::NotStarted { is_missing, message: cause.to_string() });
        }
    };

    let inherited_memory = descendants::inherited_memory();
    let too_much_output = Cancel::default();
    let output = read_output(child.stdout.take(), allowance.output_bytes, too_much_output.clone());
    let errors = read_errors(child.stderr.take());
    let id = child.id();
    let mut monitor = Monitor::new(allowance);
    let ended = monitor.follow(child, &abandoned, &too_much_output);
    descendants::end_all(id);
    let (exit, usage) = ended?;

    let output = collect(&output);
    let cpu_time = monitor.sample.cpu_time.max(usage.rusage.utime + usage.rusage.stime);
    let peak_memory = usage.rusage.maxrss.max(monitor.sample.memory);
    let exit = match exit {
        _ if too_much_output.is_cancelled() => Exit::TooMuchOutput,
        _ if cpu_time > allowance.cpu_time => Exit::TooMuchCpu,
        exit => exit,
    };
    Ok(Reply::Ran(Run {
        exit,
        output,
        errors: collect(&errors),
        cpu_time,
        waiting_time: monitor.waiting_time,
        peak_memory,
        is_memory_inherited: peak_memory <= inherited_memory,
        // The program's standard input shares its position with our handle.
        has_read_input: input.stream_position()? > 0,
        file_made: first_file_in(empty_folder.path()),
    }))
}

/// It is cancelled when whoever started us has cancelled or died, or when we are asked to end.
fn watch_for_abandonment() -> io::Result<Cancel> {
    let abandoned = Cancel::default();
    let on_signal = abandoned.clone();
    ctrlc::set_handler(move || on_signal.cancel()).map_err(io::Error::other)?;
    let on_close = abandoned.clone();
    thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_close.cancel();
    });
    Ok(abandoned)
}

/// A file, as on a judge. Unlike a pipe, it cannot block us when the program does not read it.
fn input_file(mut input: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut input, &mut file)?;
    file.rewind()?;
    Ok(file)
}

fn first_file_in(folder: &Path) -> Option<String> {
    let entry = std::fs::read_dir(folder).ok()?.next()?.ok()?;
    Some(entry.file_name().to_string_lossy().into())
}

/// Keeps a running program to its allowance.
struct Monitor {
    allowance: Allowance,
    started: Instant,
    sampled: Instant,
    descendants: Descendants,
    /// With the highest time and memory so far.
    sample: Sample,
    waiting_time: Duration,
}

impl Monitor {
    fn new(allowance: Allowance) -> Self {
        let now = Instant::now();
        let (descendants, sample) = Default::default();
        Self { allowance, started: now, sampled: now, descendants, sample, waiting_time: Duration::ZERO }
    }

    /// Returns once the program has ended, by itself or not.
    fn follow(&mut self, mut child: Child, abandoned: &Cancel, too_much_output: &Cancel) -> io::Result<(Exit, ResUse)> {
        let stopped = loop {
            if let Some(usage) = child.try_wait4()? {
                return Ok((exit_of(usage.status), usage));
            } else if abandoned.is_cancelled() {
                break Err(io::Error::other("it was told to end"));
            } else if too_much_output.is_cancelled() {
                break Ok(Exit::TooMuchOutput);
            } else if let Some(exceeded_limit) = self.exceeded_limit() {
                break Ok(exceeded_limit);
            }
            thread::sleep((self.started.elapsed() / SLEEP_FRACTION).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
        };
        child.kill()?;
        let usage = child.wait4()?;
        Ok((stopped?, usage))
    }

    fn exceeded_limit(&mut self) -> Option<Exit> {
        let interval = self.sampled.elapsed();
        if interval < SAMPLE_INTERVAL {
            return None;
        }
        self.sampled = Instant::now();
        let sample = self.descendants.sample();
        let (cpu_time, memory) = (sample.cpu_time.max(self.sample.cpu_time), sample.memory.max(self.sample.memory));
        self.sample = Sample { cpu_time, memory, ..sample };
        if !self.sample.is_runnable {
            // A longer interval means that we were held up ourselves, as by a laptop's sleep.
            self.waiting_time += interval.min(2 * SAMPLE_INTERVAL);
        }
        let Allowance { cpu_time, waiting_time, memory_bytes, .. } = self.allowance;
        let is_overdue = self.started.elapsed() / MAX_WALL_TIME_FACTOR > cpu_time.saturating_add(waiting_time);
        if self.sample.cpu_time > cpu_time {
            Some(Exit::TooMuchCpu)
        } else if self.sample.memory > memory_bytes {
            Some(Exit::TooMuchMemory)
        } else if self.waiting_time > waiting_time || is_overdue {
            Some(Exit::TooMuchWaiting)
        } else {
            None
        }
    }
}

fn exit_of(status: ExitStatus) -> Exit {
    match status.code() {
        // On Windows, the code of an exception is negative.
        Some(code @ 0..) => Exit::Status(code),
        // The standard wording names the signal on Unix, and shows an exception in hexadecimal on Windows.
        _ => Exit::Crashed { how: status.to_string().replacen(':', "", 1) },
    }
}

/// Cancels `too_much_output` and keeps nothing more once there are more than `most` bytes.
fn read_output(pipe: Option<impl Read + Send + 'static>, most: usize, too_much_output: Cancel) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut total = 0;
        for_each_chunk(pipe, |chunk| {
            total += chunk.len();
            if total > most {
                too_much_output.cancel();
            } else {
                _ = sender.send(chunk.to_vec());
            }
        });
    });
    chunks
}

fn read_errors(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut errors = Vec::new();
        for_each_chunk(pipe, |chunk| {
            errors.extend_from_slice(chunk);
            if errors.len() > 2 * ERRORS_KEPT {
                errors.drain(ERRORS_KEPT..errors.len() - ERRORS_KEPT);
            }
        });
        _ = sender.send(errors);
    });
    chunks
}

fn for_each_chunk(pipe: Option<impl Read>, mut take: impl FnMut(&[u8])) {
    let Some(mut pipe) = pipe else { return };
    let mut buffer = [0; 1 << 15];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) => take(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

fn collect(chunks: &Receiver<Vec<u8>>) -> String {
    // On Linux every writer has been ended, so a late chunk only means that its reader is waiting for a processor.
    let grace = if cfg!(target_os = "linux") { PIPE_GRACE * MAX_WALL_TIME_FACTOR } else { PIPE_GRACE };
    let bytes: Vec<u8> = std::iter::from_fn(|| chunks.recv_timeout(grace).ok()).flatten().collect();
    String::from_utf8_lossy(&bytes).into()
}
