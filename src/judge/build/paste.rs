//! Finds the damage that a web page or a Chinese keyboard does to a source, by undoing it and building again.

use super::builder::Builder;
use super::tokens::tokens;
use super::{Build, BuildFailure};
use crate::budget::Cancel;
use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;

type Repair = fn(&str) -> String;

/// Each repair, with what it removes and how the user can do the same.
const REPAIRS: [(Repair, &str); 3] = [
    (
        with_plain_spaces,
        "It has special spaces, such as non-breaking spaces, that look like ordinary ones. Replace \
        them with ordinary spaces.",
    ),
    (without_entities, "It has HTML entities such as `&lt;` and `&amp;`. Replace them with `<`, `&` and so on."),
    (without_line_numbers, "Its lines start with line numbers. Remove them."),
];
const ENTITIES: [(&str, &str); 8] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

pub fn find_cause(
    builder: &Builder,
    failure: &BuildFailure,
    cancel: &Cancel,
) -> Result<Option<Explanation>, JudgeError> {
    find_damage(builder, failure, cancel)?
        .map_or_else(|| find_full_width_character(builder, failure, cancel), |it| Ok(Some(it)))
}

/// Whether the first error is gone when `text` is built instead. Only then has a repair found the cause.
fn fixes_first_error(
    builder: &Builder,
    text: String,
    failure: &BuildFailure,
    cancel: &Cancel,
) -> Result<bool, JudgeError> {
    let mut repaired = builder.clone();
    *repaired.source_bytes() = text.into_bytes();
    let first_error = |failure: &BuildFailure| failure.errors.first().map(|error| (error.line, error.message.clone()));
    Ok(!matches!(repaired.build(cancel)?, Build::Failed(still) if first_error(&still) == first_error(failure)))
}

/// Looks for a character such as `；` on the line of the first error.
fn find_full_width_character(
    builder: &Builder,
    failure: &BuildFailure,
    cancel: &Cancel,
) -> Result<Option<Explanation>, JudgeError> {
    let source = &builder.source;
    let line = failure.errors.first().and_then(|error| source.line(error.line)).unwrap_or_default();
    let mut in_code = tokens(line).into_iter().flat_map(str::chars);
    let Some((wide, plain)) = in_code.find_map(|character| Some((character, ascii_form(character)?))) else {
        return Ok(None);
    };
    let repaired = source.text.chars().map(|character| ascii_form(character).unwrap_or(character)).collect();
    let text =
        format!("This line has `{wide}` instead of `{plain}`. Switch your keyboard to English, and type it again.");
    Ok(fixes_first_error(builder, repaired, failure, cancel)?
        .then(|| source.quote(Explanation::unnamed(text), failure.errors.first().cloned())))
}

fn ascii_form(character: char) -> Option<char> {
    match character {
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '【' => Some('['),
        '】' => Some(']'),
        '。' => Some('.'),
        _ => None,
    }
}

fn find_damage(builder: &Builder, failure: &BuildFailure, cancel: &Cancel) -> Result<Option<Explanation>, JudgeError> {
    let mut text = builder.source.text.clone();
    let mut advice = Vec::new();
    for (repair, words) in REPAIRS {
        let repaired = repair(&text);
        advice.extend((repaired != text).then_some(words));
        text = repaired;
    }
    if advice.is_empty() || !fixes_first_error(builder, text, failure, cancel)? {
        return Ok(None);
    }
    let text = format!("The source was damaged when it was copied, probably from a web page. {}", advice.join(" "));
    Ok(Some(Explanation::named("damaged-paste", text)))
}

fn with_plain_spaces(text: &str) -> String {
    text.replace(['\u{200B}', '\u{FEFF}'], "").replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}

fn without_entities(text: &str) -> String {
    ENTITIES.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

/// Unchanged unless many lines start with numbers that count up. The numbers may have lines of their own.
fn without_line_numbers(text: &str) -> String {
    let numbers: Vec<u32> = text.lines().filter_map(|line| Some(split_line_number(line)?.0)).collect();
    let counting_up = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    if counting_up < 3 || counting_up * 4 < text.lines().count() {
        return text.into();
    }
    text.lines().flat_map(|line| [split_line_number(line).map_or(line, |(_, code)| code), "\n"]).collect()
}

fn split_line_number(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let rest = rest.strip_prefix(['.', ':', '|']).unwrap_or(rest);
    Some((digits.parse().ok()?, rest.strip_prefix([' ', '\t']).unwrap_or(rest)))
}
