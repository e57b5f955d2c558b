//! Findings as LSP diagnostics.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tower_lsp::lsp_types::*;

use crate::config::Config;
use crate::lint::{AnswersFile, Finding, Rule, Severity};
use crate::problem::{FileContext, FileKind, SetWarning, answers_label};
use crate::server::lsp::errors::INTERNAL_ERROR;
use crate::server::lsp::positions::{Encoding, Text};
use crate::server::snapshot::Snapshot;
use crate::text::with_commas;
use crate::workspace;

/// Editors slow down past this many, and VS Code shows no more in any case.
const MAX_DIAGNOSTICS: usize = 1_000;

pub const SOURCE: &str = "maze-lsp";

/// Those whose rules are on, in the order of the text, as they were last published for this revision.
pub fn findings(snapshot: &Snapshot) -> Arc<Vec<Finding>> {
    snapshot.findings.lock().get_or_insert_with(|| find(snapshot).into()).clone()
}

fn find(snapshot: &Snapshot) -> Vec<Finding> {
    let document = snapshot.document();
    let planned = with_planned_answers(snapshot);
    let context = planned.as_ref().unwrap_or(snapshot.context());
    context.findings(document, |case| snapshot.verdict_so_far(case), snapshot.failures.findings(document))
}

/// The context as the next save will leave it, if that changes the answers. Cases just added are then no error.
fn with_planned_answers(snapshot: &Snapshot) -> Option<FileContext> {
    let FileContext { config, answers, bom, .. } = snapshot.context();
    let plan = snapshot.answer_plan.as_ref()?;
    let planned = |AnswersFile { label, answers }: &AnswersFile| {
        let answers = plan.preview(answers, snapshot.document(), snapshot.solver(Duration::ZERO))?;
        Some(AnswersFile { label: label.clone(), answers })
    };
    let answers = answers.iter().map(planned).collect::<Option<_>>()?;
    Some(FileContext { config: config.clone(), answers, answers_error: None, bom: *bom })
}

/// Checks the file again, since there may be new verdicts.
pub fn of_maze(snapshot: &Snapshot) -> Vec<Diagnostic> {
    *snapshot.findings.lock() = None;
    of_findings(snapshot, &findings(snapshot))
}

pub fn of_findings(snapshot: &Snapshot, findings: &[Finding]) -> Vec<Diagnostic> {
    if let Some(why) = snapshot.why_unreadable() {
        return vec![unreadable("this file", why)];
    }
    let answers_error = snapshot.context().answers_error.as_ref();
    let answers_error = answers_error.map(|(path, error)| cannot_read(&format!("the {}", answers_label(path)), error));
    let unsolved = snapshot.why_unsolved().map(|why| file_error(format!("This file gets no verdicts: {why}.")));
    let file_errors: Vec<Diagnostic> = unsolved.into_iter().chain(answers_error).collect();
    let room = MAX_DIAGNOSTICS - file_errors.len();
    let mut findings: Vec<&Finding> = findings.iter().collect();
    if findings.len() > room {
        findings.sort_by_key(|finding| snapshot.context().severity(finding));
    }
    let diagnostics = findings.into_iter().map(|finding| of_finding(snapshot, finding));
    file_errors.into_iter().chain(capped(diagnostics, room)).collect()
}

pub fn of_finding(snapshot: &Snapshot, finding: &Finding) -> Diagnostic {
    let severity = snapshot.context().severity(finding);
    let description = finding.describe(snapshot.document(), &snapshot.context().config.limits);
    let related =
        description.related.filter(|_| snapshot.env.client.shows_related_information).map(|(span, message)| {
            let location = Location::new(snapshot.uri.clone(), snapshot.text.range(span));
            vec![DiagnosticRelatedInformation { location, message }]
        });
    let plain = diagnostic(snapshot.text.range(finding.span), finding.rule(), severity, description.message);
    Diagnostic { related_information: related, ..plain }
}

/// Of a maze.toml, or of an answers file that has a warning.
pub fn of_other_file(path: &Path, warning: Option<&SetWarning>, encoding: Encoding) -> Vec<Diagnostic> {
    let contents = match workspace::read_text(path) {
        Ok(contents) => contents,
        Err(error) => return of_unreadable_file(&error),
    };
    let text = Text::new(&contents, encoding);
    let bad_settings = if FileKind::of(path) == FileKind::Config { Config::parse(&contents).1 } else { Vec::new() };
    let bad_settings = bad_settings.into_iter().map(|it| (it.span, Rule::BadSetting, Severity::Error, it.message));
    let warning = warning
        .filter(|it| it.span.end() <= contents.len())
        .map(|it| (it.span, it.rule, it.severity, it.message.clone()));
    let all: Vec<_> = bad_settings.chain(warning).collect();
    let all =
        all.into_iter().map(|(span, rule, severity, message)| diagnostic(text.range(span), rule, severity, message));
    capped(all, MAX_DIAGNOSTICS)
}

pub fn of_unreadable_file(error: &io::Error) -> Vec<Diagnostic> {
    if error.kind() == ErrorKind::NotFound { Vec::new() } else { vec![cannot_read("this file", error)] }
}

fn cannot_read(what: &str, error: &io::Error) -> Diagnostic {
    let advice = match error.kind() {
        ErrorKind::FileTooLarge => "",
        ErrorKind::PermissionDenied => ". Check its permissions",
        _ => ". Check the disk, and save it again",
    };
    unreadable(what, &format!("{error}{advice}"))
}

/// In place of the diagnostics of a file whose check has panicked, which must not look clean.
pub fn internal_error() -> Diagnostic {
    file_error(INTERNAL_ERROR.into())
}

fn unreadable(what: &str, why: &str) -> Diagnostic {
    file_error(format!("Cannot read {what}: {why}."))
}

fn file_error(message: String) -> Diagnostic {
    diagnostic(Range::default(), Rule::UnreadableFile, Severity::Error, message)
}

/// At most `room`, of which the last says how many more there are.
fn capped(all: impl ExactSizeIterator<Item = Diagnostic>, room: usize) -> Vec<Diagnostic> {
    let count = all.len();
    let mut shown: Vec<Diagnostic> = all.take(room).collect();
    if count > room
        && let Some(last) = shown.last_mut()
    {
        let message = format!(
            "{} more diagnostics are not shown, because the limit is {} a file. Fix these, or run `maze-lsp check`.",
            count - room + 1,
            with_commas(MAX_DIAGNOSTICS)
        );
        *last = diagnostic(last.range, Rule::TooManyDiagnostics, Severity::Warning, message);
    }
    shown
}

fn diagnostic(range: Range, rule: Rule, severity: Severity, message: String) -> Diagnostic {
    let severity = Some(match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Hint => DiagnosticSeverity::HINT,
    });
    let code = Some(NumberOrString::String(rule.code().into()));
    Diagnostic { range, severity, code, source: Some(SOURCE.into()), message, ..Default::default() }
}
