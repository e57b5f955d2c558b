//! Seeded texts, from tidy to senseless.

use fastrand::Rng;

use crate::maze::{Grid, Maze, Tile};

const SPACES: [&str; 6] = [" ", "  ", "\t", "\u{A0}", "\u{3000}", " \u{200B}"];
const NOTES: [&str; 7] = ["// NO", "-> YES", "NO", "/* a 1 2 3 */", "/* two\nlines */", "答案：无", "(tricky one)"];
const SCRAPS: [&str; 51] = [
    "\n",
    "\n",
    "\n",
    "\r\n",
    "\r",
    " ",
    " ",
    " ",
    "\t",
    "\u{FEFF}",
    "\u{3000}",
    "0",
    "1",
    "2",
    "3",
    "02",
    "+",
    "-",
    "２",
    "0 0 0",
    "2 2 1",
    "1 2 1",
    "3 1 2",
    "4000000000",
    ".",
    "..",
    "…",
    "X",
    "x",
    "S",
    "d",
    "SD",
    "Ｄ",
    "#",
    "E",
    "NO",
    "é",
    "//",
    "/*",
    "*/",
    "*",
    ">",
    "<br>",
    "```",
    ",",
    "\"",
    "|",
    "<p>",
    "in:",
    "=",
    "0 1 0",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

pub fn maze(rng: &mut Rng) -> Maze {
    let columns = rng.u32(1..=4);
    let rows = rng.u32(if columns == 1 { 2 } else { 1 }..=4);
    let others = (2..rows * columns).map(|_| if rng.u8(..4) == 0 { Tile::Wall } else { Tile::Open });
    let mut tiles: Vec<Tile> = others.chain([Tile::Start, Tile::Door]).collect();
    rng.shuffle(&mut tiles);
    Maze { grid: Grid::new(columns, &tiles).unwrap(), steps: rng.u32(0..12) }
}

pub fn mazes(rng: &mut Rng) -> Vec<Maze> {
    (0..rng.u8(1..=3)).map(|_| maze(rng)).collect()
}

pub fn exact(mazes: &[Maze]) -> String {
    mazes.iter().map(Maze::to_string).chain(["0 0 0\n".into()]).collect()
}

/// The cases in some mix of the spellings whose meaning is clear.
pub fn clear(rng: &mut Rng, mazes: &[Maze]) -> String {
    // Each file has a few habits of its own.
    let [pads, splits, spreads, joins, notes, blanks, indents, trails, lowers, widens, elides, ends_early] =
        [(); 12].map(|()| rng.u8(..4) == 0);
    let exact = exact(mazes);
    let mut text =
        String::from(if notes { pick(rng, &["", "Sample Input\n", "```text\n", "// 3 cases\n"]) } else { "" });
    for line in exact.lines().filter(|&line| !(ends_early && line == "0 0 0")) {
        let mut sometimes = |habit: bool| habit && rng.bool();
        let [pad, split, spread, join, note, blank, indent, trail, lower, widen, elide] =
            [pads, splits, spreads, joins, notes, blanks, indents, trails, lowers, widens, elides].map(&mut sometimes);
        let space = pick(rng, &SPACES);
        let mut words: Vec<String> =
            line.split(' ').map(|word| if lower { word.to_lowercase() } else { word.into() }).collect();
        let separator = match words.len() {
            1 if spread && !joins => {
                words = words[0].chars().map(String::from).collect();
                space
            }
            1 => "",
            _ if split && !joins => "\n",
            _ if spread => space,
            _ => " ",
        };
        if pad && line.contains(' ') {
            words[1].insert_str(0, pick(rng, &["0", "+", "00"]));
        }
        let mut line = words.join(separator);
        if elide && line != "..." {
            line = line.replace("...", "…");
        }
        if widen {
            let wide = |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xFEE0).unwrap() } else { c };
            line = line.chars().map(wide).collect();
        }
        text += &format!("{}{line}", if indent { space } else { "" });
        if note {
            text += &format!("{}{}", pick(rng, &[" ", "\n"]), pick(rng, &NOTES));
        }
        text += if trail { space } else { "" };
        text += if join && !note { " " } else { "\n" };
        text += if blank && !join { "\n" } else { "" };
    }
    dress(rng, text, !notes)
}

/// Line ends, a wrapping and a mark.
fn dress(rng: &mut Rng, mut text: String, may_be_block: bool) -> String {
    let prefixed = |text: &str, prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    text = match rng.u8(..12) {
        0 | 1 => prefixed(&text, pick(rng, &["//", "// ", " * ", "> ", "# "])),
        2 if may_be_block => format!("/*\n{text}*/\n"),
        3 if may_be_block => format!("/**\n{} */\n", prefixed(&text, " * ")),
        4 if may_be_block => text.replace('\n', "<br>"),
        _ => text,
    };
    if rng.u8(..4) == 0 {
        text.truncate(text.trim_end().len());
    }
    text = text.replace('\n', pick(rng, &["\n", "\n", "\n", "\r\n", "\r"]));
    if rng.u8(..8) == 0 { format!("\u{FEFF}{text}") } else { text }
}

/// One typo: a scrap put in, or a character or a line taken out.
pub fn typo(rng: &mut Rng, text: &str) -> String {
    let at = text.floor_char_boundary(rng.usize(..=text.len()));
    let (before, after) = text.split_at(at);
    let next = &after[after.ceil_char_boundary(1)..];
    match rng.u8(..5) {
        0 => format!("{before}{next}"),
        1 => format!("{before}{}{next}", pick(rng, &SCRAPS)),
        2 => format!("{}{}", &before[..before.rfind('\n').unwrap_or(0)], &after[after.find('\n').unwrap_or(0)..]),
        _ => format!("{before}{}{after}", pick(rng, &SCRAPS)),
    }
}

/// A typo, or a stretch of the text replaced by a paste.
pub fn edit(rng: &mut Rng, text: &str) -> String {
    let paste = match rng.u8(..8) {
        0 => String::new(),
        1 => maze(rng).to_string(),
        2 => senseless(rng),
        3 => pick(rng, &["\n0 0 0\n", "\n2,2,1\n", "\n1 0 1\n", "\nsx = i\n", "\0"]).into(),
        _ => return typo(rng, text),
    };
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let end = text.floor_char_boundary(start + rng.usize(..20));
    format!("{}{paste}{}", &text[..start], &text[end..])
}

/// A file as someone might have left it: clear or exact, and then with up to two typos.
pub fn plausible(rng: &mut Rng) -> String {
    let mazes = mazes(rng);
    let text = if rng.bool() { clear(rng, &mazes) } else { exact(&mazes) };
    (0..rng.u8(..=2)).fold(text, |text, _| typo(rng, &text))
}

pub fn senseless(rng: &mut Rng) -> String {
    (0..rng.u8(..24)).map(|_| pick(rng, &SCRAPS)).collect()
}
