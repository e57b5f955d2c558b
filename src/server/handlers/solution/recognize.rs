//! Telling a solution to this problem from the user's solutions to other problems.

use std::path::Path;

use crate::workspace::first_bytes;

/// No judge takes a longer source, so the rest is not read.
const MAX_SOURCE_BYTES: u64 = 64 << 10;

/// These have a different problem with the number 1010.
const OTHER_JUDGES: [&str; 10] = ["poj", "pku", "zoj", "bzoj", "luogu", "uva", "pat", "cf", "codeforces", "leetcode"];

pub fn is_for_this_problem(source: &Path) -> bool {
    let mut bytes = first_bytes(source, MAX_SOURCE_BYTES).unwrap_or_default();
    // Without its zero bytes, the ASCII in UTF-16 reads as in every other encoding.
    bytes.retain(|&byte| byte != 0);
    is_named_for_problem(source) || has_problem_words(&String::from_utf8_lossy(&bytes))
}

/// By the names of the file and its folder, as in `1010.cpp`, `hdu1010/Main.java` and `zoj/2110.c`.
fn is_named_for_problem(source: &Path) -> bool {
    let folder = source.parent().and_then(Path::file_name).unwrap_or_default();
    let name = format!("{} {}", folder.display(), source.file_stem().unwrap_or_default().display()).to_lowercase();
    let has_number = |number: &str| name.split(|c: char| !c.is_ascii_digit()).any(|found| found == number);
    let has_word = |word: &str| name.split(|c: char| !c.is_ascii_alphabetic()).any(|found| found == word);
    name.contains("tempter")
        || (has_number("1010") && !OTHER_JUDGES.into_iter().any(has_word))
        || (has_number("2110") && has_word("zoj"))
}

/// The problem's title, or the cells that a solution looks for and the answers that it prints.
fn has_problem_words(text: &str) -> bool {
    let has_cell = |cell: char| ['\'', '"'].iter().any(|quote| text.contains(&format!("{quote}{cell}{quote}")));
    let text_in_lower_case = text.to_lowercase();
    let has_cells = has_cell('D') && (has_cell('S') || has_cell('X')) && (has_cell('X') || has_cell('.'));
    text_in_lower_case.contains("tempter of the bone") || (has_cells && text_in_lower_case.contains("yes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_only_with_this_problems_number_or_title() {
        for name in ["1010.cpp", "HDU1010_v2.c", "hdu/1010/Main.java", "zoj/2110.py", "TempterOfTheBone.rs"] {
            assert!(is_named_for_problem(Path::new(name)), "{name}");
        }
        for name in ["1011.cpp", "10100.cpp", "20231010.py", "poj1010.cpp", "zoj/1010.c", "hdu2110.c", "main.py"] {
            assert!(!is_named_for_problem(Path::new(name)), "{name}");
        }
    }

    #[test]
    fn a_text_counts_only_with_the_cells_and_an_answer() {
        assert!(has_problem_words("if (c == 'S') x = i; if (c == 'D' || c == 'X') puts(\"YES\");"));
        assert!(has_problem_words("row.find(\"S\"), row.find(\"D\"), cell == \".\"; print('Yes')"));
        assert!(has_problem_words("// Tempter of the Bone"));
        assert!(!has_problem_words("if (c == 'S' || c == 'E' || c == '.') puts(\"YES\");"));
        assert!(!has_problem_words("if (suit == 'S' || suit == 'D' || suit == 'H') puts(\"YES\");"));
    }
}
