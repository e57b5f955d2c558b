//! A scratch folder to run the binary in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_maze-lsp");
/// One YES case in the judge's form.
pub const CLEAN: &str = "2 2 1\nSD\n..\n0 0 0\n";
/// One case with one error, on line 3.
pub const SHORT_ROW: &str = "2 3 3\nSD.\nX.\n0 0 0\n";

pub struct Project(TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The files that `check` has a diagnostic for, in its order.
    pub fn files_with_findings(&self, paths: &str) -> Vec<String> {
        let records = self.run(&format!("check --format json {paths}")).json();
        let mut files: Vec<String> = records.iter().map(|it| it["file"].as_str().unwrap().replace('\\', "/")).collect();
        files.dedup();
        files
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split(' ')).current_dir(&self.0).env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_ref()); // a refusal may come before the end
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each diagnostic of `check --format json` as `line:column severity code`.
    pub fn diagnostics(&self) -> Vec<String> {
        let brief = |it: &Value| format!("{}:{} {} {}", it["line"], it["column"], it["severity"], it["code"]);
        self.json().iter().map(|it| brief(it).replace('"', "")).collect()
    }
}

/// A file of the repository.
pub fn source(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The name and the bytes of each file in tests/data/as-typed that begins with `prefix`.
pub fn as_typed(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir("tests/data/as-typed").unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.filter_map(|name| Some(name.to_str()?.strip_suffix(".maze")?.to_owned()));
    let read = |name: String| (name.clone(), source(&format!("tests/data/as-typed/{name}.maze")));
    let files: Vec<_> = names.filter(|name| name.starts_with(prefix)).map(read).collect();
    assert!(!files.is_empty());
    files
}
