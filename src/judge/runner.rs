//! Runs a program on cases, and compares what it prints with their answers.

use std::time::Duration;

use super::JudgeError;
use super::build::Program;
use super::fault::{Fault, WrongCase, wrong_cases};
use super::language::STACK_MIB;
use super::process::{self, Allowance, Invocation, Run};
use crate::budget::Cancel;
use crate::maze::{Limits, SolvedCase, input_within};

/// The limits are for a file of this many cases, as many as `gen` prints. A longer one is judged in parts.
pub const TIMED_CASES: usize = 100;
/// What a JVM takes for itself, with its compiler and its young generation.
const JVM_MEMORY: u64 = 56 << 20;
/// Output beyond what the answers need, after which the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;
/// A program may wait for this many times its limit, plus [`EXTRA_WAITING_TIME`]. Waiting costs a judge nothing.
const WAITING_FACTOR: u32 = 3;
const EXTRA_WAITING_TIME: Duration = Duration::from_secs(1);
/// Unless the limits allow more, a program is stopped here, before it freezes the machine.
const MAX_MEMORY: u64 = 2 << 30;

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub limits: &'a Limits,
    /// Of CPU time, for each run.
    pub time_limit: Duration,
    waiting_limit: Duration,
    /// The limits on time and memory are for a run of up to this many cases.
    pub cases_per_run: usize,
    /// Set for a sanitized program, whose memory is not judged.
    sanitizer_stack: Option<u64>,
    pub cancel: &'a Cancel,
}

/// A run, and what was wrong with it.
#[derive(Clone)]
pub struct JudgedRun {
    /// See [`wrong_cases`].
    pub result: Result<Vec<WrongCase>, Fault>,
    pub run: Run,
}

impl JudgedRun {
    pub fn is_pass(&self) -> bool {
        self.first_fault().is_none()
    }

    pub fn is_time_out(&self) -> bool {
        self.first_fault().is_some_and(Fault::is_time_out)
    }

    pub fn first_fault(&self) -> Option<&Fault> {
        match &self.result {
            Ok(wrong) => wrong.first().map(|wrong| &wrong.fault),
            Err(fault) => Some(fault),
        }
    }
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, limits: &'a Limits, time_limit: Duration, cancel: &'a Cancel) -> Self {
        let waiting_limit = time_limit.saturating_mul(WAITING_FACTOR).saturating_add(EXTRA_WAITING_TIME);
        Self { program, limits, time_limit, waiting_limit, cases_per_run: TIMED_CASES, sanitizer_stack: None, cancel }
    }

    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Lowers the limits on both CPU time and waiting, for runs that only look for cases that may be slow.
    pub fn with_timeout(self, time: Duration) -> Self {
        Self { time_limit: time.min(self.time_limit), waiting_limit: time.min(self.waiting_limit), ..self }
    }

    /// Lets a program go on for several times its limit, to learn how slow it is.
    pub fn with_overrun(self, factor: u32) -> Self {
        self.with_time_limit(self.time_limit.saturating_mul(factor))
    }

    pub fn for_sanitizers(self, stack_bytes: u64) -> Self {
        Self { sanitizer_stack: Some(stack_bytes), ..self }
    }

    /// The cases of each run: all of them, or one at a time if the limits ask for that.
    pub fn files<'c>(&self, cases: &'c [SolvedCase]) -> std::slice::Chunks<'c, SolvedCase> {
        cases.chunks(if self.limits.one_case { 1 } else { usize::MAX })
    }

    /// The text that the program is given.
    pub fn input(&self, cases: &[SolvedCase]) -> String {
        input_within(cases, self.limits)
    }

    /// Where a file holds one case, each gets a run of its own, up to the first that fails.
    pub fn try_cases(&self, cases: &[SolvedCase]) -> Result<JudgedRun, JudgeError> {
        if !self.limits.one_case || cases.len() < 2 {
            let expected: Vec<bool> = cases.iter().map(|case| case.yes).collect();
            return self.try_input(self.input(cases).as_bytes(), &expected);
        }
        let mut index = 0;
        loop {
            let JudgedRun { result, run } = self.try_cases(&cases[index..=index])?;
            let fault = result.map_or_else(Some, |mut wrong| wrong.pop().map(|wrong| wrong.fault));
            if fault.is_some() || index + 1 == cases.len() {
                let wrong = fault.map(|fault| WrongCase { index, expected: cases[index].yes, fault });
                return Ok(JudgedRun { result: Ok(Vec::from_iter(wrong)), run });
            }
            index += 1;
        }
    }

    /// One run, on a text whose cases have these answers.
    pub fn try_input(&self, input: &[u8], expected: &[bool]) -> Result<JudgedRun, JudgeError> {
        let run = self.run(input, expected.len())?;
        let mut result = wrong_cases(&run, expected, self.allowance(expected.len()));
        if result.as_ref().is_ok_and(Vec::is_empty) && expected.len() <= self.cases_per_run {
            result = self.memory_fault(&run).map_or(result, Err);
        }
        Ok(JudgedRun { result, run })
    }

    /// One run, whose output is not judged.
    pub fn run(&self, input: &[u8], case_count: usize) -> Result<Run, JudgeError> {
        self.run_invocation(&self.program.invocation, input, case_count)
    }

    pub fn run_invocation(&self, invocation: &Invocation, input: &[u8], case_count: usize) -> Result<Run, JudgeError> {
        process::run(invocation, input, self.allowance(case_count), self.cancel)
    }

    fn allowance(&self, case_count: usize) -> Allowance {
        let memory_limit = u64::from(self.limits.memory_mib.unwrap_or(0)) << 20;
        Allowance {
            cpu_time: self.time_limit,
            waiting_time: self.waiting_limit,
            output_bytes: SPARE_OUTPUT + case_count * "YES\r\n".len(),
            memory_bytes: MAX_MEMORY.max(memory_limit + JVM_MEMORY),
            stack_bytes: self.sanitizer_stack.unwrap_or(memory_limit.max(STACK_MIB << 20)),
        }
    }

    /// In bytes: the peak of a run, without what the JVM or our supervisor took.
    pub fn own_memory(&self, run: &Run) -> u64 {
        let runtime = if self.program.is_java() { JVM_MEMORY } else { 0 };
        if run.is_memory_inherited { 0 } else { run.peak_memory.saturating_sub(runtime) }
    }

    pub fn memory_fault(&self, run: &Run) -> Option<Fault> {
        let limit_mib = self.limits.memory_mib.filter(|_| self.sanitizer_stack.is_none())?;
        let used_mib = self.own_memory(run).div_ceil(1 << 20);
        (used_mib > limit_mib.into()).then_some(Fault::OverMemoryLimit { used_mib, limit_mib })
    }

    /// The wrong cases of a run. A fault of the whole run is put on the first case that causes it, and
    /// the cases after that one are not judged. The run is the one that showed the last of them.
    ///
    /// Output is buffered, so it does not show where a program stopped. A binary search over prefixes of the input
    /// finds that case.
    pub fn bisect_first_failure(
        &self,
        cases: &[SolvedCase],
        whole: JudgedRun,
    ) -> Result<(Vec<WrongCase>, Run), JudgeError> {
        let mut run = whole.run;
        let mut fault = match whole.result {
            Ok(wrong) => return Ok((wrong, run)),
            Err(fault) => fault,
        };
        // A run that times out costs far more than one that does not, so then the guesses are on the short side.
        let parts = if fault.is_time_out() { 4 } else { 2 };
        let mut wrong = Vec::new();
        let mut longest_passing = 0;
        let mut shortest_failing = cases.len();
        while longest_passing + 1 < shortest_failing {
            let length = longest_passing + (shortest_failing - longest_passing).div_ceil(parts);
            let judged = self.try_cases(&cases[..length])?;
            match judged.result {
                Ok(so_far) => {
                    longest_passing = length;
                    wrong = so_far;
                }
                Err(sooner) => {
                    shortest_failing = length;
                    fault = sooner;
                    run = judged.run;
                }
            }
        }
        wrong.push(WrongCase { index: shortest_failing - 1, expected: cases[shortest_failing - 1].yes, fault });
        Ok((wrong, run))
    }
}
