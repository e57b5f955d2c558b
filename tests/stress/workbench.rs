//! A user's folder with a build cache of its own, and `maze-lsp` run in it.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Workbench {
    folder: TempDir,
    cache: TempDir,
}

#[derive(Debug)]
pub struct Printed {
    pub code: i32,
    pub output: String,
    pub errors: String,
}

/// What `--format json` printed.
#[derive(Debug)]
pub struct Json {
    pub code: i32,
    pub value: Value,
}

impl Workbench {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let workbench = Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() };
        for (name, text) in files {
            workbench.write(name, text);
        }
        workbench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn file_count(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }

    /// `environment` is added to that of the tests.
    pub fn run(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Printed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maze-lsp"));
        command.args(arguments).current_dir(&self.folder).env("XDG_CACHE_HOME", self.cache.path());
        let ran = command.envs(environment.iter().copied()).output().unwrap();
        let [output, errors] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Printed { code: ran.status.code().expect("an exit code"), output, errors }
    }

    pub fn json(&self, command: &str, arguments: &[&str]) -> Json {
        let printed = self.run(&[&[command, "--format", "json"], arguments].concat(), &[]);
        let value = serde_json::from_str(&printed.output).unwrap_or_else(|_| panic!("no JSON: {printed:?}"));
        Json { code: printed.code, value }
    }
}

impl Json {
    /// Checks the result of `stress`. Each of `words` must be in its message.
    #[track_caller]
    pub fn assert(&self, outcome: &str, causes: &[&str], cautions: &[&str], words: &[&str]) {
        let Self { code, value } = self;
        let expected_code = match outcome {
            "passed" => 0,
            "build-failed" => 2,
            _ => 1,
        };
        assert!(value["outcome"] == outcome && *code == expected_code, "{value:#}");
        assert!(value["causes"] == Value::from(causes) && value["cautions"] == Value::from(cautions), "{value:#}");
        assert_eq!(value["input"].is_string(), expected_code == 1, "{value:#}");
        for words in words {
            assert!(value["message"].as_str().unwrap().contains(words), "no {words:?} in {value:#}");
        }
    }
}
