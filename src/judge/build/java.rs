//! The names that a Java source must be saved and started under.

use super::tokens::tokens;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaNames {
    /// The compiler wants the file to be named after it.
    pub public_class: Option<String>,
    /// With its package, as `java` takes it.
    pub main_class: Option<String>,
}

/// The name that a judge needs the file to have: that of the public class, or else of the outer class with `main`.
pub fn java_file_stem(source: &str) -> Option<String> {
    let JavaNames { public_class, main_class } = names(source);
    public_class.or_else(|| Some(main_class?.rsplit('.').next()?.split('$').next()?.to_owned()))
}

pub fn names(source: &str) -> JavaNames {
    let tokens = tokens(source);
    let mut names = JavaNames::default();
    let mut package = String::new();
    // For each open brace, the class whose body it begins.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for at in 0..tokens.len() {
        let follows_a_dot = at > 0 && tokens[at - 1] == ".";
        match tokens[at..] {
            ["package", ..] => {
                package = tokens[at + 1..].iter().copied().take_while(|&token| token != ";").collect();
                package.push('.');
            }
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(", ..] if !follows_a_dot => {
                declared = Some(name);
                if is_public && scopes.is_empty() {
                    names.public_class = Some(name.into());
                }
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => {
                scopes.pop();
                is_public = false;
            }
            ["void", "main", "(", ..] => {
                let class = scopes.iter().flatten().copied().collect::<Vec<&str>>().join("$");
                // Of several, a judge starts the public class or Main.
                let is_preferred = class == names.public_class.as_deref().unwrap_or("Main");
                if !class.is_empty() && (is_preferred || names.main_class.is_none()) {
                    names.main_class = Some(format!("{package}{class}"));
                }
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_found_past_comments_and_literals() {
        let main = "public static void main(String[] a) {}";
        for (source, public_class, main_class) in [
            (format!("public class Main {{ {main} }}"), Some("Main"), Some("Main")),
            (format!("package a.b; class P {{ public int x; }} class Q {{ {main} }}"), None, Some("a.b.Q")),
            (format!("// public class A {{\n/* class B {{ */ final class C {{ {main} }}"), None, Some("C")),
            (format!("class A {{ char c = '{{'; String s = \"\\\"{{\"; }} class B {{ {main} }}"), None, Some("B")),
            (format!("public class A {{ Object o = A.class; static class B {{ {main} }} }}"), Some("A"), Some("A$B")),
            (format!("class Test {{ {main} }} public class 迷宫 {{ {main} }}"), Some("迷宫"), Some("迷宫")),
            ("public class A {}".into(), Some("A"), None),
        ] {
            let found = names(&source);
            assert_eq!(found.public_class.as_deref(), public_class, "{source}");
            assert_eq!(found.main_class.as_deref(), main_class, "{source}");
        }
    }
}
