"""Fails if modules of `src` import each other in a circle. A module and its own children may. Tests are left out."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A path of names, such as ("lint", "rules", "Rule"). The crate's root is ().
Name = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r'//[^\n]*|\'"\'|r#".*?"#|"(?:\\.|[^"\\])*"', re.DOTALL)
INLINE_TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
USE = re.compile(r"(#\[cfg\(test\)\]\s*)?(?:pub\S* )?\buse\s+([^;]+);")
PATH_IN_CODE = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def module_of(file: Path, source: Path) -> Name:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def flatten(tree: str) -> Iterator[Name]:
    """`a::{b, c::{d, e}}` as (a, b), (a, c, d) and (a, c, e)."""
    prefixes: list[Name] = [()]
    name: Name = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r"\s+as\s+\w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + name)
        elif token not in ",}":
            name += (token,)
            continue
        elif name:
            yield tuple(part for part in prefixes[-1] + name if part != "self")
        if token == "}":
            prefixes.pop()
        name = ()


def absolute(name: Name, module: Name) -> Name:
    if name[0] == "crate":
        return name[1:]
    while name and name[0] == "super":
        name = name[1:]
        module = module[:-1]
    return module + name


def imports_of(file: Path, module: Name) -> set[Name]:
    code = INLINE_TESTS.sub("", COMMENT_OR_STRING.sub("", file.read_text(encoding="utf-8")))
    names = {name for for_tests, tree in USE.findall(code) if not for_tests for name in flatten(tree)}
    names |= {tuple(path.split("::")) for path in PATH_IN_CODE.findall(USE.sub("", code))}
    return {absolute(name, module) for name in names if name}


def home_of(name: Name, imports: dict[Name, set[Name]]) -> Name:
    """The module that defines `name`, which may have been passed on by others."""
    module = max((name[:length] for length in range(len(name) + 1) if name[:length] in imports), key=len)
    item = name[len(module) : len(module) + 1]
    for other in imports[module]:
        is_from_elsewhere = other[:-1] != module and (other[:-1] in imports or other in imports)
        if item and other[-1:] == item and is_from_elsewhere:
            return home_of(other, imports)
    return module


def find_cycle(source: Path) -> list[Name]:
    files = [file for file in source.rglob("*.rs") if "tests" not in file.relative_to(source).with_suffix("").parts]
    imports = {module_of(file, source): imports_of(file, module_of(file, source)) for file in files}
    # An import joins the two siblings under which its ends lie.
    graph: dict[Name, set[Name]] = defaultdict(set)
    for module, names in imports.items():
        for target in (home_of(name, imports) for name in names):
            for depth, (ours, theirs) in enumerate(zip(module, target, strict=False), start=1):
                if ours != theirs:
                    graph[module[:depth]].add(target[:depth])
                    break
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


if __name__ == "__main__":
    if cycle := find_cycle(Path(sys.argv[1])):
        circle = " -> ".join("::".join(module) for module in cycle)
        sys.exit(f"error: these modules import each other in a circle: {circle}. Move what they share below them.")
