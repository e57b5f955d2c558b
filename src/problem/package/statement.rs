//! The problem's statement. It is written once, with `code` and $formulas$ as in Markdown, and printed in each markup.

use std::ops::RangeInclusive;

use crate::maze::Limits;
use crate::problem::contest::{Contest, Group, TestFile};
use crate::text::counted;

pub const TITLE: &str = "The Dog and the Door";

const STORY: [&str; 3] = [
    "A dog is in a maze of $N$ rows and $M$ columns of cells. The only door opens once, exactly $T$ seconds from now, \
     and closes again at once.",
    "Every second the dog must step to a cell that shares a side with its own. It cannot wait, enter a wall or leave \
     the maze. Each cell sinks as the dog steps off it, so no cell can be visited twice, not even the first one or \
     the door.",
    "Can the dog step onto the door at exactly the second when it opens?",
];

const GRID: &str = "Then come $N$ lines of $M$ characters each: `S` is the dog, `D` the door, `X` a wall and `.` an \
                    empty cell. There is exactly one `S` and exactly one `D`.";

enum Block {
    Heading(&'static str),
    Paragraph(String),
    List(Vec<String>),
}

pub struct Statement<'a> {
    blocks: Vec<Block>,
    samples: &'a [TestFile],
}

impl<'a> Statement<'a> {
    /// `limits` are the package's. Where `has_group_resources`, the judge gives each group its own time and memory.
    pub fn new(contest: &Contest, samples: &'a [TestFile], limits: &Limits, has_group_resources: bool) -> Self {
        let mut blocks: Vec<Block> = STORY.map(|text| Block::Paragraph(text.into())).into();
        blocks.extend(input_and_output(contest.files.iter().chain(samples), limits));
        blocks.push(Block::Heading("Limits"));
        blocks.push(Block::Paragraph(format!("For each input file, your program may use {}.", resources(limits))));

        let describe = |group: &Group| {
            let own = contest.limits_of(group);
            let mut item = String::new();
            if contest.is_scored() {
                item = format!("`{}`, {}: ", group.name, counted(group.score.unwrap_or(0), "point"));
            }
            item += &sizes(&own);
            if !limits.one_case {
                item += &format!(", at most {} in a file", most_cases(contest.files_of(group)));
            }
            if has_group_resources && resources(&own) != resources(limits) {
                item += &format!(", and only {}", resources(&own));
            }
            item + "."
        };
        let items: Vec<String> = contest.groups.iter().map(describe).collect();
        if contest.is_scored() {
            let rule = "You earn the points of a subtask if your program passes all its files. Samples earn no points.";
            blocks.extend([Block::Heading("Subtasks"), Block::Paragraph(rule.into()), Block::List(items)]);
        } else if items.len() > 1 || sizes(&contest.limits_of(&contest.groups[0])) != sizes(limits) {
            let rule = "The secret files are in groups with these limits. Your program must pass all of them.";
            blocks.extend([Block::Heading("Test groups"), Block::Paragraph(rule.into()), Block::List(items)]);
        }
        Self { blocks, samples }
    }

    /// The tools of the ICPC format add the samples.
    pub fn latex(&self) -> String {
        let inline = |text: &str| between(text, '`', |code| format!(r"\texttt{{{}}}", code.replace('_', r"\_")));
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(text) => format!(r"\section*{{{text}}}"),
            Block::Paragraph(text) => inline(text),
            Block::List(items) => {
                let items: String = items.iter().map(|item| format!("  \\item {}\n", inline(item))).collect();
                format!("\\begin{{enumerate}}\n{items}\\end{{enumerate}}")
            }
        });
        paragraphs([format!(r"\problemname{{{TITLE}}}")].into_iter().chain(blocks))
    }

    /// Hydro shows the blocks `input1` and `output1` side by side.
    pub fn markdown(&self) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(text) => format!("## {text}"),
            Block::Paragraph(text) => text.clone(),
            Block::List(items) => {
                (1..).zip(items).map(|(number, item)| format!("{number}. {item}")).collect::<Vec<String>>().join("\n")
            }
        });
        let samples = (1..).zip(self.samples).map(|(number, sample)| {
            format!("```input{number}\n{}```\n\n```output{number}\n{}```", sample.input(), sample.output())
        });
        paragraphs(blocks.chain(["## Samples".into()]).chain(samples))
    }

    /// Nothing needs escaping: the only text of the user's is numbers, grids and portable names.
    pub fn html(&self) -> String {
        let inline = |text: &str| {
            let text = between(text, '`', |code| format!("<code>{code}</code>"));
            between(&text, '$', |formula| format!("<i>{}</i>", formula.replace(r"\le", "&le;")))
        };
        let head = format!("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{TITLE}</title>\n<h1>{TITLE}</h1>");
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(text) => format!("<h2>{text}</h2>"),
            Block::Paragraph(text) => format!("<p>{}</p>", inline(text)),
            Block::List(items) => {
                let items: String = items.iter().map(|item| format!("<li>{}</li>\n", inline(item))).collect();
                format!("<ol>\n{items}</ol>")
            }
        });
        let samples = (1..).zip(self.samples).flat_map(|(number, sample)| {
            [("input", sample.input()), ("output", sample.output())]
                .map(|(part, text)| format!("<h2>Sample {part} {number}</h2>\n<pre>{text}</pre>"))
        });
        paragraphs([head].into_iter().chain(blocks).chain(samples))
    }
}

/// Rewrites each part of the text that is between two of these marks.
fn between(text: &str, mark: char, rewrite: impl Fn(&str) -> String) -> String {
    text.split(mark).enumerate().map(|(index, part)| if index % 2 == 1 { rewrite(part) } else { part.into() }).collect()
}

fn paragraphs(paragraphs: impl Iterator<Item = String>) -> String {
    paragraphs.collect::<Vec<String>>().join("\n\n") + "\n"
}

fn input_and_output<'a>(files: impl Iterator<Item = &'a TestFile>, limits: &Limits) -> [Block; 4] {
    let case = format!("a line with three integers $N$, $M$ and $T$ ({}). {GRID}", sizes(limits));
    let answer = "one line: `YES` if the dog can escape, and `NO` if it cannot.";
    let (input, output) = if limits.one_case {
        (format!("The input begins with {case}"), format!("Print {answer}"))
    } else {
        let count = most_cases(files);
        let end = "A line `0 0 0` ends the input, and is not a test case.";
        (
            format!("The input has at most {count}. Each begins with {case} {end}"),
            format!("For each test case, print {answer}"),
        )
    };
    [Block::Heading("Input"), Block::Paragraph(input), Block::Heading("Output"), Block::Paragraph(output)]
}

fn most_cases<'a>(files: impl Iterator<Item = &'a TestFile>) -> String {
    counted(files.map(|file| file.cases.len()).max().unwrap_or(0), "test case")
}

fn sizes(limits: &Limits) -> String {
    let bounds = |range: &RangeInclusive<u32>, name| format!(r"${} \le {name} \le {}$", range.start(), range.end());
    [bounds(&limits.rows, 'N'), bounds(&limits.columns, 'M'), bounds(&limits.steps, 'T')].join(", ")
}

fn resources(limits: &Limits) -> String {
    let time = format!("{} ms of CPU time", limits.time_limit().as_millis());
    limits.memory_mib.map_or_else(|| time.clone(), |memory_mib| format!("{time} and {memory_mib} MiB of memory"))
}
