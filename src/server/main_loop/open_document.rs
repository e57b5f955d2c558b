//! An open document, and the jobs that keep what the editor shows of it true.
//!
//! A change is followed by three jobs in turn: diagnose it, count its verdicts, and audit it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp::lsp_types::{Diagnostic, MessageType, Url};

use super::auditing::Auditing;
use super::timer::JobTimer;
use crate::pool::WaitFor;
use crate::problem::AnswerPlan;
use crate::server::audit_result::AuditResult;
use crate::server::diagnostics;
use crate::server::event::{DocumentEvent, Event, JobResult, OpeningNumber, VerdictCount};
use crate::server::lsp::extensions::{Settings, Status, Tally};
use crate::server::lsp::progress::{Progress, ProgressReport};
use crate::server::other_texts::OtherTexts;
use crate::server::parse::VerdictCells;
use crate::server::session::Session;
use crate::server::snapshot::{REQUEST_WAIT, Snapshot};
use crate::text::counted;

/// A text of more bytes than this is parsed by one job at a time, or fast typing would fill the memory with its versions.
const LARGE_TEXT: usize = 256 << 10;
/// Counting wakes the solver's threads. The diagnostics get this long to reach the editor before those take the cores.
const COUNT_DELAY: Duration = Duration::from_millis(1);
/// The least time between two reports of new verdicts, so that a large file does not flood the editor with them.
pub const VERDICT_INTERVAL: Duration = Duration::from_millis(100);
/// For this long after an edit, the last verdict is reported at most a tenth later than it comes.
const RECOUNT_TIME: Duration = Duration::from_secs(1);
const RECOUNT_DIVISOR: u32 = 10;
/// Other files of a test set often change many at a time, and one audit after them is enough.
const WORKSPACE_PAUSE: Duration = Duration::from_millis(100);
/// For the cases whose answers wait for a save. The editor has solved most of them by then.
const SOLVING_TIME: Duration = Duration::from_secs(3);

pub struct OpenDocument {
    pub opening: OpeningNumber,
    session: Session,
    snapshot: Snapshot,
    is_closed: bool,

    diagnosing: JobTimer,
    counting: JobTimer,
    auditing: Auditing,
    comparing_disk: JobTimer,
    saving_answers: JobTimer,

    /// The requests that wait until a large text is parsed.
    readers: Vec<oneshot::Sender<Option<Snapshot>>>,
    /// The version and the diagnostics that were last published.
    published: Option<(Option<i32>, Vec<Diagnostic>)>,
    /// What the client was last told of this revision's verdicts.
    reported: Option<Tally>,
    reported_at: Instant,
    /// Whether a case was UNKNOWN at the last count, which gives it a diagnostic.
    shows_unknown: bool,
    /// Keeps slow solves going until a newer snapshot has taken them over.
    solving: Option<VerdictCells>,
    progress: Option<Progress>,
    /// The lens that the client was last told of, and whether it is shown.
    lens: Option<(String, bool)>,
}

impl OpenDocument {
    pub fn new(session: Session, opening: OpeningNumber, snapshot: Snapshot) -> Self {
        let mut document = Self {
            opening,
            session,
            snapshot,
            is_closed: false,
            diagnosing: JobTimer::default(),
            counting: JobTimer::default(),
            auditing: Auditing::default(),
            comparing_disk: JobTimer::default(),
            saving_answers: JobTimer::default(),
            readers: Vec::new(),
            published: None,
            reported: None,
            reported_at: Instant::now(),
            shows_unknown: false,
            solving: None,
            progress: None,
            lens: None,
        };
        document.diagnosing.start_now();
        document.saving_answers.start_now();
        document
    }

    fn uri(&self) -> &Url {
        &self.snapshot.uri
    }

    pub fn handle(&mut self, event: DocumentEvent) {
        match event {
            DocumentEvent::Edited { version, changes } => {
                self.readers.clear();
                self.revise(|snapshot| snapshot.edit(version, &changes));
            }
            DocumentEvent::EditLost => self.revise(Snapshot::lose_edit),
            DocumentEvent::Saved => {
                self.save_answers();
                self.comparing_disk.start_now();
            }
            DocumentEvent::DiskChanged => self.comparing_disk.start_now(),
            DocumentEvent::AnswersPlanned(plan) => {
                self.adopt(plan);
            }
            DocumentEvent::SolutionFailed(failures) => self.revise(|snapshot| snapshot.failures = Arc::new(failures)),
            DocumentEvent::SnapshotWanted(reply) => {
                self.readers.push(reply);
                self.serve_readers();
            }
            DocumentEvent::AuditWanted(reply) => {
                match self.snapshot.current_audit().filter(|audit| audit.is_finished) {
                    Some(audit) => _ = reply.send(audit.clone()),
                    None => self.auditing.add_waiter(reply),
                }
            }
        }
    }

    /// Makes a new revision. Everything that is shown of the document follows.
    fn revise(&mut self, change: impl FnOnce(&mut Snapshot)) {
        change(&mut self.snapshot);
        self.snapshot.revision += 1;
        self.snapshot.findings = Arc::default();
        self.reported = None;
        self.counting.cancel();
        self.auditing.interrupt();
        self.diagnosing.start_now();
    }

    fn reload_context(&mut self) {
        self.revise(|snapshot| snapshot.disk = Arc::new(snapshot.disk.unloaded()));
        // Not every client tells of a save, and the next comparison with the disk will not see one that came before this reload.
        self.save_answers();
    }

    fn adopt(&mut self, plan: AnswerPlan) {
        self.snapshot.answer_plan = (!plan.is_over()).then(|| Arc::new(plan));
        self.reload_context();
    }

    fn serve_readers(&mut self) {
        if self.snapshot.is_parsed() || self.snapshot.text.bytes() <= LARGE_TEXT {
            for reply in self.readers.drain(..) {
                _ = reply.send(Some(self.snapshot.clone()));
            }
        }
    }

    pub fn configure(&mut self, settings: Settings) {
        self.snapshot.env.settings = settings;
        // The cases that ran out of a smaller budget get this one.
        drop(self.snapshot.read(move |snapshot| {
            for cell in snapshot.verdict_cells().iter().flatten() {
                snapshot.env.pool.retry(cell, settings.budget());
            }
        }));
    }

    /// The pool has new verdicts, which may be this document's.
    pub fn count_again(&mut self) {
        let may_change = match self.reported {
            Some(tally) => tally.solving + tally.unknown > 0,
            // The count that is under way may just have missed them. If none is, one follows the diagnostics.
            None => !self.counting.is_idle(),
        };
        if may_change {
            self.counting.start_now();
        }
    }

    /// The change may be to another file of this document's test set.
    pub fn workspace_changed(&mut self) {
        if self.reported.is_some_and(|tally| tally.solving == 0) {
            self.auditing.timer.start_by(Instant::now() + WORKSPACE_PAUSE);
        }
    }

    pub fn save_answers(&mut self) {
        if self.snapshot.answer_plan.is_some() {
            self.saving_answers.start_now();
        }
    }

    /// Nothing more is shown. The editor may have saved the file just now, so its answers get a last look.
    pub fn closed(mut self) -> Self {
        self.is_closed = true;
        self.readers.clear();
        self.progress = None;
        self.auditing.interrupt();
        self.save_answers();
        self
    }

    pub fn is_saving_answers(&self) -> bool {
        !self.saving_answers.is_idle()
    }

    pub fn deadline(&self) -> Option<Instant> {
        let timers =
            [&self.diagnosing, &self.counting, &self.auditing.timer, &self.comparing_disk, &self.saving_answers];
        timers.into_iter().filter_map(JobTimer::deadline).min()
    }

    pub fn start_due_jobs(&mut self, now: Instant, other_texts: &OtherTexts) {
        if self.saving_answers.starts(now) {
            let (old, other_texts) = (self.snapshot.answer_plan.clone(), other_texts.clone());
            let job = move |snapshot: &Snapshot| follow_save(snapshot, &other_texts);
            self.start(job, |new| JobResult::AnswersSaved { old, new: new.flatten() });
        }
        if self.is_closed {
            return;
        }
        let revision = self.snapshot.revision;
        if self.diagnosing.starts(now) {
            let shows_unknown = self.shows_unknown;
            let job = move |snapshot: &Snapshot| diagnose(snapshot, shows_unknown);
            self.start(job, move |diagnostics| JobResult::Diagnosed { revision, diagnostics });
        }
        if self.counting.starts(now) {
            self.start(count, move |count| JobResult::Counted { revision, count });
        }
        if self.auditing.timer.starts(now) {
            let job = self.auditing.job();
            self.start(job, JobResult::Audited);
        }
        if self.comparing_disk.starts(now) {
            let job = |snapshot: &Snapshot| snapshot.disk.has_changed();
            self.start(job, |has_changed| JobResult::DiskCompared { has_changed: has_changed == Some(true) });
        }
    }

    /// Runs `job` on the present snapshot. What `result` makes of its value comes back to [`Self::finish_job`].
    fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Snapshot) -> T + Send + 'static,
        result: impl FnOnce(Option<T>) -> JobResult + Send + 'static,
    ) {
        let running = self.snapshot.read(job);
        let events = self.session.events.clone();
        let uri = self.uri().clone();
        let opening = self.opening;
        tokio::spawn(async move { events.send(Event::JobDone(uri, opening, result(running.await.ok()))) });
    }

    pub fn finish_job(&mut self, result: JobResult) {
        match result {
            JobResult::AnswersSaved { old, new } => self.answers_saved(old, new),
            _ if self.is_closed => {}
            JobResult::Diagnosed { revision, diagnostics } => {
                self.diagnosing.finish();
                if revision == self.snapshot.revision {
                    self.publish(diagnostics.unwrap_or_else(|| vec![diagnostics::internal_error()]));
                    self.serve_readers();
                    if self.reported.is_none() {
                        self.counting.start_by(Instant::now() + COUNT_DELAY);
                    }
                }
            }
            JobResult::Counted { revision, count } => {
                self.counting.finish();
                if let Some(count) = count {
                    self.solving = Some(count.cells);
                    if revision == self.snapshot.revision {
                        self.counted(count.tally, count.expects_answers);
                    }
                }
            }
            JobResult::Audited(outcome) => {
                if let Some(audit) = self.auditing.finish(outcome) {
                    self.show_audit(audit);
                }
            }
            JobResult::DiskCompared { has_changed } => {
                self.comparing_disk.finish();
                if has_changed {
                    self.reload_context();
                }
            }
        }
    }

    fn publish(&mut self, diagnostics: Vec<Diagnostic>) {
        let version = self.snapshot.version;
        tracing::debug!(
            "{} for version {version:?} of {}, {:?} after the edit",
            counted(diagnostics.len(), "diagnostic"),
            self.uri(),
            self.snapshot.edited_at().elapsed()
        );
        let news = (version, diagnostics);
        if self.published.as_ref() != Some(&news) {
            self.session.outbox.publish(self.uri().clone(), version, news.1.clone());
            self.published = Some(news);
        }
    }

    /// Soon after an edit the count is repeated often, so that the last verdict does not wait for the pool's next event.
    fn counted(&mut self, tally: Tally, expects_answers: bool) {
        let since_edit = self.snapshot.edited_at().elapsed();
        let is_repeated = tally.solving > 0 && since_edit < RECOUNT_TIME;
        if is_repeated {
            self.counting.start_by(Instant::now() + since_edit / RECOUNT_DIVISOR);
        }
        let is_too_soon = is_repeated && self.reported.is_some() && self.reported_at.elapsed() < VERDICT_INTERVAL;
        if self.reported != Some(tally) && !is_too_soon {
            self.reported_at = Instant::now();
            self.report(tally, expects_answers);
        }
    }

    /// Tells the client of new verdicts, and starts what was waiting for them.
    fn report(&mut self, tally: Tally, expects_answers: bool) {
        let is_first = self.reported.replace(tally).is_none();
        if expects_answers || self.shows_unknown || tally.unknown > 0 {
            self.diagnosing.start_now();
        }
        self.shows_unknown = tally.unknown > 0;
        if self.session.client.wants_status {
            self.session.outbox.status(Status { uri: self.uri().clone(), version: self.snapshot.version, tally });
        }
        // A request for hints waits that long, so until then it has missed nothing.
        if !is_first || self.snapshot.edited_at().elapsed() >= REQUEST_WAIT {
            self.session.refresh_hints();
        }
        if tally.solving == 0 {
            self.progress = None;
            self.auditing.schedule(&self.snapshot);
        } else {
            self.show_progress(tally);
        }
    }

    fn show_progress(&mut self, tally: Tally) {
        let solved = tally.yes + tally.no + tally.unknown;
        let percentage = (100 * solved / (solved + tally.solving)) as u32;
        let report = ProgressReport { percentage, message: format!("{} left", counted(tally.solving, "case")) };
        match &self.progress {
            Some(progress) => progress.report(report),
            None => self.progress = Some(self.session.begin_progress(None, "Solving", report)),
        }
    }

    fn show_audit(&mut self, audit: Arc<AuditResult>) {
        // The lens comes and goes with the first case, whatever its title.
        let lens = (audit.title(), self.reported != Some(Tally::default()));
        self.snapshot.audit = Some(audit);
        if self.lens.replace(lens.clone()) != Some(lens) {
            self.session.refresh_lenses();
        }
    }

    fn answers_saved(&mut self, old: Option<Arc<AnswerPlan>>, new: Option<(AnswerPlan, anyhow::Result<()>)>) {
        self.saving_answers.finish();
        let Some((plan, result)) = new else { return };
        if let Err(error) = result {
            let message = format!("The answers file was not updated: {error:#}. Use the quick fix to update it.");
            self.session.outbox.show(MessageType::WARNING, message);
        }
        // A command may have made a newer plan meanwhile.
        if self.snapshot.answer_plan.as_ref().map(Arc::as_ptr) == old.as_ref().map(Arc::as_ptr) {
            self.adopt(plan);
        }
    }
}

/// A document that has just been opened has no plan yet, but may have had one before the editor was reloaded.
fn follow_save(snapshot: &Snapshot, other_texts: &OtherTexts) -> Option<(AnswerPlan, anyhow::Result<()>)> {
    let Some(plan) = &snapshot.answer_plan else {
        return Some((AnswerPlan::resume(snapshot.disk.path.as_ref()?, snapshot.document().cases())?, Ok(())));
    };
    // The context is read first, so that any save which this job misses counts as a change on disk.
    snapshot.context();
    plan.follow_save(snapshot.solver(SOLVING_TIME), |file| other_texts.require_saved(file))
}

fn diagnose(snapshot: &Snapshot, shows_unknown: bool) -> Vec<Diagnostic> {
    // A diagnostic that depends on a verdict would otherwise flicker at each key.
    if shows_unknown || snapshot.expects_answers() {
        snapshot.settle(WaitFor::ShortAttempt);
    }
    diagnostics::of_maze(snapshot)
}

fn count(snapshot: &Snapshot) -> VerdictCount {
    snapshot.settle(WaitFor::Verdict);
    let cells = snapshot.verdict_cells().clone();
    VerdictCount { tally: snapshot.tally(), cells, expects_answers: snapshot.expects_answers() }
}
