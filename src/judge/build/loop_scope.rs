//! In Visual C++ 6, the variable of a `for` can be used after the loop. GCC has no flag for that, so the source is
//! changed.

use super::tokens::tokens;

/// Moves the declaration of `name` out of the last `for` whose block is still open on line `used_on`. No line moves.
/// Returns the new source and the line of that loop.
pub fn declare_before_loop(source: &str, name: &str, used_on: usize) -> Option<(String, usize)> {
    let tokens = tokens(source);
    let offset = |token: &str| token.as_ptr().addr() - source.as_ptr().addr();
    let line = |token: &str| source[..offset(token)].matches('\n').count() + 1;
    let mut loops: Vec<(usize, &str, &str)> = Vec::new();
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate().skip(1).take_while(|(_, token)| line(token) <= used_on) {
        match &tokens[index - 1..] {
            [_, "{", ..] => depth += 1,
            [_, "}", ..] if line(token) < used_on => {
                depth = usize::saturating_sub(depth, 1);
                loops.retain(|&(loop_depth, ..)| loop_depth <= depth);
            }
            // After anything else, the loop is the whole body of another statement, and its variable ends with that.
            [";" | "{" | "}", "for", "(", rest @ ..] => {
                let end = rest.iter().position(|&it| it == ";")?;
                let is_type = |word: &str| ["int", "long", "short", "char", "unsigned", "size_t"].contains(&word);
                let declares = |pair: &[&str]| pair[1] == name && (is_type(pair[0]) || pair[0] == ",");
                if is_type(rest[0]) && rest[..end].windows(2).any(declares) {
                    loops.push((depth, token, &source[offset(rest[0])..offset(rest[end])]));
                }
            }
            _ => {}
        }
    }
    let (_, keyword, declaration) = loops.pop()?;
    let (before, opening) = source[..offset(declaration)].split_at(offset(keyword));
    let after = &source[offset(declaration) + declaration.len()..];
    Some((format!("{before}{declaration}; {opening}{after}"), line(keyword)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_variable_that_visual_cpp_would_keep_is_moved() {
        let moved = |first_line: &str| declare_before_loop(&format!("{{ {first_line}\ni = 0; }}"), "i", 2);
        assert_eq!(moved("for (int k, i = 0;;) {}"), Some(("{ int k, i = 0; for (;;) {}\ni = 0; }".into(), 1)));
        for ended in ["{ for (int i;;); }", "if (a) for (int i;;);", "for (int k = i;;);", "// ; for (int i;;);"] {
            assert_eq!(moved(ended), None, "{ended}");
        }
    }
}
