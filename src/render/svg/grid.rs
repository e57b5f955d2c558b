//! A grid and its drawing as SVG elements. Everything can be told apart without colour, by shape or shade.

use super::{GRID_LINE, INK, PAPER};
use crate::maze::{Cell, Direction, Grid, Path, Tile};
use crate::render::drawing::{Drawing, Fill};
use crate::render::legend::Sign;

/// The side of a cell, in pixels. It holds a second of three digits with room to spare.
pub const CELL: u32 = 40;
/// A grid of 200 by 200. A larger one takes many megabytes, and viewers stall on it.
const MAX_CELLS: usize = 40_000;

// The editors' light colours, as they look on white.
const WALL: &str = "#474b4f";
const SHADED: &str = "#e0d3f7";
const DEAD: &str = "#f3e6c4";
const RING: &str = "#59636e";
const ESCAPE: &str = "#116329";
const OTHER_PATH: &str = "#6639ba";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Fine,
    /// Without the seconds and rings, for a picture that is shown too small to read them.
    Coarse,
}

pub fn fits(grid: &Grid) -> bool {
    grid.tiles().len() <= MAX_CELLS
}

pub fn too_large(grid: &Grid) -> String {
    format!("{} by {} is too large to draw.", grid.rows(), grid.columns())
}

pub fn draw(grid: &Grid, drawing: Option<&Drawing>, detail: Detail) -> String {
    let cells = || (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| Cell::new(row, column)));
    let is_wall = |&cell: &Cell| grid.tile(cell) == Tile::Wall;
    let mut svg = squares(&cells().filter(is_wall).collect::<Vec<_>>(), "walls", WALL);
    let mut fills = String::new();
    let mut paths = String::new();
    if let Some(drawing) = drawing {
        for fill in [Fill::Square, Fill::Dot, Fill::Dead] {
            let chosen: Vec<Cell> =
                cells().filter(|cell| !is_wall(cell) && drawing.fill(*cell) == Some(fill)).collect();
            if !chosen.is_empty() {
                fills += &filled(&chosen, fill, detail);
            }
        }
        let is_pair = drawing.paths().count() > 1;
        for (index, path) in drawing.paths().enumerate() {
            // Two paths run side by side where they share cells.
            let shift = if is_pair { 12 * index as i32 - 6 } else { 0 };
            paths += &if drawing.is_escape() { escape(path, detail) } else { dashed_line(&line(path), index, shift) };
        }
    }
    svg += &group("explanation", &fills);
    svg += &grid_lines(grid.rows(), grid.columns());
    svg += &group("explanation", &paths);
    svg + &group("ends", &(letter(grid.start(), Tile::Start, detail) + &letter(grid.door(), Tile::Door, detail)))
}

/// One cell with that sign, for the legend.
pub fn sample(sign: Sign, detail: Detail) -> String {
    match sign {
        Sign::Fill(fill) => filled(&[Cell::new(0, 0)], fill, detail) + &grid_lines(1, 1),
        Sign::Path(index) => dashed_line(&format!("M0 {}h{CELL}", CELL / 2), index, 0),
    }
}

fn group(class: &str, elements: &str) -> String {
    format!("<g class=\"{class}\">\n{elements}</g>\n")
}

fn centre(cell: Cell) -> (u32, u32) {
    (cell.column * CELL + CELL / 2, cell.row * CELL + CELL / 2)
}

/// Each run of cells in a row is one line as wide as a cell, which takes far fewer bytes than a square for each.
fn squares(cells: &[Cell], class: &str, colour: &str) -> String {
    let mut lines = String::new();
    let mut previous: Option<Cell> = None;
    for run in cells.chunk_by(|left, &right| left.step(Direction::Right) == right) {
        let first = run[0];
        lines += &match previous.filter(|previous| previous.row == first.row) {
            Some(previous) => format!("m{} 0", (first.column - previous.column - 1) * CELL),
            None => format!("M{} {}", first.column * CELL, centre(first).1),
        };
        lines += &format!("h{}", run.len() as u32 * CELL);
        previous = run.last().copied();
    }
    format!("<path class=\"{class}\" d=\"{lines}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{CELL}\"/>\n")
}

fn filled(cells: &[Cell], fill: Fill, detail: Detail) -> String {
    if fill != Fill::Dead {
        return squares(cells, "shaded", SHADED);
    }
    let mut svg = squares(cells, "dead", DEAD);
    if detail == Detail::Fine {
        let ring = |(x, y): (u32, u32)| format!("M{} {y}a5 5 0 0 0 10 0a5 5 0 0 0-10 0", x - 5);
        let rings: String = cells.iter().map(|&cell| ring(centre(cell))).collect();
        svg += &format!("<path class=\"rings\" d=\"{rings}\" fill=\"none\" stroke=\"{RING}\" stroke-width=\"1.5\"/>\n");
    }
    svg
}

/// The lines between the cells, and round them.
fn grid_lines(rows: u32, columns: u32) -> String {
    let across: String = (0..=rows).map(|row| format!("M0 {}h{}", row * CELL, columns * CELL)).collect();
    let down: String = (0..=columns).map(|column| format!("M{} 0v{}", column * CELL, rows * CELL)).collect();
    format!("<path class=\"rules\" d=\"{across}{down}\" stroke=\"{GRID_LINE}\"/>\n")
}

/// The `d` of a line through the middle of the path's cells.
fn line(path: &Path) -> String {
    let (x, y) = centre(path.cells()[0]);
    let moves: Vec<Direction> = path.cells().windows(2).filter_map(|step| step[0].direction_to(step[1])).collect();
    let straight = |run: &[Direction]| {
        let command = match run[0] {
            Direction::Up => "v-",
            Direction::Down => "v",
            Direction::Left => "h-",
            Direction::Right => "h",
        };
        format!("{command}{}", run.len() as u32 * CELL)
    };
    format!("M{x} {y}{}", moves.chunk_by(PartialEq::eq).map(straight).collect::<String>())
}

/// A path that is not an escape. The first is dashed, and the second is dotted.
fn dashed_line(line: &str, index: usize, shift: i32) -> String {
    let pattern = match index {
        0 => "stroke-width=\"4\" stroke-dasharray=\"10 10\" stroke-dashoffset=\"15\"",
        _ => "stroke-width=\"5\" stroke-dasharray=\"0.1 9.9\" stroke-dashoffset=\"5\" stroke-linecap=\"round\"",
    };
    let style = format!("fill=\"none\" stroke=\"{OTHER_PATH}\" {pattern}");
    format!("<path class=\"other-path\" d=\"{line}\" transform=\"translate({shift} {shift})\" {style}/>\n")
}

/// A solid line, with the second at which the dog stands on each cell between S and D.
fn escape(path: &Path, detail: Detail) -> String {
    let width = if detail == Detail::Fine { 6 } else { 12 };
    let style = format!("fill=\"none\" stroke=\"{ESCAPE}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"");
    let mut svg = format!("<path class=\"escape\" d=\"{}\" {style}/>\n", line(path));
    if detail == Detail::Coarse {
        return svg;
    }
    let size = match path.steps() {
        ..=100 => 13,
        101..=1_000 => 11,
        1_001..=10_000 => 9,
        _ => 7,
    };
    svg += &format!("<g class=\"seconds\" font-size=\"{size}\" text-anchor=\"middle\">\n");
    for (second, &cell) in path.cells().iter().enumerate().take(path.steps() as usize).skip(1) {
        let (x, y) = centre(cell);
        svg += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"12\" fill=\"{PAPER}\" stroke=\"{ESCAPE}\" stroke-width=\"2\"/>"
        );
        svg += &format!("<text x=\"{x}\" y=\"{}\">{second}</text>\n", baseline(y, size));
    }
    svg + "</g>\n"
}

/// S or D, on a disc that leaves the colour of its cell in view. On a large grid it is bigger, so it is easy to find.
fn letter(cell: Cell, tile: Tile, detail: Detail) -> String {
    let (radius, size) = if detail == Detail::Fine { (14, 18) } else { (26, 40) };
    let (x, y) = centre(cell);
    let symbol = tile.symbol();
    let font = format!("font-size=\"{size}\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"{PAPER}\"");
    let shapes =
        format!("<circle r=\"{radius}\" fill=\"{INK}\"/><text y=\"{}\" {font}>{symbol}</text>", baseline(0, size));
    format!("<g class=\"{symbol}\" transform=\"translate({x} {y})\">{shapes}</g>\n")
}

/// Where digits and capitals must stand to be centred on `y`. They are about 0.7 of the font's size high.
fn baseline(y: u32, font_size: u32) -> u32 {
    y + (font_size * 35).div_ceil(100)
}
