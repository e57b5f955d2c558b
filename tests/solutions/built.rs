//! Builds the solutions of this folder.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

/// The path of the compiled solutions. They are built again only when their sources change.
pub static SOLUTIONS: LazyLock<String> = LazyLock::new(|| {
    // Under Wine there is no rustc, so they are built beforehand.
    if let Ok(program) = std::env::var("MAZE_TEST_SOLUTIONS") {
        return program;
    }
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    let mut hasher = DefaultHasher::new();
    for entry in ignore::WalkBuilder::new(&sources).sort_by_file_path(Path::cmp).build() {
        std::fs::read(entry.unwrap().path()).ok().hash(&mut hasher);
    }
    let name = format!("solutions-{:x}{}", hasher.finish(), std::env::consts::EXE_SUFFIX);
    let program: PathBuf = [env!("CARGO_TARGET_TMPDIR"), &name].iter().collect();
    if !program.exists() {
        // Built under another name, because another test process may be building them too.
        let aside = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = aside.path().join(&name);
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-O", "-o"]).arg(&built).arg(sources.join("main.rs"));
        assert!(rustc.status().expect("rustc on PATH").success());
        std::fs::rename(built, &program).unwrap();
    }
    program.into_os_string().into_string().unwrap()
});
