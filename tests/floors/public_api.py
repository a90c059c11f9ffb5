#!/usr/bin/env python3
"""Prints each place where an algorithm uses something that a user's cannot, and fails if there is one.

A name is public if the reference pages have it in code font. An algorithm may use those, the standard library's, and
whatever the given sources declare. It may not use atomics, or see a Vertex as a number or a view as a pointer.

The sources are read as clang-format leaves them, where `T& name` declares and `a & b` does not.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

NOT_TYPES = {"return", "else", "throw", "case", "new", "delete", "do", "template", "typename", "requires"}
KEYWORDS = {
    *NOT_TYPES,
    *("if", "for", "while", "switch", "catch", "sizeof", "alignof", "decltype", "constexpr", "operator", "noexcept"),
    *("static_cast", "static_assert", "bool", "int", "unsigned", "float", "double"),
}
STANDARD_MACROS = {"INFINITY", "NAN", "FLT_MAX", "DBL_MIN", "DBL_MAX"}
STANDARD_MEMBERS = {
    *("back", "clear", "emplace", "emplace_back", "front", "has_value", "pop_back", "push_back", "str", "subspan"),
    "value_or",
}

# The reference has these words, for a LocalGraph or with another meaning.
REFUSED = {
    r"\w*[Aa]tomic\w*|\bvolatile\b|\b__sync_\w+": "is atomic: that belongs in a primitive",
    r"(\.|->)index\b|\bVertex( \w+)?(\{[^}]|\([^)]| = \{)|\[\{": "treats a Vertex as a number",
    r"(\.|->)data\b|\breinterpret_cast\b": "reaches for raw memory",
}

NAME = r"[A-Za-z_]\w*"
INCLUDE = re.compile(r'^ *# *include *["<](?:alhena/(.*)|(.*\.hpp))[">]', re.MULTILINE)
NOT_CODE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*"|^ *# *(?:include|pragma).*', re.MULTILINE)
DECLARATION = re.compile(rf"(?:\b(?P<type>{NAME})|[^ -]>)(?:[&*]*|\.\.\.) (?=(?P<names>{NAME}(?:(?:, {NAME})+;)?))")
USE = re.compile(rf"(?P<scope>(?:{NAME}::)*)(?P<access>(?:\.|->|>::)(?:template )?)?\b(?P<name>{NAME})\b(?!::)")


def code_of(source: str) -> str:
    """The source with its comments, strings and includes blanked out, and all else in place."""
    return NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def is_in_struct(code: str, position: int) -> bool:
    """Whether the innermost bracket that is open there is a struct's or a class's."""
    opened = []
    for bracket in re.finditer(r"[({})]", code[:position]):
        if bracket[0] in "({":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return bool(opened) and re.search(r"\b(struct|class) \w+( : [^{;]*)? \Z", code[: opened[-1]]) is not None


def declarations(code: str) -> Iterator[tuple[str, bool]]:
    """Each name that is declared, and whether it is a member."""
    for match in DECLARATION.finditer(code):
        if match["type"] not in NOT_TYPES:
            for name in re.findall(NAME, match["names"]):
                yield name, is_in_struct(code, match.end())
    for enumerators in re.findall(r"\benum class [^{;]*\{([^}]*)", code):
        for name in re.findall(NAME, enumerators):
            yield name, True


def faults(source: str, public: str, own: set[str], own_members: set[str]) -> Iterator[tuple[int, str]]:
    """Each fault's position in the source, and its reason. `public` is the reference's code."""
    words = set(re.findall(NAME, public))
    headers = {re.sub(r"^alhena/", "", path) for path in re.findall(r"[\w/]+\.hpp", public)}
    for include in INCLUDE.finditer(source):
        path = include[1] or include[2]
        if not path.startswith("algorithms/") and not {path, path.removeprefix("core/engine/")} & headers:
            yield include.start(), f"{path} is not a public header"

    code = code_of(source)
    for pattern, reason in REFUSED.items():
        for match in re.finditer(pattern, code):
            yield match.start(), f"{match[0]} {reason}"

    for use in USE.finditer(code):
        scope, name = use["scope"].removeprefix("alhena::"), use["name"]
        if scope.startswith("std::") or name in KEYWORDS or code.endswith("namespace ", 0, use.start()):
            continue
        if scope.startswith("detail::"):
            if scope.split("::")[1] not in own | {""} or name not in own:
                yield use.start(), f"{use[0]} is internal"
        elif use["access"] or scope:
            if name not in words | own_members | STANDARD_MEMBERS:
                yield use.start(), f"the member {name} is not documented"
        elif re.match(r"k?[A-Z]|\w+[(<]", code[use.start() :]) and name not in words | own | STANDARD_MACROS:
            yield use.start(), f"{name} is not documented"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--reference", type=Path, action="append", required=True, help="a page that says what is public"
    )
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    pages = "\n".join(page.read_text(encoding="utf-8") for page in arguments.reference)
    public = re.sub(r"// .*", "", "\n".join(re.findall(r"```[\s\S]*?```|`[^`]*`", pages)))
    sources = {path: path.read_text(encoding="utf-8") for path in arguments.sources}
    declared = [each for source in sources.values() for each in declarations(code_of(source))]
    own = {name for name, _ in declared}
    own_members = {name for name, is_member in declared if is_member}

    failed = False
    for path, source in sources.items():
        for position, reason in sorted(faults(source, public, own, own_members)):
            line = source.count("\n", 0, position) + 1
            print(f"{path}:{line}: {reason}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
