//! New text for maze.toml that changes one setting and keeps the rest: comments, layout and line ends.

use anyhow::{Context, Result};
use toml_edit::{Array, Decor, DocumentMut, Item, Key, RawString, TableLike, Value};

use super::Config;
use crate::syntax::Field;

/// Sets `solution.command`, in place of `solution.source`.
pub fn with_solution(text: &str, command: &[String]) -> Result<String> {
    with_section(text, "solution", |table| {
        rename(table, "source", "command");
        set(table, "command", Value::Array(command.iter().collect()));
    })
}

/// Sets `solution.source`, in place of `solution.command`.
pub fn with_solution_source(text: &str, source: &str) -> Result<String> {
    with_section(text, "solution", |table| {
        rename(table, "command", "source");
        set(table, "source", source.into());
    })
}

/// Widens one limit as far as `value`.
pub fn with_room_for(text: &str, field: Field, value: u32) -> Result<String> {
    let (config, _) = Config::parse(text);
    let limit = field.limit(&config.limits);
    let ends = [value.min(*limit.start()), value.max(*limit.end())];
    with_section(text, "limits", |table| set(table, field.key(), ends.into_iter().map(i64::from).collect()))
}

fn with_section(text: &str, section: &str, change: impl FnOnce(&mut dyn TableLike)) -> Result<String> {
    let body = text.trim_start_matches('\u{FEFF}');
    let bom = &text[..text.len() - body.len()];
    let mut document: DocumentMut = body.parse().ok().context("maze.toml is not valid TOML. Fix it first")?;
    let table = document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut();
    change(table.with_context(|| format!("`{section}` in maze.toml is not a section. Fix it first"))?);
    Ok(format!("{bom}{}", with_line_ends_of(body, &document.to_string())))
}

/// The comments of the old key go with it. A value that the new key had is dropped.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let Some(decor) = table.key(old).map(|key| key.leaf_decor().clone()) else { return };
    let Some(item) = table.remove(old) else { return };
    table.remove(new);
    table.entry_format(&Key::new(new).with_leaf_decor(decor)).or_insert(item);
}

fn set(table: &mut dyn TableLike, key: &str, mut new: Value) {
    let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) else {
        table.insert(key, Item::Value(new));
        return;
    };
    if let Value::Array(old) = old
        && let Value::Array(new) = &new
        && new.len() >= old.len()
    {
        return replace_elements(old, new);
    }
    // The comments inside an array have no place in the new value, so they move above the key.
    let comments = old.as_array().map(comments_in).unwrap_or_default();
    *new.decor_mut() = old.decor().clone();
    *old = new;
    if !comments.is_empty()
        && let Some(mut key) = table.key_mut(key)
    {
        let above = raw_text(key.leaf_decor().prefix()).to_owned();
        key.leaf_decor_mut().set_prefix(above + &comments);
    }
}

/// Each element keeps the spaces and comments around it.
fn replace_elements(old: &mut Array, new: &Array) {
    for (index, element) in new.iter().enumerate() {
        if index < old.len() {
            old.replace(index, element.clone());
        } else {
            old.push(element.clone());
        }
    }
}

/// One comment a line.
fn comments_in(array: &Array) -> String {
    let around_elements = array.iter().map(Value::decor).flat_map(|it: &Decor| [it.prefix(), it.suffix()]);
    let lines = around_elements.chain([Some(array.trailing())]).flat_map(|raw| raw_text(raw).lines());
    lines.map(str::trim).filter(|line| line.starts_with('#')).map(|comment| format!("{comment}\n")).collect()
}

fn raw_text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The TOML library ends every line with LF. A line that is unchanged gets its own end back, and a new one that of
/// the first line.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let mut old_lines: Vec<&str> = old.split_inclusive('\n').filter(|line| line.ends_with('\n')).collect();
    let usual_end = if old_lines.first().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
    let mut text = String::new();
    for line in new.lines() {
        match old_lines.iter().position(|old| old.trim_end_matches(['\r', '\n']) == line) {
            Some(index) => text.push_str(old_lines.remove(index)),
            None => text.extend([line, usual_end]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_other_settings_stay() {
        let text = "# ours\n[limits]\nrows = [2, 6] # small\n";
        let text = with_room_for(text, Field::Rows, 9).unwrap();
        let text = with_solution(&text, &["./a b".into()]).unwrap();
        assert_eq!(text, "# ours\n[limits]\nrows = [2, 9] # small\n\n[solution]\ncommand = [\"./a b\"]\n");
        assert!(with_solution("[limits", &[]).is_err());
    }

    #[test]
    fn line_ends_and_comments_inside_an_array_stay() {
        let text = "\u{FEFF}[limits]\r\n# mixed\nrows = [\r\n  2, # least\r\n  6, # most\r\n]\r\n";
        assert_eq!(with_room_for(text, Field::Rows, 9).unwrap(), text.replace('6', "9"));
        assert_eq!(with_room_for(text, Field::Steps, 60).unwrap(), format!("{text}steps = [1, 60]\r\n"));
    }

    #[test]
    fn a_source_and_a_command_replace_each_other() {
        let text = "[solution]\n# mine\ncommand = [\n  'pypy', # quick\n  'a.py',\n] # end\n";
        let text = with_solution_source(text, "a.cpp").unwrap();
        assert_eq!(text, "[solution]\n# mine\n# quick\nsource = \"a.cpp\" # end\n");
        let text = with_solution(&text, &["./a".into()]).unwrap();
        assert_eq!(text, "[solution]\n# mine\n# quick\ncommand = [\"./a\"] # end\n");
    }
}
