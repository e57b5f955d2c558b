//! All that a file's diagnostics depend on, besides its text.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::answers::{answers_files, answers_label};
use super::names::{answers_names, folder_of};
use crate::config::Config;
use crate::lint::{self, Answers, AnswersFile, Finding, Severity};
use crate::solve::Verdict;
use crate::syntax::{Bom, Document};
use crate::workspace::{self, config_candidates};

#[derive(Default)]
pub struct FileContext {
    pub config: Config,
    pub answers: Vec<AnswersFile>,
    /// An answers file that cannot be read, and why.
    pub answers_error: Option<(PathBuf, io::Error)>,
    /// The byte order mark that the file has on disk, which an editor hides from its text.
    pub bom: Option<Bom>,
}

impl FileContext {
    /// `config` is that of the input's folder.
    pub fn load(input: &Path, config: Config, bom: Option<Bom>) -> Self {
        let mut context = Self { config, bom, ..Self::default() };
        for path in answers_files(input) {
            match workspace::read(&path) {
                Ok(decoded) => {
                    context
                        .answers
                        .push(AnswersFile { label: answers_label(&path), answers: Answers::new(decoded.text) });
                }
                Err(error) => context.answers_error = Some((path, error)),
            }
        }
        context
    }

    /// Every file, there or not, that the context of `input` depends on.
    pub fn sources(input: &Path) -> impl Iterator<Item = PathBuf> {
        config_candidates(folder_of(input)).into_iter().chain(answers_names(input)).chain([input.into()])
    }

    /// Whether a finding depends on the verdict of this case.
    pub fn expects_answer(&self, document: &Document, case: usize) -> bool {
        !self.answers.is_empty() || document.answers.binary_search_by_key(&case, |answer| answer.case).is_ok()
    }

    /// Every finding whose rule is on, the caller's `others` among them, in the order of the text.
    /// `verdict` gives what is known of each case so far.
    pub fn findings(
        &self,
        document: &Document,
        verdict: impl Fn(usize) -> Option<Arc<Verdict>>,
        others: Vec<Finding>,
    ) -> Vec<Finding> {
        let inputs =
            lint::Inputs { limits: &self.config.limits, answers: &self.answers, bom: self.bom, verdict: &verdict };
        let mut findings = lint::check_file(document, &inputs);
        findings.extend(others);
        // There may be millions, so they are sorted in place.
        findings.retain(|finding| self.config.severity(finding.rule()).is_some());
        let tie_break = |finding: &Finding| (self.severity(finding), finding.rule());
        findings
            .sort_unstable_by(|a, b| a.span.start().cmp(&b.span.start()).then_with(|| tie_break(a).cmp(&tie_break(b))));
        findings
    }

    pub fn severity(&self, finding: &Finding) -> Severity {
        self.config.severity(finding.rule()).unwrap_or(Severity::Hint)
    }
}
