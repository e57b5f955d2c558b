//! Runs a program on cases, and compares what it prints with their answers.

use std::time::Duration;

use super::JudgeError;
use super::build::Program;
use super::fault::{Fault, WrongCase, wrong_cases};
use super::process::{self, Allowance, Run};
use crate::budget::Cancel;
use crate::maze::{Limits, SolvedCase, input_within};

/// Output beyond what the answers need, after which the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;
/// A program may wait for this many times its limit, and a moment more. Waiting costs a judge nothing.
const WAITING_FACTOR: u32 = 3;
const WAITING_MOMENT: Duration = Duration::from_secs(1);
/// Unless the limits allow more, a program is stopped here, before it brings the machine to a halt.
const RUNAWAY_MEMORY: u64 = 2 << 30;

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub limits: &'a Limits,
    /// Of CPU time, for each run.
    pub time_limit: Duration,
    waiting_limit: Duration,
    pub cancel: &'a Cancel,
}

/// A run, and what was wrong with it.
#[derive(Clone)]
pub struct Trial {
    /// See [`wrong_cases`].
    pub result: Result<Vec<WrongCase>, Fault>,
    pub run: Run,
}

impl Trial {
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
        let waiting_limit = time_limit.saturating_mul(WAITING_FACTOR).saturating_add(WAITING_MOMENT);
        Self { program, limits, time_limit, waiting_limit, cancel }
    }

    /// For the many runs that only look for a suspect. No verdict rests on them.
    pub fn hurried(self, time: Duration) -> Self {
        Self { time_limit: time.min(self.time_limit), waiting_limit: time.min(self.waiting_limit), ..self }
    }

    /// Lets a program go on for several times its limit, to learn how slow it is.
    pub fn with_overrun(self, factor: u32) -> Self {
        Self { time_limit: self.time_limit.saturating_mul(factor), ..self }
    }

    /// The text that the program is given.
    pub fn input(&self, cases: &[SolvedCase]) -> String {
        input_within(cases, self.limits)
    }

    /// Where a file holds one case, each gets a run of its own, up to the first that fails.
    pub fn try_cases(&self, cases: &[SolvedCase]) -> Result<Trial, JudgeError> {
        if !self.limits.one_case || cases.len() < 2 {
            return self.try_input(self.input(cases), cases);
        }
        let mut index = 0;
        loop {
            let Trial { result, run } = self.try_cases(&cases[index..=index])?;
            let fault = result.map_or_else(Some, |mut wrong| wrong.pop().map(|wrong| wrong.fault));
            if fault.is_some() || index + 1 == cases.len() {
                let wrong = fault.map(|fault| WrongCase { index, expected: cases[index].yes, fault });
                return Ok(Trial { result: Ok(Vec::from_iter(wrong)), run });
            }
            index += 1;
        }
    }

    /// One run, on a text that holds these cases.
    pub fn try_input(&self, input: String, cases: &[SolvedCase]) -> Result<Trial, JudgeError> {
        let allowance = Allowance {
            cpu_time: self.time_limit,
            waiting_time: self.waiting_limit,
            output_bytes: SPARE_OUTPUT + cases.len() * "YES\r\n".len(),
            memory_bytes: RUNAWAY_MEMORY.max(self.memory_limit().unwrap_or(0)),
        };
        let run = process::run(&self.program.invocation, input, allowance, self.cancel)?;
        let expected: Vec<bool> = cases.iter().map(|case| case.yes).collect();
        Ok(Trial { result: wrong_cases(&run, &expected, allowance), run })
    }

    pub fn exceeds_memory_limit(&self, run: &Run) -> bool {
        self.memory_limit().is_some_and(|limit| run.peak_memory > limit) && !run.is_memory_inherited
    }

    /// In bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.limits.memory_mib.map(|mebibytes| u64::from(mebibytes) << 20)
    }

    /// What the program says to each case, unless something other than an answer is wrong.
    pub fn answers(&self, cases: &[SolvedCase]) -> Result<Option<Vec<bool>>, JudgeError> {
        let mut answers = Vec::new();
        for file in cases.chunks(if self.limits.one_case { 1 } else { usize::MAX }) {
            let first = answers.len();
            answers.extend(file.iter().map(|case| case.yes));
            let Ok(wrong) = self.try_cases(file)?.result else { return Ok(None) };
            for WrongCase { index, expected, fault } in wrong {
                if fault != Fault::WrongAnswer {
                    return Ok(None);
                }
                answers[first + index] = !expected;
            }
        }
        Ok(Some(answers))
    }

    /// The wrong cases of a trial. A fault of the whole run is pinned to the first case that brings it about, and
    /// the cases after that one are not judged. The run is the one that showed the last of them.
    ///
    /// Output is buffered, so it does not show where a program stopped. Running ever shorter beginnings does.
    pub fn pin(&self, cases: &[SolvedCase], whole: Trial) -> Result<(Vec<WrongCase>, Run), JudgeError> {
        let mut run = whole.run;
        let mut fault = match whole.result {
            Ok(wrong) => return Ok((wrong, run)),
            Err(fault) => fault,
        };
        // A run that times out costs far more than one that does not, so then the guesses are on the short side.
        let parts = if fault.is_time_out() { 4 } else { 2 };
        let mut wrong = Vec::new();
        let mut survived = 0;
        let mut broke = cases.len();
        while survived + 1 < broke {
            let length = survived + (broke - survived).div_ceil(parts);
            let trial = self.try_cases(&cases[..length])?;
            match trial.result {
                Ok(so_far) => {
                    survived = length;
                    wrong = so_far;
                }
                Err(sooner) => {
                    broke = length;
                    fault = sooner;
                    run = trial.run;
                }
            }
        }
        wrong.push(WrongCase { index: broke - 1, expected: cases[broke - 1].yes, fault });
        Ok((wrong, run))
    }
}
