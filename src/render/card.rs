//! All that is known of one case, short enough to read at a glance.

use super::{Drawing, messages};
use crate::maze::{Maze, Path};
use crate::solve::{FeasibleLengths, Verdict, shortest_distance};
use crate::text::counted;

pub struct Card<'a> {
    /// From 1.
    pub number: usize,
    pub maze: &'a Maze,
    /// `None` while it is being solved.
    pub verdict: Option<&'a Verdict>,
    pub feasible: &'a FeasibleLengths,
}

/// Where a card is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    MarkdownPopup,
    PlainPopup,
    Terminal,
}

impl Card<'_> {
    /// `remark` follows the summary, and `last_fact` the other facts.
    pub fn render(&self, style: Style, remark: Option<&str>, last_fact: Option<String>) -> String {
        let title = format!("Case {}: {}", self.number, self.verdict.map_or("being solved", messages::verdict_word));
        let summary = self.summary() + &remark.map(|remark| format!(" {remark}")).unwrap_or_default();
        let (facts, drawing) =
            (self.facts().into_iter().chain(last_fact), self.path().map(|path| self.drawing(path, style)));
        if style == Style::MarkdownPopup {
            // Last, because a popup may be cut short, and the hints show the drawing too.
            let drawing = drawing.map_or_else(String::new, |rows| format!("\n\n```text\n{}\n```", rows.join("\n")));
            let facts: Vec<String> = facts.map(|fact| format!("- {fact}")).collect();
            format!("**{title}.** {summary}\n{}{drawing}", facts.join("\n"))
        } else {
            let drawing = drawing.into_iter().flatten().map(|row| format!("    {row}"));
            let lines = [title, format!("  {summary}")].into_iter().chain(drawing);
            lines.chain(facts.map(|fact| format!("  {fact}"))).collect::<Vec<_>>().join("\n")
        }
    }

    fn path(&self) -> Option<&Path> {
        if let Some(Verdict::Yes(path)) = self.verdict { Some(path) } else { None }
    }

    fn summary(&self) -> String {
        match self.verdict {
            Some(Verdict::Yes(path)) => {
                format!("A path of exactly {} exists.", counted(path.steps(), "step"))
            }
            Some(&Verdict::No(reason)) => messages::reason(reason, self.maze),
            Some(Verdict::Unknown) => "The solver ran out of time. Give it longer, or pick a T known to work.".into(),
            Some(Verdict::InternalError) => "maze-lsp hit a bug in its solver. Please report this case.".into(),
            None => "The verdict appears when it is found.".into(),
        }
    }

    fn drawing(&self, path: &Path, style: Style) -> Vec<String> {
        let grid = &self.maze.grid;
        let (max_rows, max_columns) = if style == Style::Terminal { (u32::MAX, 100) } else { (20, 30) };
        if grid.rows() > max_rows || grid.columns() > max_columns {
            return vec![format!("({} by {} is too large to draw here)", grid.rows(), grid.columns())];
        }
        let drawing = Drawing::new(grid, path);
        (0..grid.rows()).map(|row| drawing.row(row)).collect()
    }

    fn facts(&self) -> Vec<String> {
        let mut parity = messages::parity(self.maze);
        if self.maze.parity_ok() && matches!(self.verdict, Some(Verdict::No(_))) {
            parity += " But parity alone is not enough.";
        }
        let distance = match shortest_distance(&self.maze.grid) {
            Some(steps) => {
                format!("Shortest path: {}. Feasible T: {}.", counted(steps, "step"), messages::lengths(self.feasible))
            }
            None => "Shortest path: none, so no T is feasible.".into(),
        };
        let moves = self.path().map(|path| format!("Moves: {}.", messages::moves(path)));
        moves.into_iter().chain([parity, distance]).collect()
    }
}
