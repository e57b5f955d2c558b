//! What the signs in the drawing of a NO mean. An escape path needs no legend.

use super::drawing::{Drawing, Fill, PathRank, Subject};
use super::messages::parity_word;
use crate::text::counted;

#[derive(Clone, Copy)]
pub(super) enum Sign {
    Fill(Fill),
    DashedLine,
}

pub(super) struct LegendEntry {
    pub sign: Sign,
    pub meaning: String,
}

impl Drawing<'_> {
    pub(super) fn legend(&self) -> Vec<LegendEntry> {
        let mut legend = Vec::from_iter(self.main_entry());
        if self.count(Fill::Dead) > 0 {
            legend.push(LegendEntry { sign: Sign::Fill(Fill::Dead), meaning: "dead cells, on no route".into() });
        }
        legend
    }

    fn main_entry(&self) -> Option<LegendEntry> {
        let filled = |fill: Fill, meaning: String| LegendEntry { sign: Sign::Fill(fill), meaning };
        Some(match &self.subject {
            Subject::Escape(_) => return None,
            Subject::OtherPath(path, rank) => {
                let meaning = format!("{}, of {}: not an escape", rank.words(), counted(path.steps(), "step"));
                LegendEntry { sign: Sign::DashedLine, meaning }
            }
            Subject::Checkerboard => {
                let distance = self.grid.manhattan();
                let door = if distance.is_multiple_of(2) { "is D's too" } else { "is not D's" };
                let parity = parity_word(distance);
                filled(
                    Fill::Square,
                    format!("S's colour, which {door}. Each step changes colour, so T must be {parity}"),
                )
            }
            Subject::ReachableCells(_) if self.is_start_shut_in() => {
                filled(Fill::Dot, "the cells that S can reach: it cannot move".into())
            }
            Subject::ReachableCells(_) => filled(Fill::Dot, "the cells that S can reach".into()),
            Subject::CellsOnRoutes(_) => {
                filled(Fill::Dot, format!("the cells on a route, {} with S and D", self.count(Fill::Dot)))
            }
            Subject::ScarceColour { .. } => {
                let cells = counted(self.count(Fill::Square), "cell");
                filled(Fill::Square, format!("the {cells} of the scarce colour on a route"))
            }
        })
    }

    fn is_start_shut_in(&self) -> bool {
        self.count(Fill::Dot) == 1
    }

    /// Such as `● the cells on a route, 7 with S and D; × dead cells, on no route.`
    pub fn legend_line(&self) -> Option<String> {
        let in_characters = |entry: &LegendEntry| match entry.sign {
            Sign::Fill(fill) => format!("{} {}", fill.character(), entry.meaning),
            Sign::DashedLine => format!("{0}{0} {1}", self.horizontal_line(), entry.meaning),
        };
        let entries: Vec<String> = self.legend().iter().map(in_characters).collect();
        if entries.is_empty() { None } else { Some(entries.join("; ") + ".") }
    }

    /// The legend in so few words that they fit after the drawing's first row.
    pub fn short_legend(&self) -> Option<String> {
        let dead =
            if self.count(Fill::Dead) > 0 { format!(", {} dead", Fill::Dead.character()) } else { String::new() };
        let square = Fill::Square.character();
        let dot = Fill::Dot.character();
        Some(match &self.subject {
            Subject::Escape(_) => return None,
            Subject::OtherPath(path, _) => format!("not an escape: {}", counted(path.steps(), "step")),
            Subject::Checkerboard => format!("{square} S's colour"),
            Subject::ReachableCells(_) if self.is_start_shut_in() => "S cannot move".into(),
            Subject::ReachableCells(_) => format!("{dot} reached from S"),
            Subject::CellsOnRoutes(_) => format!("{dot} on a route{dead}"),
            Subject::ScarceColour { .. } => format!("{square} the scarce colour{dead}"),
        })
    }
}

impl PathRank {
    fn words(self) -> &'static str {
        match self {
            Self::Shortest => "the shortest path",
            Self::Longest => "the longest path",
            Self::Nearest => "the nearest path",
            Self::NearestFound => "the nearest path found",
        }
    }
}
