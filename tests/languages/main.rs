//! `stress` on students' programs in C, C++, Java and Python. It needs gcc and g++ with sanitizers, a JDK and python3.
//!
//! Each wrong program is a right one from `programs`, with one mistake made in it.

mod guessing;
mod students;
#[path = "../stress/workbench.rs"]
mod workbench;

use workbench::{Json, Workbench};

const C: &str = include_str!("programs/right.c");
const CPP: &str = include_str!("programs/right.cpp");
const JAVA: &str = include_str!("programs/right.java");
const PYTHON: &str = include_str!("programs/right.py");

fn stress(name: &str, source: &str) -> Json {
    stress_with(name, source, "")
}

fn stress_with(name: &str, source: &str, settings: &str) -> Json {
    let workbench = Workbench::with(&[(name, source), ("maze.toml", settings), ("in.txt", "0 0 0\n")]);
    let json = workbench.json("stress", &[name]);
    assert_eq!(workbench.file_count(), 3, "something was left beside {name}");
    json
}

fn slip(source: &str, right: &str, wrong: &str) -> String {
    assert!(source.contains(right), "no {right:?} in the program");
    source.replacen(right, wrong, 1)
}

/// As in `a.c:12`, for the first line that has these words.
fn place(name: &str, source: &str, words: &str) -> String {
    format!("{name}:{}:", source.lines().position(|line| line.contains(words)).unwrap() + 1)
}

/// The C program is C++ too, and builds in a fraction of the time.
const C_AND_CPP: [&str; 2] = ["a.c", "a.cc"];

#[test]
fn right_programs_pass() {
    for (name, source) in [("a.c", C), ("a.cpp", CPP), ("1010 solution.java", JAVA), ("a.py", PYTHON)] {
        stress(name, source).assert("passed", &[], &[], &[]);
    }
}

/// This one also runs under Wine, with MinGW.
#[test]
fn a_path_may_hold_spaces_and_chinese_characters() {
    for name in ["我的 解答/迷宫 1.c", "我的 解答/迷宫 1.cpp"] {
        let workbench = Workbench::with(&[(name, &slip(C, "grid[row][column] = 'X';", ""))]);
        workbench.json("stress", &[name]).assert("wrong-answer", &["start-unmarked"], &[], &[]);
        let broken = slip(C, "return false;", "return 1 + * ) ;");
        workbench.write(name, &broken);
        let file_name = name.split_once('/').unwrap().1;
        workbench.json("stress", &[name]).assert("build-failed", &[], &[], &[&place(file_name, &broken, "1 + *")]);
    }
}

#[test]
fn a_compile_error_has_its_line() {
    for (name, source, right) in [
        ("a.c", C, "return false;"),
        ("a.cxx", C, "return false;"),
        ("a.java", JAVA, "return found;"),
        ("a.py", PYTHON, "return True"),
    ] {
        let broken = slip(source, right, "return 1 + * ) ;");
        stress(name, &broken).assert("build-failed", &[], &[], &[&place(name, &broken, "1 + *")]);
    }
    stress("a.c", "int f(void) { return 0; }").assert("build-failed", &[], &[], &["main"]);
    stress("a.java", "class A {}").assert("build-failed", &[], &[], &["no class has a main method"]);
}

#[test]
fn a_known_mistake_is_named_in_every_language() {
    let unmarked = slip(C, "grid[row][column] = 'X';", "");
    stress("a.c", &unmarked).assert("wrong-answer", &["start-unmarked"], &[], &["never marks S"]);
    let no_backtrack = slip(JAVA, "grid[r][c] = '.';", "");
    stress("a.java", &no_backtrack).assert("wrong-answer", &["no-backtrack"], &[], &[]);
    let too_tight = slip(PYTHON, "time < len(cells)", "time + 1 < len(cells)");
    stress("a.py", &too_tight).assert("wrong-answer", &["count-too-tight"], &[], &[]);
}

#[test]
fn a_time_out_names_the_prune_that_is_missing() {
    for (prune, cause) in [("hasParity && ", "no-parity-prune"), ("t < open && ", "no-count-prune")] {
        let json = stress_with("a.c", &slip(C, prune, ""), "[limits]\ntime-ms = 500");
        json.assert("time-out", &[cause], &[], &[]);
    }
}

#[test]
fn a_missing_return_is_named_whether_or_not_it_fails() {
    let void_in_effect = slip(C, "int main() {", "int prepare() { n = 0; }\nint main() {\n    prepare();");
    let at = |name| place(name, &void_in_effect, "int prepare");
    stress("a.c", &void_in_effect).assert("passed", &[], &["missing-return"], &[&at("a.c")]);
    let json = stress("a.cc", &void_in_effect);
    let names = if json.value["outcome"] == "passed" { "cautions" } else { "causes" };
    assert!(json.value[names][0] == "missing-return" && json.value.to_string().contains(&at("a.cc")), "{json:?}");
}

#[test]
fn an_index_out_of_bounds_is_quoted_even_if_the_plain_build_passes() {
    let peeks = slip(
        C,
        "if (y < 0 || x < 0 || y >= n || x >= m || grid[y][x] == 'X')",
        "volatile char seen = grid[y][x];\nif (y < 0 || x < 0 || y >= n || x >= m || seen == 'X')",
    );
    for name in C_AND_CPP {
        stress(name, &peeks).assert("passed", &[], &["out-of-bounds"], &[&place(name, &peeks, "char seen")]);
    }
    let java = slip(JAVA, "c >= m ||", "");
    stress("a.java", &java).assert("crash", &["out-of-bounds"], &[], &[&place("a.java", &java, "if (r < 0")]);
    let python = slip(PYTHON, "0 <= x < len(grid[0])", "0 <= x");
    stress("a.py", &python).assert("crash", &["out-of-bounds"], &[], &[&place("a.py", &python, "if is_inside")]);
}

#[test]
fn a_program_with_all_of_the_library_is_sanitized_whatever_it_uses_of_it() {
    for statement in ["", "vector<int> unused(1);", "valarray<int> unused;"] {
        let peek = format!("{statement} volatile char seen = grid[y][x];\nif (y < 0");
        let peeks = slip(CPP, "if (y < 0", &peek);
        stress("a.cpp", &peeks).assert("passed", &[], &["out-of-bounds"], &[&place("a.cpp", &peeks, "char seen")]);
    }
}

#[test]
fn the_sanitized_build_calls_the_same_overloads_as_the_plain_one() {
    let never_called =
        "char grid[8][8];\nlong long lcm(long long, long long) { abort(); }\ndouble norm(long) { abort(); }";
    let source = slip(CPP, "char grid[8][8];", never_called);
    let source = slip(&source, "if (y < 0", "volatile double unused = lcm(y, x) + norm(y);\nif (y < 0");
    let json = stress("a.cpp", &source);
    json.assert("passed", &[], &[], &[]);
    assert!(!json.value["message"].as_str().unwrap().contains("Caution"), "{}", json.value);
}

#[test]
fn a_debugging_container_names_an_index_out_of_bounds() {
    let peeks = slip(CPP, "if (y < 0", "vector<int> counts(1); counts[1]++;\nif (y < 0");
    let peeks = format!("#define _GLIBCXX_DEBUG\n{peeks}");
    let quotes: [&str; 2] = [&place("a.cpp", &peeks, "counts[1]"), "only holds 1"];
    stress("a.cpp", &peeks).assert("crash", &["out-of-bounds"], &[], &quotes);
}

#[test]
fn a_pass_with_a_fault_that_has_no_name_is_no_all_clear() {
    let overflows = slip(CPP, "if (y < 0", "volatile int large = INT_MAX; large = large + 1;\nif (y < 0");
    let quotes = ["Caution: It goes wrong", &place("a.cpp", &overflows, "INT_MAX;")];
    stress("a.cpp", &overflows).assert("passed", &[], &[], &quotes);
}

#[test]
fn a_name_that_clashes_with_every_library_does_not_build() {
    let clashes = slip(CPP, "char grid[8][8];", "char grid[8][8];\nint time;");
    stress("a.cpp", &clashes).assert("build-failed", &[], &[], &[&place("a.cpp", &clashes, "int time")]);
}

#[test]
fn a_name_that_clashes_with_a_newer_library_gets_a_caution() {
    let clashes = slip(CPP, "char grid[8][8];", "char grid[8][8];\nint future;\nint get() { return future; }");
    stress("a.cpp", &clashes).assert("passed", &[], &["dialect"], &[&place("a.cpp", &clashes, "return future")]);
}

#[test]
fn a_program_that_reads_a_file_is_named() {
    let reads = slip(C, "#ifndef ONLINE_JUDGE", "#if 1");
    stress("a.c", &reads).assert("wrong-format", &["reads-a-file"], &[], &[&place("a.c", &reads, "freopen")]);
    let writes = slip(&reads, "\"in.txt\", \"r\", stdin", "\"out.txt\", \"w\", stdout");
    stress("a.c", &writes).assert("wrong-format", &[], &[], &["writes to the file `out.txt`"]);
    let python = slip(PYTHON, "sys.stdin", "open('in.txt')");
    stress("a.py", &python).assert("crash", &["reads-a-file"], &[], &[]);
    let guarded = "import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\n[][0]\n";
    stress("a.py", guarded).assert("crash", &["out-of-bounds"], &[], &["a.py:3"]);
}

#[test]
fn a_program_for_one_case_is_right_only_where_a_file_holds_one() {
    let once = slip(C, "while (scanf", "if (scanf");
    stress("a.c", &once).assert("wrong-format", &["one-case-only"], &[], &[]);
    let settings = "[tests]\none-case = true";
    stress_with("a.c", &once, settings).assert("passed", &[], &[], &[]);
    let json = stress_with("a.c", &slip(&once, "grid[row][column] = 'X';", ""), settings);
    json.assert("wrong-answer", &["start-unmarked"], &[], &[]);
    assert!(!json.value["input"].as_str().unwrap().contains("0 0 0"));
}

#[test]
fn a_program_that_stops_after_a_pruned_case_is_not_taken_for_one() {
    let stops = slip(C, "puts(hasParity", "if (!hasParity) { puts(\"NO\"); break; }\nputs(hasParity");
    stress("a.c", &stops).assert("wrong-format", &[], &[], &["should be `continue`"]);
}

#[test]
fn a_program_that_counts_on_bare_line_ends_gets_a_caution() {
    let by_character =
        slip(C, "scanf(\"%s\", grid[r]);", "getchar(); for (int c = 0; c < m; c++) grid[r][c] = getchar();");
    stress("a.c", &by_character).assert("passed", &[], &["stray-space"], &["a space or CRLF"]);
}

#[test]
fn a_header_beside_the_source_is_never_stale() {
    let source = format!("#include \"words.h\"\n{}", slip(C, "\"YES\"", "AGREE"));
    let workbench = Workbench::with(&[("a.c", &source), ("words.h", "#define AGREE \"Yes\"")]);
    workbench.json("stress", &["a.c"]).assert("wrong-format", &["answer-spelling"], &[], &["\"Yes\""]);
    workbench.write("words.h", "#define AGREE \"yes\"");
    workbench.json("stress", &["a.c"]).assert("wrong-format", &["answer-spelling"], &[], &["\"yes\""]);
}

#[test]
fn a_header_on_the_include_path_is_never_stale() {
    let source = format!("#include <words.h>\n{}", slip(C, "\"YES\"", "AGREE"));
    let workbench = Workbench::with(&[("a.c", &source)]);
    let include_path = workbench.path("include");
    for word in ["\"Yes\"", "\"yes\""] {
        workbench.write("include/words.h", &format!("#define AGREE {word}"));
        let printed = workbench.run(&["stress", "a.c"], &[("C_INCLUDE_PATH", include_path.to_str().unwrap())]);
        assert!(printed.errors.contains(word), "{printed:?}");
    }
}

#[test]
fn a_java_class_beside_the_source_is_built() {
    let source = slip(JAVA, "\"YES\"", "Words.YES");
    let workbench = Workbench::with(&[
        ("a.java", &source),
        ("Words.java", "package hdu.p1010; class Words { static String YES = \"Yes\"; }"),
    ]);
    workbench.json("stress", &["a.java"]).assert("wrong-format", &["answer-spelling"], &[], &["also needs Words.java"]);
}

#[test]
fn the_longest_path_of_wide_limits_is_tried_with_a_large_stack() {
    let source = slip(C, "grid[8][8]", "grid[601][601]");
    let source =
        slip(&source, "    for (int i = 0", "    volatile char frame[99];\n    frame[0] = 0;\n    for (int i = 0");
    let settings = "[limits]\nrows = [2, 600]\ncolumns = [2, 600]\nsteps = [1, 360000]";
    assert_eq!(stress_with("a.c", &source, settings).value["outcome"], "passed");
    let json = stress_with("a.c", &slip(&source, "t < open", "t < 32768 && t < open"), settings);
    assert_eq!(json.value["outcome"], "wrong-answer", "{json:?}");
}

#[test]
fn without_a_time_limit_only_the_parity_prune_is_needed() {
    let json = stress("a.c", &slip(C, "hasParity && ", ""));
    json.assert("time-out", &["no-parity-prune"], &[], &["answers were right", "after 1000 ms"]);
}

#[test]
fn misreadings_are_named_in_c_and_python() {
    let by_character = slip(C, "scanf(\"%s\", grid[r]);", "for (int c = 0; c < m; c++) grid[r][c] = getchar();");
    let json = stress("a.c", &by_character);
    assert!(json.value["causes"][0] == "misreads-grid" && json.value.to_string().contains("end of a line"), "{json:?}");
    let exits = format!("{PYTHON}\nsys.exit(1)\n");
    stress("a.py", &exits).assert("crash", &[], &[], &["sys.exit(0)"]);
}

#[test]
fn a_command_keeps_its_sanitizer_line_and_is_called_outdated() {
    let overflows = slip(C, "grid[8][8]", "grid[2][3]");
    let workbench = Workbench::with(&[("a.c", &overflows)]);
    let mut gcc = std::process::Command::new("gcc");
    gcc.args(["-g", "-DONLINE_JUDGE", "-fsanitize=address", "a.c"]).current_dir(workbench.path(""));
    assert!(gcc.status().unwrap().success());
    workbench.write("a.c", C);
    let line = place("a.c", C, "scanf(\"%s\"");
    workbench.json("stress", &["./a.out"]).assert("crash", &["out-of-bounds"], &[], &[&line, "older than a.c"]);
}

#[test]
fn an_interpreter_without_its_script_is_not_blamed_on_the_solution() {
    let printed = Workbench::with(&[]).run(&["stress", "python3", "absent.py"], &[]);
    assert!(printed.code == 2 && printed.errors.contains("cannot start the solution"), "{printed:?}");
}

#[cfg(unix)]
#[test]
fn a_compiler_without_cpp17_needs_no_caution() {
    use std::os::unix::fs::PermissionsExt;

    let refuses = "#!/bin/sh\ncase \"$*\" in *gnu++17*) echo \"error: unrecognized option '-std=gnu++17'\"; exit 1; esac\n\
        PATH=${PATH#*:} exec g++ \"$@\"\n";
    let workbench = Workbench::with(&[("old/g++", refuses), ("a.cpp", &slip(C, "\"YES\"", "\"Yes\""))]);
    std::fs::set_permissions(workbench.path("old/g++"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", workbench.path("old").display(), std::env::var("PATH").unwrap());
    let printed = workbench.run(&["stress", "a.cpp"], &[("PATH", &path)]);
    assert!(printed.errors.contains("printed \"Yes\"") && !printed.errors.contains("dialect"), "{printed:?}");
}

#[test]
fn a_loop_variable_of_visual_cpp_6_is_a_dialect() {
    let source = slip(C, "grid[row][column] = 'X';", "for (r = 0; r < 1; r++) grid[row][column] = 'X';");
    stress("a.cc", &source).assert("passed", &[], &["dialect"], &["Declare `r` before the loop on line 28"]);
}

#[test]
fn a_chinese_semicolon_is_named_but_not_in_a_comment() {
    stress("a.c", &slip(C, "return 0;", "return 0；")).assert("build-failed", &[], &[], &["`；` instead of `;`"]);
    let in_comment = stress("a.c", &slip(C, "return 0;", "return zero; // 好；"));
    assert!(!in_comment.value["message"].as_str().unwrap().contains("keyboard"), "{in_comment:?}");
}

#[test]
fn an_array_that_is_too_small_is_the_cause_although_some_large_grids_pass() {
    let by_cell = "for (int c = 0; c < m; c++) scanf(\" %c\", &grid[r][c]);";
    let source = slip(&slip(C, "grid[8][8]", "grid[8][5]"), "scanf(\"%s\", grid[r]);", by_cell);
    stress("a.c", &source).assert("wrong-answer", &["out-of-bounds"], &[], &[]);
}

#[test]
fn a_program_that_ignores_its_search_is_told_so() {
    let ignores_search = slip(C, "hasParity && t < open && dfs(row, column, t)", "t < open");
    stress("a.c", &ignores_search).assert("wrong-answer", &[], &[], &["exactly when the grid has more than T free"]);
}

#[test]
fn a_program_that_moves_only_sideways_misses_two_directions() {
    let source = slip(C, "i < 4", "i < 2");
    stress("a.c", &source).assert("wrong-answer", &["missing-direction"], &[], &["up or down"]);
}
