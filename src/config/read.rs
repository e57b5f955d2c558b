//! Parses maze.toml into a [`Config`], and finds the place of every bad setting.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use toml_edit::{Document, Item, TableLike};

use super::{BadSetting, Config, Patterns};
use crate::lint::{Rule, Severity};
use crate::syntax::MAX_NUMBER;
use crate::text::quoted;

/// Small enough that the scores of all subtasks can be added up.
const MAX_SCORE: u32 = 1_000_000;

const VALUE_FORMS: &str =
    r#"write a number such as `1000`, a list such as `[2, 8]` or text in "quotes", with English punctuation"#;

/// Applies one key of a section.
type Setter = fn(&mut Config, &str, &Item) -> Result<(), Bad>;

const SECTIONS_WITH_FIXED_KEYS: [(&str, Setter); 5] = [
    ("limits", set_limit),
    ("rules", set_rule),
    ("tests", set_tests),
    ("solution", set_solution),
    ("subtask", set_subtask),
];

/// The part of a setting that is wrong, with the message about it.
enum Bad {
    Key(String),
    Value(String),
}

pub fn read(text: &str) -> (Config, Vec<BadSetting>) {
    let mut reader = Reader { text, config: Config::default(), bad_settings: Vec::new() };
    match Document::parse(text) {
        Ok(document) => reader.read_sections(document.as_table()),
        Err(error) => {
            // The library guesses that a bad value is text, but here it is more often `1s` or `[2，8]`.
            let cause = error.message().replace('\n', ", ");
            let cause = if cause.contains("must be quoted") { VALUE_FORMS } else { &cause };
            let message = format!("This is not valid TOML: {cause}. No setting applies until you fix it.");
            reader.report(error.span(), message);
        }
    }
    reader.bad_settings.sort_by_key(|bad| bad.span);
    (reader.config, reader.bad_settings)
}

struct Reader<'a> {
    text: &'a str,
    config: Config,
    bad_settings: Vec<BadSetting>,
}

impl Reader<'_> {
    fn read_sections(&mut self, document: &dyn TableLike) {
        const SECTIONS: &str =
            "`[limits]`, `[rules]`, `[tests]`, `[solution]`, `[languages.cpp]`, `[subtask]` or `[scores]`";
        for (name, section) in document.iter() {
            let place = place_of(document, name);
            if let Some((_, set)) = SECTIONS_WITH_FIXED_KEYS.iter().find(|(known, _)| *known == name) {
                self.read_section(name, place, section, set);
                continue;
            }
            match name {
                "scores" => self.read_section(name, place, section, set_expected_score),
                "languages" => self.read_languages(place, section),
                _ => match section_of(name) {
                    Some(home) => {
                        self.report(place, format!("{} belongs in `[{home}]`. Write that line above it.", quoted(name)))
                    }
                    None => self.report(place, unknown(name, SECTIONS)),
                },
            }
        }
    }

    fn read_languages(&mut self, place: Option<Range<usize>>, section: &Item) {
        let Some(languages) = section.as_table_like() else {
            return self.report(place, not_a_section("languages.cpp"));
        };
        for (name, recipe) in languages.iter() {
            let place = place_of(languages, name);
            let Some(language) = language(name) else {
                self.report(place, unknown(name, "`c`, `cpp`, `java`, `python` or `rust`"));
                continue;
            };
            let set = |config: &mut Config, key: &str, item: &Item| set_recipe(config, language, key, item);
            self.read_section(&format!("languages.{name}"), place, recipe, set);
        }
    }

    fn read_section(
        &mut self,
        name: &str,
        place: Option<Range<usize>>,
        section: &Item,
        set: impl Fn(&mut Config, &str, &Item) -> Result<(), Bad>,
    ) {
        let Some(table) = section.as_table_like() else {
            return self.report(place, not_a_section(name));
        };
        for (key, item) in table.iter() {
            match set(&mut self.config, key, item) {
                Ok(()) => {}
                Err(Bad::Key(message)) => self.report(place_of(table, key), message),
                Err(Bad::Value(message)) => self.report(item.span().or(place_of(table, key)), message),
            }
        }
    }

    fn report(&mut self, place: Option<Range<usize>>, message: String) {
        let place = place.unwrap_or_default();
        let start = self.text.floor_char_boundary(place.start);
        let end = self.text.ceil_char_boundary(place.end);
        self.bad_settings.push(BadSetting { span: (start..end).into(), message });
    }
}

/// The section that has a setting of this name.
fn section_of(key: &str) -> Option<&'static str> {
    let knows_key = |set: Setter| !matches!(set(&mut Config::default(), key, &Item::None), Err(Bad::Key(_)));
    SECTIONS_WITH_FIXED_KEYS.into_iter().find(|&(_, set)| knows_key(set)).map(|(section, _)| section)
}

fn place_of(table: &dyn TableLike, key: &str) -> Option<Range<usize>> {
    table.key(key)?.span()
}

fn unknown(key: &str, known: &str) -> String {
    format!("Unknown setting {}. Use {known}.", quoted(key))
}

fn not_a_section(name: &str) -> String {
    format!("Expected a section. Write `[{name}]` on a line of its own.")
}

fn expected(what: &str) -> Bad {
    Bad::Value(format!("Expected {what}."))
}

fn set_limit(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    let limits = &mut config.limits;
    match key {
        "rows" => limits.rows = range(key, item, 1)?,
        "columns" => limits.columns = range(key, item, 1)?,
        "steps" => limits.steps = range(key, item, 0)?,
        "time-ms" => limits.time = Some(Duration::from_millis(amount(item, "milliseconds")?.into())),
        "memory-mib" => limits.memory_mib = Some(amount(item, "MiB")?),
        _ => return Err(Bad::Key(unknown(key, "`rows`, `columns`, `steps`, `time-ms` or `memory-mib`"))),
    }
    Ok(())
}

fn number(integer: Option<i64>, least: u32) -> Option<u32> {
    u32::try_from(integer?).ok().filter(|number| (least..=MAX_NUMBER).contains(number))
}

fn amount(item: &Item, unit: &str) -> Result<u32, Bad> {
    number(item.as_integer(), 1).ok_or_else(|| expected(&format!("a whole number of {unit}, from 1 to {MAX_NUMBER}")))
}

fn range(key: &str, item: &Item, least: u32) -> Result<RangeInclusive<u32>, Bad> {
    let values = item.as_array().into_iter().flatten();
    let numbers: Vec<Option<u32>> = values.map(|value| number(value.as_integer(), least)).collect();
    match numbers[..] {
        [Some(smallest), Some(largest)] if smallest <= largest => Ok(smallest..=largest),
        _ => Err(expected(&format!(
            "`{key} = [smallest, largest]`: two whole numbers from {least} to {MAX_NUMBER}, in that order"
        ))),
    }
}

fn set_rule(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    let Some(rule) = Rule::from_code(key) else {
        let nearest = Rule::ALL.iter().map(|rule| rule.code()).min_by_key(|code| strsim::levenshtein(code, key));
        let known = format!("a diagnostic's code, such as `{}`", nearest.unwrap_or_default());
        return Err(Bad::Key(unknown(key, &known)));
    };
    let severity = match item.as_str() {
        Some("off") if rule.can_be_off() => None,
        Some("off") => {
            return Err(Bad::Value(format!("`{key}` is too serious to turn off. Remove this line.")));
        }
        Some("hint") => Some(Severity::Hint),
        Some("warning") => Some(Severity::Warning),
        Some("error") => Some(Severity::Error),
        _ => return Err(expected(r#""off", "hint", "warning" or "error""#)),
    };
    config.severities.insert(rule, severity);
    Ok(())
}

fn set_tests(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    match key {
        "files" => {
            let patterns =
                strings(item).ok_or_else(|| expected(r#"a list of patterns, such as `["data/**/*.in"]`"#))?;
            config.test_files = Patterns::new(patterns, item.span().unwrap_or_default().into()).map_err(Bad::Value)?;
        }
        "one-case" => {
            config.limits.one_case = item.as_bool().ok_or_else(|| expected("`true` or `false`"))?;
            config.sets_one_case = true;
        }
        _ => return Err(Bad::Key(unknown(key, "`files` or `one-case`"))),
    }
    Ok(())
}

fn set_subtask(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    if key != "score" {
        return Err(Bad::Key(unknown(key, "`score`")));
    }
    config.subtask_score = Some(score(item)?);
    Ok(())
}

fn set_expected_score(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    // Without quotes, TOML reads `a.cpp = 40` as a table named `a`.
    if item.is_table_like() {
        return Err(Bad::Key(r#"Put the solution's path in quotes, such as `"accepted/a.cpp" = 100`."#.into()));
    }
    config.scores.insert(key.into(), score(item)?);
    Ok(())
}

fn score(item: &Item) -> Result<u32, Bad> {
    let score = number(item.as_integer(), 0).filter(|&score| score <= MAX_SCORE);
    score.ok_or_else(|| expected(&format!("a whole number of points, from 0 to {MAX_SCORE}")))
}

fn set_solution(config: &mut Config, key: &str, item: &Item) -> Result<(), Bad> {
    match key {
        "command" | "source" if config.names_solution() => {
            return Err(Bad::Key("A solution has a `source` or a `command`, not both. Remove one.".into()));
        }
        "command" => config.solution = Some(command(item, r#"["python3", "solution.py"]"#)?),
        "source" => {
            let source = item.as_str().filter(|source| !source.is_empty());
            let source = source.ok_or_else(|| expected(r#"the path of a source file, such as `"solution.cpp"`"#))?;
            config.solution_source = Some(source.into());
        }
        _ => return Err(Bad::Key(unknown(key, "`source` or `command`"))),
    }
    Ok(())
}

/// A language goes by its name or by its files' extension.
fn language(name: &str) -> Option<&'static str> {
    match name {
        "c" => Some("c"),
        "cpp" => Some("cpp"),
        "java" => Some("java"),
        "python" | "py" => Some("python"),
        "rust" | "rs" => Some("rust"),
        _ => None,
    }
}

fn set_recipe(config: &mut Config, language: &'static str, key: &str, item: &Item) -> Result<(), Bad> {
    let mut recipe = config.languages.get(language).cloned().unwrap_or_default();
    match key {
        "build" if item.as_array().is_some_and(|words| words.is_empty()) => recipe.build = Some(Vec::new()),
        "build" => recipe.build = Some(command(item, r#"["g++", "-o", "{program}", "{source}"]"#)?),
        "run" => recipe.run = Some(command(item, r#"["{program}"]"#)?),
        _ => return Err(Bad::Key(unknown(key, "`build` or `run`"))),
    }
    config.languages.insert(language, recipe);
    Ok(())
}

fn command(item: &Item, example: &str) -> Result<Vec<String>, Bad> {
    match strings(item) {
        Some(words) if words.first().is_some_and(|program| !program.is_empty()) => Ok(words),
        _ => Err(expected(&format!("the program and its arguments as a list, such as `{example}`"))),
    }
}

fn strings(item: &Item) -> Option<Vec<String>> {
    item.as_array()?.iter().map(|value| value.as_str().map(String::from)).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn every_bad_setting_is_reported_and_the_rest_applies() {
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
        let (config, bad_settings) = read(text);
        assert_eq!((config.limits.rows.clone(), config.limits.columns.clone()), (2..=30, 2..=6));
        assert_eq!(
            (config.severity(Rule::DuplicateCase), config.severity(Rule::RowWidth)),
            (None, Some(Severity::Error))
        );
        let lines: Vec<_> =
            bad_settings.iter().map(|bad| format!("{} => {}\n", &text[bad.span], bad.message)).collect();
        expect![[r#"
            limit => Unknown setting `limit`. Use `[limits]`, `[rules]`, `[tests]`, `[solution]`, `[languages.cpp]`, `[subtask]` or `[scores]`.
            [6, 2] => Expected `columns = [smallest, largest]`: two whole numbers from 1 to 2147483647, in that order.
            "many" => Expected `steps = [smallest, largest]`: two whole numbers from 0 to 2147483647, in that order.
            depth => Unknown setting `depth`. Use `rows`, `columns`, `steps`, `time-ms` or `memory-mib`.
            duplicate-cases => Unknown setting `duplicate-cases`. Use a diagnostic's code, such as `duplicate-case`.
            "off" => `row-width` is too serious to turn off. Remove this line.
            "loud" => Expected "off", "hint", "warning" or "error".
            "./a.out" => Expected the program and its arguments as a list, such as `["python3", "solution.py"]`.
        "#]]
        .assert_eq(&lines.concat());
    }

    #[test]
    fn broken_toml_is_one_bad_setting() {
        let (config, bad_settings) = read("[limits]\nrows = [2, 9\n");
        assert_eq!((config, bad_settings.len()), (Config::default(), 1));
    }

    #[test]
    fn a_common_slip_gets_advice_that_works() {
        for (text, advice) in [
            ("limits.time-ms = 1s", "a number such as `1000`"),
            ("limits.rows = [2，8]", "English punctuation"),
            ("time-ms = 1000", "`time-ms` belongs in `[limits]`"),
            ("score = 40", "`score` belongs in `[subtask]`"),
            ("blank-line = \"off\"", "`blank-line` belongs in `[rules]`"),
        ] {
            let message = &read(text).1[0].message;
            assert!(message.contains(advice), "{text}: {message}");
        }
    }

    #[test]
    fn the_settings_of_a_test_set_are_read() {
        let text = r#"
            limits = { time-ms = 1500, memory-mib = 32 }
            tests = { files = ["./data/**/*.in", "*.txt"], one-case = true }
            solution.source = "a.cpp"
            languages.py.run = ["pypy3", "{source}"]
        "#;
        let (config, bad_settings) = read(text);
        assert_eq!(bad_settings, []);
        assert_eq!(config.limits.time, Some(Duration::from_millis(1500)));
        assert_eq!(config.limits.memory_mib, Some(32));
        assert!(config.limits.one_case);
        assert_eq!(config.solution_source.as_deref(), Some("a.cpp"));
        assert_eq!(config.languages["python"].run.as_deref().unwrap(), ["pypy3", "{source}"]);
        let matches = ["data/1.in", "data/a/1.in", "1.in", "a.txt", "data/a.txt"];
        assert_eq!(
            matches.map(|path| !config.test_files.matching(path.as_ref()).is_empty()),
            [true, true, false, true, false]
        );
    }

    #[test]
    fn bad_settings_of_a_test_set_say_what_to_write() {
        let texts = [
            "limits.time-ms = 0",
            "limits.memory-mib = 1.5",
            "tests.files = '*.in'",
            "tests.files = ['../*.in']",
            "tests.files = ['[a']",
            "tests.one-case = 'yes'",
            "solution = { command = ['a'], source = 'a.c' }",
            "languages.go.run = ['go']",
            "languages.c = 1",
            "languages.c.run = []",
            "subtask.score = -1",
            "scores.a.cpp = 40",
        ];
        let messages = texts.map(|text| read(text).1.remove(0).message + "\n");
        expect![[r#"
            Expected a whole number of milliseconds, from 1 to 2147483647.
            Expected a whole number of MiB, from 1 to 2147483647.
            Expected a list of patterns, such as `["data/**/*.in"]`.
            `../*.in` leads out of the folder of maze.toml. Write a pattern such as "data/**/*.in".
            `[a` is not a pattern: unclosed character class; missing ']'. Write a pattern such as "data/**/*.in".
            Expected `true` or `false`.
            A solution has a `source` or a `command`, not both. Remove one.
            Unknown setting `go`. Use `c`, `cpp`, `java`, `python` or `rust`.
            Expected a section. Write `[languages.c]` on a line of its own.
            Expected the program and its arguments as a list, such as `["{program}"]`.
            Expected a whole number of points, from 0 to 1000000.
            Put the solution's path in quotes, such as `"accepted/a.cpp" = 100`.
        "#]]
        .assert_eq(&messages.concat());
    }
}
