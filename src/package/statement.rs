//! The problem's statement, in LaTeX.

use std::ops::RangeInclusive;

use super::groups::Group;
use crate::maze::Limits;

pub const TITLE: &str = "The Dog and the Door";

const STORY: &str = r"A dog is shut in a maze of $N$ rows and $M$ columns of cells. The only door opens once, exactly $T$
seconds from now, and closes again at once.

Every second the dog must step to a cell that shares a side with its own. It cannot wait, enter a wall or leave the
maze. Each cell sinks as the dog steps off it, so no cell can be visited twice, not even the first one or the door.

Can the dog step onto the door at the very second that it opens?";

const GRID: &str = r"Then come $N$ lines of $M$ characters each: \texttt{S} is the dog, \texttt{D} the door, \texttt{X} a
wall and \texttt{.} an empty cell. There is exactly one \texttt{S} and exactly one \texttt{D}.";

pub fn statement(limits: &Limits, groups: &[Group]) -> String {
    let mut paragraphs = vec![format!(r"\problemname{{{TITLE}}}"), STORY.into()];
    paragraphs.extend(input_and_output(limits));
    paragraphs.extend(resources(limits));
    paragraphs.extend(subtasks(limits, groups));
    paragraphs.join("\n\n") + "\n"
}

fn input_and_output(limits: &Limits) -> [String; 4] {
    let header = format!("a line with three integers $N$, $M$ and $T$\n({}).", sizes(limits));
    let answer = r"one line: \texttt{YES} if the dog can escape, and \texttt{NO} if it cannot.";
    let input;
    let output;
    if limits.one_case {
        input = format!("The input begins with {header}\n{GRID}");
        output = format!("Print {answer}");
    } else {
        let end = r"A line \texttt{0 0 0} ends the input, and is not a test case.";
        input = format!("The input holds one or more test cases. Each begins with {header}\n{GRID}\n\n{end}");
        output = format!("For each test case, print {answer}");
    }
    [r"\section*{Input}".into(), input, r"\section*{Output}".into(), output]
}

fn sizes(limits: &Limits) -> String {
    let bounds = |range: &RangeInclusive<u32>, name| format!(r"${} \le {name} \le {}$", range.start(), range.end());
    [bounds(&limits.rows, 'N'), bounds(&limits.columns, 'M'), bounds(&limits.steps, 'T')].join(", ")
}

fn resources(limits: &Limits) -> Option<String> {
    let time = limits.time.map(|time| format!("{} ms of CPU time", time.as_millis()));
    let memory = limits.memory_mib.map(|memory_mib| format!("{memory_mib} MiB of memory"));
    let allowed: Vec<String> = [time, memory].into_iter().flatten().collect();
    if allowed.is_empty() {
        return None;
    }
    Some(format!("\\section*{{Limits}}\n\nFor each input file, your program may use {}.", allowed.join(" and ")))
}

fn subtasks(limits: &Limits, groups: &[Group]) -> Option<String> {
    if groups.iter().all(|group| sizes(group.limits()) == sizes(limits)) {
        return None;
    }
    let items: String = groups.iter().map(|group| format!("  \\item {}\n", sizes(group.limits()))).collect();
    let list = format!("\\begin{{enumerate}}\n{items}\\end{{enumerate}}");
    Some(format!("\\section*{{Test groups}}\n\nThe secret files lie in groups with these limits.\n\n{list}"))
}
