//! Findings as LSP diagnostics.

use std::io::{self, ErrorKind};

use tower_lsp::lsp_types::*;

use crate::lint::{Finding, Rule, Severity};
use crate::server::lsp::errors::INTERNAL_ERROR;
use crate::server::lsp::positions::{Encoding, Text};
use crate::server::snapshot::Snapshot;
use crate::text::with_commas;
use crate::workspace::{ConfigFile, FileContext};

/// Editors slow down past this many, and VS Code shows no more in any case.
const MAX_DIAGNOSTICS: usize = 1_000;

pub const SOURCE: &str = "maze-lsp";

/// Those whose rules are on, in the order of the text.
pub fn findings(snapshot: &Snapshot) -> Vec<Finding> {
    let document = snapshot.document();
    let planned = with_planned_answers(snapshot);
    let context = planned.as_ref().unwrap_or(snapshot.context());
    context.findings(document, |case| snapshot.verdict_so_far(case), snapshot.failures.findings(document))
}

/// The context as the next save will leave it, if that changes the answers. Cases just added are then no error.
fn with_planned_answers(snapshot: &Snapshot) -> Option<FileContext> {
    let context = snapshot.context();
    let plan = snapshot.answer_plan.as_ref()?;
    let answers = plan.preview(context.answers.as_ref()?, snapshot.document(), |case| snapshot.answer(case))?;
    Some(FileContext {
        config: context.config.clone(),
        answers: Some(answers),
        answers_path: context.answers_path.clone(),
        answers_error: None,
        bom: context.bom,
    })
}

pub fn of_maze(snapshot: &Snapshot) -> Vec<Diagnostic> {
    if let Some(why) = snapshot.why_unreadable() {
        return vec![unreadable("this file", why)];
    }
    let mut findings = findings(snapshot);
    let answers_error = snapshot.context().answers_error.as_ref();
    let answers_error = answers_error.map(|error| cannot_read(&format!("the {}", snapshot.answers_file_name()), error));
    let unsolved = snapshot.why_unsolved().map(|why| file_error(format!("This file gets no verdicts: {why}.")));
    let file_errors: Vec<Diagnostic> = unsolved.into_iter().chain(answers_error).collect();
    let room = MAX_DIAGNOSTICS - file_errors.len();
    if findings.len() > room {
        findings.sort_by_key(|finding| snapshot.context().severity(finding));
    }
    let diagnostics = findings.iter().map(|finding| of_finding(snapshot, finding));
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

pub fn of_config(file: &ConfigFile, encoding: Encoding) -> Vec<Diagnostic> {
    let text = Text::new(&file.text, encoding);
    let all = file
        .bad_settings
        .iter()
        .map(|it| diagnostic(text.range(it.span), Rule::BadSetting, Severity::Error, it.message.clone()));
    capped(all, MAX_DIAGNOSTICS)
}

pub fn cannot_read(what: &str, error: &io::Error) -> Diagnostic {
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
            "{} more diagnostics are not shown, as the limit is {} a file. Mend these, or run `maze-lsp check`.",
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
