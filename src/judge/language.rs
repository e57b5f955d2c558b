//! The languages that can be built, each with the recipe that a judge would use.

use std::path::Path;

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

/// Added to a C or C++ recipe for the second build. It is not optimised, which builds faster and keeps every access.
pub const WARNING_FLAGS: &str = "-O0 -g1 -Wall -Wno-unused -Wno-sign-compare -Wno-char-subscripts";
pub const SANITIZER_FLAGS: &str = "-fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS";

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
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
    pub fn compilers(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            // There, `python3` is often only a link to the Microsoft Store.
            Self::Python if cfg!(windows) => &["py", "python", "python3"],
            Self::Python => &["python3", "python"],
            Self::Rust => &["rustc"],
        }
    }

    pub fn build_arguments(self) -> Vec<String> {
        // With tabs one wide, GCC's columns count characters.
        words(match self {
            Self::C => "-O2 -DONLINE_JUDGE -ftabstop=1 -o {program} {source} -lm",
            Self::Cpp => "-O2 -std=gnu++17 -DONLINE_JUDGE -ftabstop=1 -o {program} {source}",
            Self::Java => {
                "-J-Duser.language=en -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 \
                 -cp {folder} -d {folder} {source}"
            }
            Self::Python => return ["-c", PYTHON_CHECK, "{source}"].map(String::from).into(),
            Self::Rust => "-O --edition=2021 --cfg ONLINE_JUDGE --crate-name solution -o {program} {source}",
        })
    }

    pub fn run_command(self) -> Vec<String> {
        words(match self {
            Self::C | Self::Cpp | Self::Rust => "{program}",
            Self::Java => "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -DONLINE_JUDGE=true -cp {folder} {class}",
            Self::Python => "python3 {source}",
        })
    }

    pub fn how_to_install(self) -> &'static str {
        match self {
            Self::C | Self::Cpp if cfg!(windows) => "install GCC from https://www.msys2.org and add it to PATH",
            Self::C | Self::Cpp if cfg!(target_os = "macos") => "install it with `xcode-select --install`",
            Self::C => "install it, as with `sudo apt install gcc`",
            Self::Cpp => "install it, as with `sudo apt install g++`",
            Self::Java if cfg!(target_os = "linux") => "install a JDK, as with `sudo apt install default-jdk`",
            Self::Java => "install a JDK from https://adoptium.net",
            Self::Python if cfg!(target_os = "linux") => "install it, as with `sudo apt install python3`",
            Self::Python => "install it from https://www.python.org",
            Self::Rust => "install it from https://rustup.rs",
        }
    }
}

pub fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}
