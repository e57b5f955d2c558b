//! Other ways to write the same cases. Each form makes one reading mistake harmless, so the form that works shows which
//! mistake a program has.

use std::fmt::Write;

use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;
use crate::judge::process::{Exit, Run};
use crate::judge::runner::Runner;
use crate::maze::SolvedCase;

#[derive(Clone, Copy, PartialEq)]
pub struct InputForm {
    starts_with_count: bool,
    swaps_header: bool,
    /// Added to the N and the M of the header. The grid stays as it is.
    extra_rows: i32,
    extra_columns: i32,
    after_header: &'static str,
    between_cells: &'static str,
    after_row: &'static str,
    after_case: &'static str,
    /// What it means if a program is right only in this form.
    name: Option<&'static str>,
    text: &'static str,
}

const MISREADS_GRID: InputForm = InputForm { name: Some("misreads-grid"), ..InputForm::PLAIN };
const READS_NEWLINE_AS_CELL: InputForm = InputForm {
    text: "It reads the newline at the end of a line as a cell. It works when those newlines are removed. Read each \
        row as one word, or skip spaces and newlines before each cell.",
    ..MISREADS_GRID
};
const SKIPS_TOO_MUCH: InputForm = InputForm {
    text: "It skips one character too many after a line. It works when the input has an extra character there. Read \
        each row as one word.",
    ..MISREADS_GRID
};

const fn miscounts(extra_rows: i32, extra_columns: i32, text: &'static str) -> InputForm {
    InputForm { extra_rows, extra_columns, text, ..MISREADS_GRID }
}

/// The first is the judge's exact form.
pub const FORMS: &[InputForm] = &[
    InputForm::PLAIN,
    InputForm {
        swaps_header: true,
        name: Some("header-order"),
        text: "It reads M before N. It works when those two numbers are swapped. The first number is the number of \
            rows, and the second is the number of columns.",
        ..InputForm::PLAIN
    },
    InputForm {
        between_cells: " ",
        text: "It reads a whole word for each cell. It works when the cells have spaces between them. A row is one \
            word, so read the row and then take its characters.",
        ..MISREADS_GRID
    },
    InputForm { after_header: "", after_row: "", ..READS_NEWLINE_AS_CELL },
    InputForm { after_row: "", ..READS_NEWLINE_AS_CELL },
    InputForm { after_header: "", ..READS_NEWLINE_AS_CELL },
    InputForm {
        after_header: " ",
        text: "It reads the empty rest of the line `N M T` as the first row of the grid. Skip to the next line after \
            T, or read each row as one word.",
        ..MISREADS_GRID
    },
    InputForm { after_case: "\n", ..SKIPS_TOO_MUCH },
    InputForm { after_header: "\n\n", ..SKIPS_TOO_MUCH },
    InputForm { after_header: "\r\n", after_row: "\r\n", ..SKIPS_TOO_MUCH },
    miscounts(1, 0, "It reads one row too few. Check where the loop that reads the N rows starts and ends."),
    miscounts(-1, 0, "It reads one row too many. Check where the loop that reads the N rows starts and ends."),
    miscounts(0, 1, "It reads one cell too few in each row. Check where the loop over the M cells starts and ends."),
    miscounts(0, -1, "It reads one cell too many in each row. Check where the loop over the M cells starts and ends."),
    miscounts(1, 1, "It reads one row and one column too few. Check where the loops that read them start and end."),
    miscounts(-1, -1, "It reads one row and one column too many. Check where the loops that read them start and end."),
    InputForm {
        starts_with_count: true,
        text: "It expects the number of cases on the first line. There is no such line: read cases until `0 0 0`.",
        ..InputForm::PLAIN
    },
];

pub const TERMINATOR: &str = "0 0 0\n";

impl InputForm {
    pub const PLAIN: Self = Self {
        starts_with_count: false,
        swaps_header: false,
        extra_rows: 0,
        extra_columns: 0,
        after_header: "\n",
        between_cells: "",
        after_row: "\n",
        after_case: "",
        name: None,
        text: "",
    };

    pub fn explanation(&self) -> Option<Explanation> {
        (*self != Self::PLAIN).then(|| Explanation { name: self.name, ..Explanation::unnamed(self.text) })
    }

    /// Whether a program that needs this form sees exactly the same maze, even one with no walls around it.
    pub fn keeps_the_maze(&self) -> bool {
        self.extra_rows == 0 && self.extra_columns == 0 && self.after_header != " "
    }

    /// A second form, which must fail if this one is to prove anything. A program that reads whole rows accepts any
    /// larger M, and that may happen to hide a mistake in its search.
    pub fn control(&self) -> Option<Self> {
        (self.extra_columns > 0).then_some(Self { extra_columns: self.extra_columns + 1, ..*self })
    }

    /// Without a terminator.
    pub fn write(&self, cases: &[SolvedCase]) -> String {
        let mut text = if self.starts_with_count { format!("{}\n", cases.len()) } else { String::new() };
        for SolvedCase { maze, .. } in cases {
            let rows = maze.grid.rows().saturating_add_signed(self.extra_rows);
            let columns = maze.grid.columns().saturating_add_signed(self.extra_columns);
            let (first, second) = if self.swaps_header { (columns, rows) } else { (rows, columns) };
            _ = write!(text, "{first} {second} {}{}", maze.steps, self.after_header);
            for row in maze.grid.tiles().chunks(maze.grid.columns() as usize) {
                let cells: Vec<String> = row.iter().map(|tile| tile.symbol().to_string()).collect();
                text += &(cells.join(self.between_cells) + self.after_row);
            }
            text += self.after_case;
        }
        text
    }

    /// One run, with the terminator unless the limits ask for one case a file.
    pub fn run(&self, cases: &[SolvedCase], runner: Runner) -> Result<Run, JudgeError> {
        let terminator = if runner.limits.one_case { "" } else { TERMINATOR };
        runner.run((self.write(cases) + terminator).as_bytes(), cases.len())
    }

    /// What the program says to each case. `None` unless it exits with 0 and answers every case.
    pub fn answers(&self, cases: &[SolvedCase], runner: Runner) -> Result<Option<Vec<bool>>, JudgeError> {
        let mut all = Vec::new();
        for file in runner.files(cases) {
            let run = self.run(file, runner)?;
            let answers = answers_in_any_format(&run);
            if run.exit != Exit::Status(0) || answers.len() != file.len() {
                return Ok(None);
            }
            all.extend(answers);
        }
        Ok(Some(all))
    }
}

/// Every yes and no in the output, in either letter case, whether or not there is anything between them.
pub fn answers_in_any_format(run: &Run) -> Vec<bool> {
    let answers_in = |mut word: &str| {
        let mut answers = Vec::new();
        while !word.is_empty() {
            answers.push(word.starts_with("yes"));
            word = word.strip_prefix("yes").or_else(|| word.strip_prefix("no"))?;
        }
        Some(answers)
    };
    run.output.to_ascii_lowercase().split(|c: char| !c.is_ascii_alphabetic()).filter_map(answers_in).flatten().collect()
}
