//! The legend of a NO's drawing. It lists only the signs that are drawn. An escape path needs no legend.

use super::drawing::{Drawing, Fill, PathRank, Subject};
use super::messages::{colour_words, parity_word};
use crate::maze::{Path, Tile};
use crate::text::counted;

#[derive(Clone, Copy)]
pub enum Sign {
    Fill(Fill),
    /// By its index in [`Drawing::paths`].
    Path(usize),
}

pub struct LegendEntry {
    pub sign: Sign,
    pub meaning: String,
}

/// How the cells of a set are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marking {
    Characters,
    Tints,
}

impl Drawing<'_> {
    pub fn legend(&self) -> Vec<LegendEntry> {
        if let Subject::OtherPaths(paths) = &self.subject {
            let entry = |(index, (path, rank)): (usize, &(Path, PathRank))| LegendEntry {
                sign: Sign::Path(index),
                meaning: format!("{} ({}), not an escape", rank.words(), counted(path.steps(), "step")),
            };
            return paths.iter().enumerate().map(entry).collect();
        }
        self.fills().map(|fill| LegendEntry { sign: Sign::Fill(fill), meaning: self.meaning(fill) }).collect()
    }

    /// Such as `● the 7 usable cells, including S and D; ○ dead cells, which no path from S to D can use.`
    pub fn legend_line(&self) -> Option<String> {
        let in_characters = |LegendEntry { sign, meaning }| match sign {
            Sign::Fill(fill) => self.has_character(fill).then(|| format!("{} {meaning}", fill.character())),
            Sign::Path(_) if self.paths().count() == 1 => Some(format!("Arrows: {meaning}")),
            Sign::Path(0) => Some(format!("Left: {meaning}")),
            Sign::Path(_) => Some(format!("right: {meaning}")),
        };
        let entries: Vec<String> = self.legend().into_iter().filter_map(in_characters).collect();
        (!entries.is_empty()).then(|| entries.join("; ") + ".")
    }

    /// A legend that is short enough to fit after the first row.
    pub fn short_legend(&self, marking: Marking) -> Option<String> {
        if let Subject::OtherPaths(paths) = &self.subject {
            return Some(match &paths[..] {
                [(shorter, _), (longer, _)] => format!("not escapes: {} and {} steps", shorter.steps(), longer.steps()),
                _ => format!("not an escape: {}", counted(paths.first()?.0.steps(), "step")),
            });
        }
        let entry = |fill: Fill| {
            let meaning = self.short_meaning(fill);
            match marking {
                Marking::Characters => self.has_character(fill).then(|| format!("{} {meaning}", fill.character())),
                Marking::Tints if fill == Fill::Dead => Some(format!("yellow: {meaning}")),
                Marking::Tints => Some(format!("purple: {meaning}")),
            }
        };
        let entries: Vec<String> = self.fills().filter_map(entry).collect();
        (!entries.is_empty()).then(|| entries.join(", "))
    }

    fn fills(&self) -> impl Iterator<Item = Fill> {
        let is_used = |&fill: &Fill| self.cells().any(|cell| self.fill(cell) == Some(fill));
        [Fill::Square, Fill::Dot, Fill::Dead].into_iter().filter(is_used)
    }

    /// Whether the fill's character is visible anywhere. The letters S and D hide a dot, but only half of a square.
    fn has_character(&self, fill: Fill) -> bool {
        fill == Fill::Square
            || self.cells().any(|cell| self.fill(cell) == Some(fill) && self.grid.tile(cell) == Tile::Open)
    }

    fn meaning(&self, fill: Fill) -> String {
        let usable = || counted(self.count(fill), "usable cell");
        match &self.subject {
            _ if fill == Fill::Dead => "dead cells, which no path from S to D can use".into(),
            Subject::Checkerboard => {
                let parity = parity_word(self.grid.manhattan());
                format!("the dog can be on these cells only at even seconds, so T must be {parity}")
            }
            Subject::UsableCells(_) => format!("the {}, including S and D", usable()),
            Subject::UsableOfColour { like_start, .. } => {
                format!("the {} {} on a chessboard", usable(), colour_words(*like_start))
            }
            _ => "the cells that the dog can reach".into(),
        }
    }

    fn short_meaning(&self, fill: Fill) -> &'static str {
        match self.subject {
            _ if fill == Fill::Dead => "not usable",
            Subject::Checkerboard => "reached only at even seconds",
            Subject::UsableCells(_) => "usable",
            Subject::UsableOfColour { .. } => "too few of this colour",
            _ => "the dog can reach these",
        }
    }
}

impl PathRank {
    fn words(self) -> &'static str {
        match self {
            Self::Shortest => "the shortest path",
            Self::Longest => "the longest path",
            Self::NearestBelow => "the nearest shorter path",
            Self::NearestAbove => "the nearest longer path",
            Self::NearestFound => "the found path whose length is closest to T",
        }
    }
}
