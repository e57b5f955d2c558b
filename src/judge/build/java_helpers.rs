//! Builds a Java source together with the classes that it needs from its folder.

use std::path::PathBuf;

use super::builder::Builder;
use super::{Build, BuildFailure, Source};
use crate::budget::Cancel;
use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;

/// Only a class that the compiler cannot find is added, so someone else's `Scanner.java` cannot hide the library's.
pub fn retry(builder: &mut Builder, mut failure: BuildFailure, cancel: &Cancel) -> Result<Build, JudgeError> {
    let folder = builder.source.folder().to_owned();
    let mut helpers: Vec<Source> = Vec::new();
    let paths = |helpers: &[Source]| helpers.iter().map(|helper| helper.path.clone()).collect::<Vec<PathBuf>>();
    loop {
        let count_before = helpers.len();
        for name in failure.log.lines().filter_map(missing_name).map(|name| format!("{name}.java")) {
            let path = folder.join(&name);
            let is_new = path != builder.source.path && helpers.iter().all(|helper| helper.path != path);
            if builder.is_default_recipe && is_new && path.is_file() {
                let helper = Source::read(&path, &folder)?;
                builder.add_flags(&format!("{{folder}}/{name}"));
                builder.files.push((name.into(), helper.bytes.clone()));
                helpers.push(helper);
            }
        }
        if helpers.len() == count_before {
            failure.depends_on.extend(paths(&helpers));
            return Ok(Build::Failed(failure));
        }
        match builder.build(cancel)? {
            Build::Failed(next) => failure = next,
            Build::Ready(mut program) => {
                let names: Vec<&str> = helpers.iter().map(|helper| helper.name.as_str()).collect();
                program.cautions.push(Explanation::unnamed(format!(
                    "It also needs {}. Most judges take one file, so copy that code into this one before you submit.",
                    names.join(", ")
                )));
                program.depends_on.extend(paths(&helpers));
                return Ok(Build::Ready(program));
            }
        }
    }
}

/// From `symbol: class Node`, or from `package Node does not exist`, which is what javac prints for `Node.Inner`.
fn missing_name(line: &str) -> Option<&str> {
    let package = line.strip_suffix(" does not exist");
    let name = line.trim_start().strip_prefix("symbol:").or(package)?.rsplit(' ').next()?;
    name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some(name)
}
