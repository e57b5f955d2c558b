//! New text for maze.toml that changes one setting and keeps the rest, comments included.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Value};

use super::Config;
use crate::syntax::Field;

pub fn with_solution(text: &str, command: &[String]) -> Result<String> {
    with(text, "solution", "command", command.iter().collect())
}

/// Widens one limit as far as `value`.
pub fn with_room_for(text: &str, field: Field, value: u32) -> Result<String> {
    let limits = Config::parse(text).0.limits;
    let limit = field.limit(&limits);
    let ends = [value.min(*limit.start()), value.max(*limit.end())];
    with(text, "limits", field.key(), ends.into_iter().map(i64::from).collect())
}

fn with(text: &str, section: &str, key: &str, array: Array) -> Result<String> {
    let mut document: DocumentMut = text.parse().ok().context("maze.toml is not valid TOML. Mend it first")?;
    let table = document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut();
    let item = table.with_context(|| format!("`{section}` in maze.toml is not a section. Mend it first"))?;
    let item = item.entry(key).or_insert(Item::None);
    let mut value = Value::Array(array);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(document.to_string())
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
}
