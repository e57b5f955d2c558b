//! The editor's side of a text: plain and slow, and written apart from the server's.

use serde_json::{Value, json};

pub fn width(c: char, encoding: &str) -> usize {
    match encoding {
        "utf-8" => c.len_utf8(),
        "utf-16" => c.len_utf16(),
        _ => 1,
    }
}

/// Every place where a cursor can stand, as (line, character, byte offset).
pub fn places(text: &str, encoding: &str) -> Vec<(u64, u64, usize)> {
    let (mut places, mut line, mut character) = (Vec::new(), 0, 0);
    for (offset, c) in text.char_indices() {
        if c == '\n' && text[..offset].ends_with('\r') {
            continue;
        }
        places.push((line, character, offset));
        (line, character) =
            if c == '\n' || c == '\r' { (line + 1, 0) } else { (line, character + width(c, encoding) as u64) };
    }
    places.push((line, character, text.len()));
    places
}

pub fn range(from: (u64, u64), to: (u64, u64)) -> Value {
    json!({"start": {"line": from.0, "character": from.1}, "end": {"line": to.0, "character": to.1}})
}

/// Panics on a position that does not exist, and on edits that overlap.
pub fn apply(text: &str, edits: &Value, encoding: &str) -> String {
    let places = places(text, encoding);
    let offset = |position: &Value| {
        let wanted = (position["line"].as_u64().unwrap(), position["character"].as_u64().unwrap());
        places[places.binary_search_by_key(&wanted, |place| (place.0, place.1)).expect("a real position")].2
    };
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits.as_array().unwrap() {
        result += &text[copied..offset(&edit["range"]["start"])];
        result += edit["newText"].as_str().unwrap();
        copied = offset(&edit["range"]["end"]);
    }
    result + &text[copied..]
}
