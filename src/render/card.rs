//! All that is known of one case, short enough to read at a glance.

use super::{Drawing, messages};
use crate::maze::Maze;
use crate::solve::{FeasibleLengths, Reason, Verdict, shortest_distance};
use crate::text::counted;

/// An editor's popup scrolls or wraps beyond about this size.
const MAX_POPUP_ROWS: u32 = 20;
const MAX_POPUP_COLUMNS: u32 = 30;
/// At two characters a cell, this fills a wide terminal.
const MAX_TERMINAL_COLUMNS: u32 = 100;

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

/// A drawing in characters, or a line that stands for one.
struct Figure {
    rows: Vec<String>,
    legend: Option<String>,
}

impl Card<'_> {
    /// `remark` follows the summary, and `more_facts` the card's own.
    pub fn render(&self, style: Style, remark: Option<&str>, more_facts: impl IntoIterator<Item = String>) -> String {
        let mut summary = messages::summary(self.verdict, self.maze);
        if self.verdict == Some(&Verdict::Unknown) {
            summary = format!("{summary} {}", how_to_give_longer(style));
        }
        if let Some(remark) = remark {
            summary = format!("{summary} {remark}");
        }
        let mut facts = self.facts();
        facts.extend(more_facts);
        let title = messages::title(self.number, self.verdict);
        let figure = self.figure(style);
        match style {
            Style::MarkdownPopup => as_markdown(&title, &summary, &facts, figure),
            Style::PlainPopup | Style::Terminal => as_plain_text(&title, &summary, &facts, figure),
        }
    }

    fn figure(&self, style: Style) -> Option<Figure> {
        let verdict = self.verdict.filter(|verdict| verdict.answer().is_some())?;
        let grid = &self.maze.grid;
        let fits = match style {
            Style::Terminal => grid.columns() <= MAX_TERMINAL_COLUMNS,
            _ => grid.rows() <= MAX_POPUP_ROWS && grid.columns() <= MAX_POPUP_COLUMNS,
        };
        if !fits {
            let excuse = format!("({} by {} is too large to draw here)", grid.rows(), grid.columns());
            return Some(Figure { rows: vec![excuse], legend: None });
        }
        let drawing = Drawing::of_verdict(self.maze, verdict, || self.feasible)?;
        Some(Figure { rows: drawing.rows().collect(), legend: drawing.legend_line() })
    }

    fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if let Some(Verdict::Yes(path)) = self.verdict {
            facts.push(format!("Moves: {}.", messages::moves(path)));
        }
        let mut parity = messages::parity(self.maze);
        if self.looks_like_a_yes() {
            parity += " But parity alone is not enough.";
        }
        facts.push(parity);
        facts.push(match shortest_distance(&self.maze.grid) {
            Some(steps) => {
                format!("Shortest path: {}. Feasible T: {}.", counted(steps, "step"), messages::lengths(self.feasible))
            }
            None => "Shortest path: none, so no T is feasible.".into(),
        });
        facts
    }

    /// Whether it is a NO with paths on both sides of T, or may be. Only there would anyone trust parity alone.
    fn looks_like_a_yes(&self) -> bool {
        matches!(self.verdict, Some(Verdict::No(Reason::Gap { .. } | Reason::NoPath)))
    }
}

fn how_to_give_longer(style: Style) -> &'static str {
    match style {
        Style::Terminal => "Give it longer with `--budget-ms`, or pick a T known to work.",
        _ => "Give it longer with the code action \"Try longer\" or the setting `budgetMs`, or pick a T known to work.",
    }
}

fn as_markdown(title: &str, summary: &str, facts: &[String], figure: Option<Figure>) -> String {
    let mut lines = vec![format!("**{title}.** {summary}")];
    lines.extend(facts.iter().map(|fact| format!("- {fact}")));
    // The figure is last, because a popup may be cut short, and the hints show it too.
    if let Some(figure) = figure {
        lines.push(format!("\n```text\n{}\n```", figure.rows.join("\n")));
        lines.extend(figure.legend);
    }
    lines.join("\n")
}

fn as_plain_text(title: &str, summary: &str, facts: &[String], figure: Option<Figure>) -> String {
    let mut lines = vec![title.to_owned(), format!("  {summary}")];
    if let Some(figure) = figure {
        lines.extend(figure.rows.iter().chain(&figure.legend).map(|line| format!("    {line}")));
    }
    lines.extend(facts.iter().map(|fact| format!("  {fact}")));
    lines.join("\n")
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
        assert!(card.render(Style::Terminal, None, []).contains("`--budget-ms`"));
        assert!(card.render(Style::MarkdownPopup, None, []).contains("\"Try longer\""));
    }
}
