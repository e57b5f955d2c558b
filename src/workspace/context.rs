//! What bears on a file besides its text. The command line and the server both load it here.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::answers_file::{answers_candidates, answers_path};
use super::config_file::{ConfigFile, config_candidates, config_path};
use super::read::{bom_of, read_if_present};
use super::write::link_target;
use crate::config::Config;
use crate::lint::{self, Answers, Finding, Severity};
use crate::solve::Verdict;
use crate::syntax::{Bom, Document};

#[derive(Default)]
pub struct FileContext {
    pub config: Config,
    pub answers: Option<Answers>,
    /// The file that the answers come from, if there is one.
    pub answers_path: Option<PathBuf>,
    /// Why the answers that lie beside the file cannot be read.
    pub answers_error: Option<io::Error>,
    /// The byte order mark that the file has on disk, which an editor hides from its text.
    pub bom: Option<Bom>,
}

impl FileContext {
    /// Loading cannot fail. A bad maze.toml is reported on its own, and its good settings apply.
    pub fn load(input: &Path) -> Self {
        let mut context = Self::in_folder(folder_of(input));
        context.bom = bom_of(input);
        let answers_path = answers_path(input);
        // An answers file that is given as an input is not its own answers.
        if answers_path != input && answers_path.is_file() {
            match read_if_present(&answers_path) {
                Ok(decoded) => context.answers = decoded.map(|decoded| Answers::new(decoded.text)),
                Err(error) => context.answers_error = Some(error),
            }
            context.answers_path = Some(answers_path);
        }
        context
    }

    /// For text that is in no file, such as standard input.
    pub fn in_folder(folder: &Path) -> Self {
        let file = config_path(folder).and_then(|path| ConfigFile::read(&path).ok());
        Self { config: file.map(|file| file.config).unwrap_or_default(), ..Self::default() }
    }

    /// Every file whose change or appearance alters what [`Self::load`] gives, besides `input` itself.
    pub fn sources(input: &Path) -> Vec<PathBuf> {
        let mut sources = config_candidates(folder_of(input));
        if let Some(nearest) = sources.iter().position(|path| path.is_file()) {
            sources.truncate(nearest + 1);
        }
        sources.extend(answers_candidates(input));
        let links = sources.iter().map(PathBuf::as_path).chain([input]).filter(|path| path.is_symlink());
        let targets: Vec<PathBuf> =
            links.filter_map(|link| link.canonicalize().or_else(|_| link_target(link)).ok()).collect();
        sources.extend(targets);
        sources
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
        let is_out_file = self.answers_path.as_deref().and_then(Path::extension).is_some_and(|it| it == "out");
        let inputs = lint::Inputs {
            limits: &self.config.limits,
            answers: self.answers.as_ref(),
            answers_extension: if is_out_file { "out" } else { "ans" },
            bom: self.bom,
            verdict: &verdict,
        };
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

fn folder_of(input: &Path) -> &Path {
    input.parent().unwrap_or(input)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_sources_include_files_that_may_yet_appear_and_the_targets_of_links() {
        let project = tempfile::tempdir().unwrap();
        let root = project.path().canonicalize().unwrap();
        let path = |name: &str| root.join(name);
        std::fs::create_dir(path("data")).unwrap();
        std::fs::write(path("maze.toml"), "").unwrap();
        std::os::unix::fs::symlink(path("shared.ans"), path("data/1.ans")).unwrap();
        let sources = ["data/maze.toml", "maze.toml", "data/1.ans", "data/1.out", "shared.ans"];
        assert_eq!(FileContext::sources(&path("data/1.in")), sources.map(path));
    }
}
