//! Builds a Java source together with the classes that it needs from its folder.

use std::path::PathBuf;

use super::builder::Builder;
use super::{Build, BuildFailure};
use crate::budget::Cancel;
use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;
use crate::judge::solution::short_name;

/// The first attempt does without the source's folder, where someone else's `Scanner.java` could hide the library's.
pub fn retry(builder: &mut Builder, failure: BuildFailure, cancel: &Cancel) -> Result<Build, JudgeError> {
    let lacks_a_class = failure.log.contains("cannot find symbol") || failure.log.contains("does not exist");
    if !builder.is_default_recipe || !lacks_a_class {
        return Ok(Build::Failed(failure));
    }
    let source = builder.source.clone();
    let package_depth = source.main_class.as_ref().map_or(0, |class| class.matches('.').count());
    builder.add_flags(&format!("-sourcepath {{source-folder}}{}", "/..".repeat(package_depth)));
    let mut program = match builder.build(cancel)? {
        Build::Ready(program) => program,
        failed => return Ok(failed),
    };
    let root = source.folder().ancestors().nth(package_depth).unwrap_or(source.folder());
    let built = program.folder.as_ref().map(|folder| folder.path().to_owned()).unwrap_or_default();
    let classes =
        ignore::WalkBuilder::new(&built).standard_filters(false).sort_by_file_path(Ord::cmp).build().flatten();
    let helpers: Vec<PathBuf> = classes
        .filter_map(|class| Some(root.join(class.path().strip_prefix(&built).ok()?).with_extension("java")))
        .filter(|path| path.is_file() && *path != source.path && !path.ends_with(&source.built_name))
        .collect();
    let names: Vec<String> = helpers.iter().map(|path| short_name(path, root)).collect();
    program.cautions.push(Explanation::unnamed(format!(
        "It also needs {}. Most judges take one file, so copy that code into this one before you submit.",
        names.join(", ")
    )));
    program.depends_on.extend(helpers);
    Ok(Build::Ready(program))
}
