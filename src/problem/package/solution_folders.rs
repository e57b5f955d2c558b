//! The folder that each solution gets in an ICPC package: the one whose verdict `verifyproblem` will give it.

use std::path::Path;

use anyhow::Result;

use super::Package;
use crate::maze::Limits;
use crate::problem::contest::Contest;
use crate::problem::names::SUBMISSIONS;
use crate::problem::submissions::{Category, Submission, unused_name};
use crate::problem::verify::{Progress, Runs, Verdict, run};

/// Parts of the names of functions that wait. Running every slow solution to see if it waits would take too long.
const WAITING_CALLS: [&str; 4] = ["sleep", "Sleep", "pause", "wait"];

/// `limits` have the time and the memory that `verifyproblem` allows at most.
pub fn add_submissions(
    package: &mut Package,
    mut contest: Contest,
    limits: &Limits,
    progress: &Progress,
) -> Result<()> {
    let mut has_wider_limits = false;
    for file in &mut contest.files {
        has_wider_limits |= Some(file.time_limit()) != limits.time || file.limits.memory_mib != limits.memory_mib;
        file.limits.time = limits.time;
        file.limits.memory_mib = limits.memory_mib;
        file.saved_bytes = None;
    }
    if !contest.submissions.has_accepted() {
        package.note("a judge needs an accepted solution. Put one in `submissions/accepted`, beside maze.toml.");
    }
    let mut taken: Vec<String> = Vec::new();
    for solution in &contest.submissions.solutions {
        let name = &solution.name;
        if solution.subtask_folder.is_some() {
            package.note(format!("{name} is left out, because a package has no solutions for just one subtask."));
            continue;
        }
        let category = match known_category(solution, &contest, has_wider_limits) {
            Some(category) => Some(category),
            None => match run(solution, &contest, progress)? {
                Ok(runs) if runs.iter().any(|(_, result)| result.was_waiting) => {
                    package.note(format!(
                        "{name} is left out, because it sleeps or waits. `verifyproblem`, the ICPC package checker, \
                         counts only CPU time."
                    ));
                    continue;
                }
                Ok(runs) => category_by_runs(&runs, &contest),
                // `verify` reports that it cannot be run.
                Err(_) => Some(solution.category),
            },
        };
        let Some(category) = category else {
            package.note(format!(
                "{name} is left out, because it passes every file with the limits of `verifyproblem`, the ICPC \
                 package checker: {} ms, and the package's memory limit.",
                limits.time.unwrap_or_default().as_millis()
            ));
            continue;
        };
        let folder = category.folder_name();
        if category != solution.category {
            package.note(format!(
                "the package has {name} in the folder {folder}, because an ICPC judge gives it that \
                    result."
            ));
        }
        let path = |name: &str| format!("{SUBMISSIONS}/{folder}/{name}");
        let top = path(&unused_name(&solution.copy.name, |name| taken.contains(&path(name).to_lowercase())));
        taken.push(top.to_lowercase());
        for (inside, bytes) in &solution.copy.files {
            let path = if solution.copy.is_folder { format!("{top}/{}", with_slashes(inside)) } else { top.clone() };
            package.add(path, bytes.clone());
        }
    }
    Ok(())
}

/// The solution's folder, assuming that `verify` passes. `None` if the solution must be run to find out.
fn known_category(solution: &Submission, contest: &Contest, has_wider_limits: bool) -> Option<Category> {
    let category = solution.category;
    if category == Category::Accepted {
        return Some(category);
    }
    if WAITING_CALLS.iter().any(|call| solution.copy.mentions(call)) {
        return None;
    }
    if contest.is_scored() {
        // A judge accepts any solution that passes a group, even one that is worth nothing.
        if !contest.has_all_scored_files || contest.groups.iter().any(|group| group.score.unwrap_or(0) == 0) {
            return None;
        }
        if solution.score.map_or(category == Category::PartiallyAccepted, |score| score > 0) {
            return Some(Category::PartiallyAccepted);
        }
    }
    match category {
        Category::WrongAnswer => Some(category),
        Category::TimeLimitExceeded | Category::RunTimeError if !has_wider_limits => Some(category),
        _ => None,
    }
}

/// `None` if it is accepted.
fn category_by_runs(runs: &Runs, contest: &Contest) -> Option<Category> {
    let worst = runs.worst_on_icpc_judge(contest);
    if worst == Verdict::Accepted {
        None
    } else if contest.is_scored() && contest.groups.iter().any(|group| runs.passes(group)) {
        Some(Category::PartiallyAccepted)
    } else {
        Some(worst.category())
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
