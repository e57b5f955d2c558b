//! A grid and its drawing as SVG elements. Whatever has a colour also has a shape or a darkness of its own.

use super::{INK, PAPER, RULE};
use crate::maze::{Cell, Grid, Path, Tile};
use crate::render::drawing::{Drawing, Fill};
use crate::render::legend::Sign;

/// The side of a cell, in pixels. It holds a second of three digits with room to spare.
pub const CELL: u32 = 40;

const WALL: &str = "#39414a";
const SQUARE: &str = "#b4c8e4";
const DOT: &str = "#0b5cad";
const DEAD: &str = "#b3261e";
const ESCAPE: &str = "#146c2e";
const OTHER_PATH: &str = "#b34700";

pub fn draw(grid: &Grid, drawing: Option<&Drawing>) -> String {
    let mut svg = String::new();
    for row in 0..grid.rows() {
        for column in 0..grid.columns() {
            let cell = Cell::new(row, column);
            if grid.tile(cell) == Tile::Wall {
                svg += &square(cell, WALL);
            } else if let Some(fill) = drawing.and_then(|drawing| drawing.fill(cell)) {
                svg += &filled(cell, fill);
            }
        }
    }
    svg += &rules(grid.rows(), grid.columns());
    if let Some(drawing) = drawing {
        for path in drawing.paths() {
            svg += &if drawing.is_escape() { escape(path) } else { dashed_line(&points(path)) };
        }
    }
    svg + &letter(grid.start(), Tile::Start) + &letter(grid.door(), Tile::Door)
}

/// One cell with that sign, for the legend.
pub fn sample(sign: Sign) -> String {
    let content = match sign {
        Sign::Fill(fill) => filled(Cell::new(0, 0), fill),
        Sign::Path(_) => dashed_line(&format!("0,{0} {CELL},{0}", CELL / 2)),
    };
    content + &rules(1, 1)
}

fn centre(cell: Cell) -> (u32, u32) {
    (cell.column * CELL + CELL / 2, cell.row * CELL + CELL / 2)
}

fn square(cell: Cell, colour: &str) -> String {
    let x = cell.column * CELL;
    let y = cell.row * CELL;
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{colour}\"/>\n")
}

fn filled(cell: Cell, fill: Fill) -> String {
    let (x, y) = centre(cell);
    match fill {
        Fill::Square => square(cell, SQUARE),
        Fill::Dot => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"8\" fill=\"{DOT}\"/>\n"),
        Fill::Dead => format!("<path d=\"M{x} {y}m-8-8l16 16m0-16l-16 16\" stroke=\"{DEAD}\" stroke-width=\"3\"/>\n"),
    }
}

/// The lines between the cells, and round them.
fn rules(rows: u32, columns: u32) -> String {
    let across: String = (0..=rows).map(|row| format!("M0 {}h{}", row * CELL, columns * CELL)).collect();
    let down: String = (0..=columns).map(|column| format!("M{} 0v{}", column * CELL, rows * CELL)).collect();
    format!("<path d=\"{across}{down}\" stroke=\"{RULE}\"/>\n")
}

fn points(path: &Path) -> String {
    let points: Vec<String> = path.cells().iter().map(|&cell| centre(cell)).map(|(x, y)| format!("{x},{y}")).collect();
    points.join(" ")
}

fn dashed_line(points: &str) -> String {
    let stroke = format!("stroke=\"{OTHER_PATH}\" stroke-width=\"4\" stroke-dasharray=\"6 4\" stroke-dashoffset=\"3\"");
    format!("<polyline points=\"{points}\" fill=\"none\" {stroke}/>\n")
}

/// A solid line, with the second at which the dog stands on each cell between S and D.
fn escape(path: &Path) -> String {
    let mut svg =
        format!("<polyline points=\"{}\" fill=\"none\" stroke=\"{ESCAPE}\" stroke-width=\"6\"/>\n", points(path));
    let size = match path.steps() {
        ..=100 => 14,
        101..=1_000 => 12,
        1_001..=10_000 => 10,
        _ => 8,
    };
    svg += &format!("<g font-size=\"{size}\" text-anchor=\"middle\">\n");
    for (second, &cell) in path.cells().iter().enumerate().take(path.steps() as usize).skip(1) {
        let (x, y) = centre(cell);
        svg += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"14\" fill=\"{PAPER}\" stroke=\"{ESCAPE}\" stroke-width=\"2\"/>"
        );
        svg += &format!("<text x=\"{x}\" y=\"{}\">{second}</text>\n", baseline(y, size));
    }
    svg + "</g>\n"
}

/// S or D, on a disc that leaves the colour of its cell in view.
fn letter(cell: Cell, tile: Tile) -> String {
    const SIZE: u32 = 17;
    let (x, y) = centre(cell);
    let font = format!("font-size=\"{SIZE}\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"{PAPER}\"");
    let disc = format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"13\" fill=\"{INK}\"/>");
    format!("{disc}<text x=\"{x}\" y=\"{}\" {font}>{}</text>\n", baseline(y, SIZE), tile.symbol())
}

/// Where digits and capitals must stand to be centred on `y`. They are about 0.7 of the font's size high.
fn baseline(y: u32, font_size: u32) -> u32 {
    y + (font_size * 35).div_ceil(100)
}
