//! Mistakes in reading the input and printing the answers. The input's form is varied until the program is right.

use super::input_forms::{FORMS, InputForm, TERMINATOR, answers_in_any_format};
use crate::audit::easy_case;
use crate::budget::Budget;
use crate::judge::JudgeError;
use crate::judge::examine::{Examiner, Failure};
use crate::judge::explanation::Explanation;
use crate::judge::fault::{Fault, error_text, output_lines};
use crate::judge::language::Language;
use crate::judge::process::{Exit, Run};
use crate::judge::runner::Runner;
use crate::maze::{Grid, Maze, SolvedCase, Tile};
use crate::text::{counted, yes_or_no};

/// Nearly any search is right on these, whatever its mistake: each path is a shortest path that goes only right and
/// down, and the walls all around hide a wrong bounds test. So a program that fails them has misread them.
const EASY_CASES: [(&str, u32); 10] = [
    ("XXXXX/XS..X/XX.DX/XXXXX", 3),
    ("XXXX/XSXX/X.XX/X.DX/XXXX", 3),
    ("XXXXX/XSXDX/X.X.X/XXXXX", 2),
    ("XXXX/XS.X/X..X/X.DX/XXXX", 1),
    ("XXXXX/X.SDX/X...X/XXXXX", 1),
    ("XXXXX/XS..X/X..DX/XXXXX", 2),
    ("XXXX/X.SX/X..X/X.DX/XXXX", 2),
    ("XXXX/XS.X/XXXX/XD.X/XXXX", 2),
    ("XXXXX/X...X/XS.DX/XXXXX", 2),
    ("XXXXX/XS.XX/XXXDX/XXXXX", 3),
];
/// A program that stops reading a grid too early cannot see this door.
const DOOR_IN_LAST_CELL: (&str, u32) = ("..S/..D", 1);
/// This many copies of the easy cases give enough answers to fill any output buffer.
const COPIES_TO_FLUSH: usize = 300;
/// How many cases are tried with extra white space. The second number applies if each case needs its own run.
const STRAY_CASES: usize = 100;
const STRAY_RUNS: usize = 6;
/// A program counts as stuck if such input takes this many times as long as the plain input.
const MAX_STRAY_SLOWDOWN: u32 = 4;

#[derive(Default)]
pub struct ReadingMistakes {
    pub causes: Vec<Explanation>,
    /// A form in which its answers to any case can be compared with the right ones.
    pub working_form: Option<&'static InputForm>,
}

pub fn find_mistakes(failure: &Failure, examiner: &Examiner, budget: &Budget) -> Result<ReadingMistakes, JudgeError> {
    if !failure.run.has_read_input {
        return Ok(ReadingMistakes::default());
    }
    let runner = examiner.with_short_timeout();
    let easy: Vec<SolvedCase> = EASY_CASES.iter().filter_map(|&sketch| solved(sketch, budget)).collect();
    let mut causes = Vec::new();
    let working = first_working_form(&easy, runner)?;
    if let Some(form) = working {
        causes.extend(form.explanation());
        if !runner.limits.one_case && ignores_terminator(form, &easy, runner)? {
            let text = "It does not stop at the line `0 0 0`. That line ends the input and gets no answer, so check \
                for it right after you read N, M and T.";
            causes.push(Explanation::named("no-terminator-test", text));
        }
    }
    if is_misspelled(working.unwrap_or(&InputForm::PLAIN), &easy, failure, runner)? {
        let text = "It does not print its answers as the judge expects. Print exactly YES or NO, in capital letters, \
            with a newline after every answer, and print nothing else.";
        causes.push(Explanation::named("answer-spelling", text));
    }
    // Too many answers to one case and none to the next can look like a wrong answer.
    let has_wrong_answer_count = matches!(failure.first().fault, Fault::NoAnswer | Fault::ExtraLine { .. })
        || (working.is_none() && InputForm::PLAIN.answers(&easy, runner)?.is_none());
    if causes.is_empty() && has_wrong_answer_count {
        causes = explain_wrong_answer_count(&easy, failure, runner, budget)?;
        return Ok(ReadingMistakes { causes, working_form: None });
    }
    Ok(ReadingMistakes {
        causes,
        working_form: Some(working.unwrap_or(&InputForm::PLAIN)).filter(|it| it.keeps_the_maze()),
    })
}

fn solved((rows, steps): (&str, u32), budget: &Budget) -> Option<SolvedCase> {
    let tiles: Vec<Tile> = rows.chars().filter_map(Tile::from_symbol).collect();
    easy_case(Maze { grid: Grid::new(rows.find('/')? as u32, &tiles)?, steps }, budget)
}

fn expected(cases: &[SolvedCase]) -> Vec<bool> {
    cases.iter().map(|case| case.yes).collect()
}

fn first_working_form(easy: &[SolvedCase], runner: Runner) -> Result<Option<&'static InputForm>, JudgeError> {
    // What the program does after the last answer is checked separately.
    let works = |form: &InputForm| {
        for file in runner.files(easy) {
            if !answers_in_any_format(&form.run(file, runner)?).starts_with(&expected(file)) {
                return Ok(false);
            }
        }
        Ok::<_, JudgeError>(true)
    };
    for form in FORMS {
        if works(form)? && !form.control().map_or(Ok(false), |control| works(&control))? {
            return Ok(Some(form));
        }
    }
    // A program that hangs at `0 0 0` may never flush its answers. Without that line, it may end and print them.
    let without_terminator = runner.run(InputForm::PLAIN.write(easy).as_bytes(), easy.len())?;
    Ok((answers_in_any_format(&without_terminator) == expected(easy)).then_some(&InputForm::PLAIN))
}

/// The program must already answer the cases correctly in this form.
fn ignores_terminator(form: &InputForm, easy: &[SolvedCase], runner: Runner) -> Result<bool, JudgeError> {
    let ends_normally = |run: &Run| run.exit == Exit::Status(0) && answers_in_any_format(run).len() == easy.len();
    let with = form.run(easy, runner)?;
    if ends_normally(&with) {
        return Ok(false);
    }
    let cases = form.write(easy);
    let without = runner.run(cases.as_bytes(), easy.len())?;
    // If the error changes with the terminator, it crashes on that line. A crash at exit would be the same in both
    // runs.
    let differs =
        is_stopped_by_error(&with) && is_stopped_by_error(&without) && error_text(&with) != error_text(&without);
    let more = runner.run((cases.clone() + TERMINATOR + &cases.repeat(COPIES_TO_FLUSH)).as_bytes(), easy.len())?;
    let goes_on = answers_in_any_format(&more).len() > easy.len() + 1;
    let answers_it = answers_in_any_format(&with).len() == easy.len() + 1
        && answers_in_any_format(&form.run(&[], runner)?).len() == 1;
    Ok(ends_normally(&without) || answers_it || goes_on || (differs && with.exit == without.exit))
}

fn is_stopped_by_error(run: &Run) -> bool {
    run.exit != Exit::Status(0) && !run.errors.is_empty()
}

fn is_misspelled(form: &InputForm, easy: &[SolvedCase], failure: &Failure, runner: Runner) -> Result<bool, JudgeError> {
    let has_non_answer_line =
        |run: &Run| output_lines(run).iter().any(|line| ![true, false].map(yes_or_no).contains(line));
    if !has_non_answer_line(&failure.run) {
        return Ok(false);
    }
    let mut runs = Vec::new();
    for file in runner.files(easy) {
        runs.push(form.run(file, runner)?);
    }
    if runs.iter().flat_map(answers_in_any_format).count() == easy.len() {
        return Ok(
            runs.iter().any(has_non_answer_line) || answers_in_any_format(&failure.run).len() == failure.cases.len()
        );
    }
    // It may use two other words, such as 1 and 0.
    let lines: Vec<&str> = runs.iter().flat_map(output_lines).collect();
    let pairs = || lines.iter().zip(easy);
    let is_consistent =
        pairs().all(|(line, case)| pairs().all(|(other, its)| (line == other) == (case.yes == its.yes)));
    Ok(lines.len() == easy.len() && is_consistent)
}

/// Runs single cases, to see why the program prints too few or too many answers.
fn explain_wrong_answer_count(
    easy: &[SolvedCase],
    failure: &Failure,
    runner: Runner,
    budget: &Budget,
) -> Result<Vec<Explanation>, JudgeError> {
    let plain = InputForm::PLAIN;
    let last_cell = solved(DOOR_IN_LAST_CELL, budget);
    let cases = last_cell.iter().chain(easy.iter().take(6)).chain(failure.cases.iter().take(2));
    let mut counts = Vec::new();
    let mut stops_after_one = !runner.limits.one_case;
    let (mut stops_after_some, mut goes_on_after_some) = (false, false);
    for (index, case) in cases.enumerate() {
        let case = std::slice::from_ref(case);
        let alone = plain.run(case, runner)?;
        let answers = answers_in_any_format(&alone);
        // If the terminator changes the output, the program has misread it, so counting answers proves nothing.
        let without = runner.run(plain.write(case).as_bytes(), 1)?;
        if alone.exit != Exit::Status(0) || (without.output != alone.output && !is_stopped_by_error(&without)) {
            return Ok(Vec::new());
        }
        counts.push(answers.len());
        let stops = !runner.limits.one_case && plain.run(&[case, easy].concat(), runner)?.output == alone.output;
        stops_after_one &= stops && (index > 0 || answers.contains(&true));
        stops_after_some |= stops && !answers.is_empty();
        goes_on_after_some |= !stops;
    }

    let mut causes = Vec::new();
    if stops_after_some && goes_on_after_some {
        causes.push(Explanation::unnamed(
            "After some cases it prints the answer and then ends. In the loop that reads the cases, look for a `break` \
            or a `return` that should be `continue`.",
        ));
    } else if stops_after_one {
        let text = "It answers only the first case. Read cases in a loop until `0 0 0`. If your judge has only one \
            case in each file, set tests.one-case in maze.toml.";
        causes.push(Explanation::named("one-case-only", text));
    }
    counts.sort_unstable();
    let (fewest, most) = (counts[0], counts[counts.len() - 1]);
    if most > 0 && (fewest, most) != (1, 1) {
        let prints = match (fewest, most) {
            (0, 1) => "For some cases it prints no answer".into(),
            (0, _) => format!("It prints no answer for one case, and {most} for another"),
            _ => format!("It can print {} for one case", counted(most, "answer")),
        };
        causes.push(Explanation::unnamed(format!(
            "{prints}. Print exactly once for each case, after the search has returned and not inside the search."
        )));
    }
    Ok(causes)
}

/// The caution for a solution that fails on spaces or CRLF at line ends. It must pass `sample`, and quickly.
pub fn stray_space(sample: &[SolvedCase], examiner: &Examiner) -> Result<Option<Explanation>, JudgeError> {
    let runner = examiner.runner;
    let count = if runner.limits.one_case { STRAY_RUNS } else { STRAY_CASES };
    let cases: Vec<SolvedCase> = sample.iter().step_by(sample.len().div_ceil(count).max(1)).cloned().collect();
    let mut line_ends = Vec::new();
    for file in runner.files(&cases) {
        let plain = runner.try_cases(file)?;
        let quick =
            runner.with_timeout(examiner.with_short_timeout().time_limit + plain.run.time() * MAX_STRAY_SLOWDOWN);
        for (line_end, words) in [(" \n", "a space"), ("\r\n", "CRLF (the Windows newline)")] {
            let input = runner.input(file).replace('\n', line_end);
            let fails = || quick.try_input(input.as_bytes(), &expected(file)).map(|it| !it.is_pass());
            // Like any failure, it has to happen twice.
            if plain.is_pass() && !line_ends.contains(&words) && fails()? && fails()? {
                line_ends.push(words);
            }
        }
    }
    let advice = match runner.program.language {
        Some(Language::C | Language::Cpp) => "Read each row as one word, as `scanf(\"%s\", row)` does.",
        Some(Language::Java) => "Read each row with `next()`, or call `trim()` on each line.",
        Some(Language::Python) => "Call `strip()` on each line.",
        Some(Language::Rust) | None => "Read each row as one word, or trim each line.",
    };
    let text =
        format!("It fails when lines end in {}, as they do in some judges' data. {advice}", line_ends.join(" or "));
    Ok((!line_ends.is_empty()).then(|| Explanation::named("stray-space", text)))
}
