//! The languages that can be built, each with the recipe that a judge would use.

use std::path::Path;

use crate::maze::{Limits, MAX_CELLS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

/// Reports a syntax error as compilers do. It prints the interpreter's own path, because the one on `PATH` is often
/// a version manager's script that costs more than the solution.
const PYTHON_CHECK: &str = "import sys
path = sys.argv[1]
try:
    compile(open(path, 'rb').read(), path, 'exec')
except SyntaxError as error:
    sys.exit('%s:%d: error: %s' % (path, error.lineno or 1, error.msg))
sys.stdout.buffer.write(sys.executable.encode('utf-8'))";

pub const PYTHON_2: &str = "This is Python 2 code, but it was run with Python 3. Change `print x` to `print(x)`, \
    `raw_input` to `input`, and `xrange` to `range`. To use Python 2 instead, set `run` under [languages.python] in \
    maze.toml.";

/// The extensions of the sources that can be built, in lower case.
const SOURCE_EXTENSIONS: [(&str, Language); 7] = [
    ("c", Language::C),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("java", Language::Java),
    ("py", Language::Python),
    ("rs", Language::Rust),
];

/// Judges give a program a far larger stack than a terminal does.
pub const STACK_MIB: u64 = 256;
/// The JVM takes seconds to overflow a stack that large, so it gets less: this much, plus one MiB for every
/// [`JAVA_CELLS_PER_MIB`] cells of the largest grid.
const JAVA_STACK_MIB: u64 = 64;
const JAVA_CELLS_PER_MIB: u64 = 4096;

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        SOURCE_EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, language)| language)
    }

    /// For `java Main` or `python3 a.py`.
    pub(super) fn of_command(words: &[String]) -> Option<Self> {
        let is_java = Path::new(words.first()?).file_stem().is_some_and(|stem| stem == "java");
        if is_java { Some(Self::Java) } else { words.iter().find_map(|word| Self::of(Path::new(word))) }
    }

    /// Its name under `[languages]` in maze.toml.
    pub fn key(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "python",
            Self::Rust => "rust",
        }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The first that is on `PATH` is used.
    pub(super) fn compilers(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            // On Windows, `python3` is often only a link to the Microsoft Store.
            Self::Python if cfg!(windows) => &["py", "python", "python3"],
            Self::Python => &["python3", "python"],
            Self::Rust => &["rustc"],
        }
    }

    /// The judge of a package uses the newest standards for a submission, and does not define `ONLINE_JUDGE`.
    pub(super) fn build_arguments(self, is_submission: bool) -> Vec<String> {
        let judges_flags = match (self, is_submission) {
            (Self::C, true) => "-std=gnu17",
            (Self::C, false) => "-DONLINE_JUDGE",
            (Self::Cpp, true) => "-std=gnu++23",
            (Self::Cpp, false) => "-std=gnu++17 -DONLINE_JUDGE",
            (Self::Rust, false) => "--cfg ONLINE_JUDGE",
            _ => "",
        };
        let arguments = match self {
            // With tabs one wide, GCC's columns count characters.
            Self::C | Self::Cpp => "-O2 -ftabstop=1 -o {program} {source} -lm",
            Self::Java => {
                "-J-Duser.language=en -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 \
                 -cp {folder} -d {folder} {source}"
            }
            Self::Python => return ["-c", PYTHON_CHECK, "{source}"].map(String::from).into(),
            Self::Rust => "-O --edition=2021 --crate-name solution -o {program} {source}",
        };
        // On Windows the linker sets the size of the stack.
        let stack = match self {
            Self::C | Self::Cpp if cfg!(windows) => format!("-Wl,--stack={}", STACK_MIB << 20),
            _ => String::new(),
        };
        words(&format!("{judges_flags} {arguments} {stack}"))
    }

    pub(super) fn run_command(self, is_submission: bool, limits: &Limits) -> Vec<String> {
        match self {
            Self::C | Self::Cpp | Self::Rust => words("{program}"),
            Self::Java => {
                let cells = u64::from(*limits.rows.end()) * u64::from(*limits.columns.end());
                let stack = JAVA_STACK_MIB + cells.min(MAX_CELLS as u64) / JAVA_CELLS_PER_MIB;
                let property = if is_submission { "" } else { "-DONLINE_JUDGE=true" };
                // A small young generation is collected often, so that garbage does not count as the program's memory.
                let options = format!("-XX:+UseSerialGC -XX:-UsePerfData -Xmn8m -Xss{stack}m {property}");
                words(&format!("java {options} -cp {{folder}} {{class}}"))
            }
            Self::Python => words("python3 {source}"),
        }
    }

    pub(super) fn how_to_install(self) -> &'static str {
        match self {
            Self::C | Self::Cpp if cfg!(windows) => "install GCC from https://www.msys2.org and add it to PATH",
            Self::C | Self::Cpp if cfg!(target_os = "macos") => "install it with `xcode-select --install`",
            Self::C => "install it with `sudo apt install gcc`",
            Self::Cpp => "install it with `sudo apt install g++`",
            Self::Java if cfg!(target_os = "linux") => "install a JDK with `sudo apt install default-jdk`",
            Self::Java => "install a JDK from https://adoptium.net",
            Self::Python if cfg!(target_os = "linux") => "install it with `sudo apt install python3`",
            Self::Python => "install it from https://www.python.org",
            Self::Rust => "install it from https://rustup.rs",
        }
    }
}

pub fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}
