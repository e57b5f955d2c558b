//! What bears on a file besides its text. The command line and the server both load it here.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{ConfigFile, answers_path, bom_of, config_path, read_if_present};
use crate::config::Config;
use crate::lint::{self, Answers, Finding, Severity};
use crate::solve::Verdict;
use crate::syntax::{Bom, Document};

#[derive(Default)]
pub struct FileContext {
    pub config: Config,
    pub answers: Option<Answers>,
    /// Why the answers that lie beside the file cannot be read.
    pub answers_error: Option<io::Error>,
    /// The byte order mark that the file has on disk, which an editor hides from its text.
    pub bom: Option<Bom>,
}

impl FileContext {
    /// Loading cannot fail. A bad maze.toml is reported on its own, and its good settings apply.
    pub fn load(path: &Path) -> Self {
        let config_file = path.parent().and_then(config_path).and_then(|config| ConfigFile::read(&config).ok());
        let config = config_file.map(|file| file.config).unwrap_or_default();
        let mut context = Self { config, bom: bom_of(path), ..Self::default() };
        match read_if_present(&answers_path(path)) {
            Ok(decoded) => context.answers = decoded.map(|decoded| Answers(decoded.text)),
            Err(error) => context.answers_error = Some(error),
        }
        context
    }

    /// The files that [`Self::load`] reads, or would read if they existed, besides `path` itself.
    pub fn sources(path: &Path) -> Vec<PathBuf> {
        let config = path.parent().and_then(config_path);
        config.into_iter().chain([answers_path(path)]).collect()
    }

    /// Whether a finding depends on the verdict of this case.
    pub fn expects_answer(&self, document: &Document, case: usize) -> bool {
        self.answers.is_some() || document.answers.binary_search_by_key(&case, |answer| answer.case).is_ok()
    }

    /// Every finding whose rule is on, the caller's `others` among them, in the order of the text.
    /// `verdict` gives what is known of each case so far.
    pub fn findings(
        &self,
        document: &Document,
        verdict: impl Fn(usize) -> Option<Arc<Verdict>>,
        others: Vec<Finding>,
    ) -> Vec<Finding> {
        let inputs = lint::Inputs {
            limits: &self.config.limits,
            answers: self.answers.as_ref(),
            bom: self.bom,
            verdict: &verdict,
        };
        let mut findings = lint::check_file(document, &inputs);
        findings.extend(others);
        // There may be millions, so they are sorted in place.
        findings.retain(|finding| self.config.severity(finding.rule()).is_some());
        findings.sort_unstable_by_key(|it| (it.span.start(), self.severity(it), it.rule()));
        findings
    }

    pub fn severity(&self, finding: &Finding) -> Severity {
        self.config.severity(finding.rule()).unwrap_or(Severity::Hint)
    }
}
