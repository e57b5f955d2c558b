//! The state of one open document's audit, which runs once typing has paused and the verdicts are in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::timer::JobTimer;
use crate::audit::slow::SlowSolution;
use crate::budget::Budget;
use crate::problem::{Rejections, cases_read};
use crate::server::audit_result::AuditResult;
use crate::server::event::AuditMemory;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::CancelOnDrop;

/// Longer than the gap between two keys of someone who is typing a row.
const TYPING_PAUSE: Duration = Duration::from_millis(200);
/// A longer audit shows what it has found so far, and then goes on.
const AUDIT_SLICE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Auditing {
    pub timer: JobTimer,
    /// While a job runs, it has this.
    memory: AuditMemory,
    running: Option<CancelOnDrop>,
    /// The requests that wait for the next result.
    waiting: Vec<oneshot::Sender<Arc<AuditResult>>>,
}

impl Auditing {
    /// The document has changed, so what is planned or running is of no use.
    pub fn interrupt(&mut self) {
        self.timer.cancel();
        self.running = None;
    }

    /// Every case of the snapshot has its verdict.
    pub fn schedule(&mut self, snapshot: &Snapshot) {
        self.waiting.retain(|reply| !reply.is_closed());
        let pause = if self.waiting.is_empty() { TYPING_PAUSE } else { Duration::ZERO };
        self.timer.start_by(snapshot.edited_at() + pause);
    }

    /// Someone waits for the result, so the audit does not wait for a pause.
    pub fn add_waiter(&mut self, reply: oneshot::Sender<Arc<AuditResult>>) {
        self.waiting.retain(|reply| !reply.is_closed());
        self.waiting.push(reply);
        if self.timer.deadline().is_some() {
            self.timer.start_by(Instant::now());
        }
    }

    pub fn job(&mut self) -> impl FnOnce(&Snapshot) -> (AuditResult, AuditMemory) + use<> {
        self.job_of(AUDIT_SLICE)
    }

    fn job_of(&mut self, slice: Duration) -> impl FnOnce(&Snapshot) -> (AuditResult, AuditMemory) + use<> {
        let mut memory = std::mem::take(&mut self.memory);
        let cancel = self.running.insert(CancelOnDrop::default()).0.clone();
        move |snapshot: &Snapshot| {
            let limits = &snapshot.context().config.limits;
            let mut cases = snapshot.file_cases();
            cases.truncate(cases_read(snapshot.document(), limits).iter().filter(|case| case.has_maze()).count());
            let budget = Budget::new(slice).with_cancel(cancel.clone());
            let file = Rejections::of_file(&cases, limits, &SlowSolution::unwanted(limits), &mut memory.cases, &budget);
            let is_finished = file.is_finished
                && snapshot.disk.path.as_ref().is_none_or(|path| memory.other_files.update(path, &cancel));
            (AuditResult::new(snapshot.revision, &file, limits, &memory.other_files, is_finished), memory)
        }
    }

    /// Gives the result, unless the job was interrupted or has failed.
    pub fn finish(&mut self, outcome: Option<(AuditResult, AuditMemory)>) -> Option<Arc<AuditResult>> {
        self.timer.finish();
        let was_interrupted = self.running.take().is_none();
        let (result, memory) = outcome?;
        self.memory = memory;
        if was_interrupted {
            return None;
        }
        if !result.is_finished {
            self.timer.start_now();
        }
        let result = Arc::new(result);
        for reply in self.waiting.drain(..) {
            _ = reply.send(result.clone());
        }
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pool::SolverPool;
    use crate::server::lsp::capabilities::ClientCapabilities;
    use crate::server::snapshot::Environment;

    #[test]
    fn an_audit_that_runs_out_of_time_goes_on_until_it_is_finished() {
        let client = ClientCapabilities::new(&Default::default(), &Default::default());
        let pool = SolverPool::start(Duration::from_secs(60), || ());
        let env = Environment { client, settings: Default::default(), pool };
        let text =
            include_str!("../../../tests/data/corpus/judge.maze").lines().take(5_000).collect::<Vec<_>>().join("\n");
        let snapshot = Snapshot::new(env, "untitled:1".parse().unwrap(), Some(0), &text);
        snapshot.wait_for_verdicts(Duration::from_secs(60));

        let mut auditing = Auditing::default();
        let mut slices = [Duration::ZERO, Duration::MAX].into_iter();
        let mut finished = Vec::new();
        auditing.timer.start_now();
        while auditing.timer.starts(Instant::now()) {
            let job = auditing.job_of(slices.next().unwrap());
            finished.push(auditing.finish(Some(job(&snapshot))).unwrap().is_finished);
        }
        assert_eq!(finished, [false, true]);
    }
}
