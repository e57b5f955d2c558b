//! Findings as LSP diagnostics.

use std::io::{self, ErrorKind};

use tower_lsp::lsp_types::*;

use crate::lint::{Finding, Rule, Severity};
use crate::server::snapshot::Snapshot;
use crate::server::text::{Encoding, Text};
use crate::workspace::ConfigFile;

const MAX_DIAGNOSTICS: usize = 1_000;

/// Those whose rules are on, in the order of the text.
pub fn findings(snapshot: &Snapshot) -> Vec<Finding> {
    let document = snapshot.document();
    snapshot.context().findings(document, |case| snapshot.verdict(case), snapshot.failures.findings(document))
}

pub fn of_maze(snapshot: &Snapshot) -> Vec<Diagnostic> {
    if let Some(why) = snapshot.why_unreadable() {
        return vec![unreadable("this file", why)];
    }
    let mut findings = findings(snapshot);
    let answers_error = snapshot.neighbours.answers_error().map(|error| cannot_read("the .ans file", error));
    let room = MAX_DIAGNOSTICS - answers_error.iter().len();
    if findings.len() > room {
        findings.sort_by_key(|finding| snapshot.context().severity(finding));
    }
    let diagnostics = findings.iter().map(|finding| of_finding(snapshot, finding));
    answers_error.into_iter().chain(capped(diagnostics, room)).collect()
}

pub fn of_finding(snapshot: &Snapshot, finding: &Finding) -> Diagnostic {
    let severity = snapshot.context().severity(finding);
    let description = finding.describe(snapshot.document(), &snapshot.context().config.limits);
    let related = description.related.map(|(span, message)| {
        let location = Location::new(snapshot.uri.clone(), snapshot.text.range(span));
        vec![DiagnosticRelatedInformation { location, message }]
    });
    let plain = diagnostic(snapshot.text.range(finding.span), finding.rule(), severity, description.message);
    Diagnostic { related_information: related, ..plain }
}

pub fn of_config(file: &ConfigFile, encoding: Encoding) -> Vec<Diagnostic> {
    let text = Text::new(&file.text, encoding);
    let mistakes = file.mistakes.iter();
    let all = mistakes.map(|it| diagnostic(text.range(it.span), Rule::BadSetting, Severity::Error, it.message.clone()));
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

fn unreadable(what: &str, why: &str) -> Diagnostic {
    diagnostic(Range::default(), Rule::UnreadableFile, Severity::Error, format!("Cannot read {what}: {why}."))
}

/// At most `room`, of which the last says how many more there are.
fn capped(all: impl ExactSizeIterator<Item = Diagnostic>, room: usize) -> Vec<Diagnostic> {
    let count = all.len();
    let mut shown: Vec<Diagnostic> = all.take(room).collect();
    if let Some(last) = shown.last_mut().filter(|_| count > room) {
        let message = format!(
            "{} more diagnostics are not shown, for the limit is 1,000 a file. Mend these, or run `maze-lsp check`.",
            count - room + 1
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
    let (code, source) = (Some(NumberOrString::String(rule.code().into())), Some("maze-lsp".into()));
    Diagnostic { range, severity, code, source, message, ..Default::default() }
}
