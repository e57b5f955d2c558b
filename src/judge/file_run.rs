//! One run of a program on the exact bytes of a test file, as a judge makes it.

use std::time::Duration;

use super::build::Program;
use super::fault::Fault;
use super::runner::Runner;
use super::{JudgeError, Outcome};
use crate::budget::Cancel;
use crate::maze::Limits;
use crate::text::sentence;

#[derive(Clone, Debug)]
pub struct FileRun {
    pub outcome: Outcome,
    pub cpu_time: Duration,
    /// In bytes.
    pub peak_memory: u64,
    /// It was stopped before it finished, so its real time is longer.
    pub was_stopped: bool,
    /// What was wrong, as a sentence.
    pub fault_message: Option<String>,
    pub output: String,
}

/// The program may go on for `overrun` times the time limit, to show how slow it is.
pub fn run_on_file(
    program: &Program,
    input: &[u8],
    expected: &[bool],
    limits: &Limits,
    overrun: u32,
    cancel: &Cancel,
) -> Result<FileRun, JudgeError> {
    let time_limit = limits.time_limit();
    let runner = Runner::new(program, limits, time_limit, cancel).with_overrun(overrun);
    let judged = runner.try_input(input, expected)?;
    let was_stopped = judged.is_time_out();
    let (run, over_memory) = (&judged.run, runner.memory_fault(&judged.run));
    let (outcome, fault_message) = match (&judged.result, over_memory.filter(|_| !was_stopped)) {
        _ if run.cpu_time > time_limit && !was_stopped => {
            (Outcome::TimeOut, Some(format!("It took {} ms of CPU time.", run.cpu_time.as_millis())))
        }
        (_, Some(fault)) => (fault.outcome(), Some(sentence(format_args!("it {fault}")))),
        (Err(Fault::NoAnswer), _) => {
            (Outcome::WrongFormat, Some("It printed fewer lines than there are cases.".into()))
        }
        (Err(fault), _) => (fault.outcome(), Some(sentence(format_args!("it {fault}")))),
        (Ok(wrong), _) => wrong.first().map_or((Outcome::Passed, None), |wrong| {
            (wrong.fault.outcome(), Some(format!("Case {}: {wrong}.", wrong.index + 1)))
        }),
    };
    let (cpu_time, peak_memory) = (run.cpu_time, run.peak_memory);
    Ok(FileRun { outcome, cpu_time, peak_memory, was_stopped, fault_message, output: judged.run.output })
}
