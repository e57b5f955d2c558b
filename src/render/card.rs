//! One case in words: short for a hover, and in full with its drawing for a terminal.

use super::Drawing;
use super::messages::{self, MAX_LENGTH_RUNS};
use crate::maze::Maze;
use crate::solve::{FeasibleLengths, Reason, Verdict, shortest_distance};
use crate::text::counted;

/// A hover with more words covers the grid that it explains.
const MAX_HOVER_WORDS: usize = 60;
/// A wide terminal, in characters.
const MAX_DRAWING_WIDTH: usize = 200;
const LENGTHS_LABEL: &str = "T values that give YES";

pub struct Card<'a> {
    /// From 1.
    pub number: usize,
    pub maze: &'a Maze,
    /// `None` while it is being solved.
    pub verdict: Option<&'a Verdict>,
    pub feasible: &'a FeasibleLengths,
}

/// The markup that an editor's hover can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Plain,
}

impl Markup {
    /// A hover's first line.
    pub fn headline(self, title: &str, summary: &str) -> String {
        if self == Self::Markdown { format!("**{title}.** {summary}") } else { format!("{title}. {summary}") }
    }

    pub fn line_break(self) -> &'static str {
        if self == Self::Markdown { "  \n" } else { "\n" }
    }
}

impl Card<'_> {
    /// `remark` is a last line, which is left out if there is no room for it.
    pub fn for_hover(&self, markup: Markup, remark: Option<&str>) -> String {
        let summary = self.summary("Use the quick fix \"Try longer\", or raise the setting `budgetMs`.");
        let headline = markup.headline(&messages::title(self.number, self.verdict), &summary);
        let with_runs = |max_runs: usize| {
            let lengths = format!("{LENGTHS_LABEL}: {}.", messages::lengths_in_runs(self.feasible, max_runs));
            [headline.clone(), messages::parity(self.maze), lengths].join(markup.line_break())
        };
        let fits = |text: &String| text.split_whitespace().count() <= MAX_HOVER_WORDS;
        let text = (3..=MAX_LENGTH_RUNS).rev().map(with_runs).find(fits).unwrap_or_else(|| with_runs(2));
        remark.map(|remark| format!("{text}{}{remark}", markup.line_break())).filter(fits).unwrap_or(text)
    }

    pub fn for_terminal(&self, more_facts: impl IntoIterator<Item = String>) -> String {
        let summary = self.summary("Give it more time with `--budget-ms`.");
        let mut lines = vec![messages::title(self.number, self.verdict), format!("  {summary}")];
        lines.extend(self.drawing_lines().iter().map(|line| format!("    {line}")));
        lines.extend(self.facts().into_iter().chain(more_facts).map(|fact| format!("  {fact}")));
        lines.join("\n")
    }

    fn summary(&self, advice_if_unknown: &str) -> String {
        let summary = messages::summary(self.verdict, self.maze);
        if self.verdict == Some(&Verdict::Unknown) { format!("{summary} {advice_if_unknown}") } else { summary }
    }

    fn drawing_lines(&self) -> Vec<String> {
        let grid = &self.maze.grid;
        match self.verdict.and_then(|verdict| Drawing::of_verdict(self.maze, verdict, || self.feasible)) {
            Some(drawing) if drawing.width() <= MAX_DRAWING_WIDTH => {
                drawing.rows().chain(drawing.legend_line()).collect()
            }
            Some(_) => vec![format!("({} by {} is too large to draw here)", grid.rows(), grid.columns())],
            None => Vec::new(),
        }
    }

    fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if let Some(Verdict::Yes(path)) = self.verdict {
            facts.push(format!("Moves: {}.", messages::moves(path)));
        }
        let mut parity = messages::parity(self.maze);
        if self.looks_like_a_yes() {
            parity += " But that alone does not make it YES.";
        }
        facts.push(parity);
        facts.push(match shortest_distance(&self.maze.grid) {
            Some(steps) => {
                format!(
                    "Shortest path: {}. {LENGTHS_LABEL}: {}.",
                    counted(steps, "step"),
                    messages::lengths(self.feasible)
                )
            }
            None => "Shortest path: none, so no T gives YES.".into(),
        });
        facts
    }

    /// Whether this NO may have both a shorter and a longer path. Only then would a reader expect YES from parity.
    fn looks_like_a_yes(&self) -> bool {
        matches!(self.verdict, Some(Verdict::No(Reason::Gap { .. } | Reason::NoPath)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::solve::feasible_lengths;

    #[test]
    fn an_unknown_says_how_to_give_it_longer_in_that_place() {
        let maze = Maze::sketch("SD", 1);
        let feasible = feasible_lengths(&maze.grid, &Budget::new(std::time::Duration::MAX));
        let card = Card { number: 1, maze: &maze, verdict: Some(&Verdict::Unknown), feasible: &feasible };
        assert!(card.for_terminal([]).contains("`--budget-ms`"));
        assert!(card.for_hover(Markup::Markdown, None).contains("\"Try longer\""));
    }

    #[test]
    fn a_hover_stays_short_when_the_feasible_lengths_have_many_gaps() {
        // Each ring can add 6 steps, so there are seven lengths with gaps between them.
        let rows =
            [format!("S{}D", "....".repeat(6)), format!("X{}X", ".X.X".repeat(6)), format!("X{}X", "...X".repeat(6))];
        let sketch = [0, 1, 1, 2].map(|row| rows[row].as_str()).join("/");
        let feasible = feasible_lengths(&Maze::sketch(&sketch, 1).grid, &Budget::new(std::time::Duration::MAX));
        assert_eq!(messages::lengths_in_runs(&feasible, 3), "25, (gap), 31, (others), 61");
        for steps in 1..80 {
            let maze = Maze::sketch(&sketch, steps);
            let verdict = feasible.verdict(&maze);
            let card = Card { number: 1, maze: &maze, verdict: verdict.as_ref(), feasible: &feasible };
            let hover = card.for_hover(Markup::Markdown, Some("T is the second at which the door opens."));
            assert!(hover.split_whitespace().count() <= MAX_HOVER_WORDS && hover.contains(" 61."), "{hover}");
        }
    }
}
