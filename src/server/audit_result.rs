//! The audit of one snapshot together with the rest of its test set, and the words that editors show for it.

use super::other_files::OtherFiles;
use crate::audit::{Audit, Coverage};
use crate::maze::Limits;
use crate::problem::{Rejections, WrongSolution, printable_path};
use crate::text::counted;

pub struct AuditResult {
    /// The revision of the snapshot that was audited.
    pub revision: u64,
    /// The logic mistakes that the whole set catches.
    pub set: Audit,
    /// Each wrong solution, and whether the whole set rejects it.
    pub solutions: Vec<WrongSolution>,
    /// The solutions that this file rejects by itself.
    rejected_here: Vec<&'static str>,
    /// The solutions that only another file of the set rejects, each with that file's name.
    rejected_elsewhere: Vec<(&'static str, String)>,
    unreached: Vec<String>,
    /// False if it ran out of time, and another audit will say more.
    pub is_finished: bool,
}

impl AuditResult {
    pub fn new(revision: u64, file: &Rejections, limits: &Limits, others: &OtherFiles, is_finished: bool) -> Self {
        let audited = others.iter().filter_map(|(path, other)| Some((path, other, other.rejections.as_ref()?)));
        let set = Rejections::of_set([file].into_iter().chain(audited.clone().map(|(.., rejections)| rejections)));
        let mut solutions: Vec<WrongSolution> = set.solutions().collect();
        if !others.are_all_audited() || !file.is_finished {
            let missed = solutions.iter_mut().filter(|it| it.coverage == Coverage::Missed);
            missed.for_each(|it| it.coverage = Coverage::Undecided);
        }
        let rejected_here: Vec<&str> = file.rejected().collect();
        let with_file = |name| {
            let (path, ..) = audited.clone().find(|(.., rejections)| rejections.rejected().any(|it| it == name))?;
            Some((name, printable_path(path.file_name()?.as_ref())))
        };
        let rejected_elsewhere =
            set.rejected().filter(|name| !rejected_here.contains(name)).filter_map(with_file).collect();
        // Another subtask has other limits to reach.
        let same_limits = audited.filter(|(_, other, _)| other.limits == *limits).map(|(.., it)| &it.logic);
        let unreached =
            Audit::combine(same_limits.chain([&file.logic])).unreached.iter().map(ToString::to_string).collect();
        Self { revision, set: set.logic, solutions, rejected_here, rejected_elsewhere, unreached, is_finished }
    }

    /// The solutions that may pass the whole set.
    pub fn not_rejected(&self) -> impl Iterator<Item = &WrongSolution> {
        self.solutions.iter().filter(|it| it.coverage != Coverage::Caught)
    }

    /// The passing solutions that one added case can reject, which leaves out those that are slow or guess.
    pub fn passing_mistakes(&self) -> impl Iterator<Item = &WrongSolution> {
        self.not_rejected().filter(|it| !it.is_slow)
    }

    /// The other file that rejects a solution which passes this one.
    pub fn rejecting_file(&self, solution: &WrongSolution) -> Option<&str> {
        self.rejected_elsewhere.iter().find(|(name, _)| *name == solution.name).map(|(_, file)| file.as_str())
    }

    /// Such as `Rejects 3 of 17 common wrong solutions`.
    pub fn title(&self) -> String {
        let here = self.rejected_here.len();
        let passing = self.not_rejected().count();
        let at_least = if self.not_rejected().any(|it| it.coverage == Coverage::Undecided) { "at least " } else { "" };
        let elsewhere = match self.solutions.len() - passing - here {
            0 => String::new(),
            _ if passing == 0 => ", and other files reject the rest".into(),
            count => format!(", and other files reject {count} more"),
        };
        format!("Rejects {at_least}{here} of {}{elsewhere}", counted(self.solutions.len(), "common wrong solution"))
    }

    /// The sentence above the list of [`Self::passing_mistakes`], or in its place if it is empty.
    pub fn summary(&self) -> &'static str {
        if self.passing_mistakes().next().is_some() {
            "These wrong solutions may pass the tests."
        } else {
            "The tests reject every common solution with a logic mistake."
        }
    }

    /// Sentences on what that list leaves out: the solutions that are slow or guess, and the limits.
    pub fn notes(&self) -> String {
        let limits = self.unreached_limits().unwrap_or("The cases reach every limit.".into());
        match self.not_rejected().filter(|it| it.is_slow).count() {
            0 => limits,
            count => {
                let solutions = counted(count, "slow or guessing solution");
                format!("{solutions} may pass: `maze-lsp gen` makes harder tests. {limits}")
            }
        }
    }

    /// A sentence on the limits that no case reaches, if there are any.
    pub fn unreached_limits(&self) -> Option<String> {
        (!self.unreached.is_empty()).then(|| format!("Limits that no case reaches: {}.", self.unreached.join(", ")))
    }
}
