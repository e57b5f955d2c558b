//! The text of maze.toml to a [`Config`], with every mistake at its place.

use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike};

use super::{BadSetting, Config};
use crate::lint::{Rule, Severity};
use crate::syntax::MAX_NUMBER;
use crate::text::quoted;

/// What is wrong with a setting.
enum Bad {
    Key(String),
    Value(String),
}

pub fn read(text: &str) -> (Config, Vec<BadSetting>) {
    let (mut config, mut mistakes) = (Config::default(), Vec::new());
    let mut report = |range: Option<Range<usize>>, message| {
        let range = range.unwrap_or_default();
        let span = (text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)).into();
        mistakes.push(BadSetting { span, message });
    };
    match Document::parse(text) {
        Err(error) => report(
            error.span(),
            format!(
                "This is not valid TOML: {}. No setting applies until it is mended.",
                error.message().replace('\n', ", ")
            ),
        ),
        Ok(document) => {
            for (name, section) in document.iter() {
                let place = document.key(name).and_then(|key| key.span());
                match (setter(name), section.as_table_like()) {
                    (Some(set), Some(table)) => {
                        read_section(table, &mut report, |key, item| set(&mut config, key, item))
                    }
                    (Some(_), None) => {
                        report(place, format!("Expected a section. Write `[{name}]` on a line of its own."))
                    }
                    (None, _) => report(place, unknown(name, "`[limits]`, `[rules]` or `[solution]`")),
                }
            }
        }
    }
    mistakes.sort_by_key(|mistake| mistake.span);
    (config, mistakes)
}

type Setter = fn(&mut Config, &str, &Item) -> Result<(), Bad>;

fn setter(section: &str) -> Option<Setter> {
    match section {
        "limits" => Some(set_limit),
        "rules" => Some(set_rule),
        "solution" => Some(set_solution),
        _ => None,
    }
}

fn read_section(
    table: &dyn TableLike,
    report: &mut impl FnMut(Option<Range<usize>>, String),
    mut set: impl FnMut(&str, &Item) -> Result<(), Bad>,
) {
    for (key, item) in table.iter() {
        let key_place = table.key(key).and_then(|key| key.span());
        match set(key, item) {
            Ok(()) => {}
            Err(Bad::Key(message)) => report(key_place, message),
            Err(Bad::Value(message)) => report(item.span().or(key_place), message),
        }
    }
}

fn unknown(key: &str, known: &str) -> String {
    format!("Unknown setting {}. Use {known}.", quoted(key))
}

fn set_limit(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    let (limit, least) = match key {
        "rows" => (&mut config.limits.rows, 1),
        "columns" => (&mut config.limits.columns, 1),
        "steps" => (&mut config.limits.steps, 0),
        _ => return Err(Bad::Key(unknown(key, "`rows`, `columns` or `steps`"))),
    };
    *limit = range(item).filter(|range| *range.start() >= least).ok_or_else(|| {
        Bad::Value(format!(
            "Expected `{key} = [smallest, largest]`: two whole numbers from {least} to {MAX_NUMBER}, in that order."
        ))
    })?;
    Ok(())
}

fn range(item: &Item) -> Option<RangeInclusive<u32>> {
    let pair = item.as_array().filter(|array| array.len() == 2)?;
    let number = |index| u32::try_from(pair.get(index)?.as_integer()?).ok().filter(|&number| number <= MAX_NUMBER);
    Some(number(0)?..=number(1)?).filter(|range| !range.is_empty())
}

fn set_rule(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    let rule = Rule::from_code(key).ok_or_else(|| {
        let nearest = Rule::ALL.iter().map(|rule| rule.code()).min_by_key(|code| strsim::levenshtein(code, key));
        Bad::Key(unknown(key, &format!("a diagnostic's code, such as `{}`", nearest.unwrap_or_default())))
    })?;
    let severity = match item.as_str() {
        Some("off") if rule.can_be_off() => None,
        Some("off") => {
            return Err(Bad::Value(format!("`{key}` withholds a verdict, so it cannot be off. Remove this line.")));
        }
        Some("hint") => Some(Severity::Hint),
        Some("warning") => Some(Severity::Warning),
        Some("error") => Some(Severity::Error),
        _ => return Err(Bad::Value(r#"Expected "off", "hint", "warning" or "error"."#.into())),
    };
    config.severities.insert(rule, severity);
    Ok(())
}

fn set_solution(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    if key != "command" {
        return Err(Bad::Key(unknown(key, "`command`")));
    }
    let words = item.as_array().and_then(|array| array.iter().map(|word| word.as_str().map(String::from)).collect());
    let has_program = |words: &Vec<String>| words.first().is_some_and(|program| !program.is_empty());
    let expected = r#"Expected the program and its arguments as a list, such as `["python3", "solution.py"]`."#;
    config.solution = Some(words.filter(has_program).ok_or_else(|| Bad::Value(expected.into()))?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn every_mistake_is_reported_and_the_rest_applies() {
        let text = r#"
            limit = 1
            [limits]
            rows = [2, 30]
            columns = [6, 2]
            steps = "many"
            depth = [1, 2]
            [rules]
            duplicate-case = "off"
            duplicate-cases = "off"
            row-width = "off"
            blank-line = "loud"
            [solution]
            command = "./a.out"
        "#;
        let (config, mistakes) = read(text);
        assert_eq!((config.limits.rows.clone(), config.limits.columns.clone()), (2..=30, 2..=6));
        assert_eq!(
            (config.severity(Rule::DuplicateCase), config.severity(Rule::RowWidth)),
            (None, Some(Severity::Error))
        );
        let lines: Vec<_> = mistakes.iter().map(|bad| format!("{} => {}\n", &text[bad.span], bad.message)).collect();
        expect![[r#"
            limit => Unknown setting `limit`. Use `[limits]`, `[rules]` or `[solution]`.
            [6, 2] => Expected `columns = [smallest, largest]`: two whole numbers from 1 to 2147483647, in that order.
            "many" => Expected `steps = [smallest, largest]`: two whole numbers from 0 to 2147483647, in that order.
            depth => Unknown setting `depth`. Use `rows`, `columns` or `steps`.
            duplicate-cases => Unknown setting `duplicate-cases`. Use a diagnostic's code, such as `duplicate-case`.
            "off" => `row-width` withholds a verdict, so it cannot be off. Remove this line.
            "loud" => Expected "off", "hint", "warning" or "error".
            "./a.out" => Expected the program and its arguments as a list, such as `["python3", "solution.py"]`.
        "#]]
        .assert_eq(&lines.concat());
    }

    #[test]
    fn broken_toml_is_one_mistake() {
        let (config, mistakes) = read("[limits]\nrows = [2, 9\n");
        assert_eq!((config, mistakes.len()), (Config::default(), 1));
    }
}
