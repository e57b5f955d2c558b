//! What a solution must do, by its folder and `[scores]`. The rules for verdicts are those of the ICPC format.

use super::{CannotRun, FileResult, Runs, Verdict};
use crate::problem::contest::Contest;
use crate::problem::submissions::{Category, Submission};

/// How a solution differs from what is expected of it. Each `file` is an index into the contest's files.
pub enum Mismatch {
    CannotRun(CannotRun),
    /// It gets one verdict on the saved file, and another on the same cases in the judge's exact form.
    DependsOnFileForm {
        file: usize,
    },
    /// Its folder does not allow its verdict on this file.
    WrongVerdict {
        file: usize,
    },
    PassesEveryFile,
    /// It gets its folder's verdict only for its spacing, or only on a sample, and a judge may ignore that.
    FailsOnlyWhereIgnored {
        file: usize,
    },
    /// `expected` is `None` if any score above 0 and below the full score is allowed.
    WrongScore {
        expected: Option<u32>,
    },
}

impl Mismatch {
    pub fn find(solution: &Submission, runs: &Runs, contest: &Contest) -> Option<Self> {
        if let Some((file, _)) = runs.iter().find(|(_, result)| result.verdict_in_exact_form.is_some()) {
            return Some(Self::DependsOnFileForm { file });
        }
        Self::of_verdicts(solution, runs, contest).or_else(|| Self::of_score(solution, runs, contest))
    }

    fn of_verdicts(solution: &Submission, runs: &Runs, contest: &Contest) -> Option<Self> {
        let category = solution.category;
        let first = |is_wanted: &dyn Fn(&FileResult) -> bool| runs.iter().find(|(_, it)| is_wanted(it)).map(|it| it.0);
        let first_failure = first(&|result| result.verdict != Verdict::Accepted);
        let expected = match category {
            Category::Accepted => return first_failure.map(|file| Self::WrongVerdict { file }),
            Category::PartiallyAccepted => {
                let is_judged_by_score = solution.score.is_some() || !contest.has_all_scored_files;
                return (first_failure.is_none() && !is_judged_by_score).then_some(Self::PassesEveryFile);
            }
            Category::WrongAnswer => Verdict::WrongAnswer,
            Category::TimeLimitExceeded => Verdict::TimeLimitExceeded,
            Category::RunTimeError => Verdict::RunTimeError,
        };
        let Some(first_failure) = first_failure else { return Some(Self::PassesEveryFile) };
        // So a wrong answer is allowed beside a time-out, and both are allowed beside a crash.
        if let Some(file) = first(&|result| result.verdict > expected) {
            return Some(Self::WrongVerdict { file });
        }
        match first(&|result| result.verdict == expected) {
            None => Some(Self::WrongVerdict { file: first_failure }),
            Some(file) if runs.worst_on_icpc_judge(contest) != expected => Some(Self::FailsOnlyWhereIgnored { file }),
            Some(_) => None,
        }
    }

    fn of_score(solution: &Submission, runs: &Runs, contest: &Contest) -> Option<Self> {
        if !contest.is_scored() || !contest.has_all_scored_files {
            return None;
        }
        let earned = runs.score(contest);
        let expected = match (solution.score, solution.category) {
            (Some(score), _) => score,
            (None, Category::Accepted) => return None,
            (None, Category::PartiallyAccepted) => {
                let is_partial = solution.subtask_folder.is_some() || (1..contest.total_score()).contains(&earned);
                return (!is_partial).then_some(Self::WrongScore { expected: None });
            }
            (None, _) => 0,
        };
        (earned != u64::from(expected)).then_some(Self::WrongScore { expected: Some(expected) })
    }
}
