//! Runs the commands of the pages that a newcomer follows. They need a shell and g++, so this is a suite of scripts/test.

use std::fs;
use std::path::Path;
use std::process::Command;

/// These build or install the product, which scripts/check-install and the other suites do.
const SET_UP: [&str; 3] = ["cargo ", "npm ", "scripts/"];
const FAILS: &str = "# exits with 1";

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// Runs a page's `sh` blocks in one shell, beside a copy of the examples. Its `text` blocks must be among the output.
fn follow(page: &str) {
    let page = fs::read_to_string(page).unwrap();
    let mut script = String::new();
    for line in blocks(&page, "sh").concat().lines().filter(|line| !SET_UP.iter().any(|start| line.starts_with(start)))
    {
        match line.strip_suffix(FAILS) {
            Some(command) => script += &format!("status=0; {command} || status=$?; test $status = 1\n"),
            None => script += &format!("{line}\n"),
        }
    }
    assert!(script.contains("maze-lsp "), "the page has no command");

    let clone = tempfile::tempdir().unwrap();
    fs::create_dir(clone.path().join("examples")).unwrap();
    for example in fs::read_dir("examples").unwrap().map(Result::unwrap) {
        fs::copy(example.path(), clone.path().join("examples").join(example.file_name())).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_maze-lsp")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh").args(["-exc", &script]).env("PATH", path).current_dir(&clone).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    for shown in blocks(&page, "text") {
        assert!(printed.contains(shown), "{shown} is not in {printed}");
    }
}

#[test]
fn the_readme_works() {
    follow("README.md");
}

#[test]
fn the_guide_works() {
    follow("docs/guide.md");
}

#[test]
fn the_chinese_page_works() {
    follow("docs/zh.md");
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let files = [".", "docs", "docs/dev"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut broken = Vec::new();
    for page in files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || !(heading.is_empty() || has_heading(fs::read_to_string(&target).unwrap())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
