use super::*;

/// Each case as `T:rows` or as its flaws' names, with ` | ` between cases.
fn reading(text: &str) -> String {
    let describe = |case: &Case| match case.maze() {
        Some(maze) => format!("{}:{}", maze.steps, maze.grid.to_string().trim_end().replace('\n', "/")),
        None => {
            let name = |flaw: Flaw| format!("{flaw:?}").split(' ').next().unwrap().to_owned();
            case.flaws().map(name).collect::<Vec<_>>().join("+")
        }
    };
    Document::parse(text.into()).cases().iter().map(describe).collect::<Vec<_>>().join(" | ")
}

#[test]
fn clear_spellings_all_read_the_same() {
    for text in [
        "2\n2 3 3\nSD.\nX..\n",
        "2\n3\n3\nSD.\nX..\n",
        "2 3\n\n3\n\nSD.\n\nX..\n",
        "+2 +03 3\nSD。\nX..\n",
        "2 3 3<br>SD.<BR/>X..<br />0 0 0",
        "Sample Input<br>2 3 3<br>SD.<br>X..",
        "2 3 3->NO\nSD.//top\nX../* bottom */\n",
        "2 /* N */ 3 /* M */ 3\nSD.\nX..\n",
        "2 3 3\nS D . # top\nX . . - NO\n",
        "2 3 3\nSD .\nX\u{200B}..\n",
        "2 3 3 Yes.\nSD.\nX.. No...\n",
        "2 3 3\nYES\n---\nSD.\nX..\n",
        "S is the start\nX = wall\n2 3 3\nSD.\nX..\n3 is too long\n",
        "/*\n2 3 3\nSD.\nX..\n0 0 0\n*/\n",
        "/* 2 3 3 SD. X..*/",
        "/**\n * Input:\n * 2 3 3\n * SD.\n * X..\n **/\nint main() {\n  x = 1;\n  return 0;\n}\n",
        "// // 2 2 1\n// // SD\n// // ..\n// 2 3 3\n//\n// SD.\n// X.. // NO\n",
        "He wrote:\n> > 2 3 3\n>> SD.\n> > X..\n",
        "# 2 3 3\n# SD.\n# X..\n",
        "/* 2 2 1\nSD\n.. */\n2 3 3\nSD.\nX..\n",
        "/* not closed\n2 3 3\nSD.\nX..\n",
        "2 3 3 SD. X.. 0 0 0 2 2 1 SD ..",
    ] {
        assert_eq!(reading(text), "3:SD./X..", "{text:?}");
    }
}

#[test]
fn data_that_touches_other_text_is_read() {
    for text in [
        "2,3,3\nSD.\nX..\n0,0,0\n",
        "2, 3, 3,\nSD.\nX..\n0, 0, 0\n",
        "２，３，３\nSD.\nX..\n",
        "2;3;3 SD. X..",
        "2 3 ,3\nSD.\nX..\n",
        "**2 3 3**\nSD.&nbsp;\nX..*/",
        "<!--2 3 3\nSD.\nX..\n0 0 0-->",
        "<pre class=\"in\">2 3 3\nSD.\nX..</pre>",
        "<p>2 3 3</p><p>SD.</p>\n<p>X..</p><p>0 0 0</p>",
        "<h2>Input</h2><pre>2 3 3\nSD.\nX..\n0 0 0</pre>",
        "样例输入2 3 3\nSD.\nX..样例输出\n",
        "Ввод：2 3 3\nSD.\nX..\n0 0 0Вывод\n",
        "Case 1: 2 3 3 (easy)\nSD.\nX..Sample Output\n",
        "Input 1 2 3 3\nS D .\nX . .\n",
        "Sample Input 2 3 3 SD. X.. 0 0 0 Sample Output YES",
        "data = \"\"\"2 3 3\nSD.\nX..\"\"\"\n",
        "\"2 3 3\",\n\"SD.\",\n\"X..\",\n\"0 0 0\"\n",
        "[\"2 3 3\", \"SD.\",\"X..\"]",
        r#"run("2 3 3\nSD.\nX..\n0 0 0\n");"#,
        "`2 3 3 SD. X..`",
        "“2 3 3\nSD.\nX..”",
        "| 1 | 2 3 3<br>SD.<br>X..|YES|\n",
        "| 2 3 3 |\n| SD. |\n| X.. |\n",
        "// Input: 2 3 3\n// SD.\n// X..\n",
        "/* Input:2 3 3\nSD.\nX..*/",
    ] {
        assert_eq!(reading(text), "3:SD./X..", "{text:?}");
    }
}

#[test]
fn code_prose_and_checkerboards_are_not_data() {
    for other in [
        "sx = i;\nSX = i;\ns.x += 1;\ndx [0] = 1;\nxs << d;",
        "int a =\n  dx\n  + 1;",
        "and so on\n...\nto the end",
        "dx and dy are steps",
        "int d[] = {\n0, 0, 0,\n1, 2, 3\n};",
        "f(1, 2, 3)\nsx = i;",
        "0 1 0 1 0 1",
        "0 1 0\n1 0 1\n0 1 0",
        "1 0\n0 1",
        "0101\n1010\n0101",
        "0 1 0 1 even\n1 0 1 0 odd",
        "colours:\nS 1 0 1\n1 0 1 0\n0 1 0 D",
    ] {
        for text in [
            format!("{other}\n2 3 3\nSD.\nX..\n"),
            format!("2 3 3\nSD.\nX..\n{other}\n"),
            format!("{other}\n/*\n2 3 3\nSD.\nX..\n*/\n{other}\n"),
            format!("/*\n{other}\n*/\n// 2 3 3\n// SD.\n// X..\n"),
        ] {
            assert_eq!(reading(&text), "3:SD./X..", "{text:?}");
        }
    }
}

#[test]
fn a_case_that_is_commented_out_or_quoted_in_a_sentence_stays_a_note() {
    for note in ["# 1 2 1 SD", "# was: 1 2 1 SD", "unlike 1 2 1 SD above", "; 1 2 1\n; SD"] {
        assert_eq!(reading(&format!("2 3 3\nSD.\nX..\n{note}\n")), "3:SD./X..", "{note:?}");
    }
    assert_eq!(reading("2 3 3 was 2 3 5\nSD.\n; XXX\nX..\n"), "3:SD./X..");
}

#[test]
fn three_numbers_in_a_remark_are_no_header() {
    for remark in ["sizes 2 3 4", "(was 2 3 5)", "1,2,3"] {
        let text = format!("{remark}\n2 3 3\n{remark}\nSD.\n{remark}\nX..\n{remark}\n0 0 0\n");
        assert_eq!(reading(&text), "3:SD./X..", "{remark:?}");
    }
}

#[test]
fn an_unfinished_case_leaves_a_pasted_one_below_it_whole() {
    assert_eq!(reading("2 3 1\nS..\nSample:2 3 3\nSD.\nX..\n"), "MissingRows | 3:SD./X..");
    assert_eq!(reading("1,2,1\nSD\n2,3,1\n2,3,3\nSD.\nX..\n"), "1:SD | MissingRows | 3:SD./X..");
}

#[test]
fn nuls_are_skipped() {
    let text: String = "2 3 3 // NO\r\nSD.\r\nX#.\r\n2 3 3\r\nSD.\r\nX..\r\n".chars().flat_map(|c| [c, '\0']).collect();
    assert_eq!(reading(&text), "UnknownCell | 3:SD./X..");
    let document = Document::parse(text.clone());
    assert_eq!(&text[document.cases()[1].row(0).span], "S\0D\0.");
    assert_eq!(&text[document.answers[0].span], "N\0O");
}

#[test]
fn a_case_is_exact_only_in_the_judges_form() {
    let is_exact = |text: &str| Document::parse(text.into()).cases()[0].is_exact();
    assert!(is_exact("2 2 10\nSD\nX.\n") && is_exact("1 2 0\nSD"));
    for text in ["2 2 1 SD\n..", "2 2 1\nSD ..", "2\n2 1\nSD\n..", "2 2 01\nSD\n..", "2,2,1\nsD\n..", "2 3 1\nSD.\n…"]
    {
        assert!(!is_exact(text), "{text:?}");
    }
}

#[test]
fn the_parts_of_an_exact_case_are_where_they_are_written() {
    let text = "title\n3 10 100\nS.........\nXXXXXXXXX.\nD.........\n";
    let document = Document::parse(text.into());
    let case = &document.cases()[0];
    assert!(case.is_exact());
    assert_eq!(Field::ALL.map(|field| &text[case.span_of(field)]), ["3", "10", "100"]);
    assert!(case.rows().map(|row| &text[row.span]).eq(text.lines().skip(2)));
    assert_eq!(case.rows_touching(case.title()), 0..0);
    assert_eq!(case.rows_touching(Span::new(case.row(1).span.end(), text.len())), 1..3);
}

/// Lines of exact cases, and of what might be taken for a part of one.
fn random_lines(random: &mut fastrand::Rng, count: usize) -> String {
    let exact = ["2 2 1\nSD\n..", "1 2 1\nDS", "3 1 256\nS\n.\nD", "2 7 12\nS..X...\n...X..D"];
    let others = "2 2 1|2 2|5|SD|..|X|S D|sD|0 0 0|2 2 0|02 2 1|2,2,1|0 1 0|1 0 1|YES|# NO|###|Sample:|/*|*/|```|> SD||\
        Do this|2 2 1\nSS\n..|2 2 1\nSD\n.|2 2 1\nSD\n..  YES|9 2 1\nSD|1 2 9999999999\nSD|1 2 1\nS好";
    let others: Vec<&str> = others.split('|').collect();
    let mut line = || {
        let choices = if random.bool() { &exact[..] } else { &others };
        format!("{}\n", random.choice(choices).unwrap())
    };
    (0..count).map(|_| line()).collect()
}

/// With CR for LF, every span stays where it is but no case is exact, so all are read word by word.
#[test]
fn runs_of_exact_cases_are_read_as_they_would_be_word_by_word() {
    let parts = |text: String| {
        let document = Document::parse(text);
        let parts_of = |case: &Case| {
            let rows: Vec<Row> = case.rows().collect();
            let values = Field::ALL.map(|field| case.value(field));
            (case.span, case.header(), values, rows, case.flaws().collect::<Vec<_>>(), case.maze().cloned())
        };
        (document.entries.iter().map(parts_of).collect::<Vec<_>>(), document.notes, document.answers)
    };
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..20_000 {
        let text = random_lines(&mut random, round % 10);
        assert_eq!(parts(text.clone()), parts(text.replace('\n', "\r")), "{text}");
    }
}

#[test]
fn cases_that_share_memory_in_a_large_file_are_read_as_in_a_small_one() {
    let start = "2 2 1\nSD\n..\n";
    let lines = random_lines(&mut fastrand::Rng::with_seed(1), 10_000);
    let small = Document::parse(format!("{start}{lines}"));
    let large = Document::parse(format!("{}{lines}", start.repeat(100_001)));
    let moved = |case: &Case| case.at(case.span.moved_to(case.span.start() + 100_000 * start.len()));
    assert!(small.entries.iter().map(moved).eq(large.entries[100_000..].iter().cloned()));
}

#[test]
fn an_edit_reads_only_the_cases_near_it() {
    for line_end in ["\n", "\r\n"] {
        let text: String = (1..=100).map(|steps| format!("2 2 {steps}\nSD\n..\n").replace('\n', line_end)).collect();
        let edited = Document::parse(text.clone()).edited(text.replace("2 2 50", "2 2 5000"));
        assert_eq!([edited.same_before, edited.same_after], [48, 50]);
    }
}

#[test]
fn single_characters_are_rows_when_m_is_1() {
    assert_eq!(reading("3 1 2 S . D"), "2:S/./D");
    assert_eq!(reading("1 3 2 S . D 3 1 2\nS . D"), "2:S.D | 2:S/./D");
}

#[test]
fn one_typo_is_one_flaw() {
    for (case, flaw) in [
        ("2", "MissingNumber"),
        ("2 3\nSD.\nX..", "MissingNumber"),
        ("2 3 3 3\nSD.\nX..", "ExtraNumber"),
        ("2 3 3.5\nSD.\nX..", "BadNumber(Steps,"),
        ("2 3 3s\nSD.\nX..", "BadNumber(Steps,"),
        ("-2 3 3\nSD.\nX..", "BadNumber(Rows,"),
        ("2 2147483648 3\nSD.\nX..", "BadNumber(Columns,"),
        ("0 3 3\nSD.\nX..", "ZeroSize"),
        ("2001 2000 3", "TooLarge"),
        ("SD.\nX..", "MissingHeader"),
        ("2,3,3,3\nSD.\nX..", "MissingHeader"),
        ("size:-2 3 3\nSD.\nX..", "MissingHeader"),
        ("2 3 1,000\nSD.\nX..", "BadNumber(Steps,"),
        ("1 0 1", "ZeroSize"),
        ("2,3,3\nSD#\nX..", "UnknownCell"),
        ("Case 2: 2 3 3\nSD\nX..", "RowWidth(0)"),
        ("2 3 3\nSD.\nX..oo", "RowWidth(1)"),
        ("3 2 3\nSD.\nX..", "SwappedSize"),
        ("2 4 3\nSD.\nX..", "WrongSize"),
        ("1 3 3\n...\nSD.", "WrongSize"),
        ("3 3 3\nS..\nX", "MissingRows"),
        ("2 3 3\nS.\nX..", "RowWidth(0)"),
        ("2 3 3\nSD.\nX#..", "RowWidth(1)"),
        ("2 3 3 odd\nSD.\nX..", "ExtraRow(0)"),
        ("2 3 3\nSD.X..", "RowBreaks(0)"),
        ("2 3 3\nSD.\nX\n..", "RowBreaks(1)"),
        ("2 3 3\nSD.\n.\nX..", "ExtraRow(1)"),
        ("2 3 3\nSD#\n#..", "UnknownCell"),
        ("2 3 3\nSD.\n###", "UnknownCell"),
        ("2 3 3\nSD.\n000", "UnknownCell"),
        ("2 3 3\nSD.\n0.0", "UnknownCell"),
        ("2 3 3\nS D .\n0 . .", "UnknownCell"),
        ("2 3 3\nSE.\nX..", "UnknownCell"),
        ("2 3 3\n...\n...", "Missing(Start)"),
        ("2 3 3\nSS.\n...", "Repeated"),
    ] {
        let text = format!("1 2 1\nSD\n{case}\n1 2 3\nDS\n0 0 0\n");
        assert_eq!(reading(&text), format!("1:SD | {flaw} | 3:DS"), "{case:?}");
    }
}

#[test]
fn each_grid_without_a_header_is_a_case() {
    assert_eq!(reading("S.\n.D\n..\n\n..\nSD\nS.D\n"), "MissingHeader | MissingHeader | MissingHeader");
}

#[test]
fn a_blank_line_parts_two_grids_whatever_the_line_ends() {
    let rows_of_first = |gap: &str| Document::parse(format!("SD\n..{gap}..\nSD\n")).entries[0].rows().count();
    assert_eq!(["\n", "\r", "\r\n"].map(rows_of_first), [3; 3]);
    assert_eq!(["\n\n", "\r\r", "\r\n\r\n", "\n\r"].map(rows_of_first), [2; 4]);
}

#[test]
fn typing_a_case_never_changes_its_neighbours() {
    for typed in ["2 3 3\nSD.\nX..", "10 1 9 // tall\nS\n.\n.\n.\n.\n.\n.\n.\n.\nD", "2 2 2 /* NO */\nS X\nX D"] {
        for len in 0..=typed.len() {
            let found = reading(&format!("2 2 1\nSD\n..\n{}\n3 1 2\nS\n.\nD\n0 0 0\n", &typed[..len]));
            assert!(found.starts_with("1:SD/.. | ") && found.ends_with(" | 2:S/./D"), "{:?}: {found}", &typed[..len]);
        }
    }
}

#[test]
fn written_answers_go_to_their_cases() {
    let answers = |text: &str| {
        let document = Document::parse(text.replace('@', "1 2 1\nSD"));
        document.answers.iter().map(|answer| (answer.case, answer.is_yes)).collect::<Vec<_>>()
    };
    let yes_then_no = [(0, true), (1, false)];
    assert_eq!(answers("@ -> YES\n@ // expected: no\n"), yes_then_no);
    assert_eq!(answers("@\nYES\n@\nNO (parity)\n"), yes_then_no);
    assert_eq!(answers("@ // Case 1: YES\n@ // the answer is NO because of parity\n"), yes_then_no);
    assert_eq!(answers("// YES\n@\n// NO\n@\n"), yes_then_no);
    assert_eq!(answers("@\n@\n0 0 0\nSample Output\nYES\nNO\n"), yes_then_no);
    assert_eq!(answers("@ // no walls\n@ // NO WALLS\n@ // YES or NO\n@ // No. 4\n"), []);
    assert_eq!(answers("@\n@\n0 0 0\nYES\n"), []);
}
