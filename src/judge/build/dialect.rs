//! Builds C and C++ that only an older compiler or Visual C++ accepts, and says what to change.
//!
//! The compiler's errors choose what is added to the next attempt, so a source gets nothing that it does not need.

use super::builder::Builder;
use super::loop_scope::declare_before_loop;
use super::source::{Source, replace_word};
use super::{Build, BuildFailure};
use crate::budget::Cancel;
use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;
use crate::judge::language::{Language, PYTHON_2};

/// Something that other compilers provide.
struct Extension {
    /// An error that quotes one of these shows that the source needs it.
    names: &'static [&'static str],
    /// Goes before the source.
    code: &'static str,
    /// `{}` stands for the name.
    advice: &'static str,
}

const fn missing_include(names: &'static [&'static str], code: &'static str) -> Extension {
    Extension { names, code, advice: "" }
}

const EXTENSIONS: &[Extension] = &[
    Extension {
        names: &["gets", "gets_s"],
        code: include_str!("include/gets.h"),
        advice: "Replace `{}` with `fgets`, or read each row with `scanf(\"%s\", row)`.",
    },
    Extension {
        names: &["scanf_s"],
        code: include_str!("include/scanf_s.h"),
        advice: "Replace `{}` with `scanf`, and remove its size arguments.",
    },
    Extension { names: &["printf_s"], code: "#define printf_s printf", advice: "Replace `{}` with `printf`." },
    Extension {
        names: &["__int64", "_int64"],
        code: "#define __int64 long long\n#define _int64 long long",
        advice: "Replace `{}` with `long long`, and `%I64d` with `%lld`.",
    },
    Extension {
        names: &["_TCHAR"],
        code: "#define _TCHAR char\n#define _tmain main",
        advice: "Replace `_tmain` and its arguments with `main()`.",
    },
    Extension {
        names: &["::main", "main' must return"],
        code: "void maze_main();\nint main() { maze_main(); return 0; }\n#define main(...) maze_main()",
        advice: "Replace `void main` with `int main`, and end it with `return 0;`.",
    },
    // In older libraries, other headers often included these, so a source could leave them out.
    missing_include(&["memset", "memcpy", "strlen", "strcpy", "strcmp", "strchr", "strcat"], "#include <string.h>"),
    missing_include(
        &["scanf", "printf", "getchar", "putchar", "puts", "freopen", "stdin", "EOF"],
        "#include \
        <stdio.h>",
    ),
    missing_include(&["abs", "exit", "malloc", "free", "system", "qsort"], "#include <stdlib.h>"),
    missing_include(&["fabs", "sqrt", "pow"], "#include <math.h>"),
    missing_include(&["INT_MAX", "INT_MIN"], "#include <limits.h>"),
    missing_include(&["bool", "true", "false"], "#include <stdbool.h>"),
];

/// Each header that only other compilers have, the code that replaces it, and the advice.
const HEADERS: [(&str, &str, &str); 10] = [
    ("iostream.h", OLD_STREAMS, "Replace <iostream.h> with <iostream> and `using namespace std;`."),
    ("fstream.h", "#include <iostream.h>\n#include <fstream>", "Replace <fstream.h> with <fstream>."),
    ("iomanip.h", "#include <iostream.h>\n#include <iomanip>", "Replace <iomanip.h> with <iomanip>."),
    ("stdafx.h", "#include <stdio.h>", "Replace \"stdafx.h\" with the headers that you use."),
    ("StdAfx.h", "#include <stdio.h>", "Replace \"StdAfx.h\" with the headers that you use."),
    ("pch.h", "", "Remove the #include of \"pch.h\"."),
    ("tchar.h", "", "Remove the #include of <tchar.h>."),
    ("windows.h", "#include <stdlib.h>\n#include <string.h>", "Remove the #include of <windows.h>."),
    ("conio.h", "#define getch() 0\n#define _getch() 0", "Remove the #include of <conio.h>, and any `getch()`."),
    ("malloc.h", "#include <stdlib.h>", "Replace <malloc.h> with <stdlib.h>."),
];
/// It has no `using namespace std`, because the old header had no `left`, `end` or `max` to clash with.
const OLD_STREAMS: &str = "#include <iostream>
using std::cin; using std::cout; using std::cerr; using std::endl; using std::flush; using std::ios;
using std::istream; using std::ostream;";

/// A source that includes one of these headers clashes with these names under every compiler.
const STANDARD_NAMES: [(&[&str], &[&str]); 2] = [
    (&["time", "clock"], &["time.h", "ctime", "stdc++.h"]),
    (&["y0", "y1", "yn", "j0", "j1", "jn"], &["math.h", "cmath", "stdc++.h"]),
];

const OLD_C: &str = "-std=gnu11 -fpermissive -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion";
const NOT_DECLARED: [&str; 7] = [
    "not declared",
    "undeclared",
    "does not name a type",
    "unknown type",
    "implicit declaration",
    "undefined reference",
    "must return",
];

/// `builder` is left as it was for the attempt that worked.
pub fn retry(builder: &mut Builder, first: BuildFailure, cancel: &Cancel) -> Result<Build, JudgeError> {
    if !builder.is_default_recipe {
        return Ok(Build::Failed(first));
    }
    let source = builder.source.clone();
    let first_error = first.errors.first().cloned();
    let mut older_standards = older_standards(source.language, &first.log).iter();
    let mut is_older = false;
    let mut advice = Vec::new();
    let mut log = first.log.clone();
    // If nothing works, the user needs the errors that remain under today's standard.
    let mut reported = first;
    loop {
        if !add_what_is_missing(builder, &log, &mut advice) {
            let Some(flags) = older_standards.next() else { return Ok(Build::Failed(reported)) };
            builder.add_flags(flags);
            advice.extend((!is_older).then(|| advice_for_older_standard(source.language, &log)));
            is_older = true;
        }
        match builder.build(cancel)? {
            Build::Ready(mut program) => {
                let text = "A modern GCC compiler does not accept this source, so a judge may reject it. For this \
                    test, it was built as an older compiler or Visual C++ would build it.";
                let caution = Explanation::named("dialect", format!("{text} {}", advice.join(" ")));
                program.cautions.push(source.quote(caution, first_error));
                return Ok(Build::Ready(program));
            }
            Build::Failed(failure) => {
                log.clone_from(&failure.log);
                if !is_older {
                    reported = BuildFailure { details: failure.details.replace("maze_main", "main"), ..failure };
                }
            }
        }
    }
}

fn older_standards(language: Language, log: &str) -> &'static [&'static str] {
    match language {
        Language::C => &[OLD_C],
        _ if log.contains("ambiguous") || log.contains("C++17") => &["-std=gnu++1y", "-std=gnu++98"],
        _ => &["-std=gnu++98"],
    }
}

fn advice_for_older_standard(language: Language, log: &str) -> String {
    match errors(log).find(|line| line.contains("is ambiguous")).and_then(|line| line.split('\'').nth(1)) {
        Some(name) if is_name(name) => format!("Rename your `{name}`, because the library now uses that name."),
        _ if language == Language::C => {
            "Give each function a return type and declare it before you use it. For `bool`, include <stdbool.h>.".into()
        }
        _ => "Change the lines that the compiler reports as errors.".into(),
    }
}

/// False if the errors ask for nothing new. Each addition has its own advice, so `advice` also says what was added.
fn add_what_is_missing(builder: &mut Builder, log: &str, advice: &mut Vec<String>) -> bool {
    let count_before = advice.len();
    let mut is_new = |text: String| {
        let is_new = !advice.contains(&text);
        advice.extend(is_new.then_some(text));
        is_new
    };
    for line in errors(log) {
        for (header, code, text) in HEADERS {
            let is_missing =
                line.contains(&format!(" {header}: No such file")) || line.contains(&format!("'{header}' file"));
            if is_missing && is_new(text.into()) {
                builder.add_header("iostream.h", OLD_STREAMS);
                builder.add_header(header, code);
            }
        }
        if let Some((number, extension, name)) = needed_extension(line, &builder.source) {
            let text = match extension.advice {
                "" => format!("Add `{}`.", extension.code),
                text => text.replace("{}", name),
            };
            let header = format!("maze-extension-{number}.h");
            if is_new(text) && !builder.words.contains(&header) {
                builder.add_header(&header, extension.code);
                builder.add_flags(&format!("-include {header}"));
                for (old, new) in [("I64d", "lld"), ("I64u", "llu")] {
                    replace_word(builder.source_bytes(), old, new);
                }
            }
        }
        if let Some((name, used_on)) = undeclared_name(line)
            && let Some((changed, loop_line)) =
                declare_before_loop(&String::from_utf8_lossy(builder.source_bytes()), name, used_on)
            && is_new(format!("Declare `{name}` before the loop on line {loop_line}, because it is used after it."))
        {
            *builder.source_bytes() = changed.into_bytes();
        }
        if let Some(name) = clashing_name(line, &builder.source)
            && is_new(format!("Rename your `{name}`, because the C library has a function of that name."))
        {
            replace_word(builder.source_bytes(), name, &format!("{name}_"));
        }
    }
    advice.len() > count_before
}

fn errors(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter(|line| line.contains("error: ") || line.contains("undefined reference"))
}

fn needed_extension(error: &str, source: &Source) -> Option<(usize, &'static Extension, &'static str)> {
    // GCC may go on to suggest another name.
    let error = error.split("; did you mean").next()?.replace('`', "'");
    // With no #include at all, no compiler knows the library.
    if !NOT_DECLARED.iter().any(|words| error.contains(words)) || !source.text.contains("include") {
        return None;
    }
    EXTENSIONS.iter().enumerate().find_map(|(number, extension)| {
        let is_quoted = |name: &&&str| error.contains(&format!("'{name}'")) || error.contains(&format!("'{name} "));
        Some((number, extension, *extension.names.iter().find(is_quoted)?))
    })
}

/// The name and the line in `a.cpp:7:9: error: 'i' was not declared in this scope`.
fn undeclared_name(error: &str) -> Option<(&str, usize)> {
    let (place, message) = error.split_once(": error: ")?;
    let is_undeclared = ["not declared", "undeclared", "name lookup of"].iter().any(|words| message.contains(words));
    Some((message.split('\'').nth(1).filter(|_| is_undeclared)?, place.rsplit(':').nth(1)?.parse().ok()?))
}

/// The name in `'int time' redeclared as different kind of entity`.
fn clashing_name<'a>(error: &'a str, source: &Source) -> Option<&'a str> {
    let declaration = error.split('\'').nth(1).filter(|_| error.contains("as different kind of"))?;
    let name = declaration.split(['[', '(']).next()?.trim_end().rsplit([' ', '*', '&']).next()?;
    let always_clashes = STANDARD_NAMES
        .iter()
        .any(|(names, headers)| names.contains(&name) && headers.iter().any(|header| source.text.contains(header)));
    (is_name(name) && !always_clashes).then_some(name)
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub fn with_python_2_cause(failure: BuildFailure, source: &Source) -> BuildFailure {
    let line = failure.errors.first().and_then(|error| source.line(error.line)).unwrap_or_default();
    let has_print_statement = line.split("print ").skip(1).any(|rest| !rest.trim_start().starts_with('('));
    let is_python_2 = failure.log.contains("Missing parentheses in call")
        || failure.log.contains("multiple exception types")
        || has_print_statement
        || line.contains("<>") && !line.contains('"');
    BuildFailure { cause: is_python_2.then(|| Explanation::unnamed(PYTHON_2)), ..failure }
}
