//! Cases as one SVG document, for a statement or a slide.
//!
//! It brings its own background, so it reads on any page. It uses only shapes and their attributes, with no style
//! sheet or id, so that slide programs can import it and a page can hold several. No user's text goes into it.
//! The classes on its shapes let the page give them the colours of its theme.

pub(super) mod grid;

use std::borrow::Borrow;

use super::legend::Sign;
use super::{Drawing, INVALID, messages};
use crate::maze::Maze;
use crate::solve::{FeasibleLengths, Verdict};
use grid::Detail;

const PAPER: &str = "#ffffff";
const INK: &str = "#1f2328";
const GRID_LINE: &str = "#8c959f";

pub(super) const HAS_ERRORS: &str = "This case has errors. Fix them to see its picture.";

// All lengths are in pixels.
const MARGIN: u32 = 20;
const TITLE_SIZE: u32 = 18;
const TEXT_SIZE: u32 = 14;
const LINE_HEIGHT: u32 = 20;
/// Between the text and a grid.
const GAP: u32 = 12;
/// Room for a sentence in two or three lines above the smallest grid.
const MIN_WIDTH: u32 = 400;
/// SVG does not wrap text, and the viewer picks the font. This is the average in the widest common font.
const CHARACTER_WIDTH: u32 = 8;
/// A sign in the legend is half as large as a cell, and a gap follows it.
const LEGEND_INDENT: u32 = grid::CELL / 2 + 8;

/// One case's part of the document, filled from the top down.
pub struct Panel {
    width: u32,
    height: u32,
    elements: String,
}

impl Panel {
    /// `verdict` is `None` while the case is being solved. `feasible` is as for [`Drawing::of_verdict`].
    pub fn of_case<F: Borrow<FeasibleLengths>>(
        number: usize,
        maze: &Maze,
        verdict: Option<&Verdict>,
        feasible: impl FnOnce() -> F,
    ) -> Self {
        let grid = &maze.grid;
        let fits = grid::fits(grid);
        let width = if fits { grid.columns() * grid::CELL } else { 0 };
        let mut panel = Self::titled(&format!("{}, T = {}", messages::title(number, verdict), maze.steps), width);
        panel.add_paragraph(&messages::summary(verdict, maze), 0);
        if !fits {
            panel.add_paragraph(&grid::too_large(grid), 0);
            return panel;
        }
        let drawing = verdict.and_then(|verdict| Drawing::of_verdict(maze, verdict, feasible));
        panel.height += GAP;
        panel.elements += &moved_down(panel.height, &grid::draw(grid, drawing.as_ref(), Detail::Fine));
        panel.height += grid.rows() * grid::CELL;
        for entry in drawing.iter().flat_map(Drawing::legend) {
            panel.add_legend_entry(entry.sign, &entry.meaning);
        }
        panel
    }

    pub fn of_broken_case(number: usize) -> Self {
        let mut panel = Self::titled(&format!("Case {number}: {INVALID}"), 0);
        panel.add_paragraph(HAS_ERRORS, 0);
        panel
    }

    fn titled(title: &str, width: u32) -> Self {
        let elements =
            format!("<text y=\"{TITLE_SIZE}\" font-size=\"{TITLE_SIZE}\" font-weight=\"bold\">{title}</text>\n");
        Self { width: width.max(MIN_WIDTH), height: TITLE_SIZE + GAP / 2, elements }
    }

    fn add_paragraph(&mut self, text: &str, indent: u32) {
        for line in wrapped(text, ((self.width - indent) / CHARACTER_WIDTH) as usize) {
            self.elements += &format!("<text x=\"{indent}\" y=\"{}\">{line}</text>\n", self.height + TEXT_SIZE);
            self.height += LINE_HEIGHT;
        }
    }

    fn add_legend_entry(&mut self, sign: Sign, meaning: &str) {
        self.height += GAP;
        let sample = format!("<g transform=\"scale(0.5)\">\n{}</g>\n", grid::sample(sign, Detail::Fine));
        self.elements += &moved_down(self.height, &sample);
        self.add_paragraph(meaning, LEGEND_INDENT);
    }
}

/// The panels, one below the other.
pub fn document(panels: &[Panel]) -> String {
    if panels.is_empty() {
        return document(&[Panel::titled("No cases", 0)]);
    }
    let mut body = String::new();
    let mut height = MARGIN;
    for panel in panels {
        body += &moved_down(height, &panel.elements);
        height += panel.height + MARGIN;
    }
    let width = panels.iter().map(|panel| panel.width).fold(0, u32::max) + 2 * MARGIN;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>
<g transform="translate({MARGIN} 0)" font-family="Helvetica, Arial, sans-serif" font-size="{TEXT_SIZE}" fill="{INK}">
{body}</g>
</svg>
"#
    )
}

fn moved_down(distance: u32, elements: &str) -> String {
    format!("<g transform=\"translate(0 {distance})\">\n{elements}</g>\n")
}

fn wrapped(text: &str, longest_line: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= longest_line => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
