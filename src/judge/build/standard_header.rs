//! A stand-in for `<bits/stdc++.h>` that holds only what one source seems to use.
//!
//! The real header takes most of the time of a build. The first build must have it, as a judge does, since a name in
//! it can clash with the source's own. The second build only looks for faults, and can do with less.

use std::fs;
use std::io;
use std::path::Path;

use super::Source;

const NAME: &str = "bits/stdc++.h";

/// These are cheap. They also hold the overloads, as of `abs`, without which a call could build and mean something else.
const ALWAYS: [&str; 13] = [
    "algorithm",
    "cassert",
    "cctype",
    "cfloat",
    "climits",
    "cmath",
    "cstdint",
    "cstdio",
    "cstdlib",
    "cstring",
    "ctime",
    "numeric",
    "utility",
];

/// Each header, with the names that call for it. They include each template that takes plain numbers, such as `norm`,
/// because it can win over the source's own function of that name.
const BY_NAME: &[(&str, &[&str])] = &[
    ("array", &["array"]),
    ("bitset", &["bitset"]),
    ("complex", &["arg", "conj", "imag", "norm", "polar", "proj", "real"]),
    ("deque", &["deque"]),
    ("functional", &["function", "bind", "ref", "cref"]),
    ("iomanip", &["setw", "setfill", "setprecision"]),
    ("iostream", &["cin", "cout", "cerr", "ios", "ios_base"]),
    ("list", &["list"]),
    ("map", &["map", "multimap"]),
    ("queue", &["queue", "priority_queue"]),
    ("set", &["set", "multiset"]),
    ("sstream", &["stringstream", "istringstream", "ostringstream"]),
    ("stack", &["stack"]),
    ("string", &["string", "to_string"]),
    ("tuple", &["tuple", "make_tuple", "forward_as_tuple", "tie"]),
    ("unordered_map", &["unordered_map"]),
    ("unordered_set", &["unordered_set"]),
    ("vector", &["vector"]),
];

/// Which `<bits/stdc++.h>` a build gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandardHeader {
    Installed,
    Short,
}

impl StandardHeader {
    /// In the order to try them. The short one may lack something, and the source then does not build with it.
    pub fn choices(source: &Source) -> &'static [Self] {
        if source.text.contains(NAME) { &[Self::Short, Self::Installed] } else { &[Self::Installed] }
    }

    /// The flags that make the compiler find this header.
    pub fn flags(self) -> &'static str {
        match self {
            Self::Installed => "",
            Self::Short => "-I{folder}",
        }
    }

    /// Writes the short header into the build's folder.
    pub fn provide(self, source: &Source, folder: &Path) -> io::Result<()> {
        if self == Self::Installed {
            return Ok(());
        }
        fs::create_dir(folder.join("bits"))?;
        fs::write(folder.join(NAME), includes(&source.text))
    }
}

fn includes(source: &str) -> String {
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    let used = BY_NAME.iter().filter(|(_, names)| words.clone().any(|word| names.contains(&word)));
    let headers = ALWAYS.into_iter().chain(used.map(|&(header, _)| header));
    headers.map(|header| format!("#include <{header}>\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_call_for_a_header() {
        let header = includes("std::priority_queue<int>q; int main() { memset(bitmap, 0, 1); cin>>n; }");
        let optional: Vec<&str> = header.lines().skip(ALWAYS.len()).collect();
        assert_eq!(optional, ["#include <iostream>", "#include <queue>"]);
    }
}
