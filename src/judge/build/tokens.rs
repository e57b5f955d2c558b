//! Splits a C, C++ or Java source into tokens.

/// Words and single punctuation characters, without comments and literals.
pub fn tokens(source: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        rest = if rest.starts_with("//") {
            rest.split_once(['\n', '\r']).map_or("", |(_, after)| after)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else if let Some(quote) = ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
            after_literal(&rest[quote.len()..], quote)
        } else {
            let word_length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
            tokens.push(token);
            after
        };
        rest = rest.trim_start();
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if let Some(after) = text[at..].strip_prefix(quote) {
            return after;
        } else if character == '\\' {
            characters.next();
        }
    }
    ""
}
