//! Reads what sanitizers and runtimes print about a fault: what it was, and at which line of the user's code.

use super::build::{Location, Source};

/// Found in the messages of UBSan, ASan, libstdc++, Java, Python and Rust.
const OUT_OF_BOUNDS: [&str; 9] = [
    "out of bounds",
    "out-of-bounds",
    "buffer-overflow",
    "buffer-underflow",
    "with insufficient space",
    "this->size()",
    "out_of_range",
    "IndexOutOfBounds",
    "IndexError",
];
const STACK_OVERFLOW: [&str; 3] = ["stack-overflow", "StackOverflowError", "RecursionError"];
/// In the paths of code that is not the user's.
const LIBRARIES: [&str; 7] = ["/usr/", "sanitizer", "sysdeps", "../", "/rustc/", "java.base/", "/lib/"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceKind {
    MissingReturn,
    OutOfBounds,
    StackOverflow,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace<'a> {
    pub message: &'a str,
    pub location: Location<'a>,
}

impl Trace<'_> {
    pub fn kind(&self) -> TraceKind {
        if self.message.contains("without returning a value") {
            TraceKind::MissingReturn
        } else if OUT_OF_BOUNDS.iter().any(|words| self.message.contains(words)) {
            TraceKind::OutOfBounds
        } else if STACK_OVERFLOW.iter().any(|words| self.message.contains(words)) {
            TraceKind::StackOverflow
        } else {
            TraceKind::Other
        }
    }
}

/// In the order in which they happened. Without a `source`, every file outside a library counts as the user's.
pub fn traces<'a>(errors: &'a str, source: Option<&Source>) -> Vec<Trace<'a>> {
    let is_own = |location: &Location| match source {
        Some(source) => source.is_named_by(location.file),
        None => !LIBRARIES.iter().any(|library| location.file.contains(library)),
    };
    let mut traces = Vec::new();
    // Most tools give the message, and then the stack from the inside out.
    let mut message = None;
    // Python and Rust give the location, and then the message on a line that is not indented.
    let mut location = None;
    for line in errors.lines() {
        if let Some(found) = python_frame(line).or_else(|| rust_panic(line)) {
            location = Some(found).filter(is_own).or(location);
        } else if let Some(location) = location.take_if(|_| !line.starts_with(' ')) {
            traces.push(Trace { message: line, location });
        } else if let Some((before, words)) = line.split_once(": runtime error: ") {
            match Location::at_end_of(before).filter(is_own) {
                Some(location) => traces.push(Trace { message: words, location }),
                None => message = Some(words),
            }
        } else if let Some(words) = heading(line) {
            // An abort follows the assertion or the exception that explains it.
            if words != "ABRT" || message.is_none() {
                message = Some(words);
            }
        } else if let Some(location) = frame(line).filter(is_own)
            && let Some(message) = message.take()
        {
            traces.push(Trace { message, location });
        }
    }
    traces
}

fn heading(line: &str) -> Option<&str> {
    if let Some((_, words)) = line.split_once("ERROR: AddressSanitizer: ") {
        words.split([' ', ':']).next()
    } else if let Some(thread) = line.strip_prefix("Exception in thread \"") {
        Some(thread.split_once("\" ")?.1)
    } else if line.starts_with("Error: attempt to ") {
        // A container says this under `_GLIBCXX_DEBUG`.
        line.strip_prefix("Error: ")
    } else {
        line.find("Assertion ").or_else(|| line.find("terminate called")).map(|at| &line[at..])
    }
}

/// `#0 0x55d in dfs(int, int) /home/a.cpp:12` or `at Main.dfs(Main.java:12)`
fn frame(line: &str) -> Option<Location<'_>> {
    let line = line.trim();
    if line.starts_with('#') {
        Location::at_end_of(line)
    } else {
        Location::at_end_of(line.strip_prefix("at ")?.strip_suffix(')')?)
    }
}

/// `File "/home/a.py", line 12, in dfs`
fn python_frame(line: &str) -> Option<Location<'_>> {
    let (file, rest) = line.trim_start().strip_prefix("File \"")?.rsplit_once("\", line ")?;
    Some(Location { file, line: rest.split(',').next()?.parse().ok()?, column: None })
}

/// `thread 'main' panicked at /home/a.rs:12:5:`
fn rust_panic(line: &str) -> Option<Location<'_>> {
    Location::at_end_of(line.split_once(" panicked at ")?.1.strip_suffix(':')?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_gives_its_message_and_the_innermost_line_of_the_user() {
        let asan = "=====\n==7==ERROR: AddressSanitizer: global-buffer-overflow on address 0x5\nWRITE of size 7\n    \
            #0 0x7f in scanf_common ../../libsanitizer/a.inc:342\n    #1 0x55 in read() /home/a.cpp:12\n    \
            #2 0x56 in main /home/a.cpp:30\n";
        let assertion = "/usr/include/vector:11: f(): Assertion '__n < this->size()' failed.\n\
            ==7==ERROR: AddressSanitizer: ABRT on unknown address\n    #4 0x55 in dfs(int) /home/a.cpp:12\n";
        let ubsan = "a.cpp:12:6: runtime error: execution reached the end of a value-returning function \
            without returning a value\n    #0 0x55 in dfs(int) /home/a.cpp:12\n";
        let java = "Exception in thread \"main\" java.util.NoSuchElementException\n\t\
            at java.base/java.util.Scanner.next(Scanner.java:1478)\n\tat Main.main(Main.java:12)\n";
        let python = "Traceback (most recent call last):\n  File \"a.py\", line 30, in <module>\n    main()\n  \
            File \"a.py\", line 12, in main\n    g[r]\n    ~^^^\nIndexError: list index out of range\n";
        let rust = "\nthread 'main' (7) panicked at a.rs:12:5:\nindex out of bounds: the len is 2\nnote: run with\n";
        for (errors, kind, words) in [
            (asan, TraceKind::OutOfBounds, "global-buffer-overflow"),
            (assertion, TraceKind::OutOfBounds, "Assertion"),
            (ubsan, TraceKind::MissingReturn, "execution reached"),
            (java, TraceKind::Other, "java.util.NoSuchElementException"),
            (python, TraceKind::OutOfBounds, "IndexError"),
            (rust, TraceKind::OutOfBounds, "index out of bounds"),
        ] {
            let [trace] = traces(errors, None)[..] else { panic!("not one trace in {errors}") };
            assert!(trace.kind() == kind && trace.location.line == 12 && trace.message.starts_with(words), "{trace:?}");
        }
        assert_eq!(traces("debugging: 3\n#1 at 2:3\n", None), []);
    }
}
