#!/usr/bin/env python3
"""references.py: checks what the pages under the current folder refer to, and prints each fault.

- A relative link leads to a file, and to a heading in it if it has an anchor.
- A path that starts with a source folder exists. A program's path is that of its source, less the extension.
- Each line of an `hpp` block is in a header, but for comments and spaces. A /* comment */ stands for any text.
- The index, docs/README.md, links to every page.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pages import Page

LIBRARY = ("algorithms", "analyzer", "app", "core", "gpu")
OTHERS = "bench|cmake|compat|datasets|docs|examples|preprocess|python|scripts|slurm|spark|tests|toolkits|torque"
SOURCE_PATH = re.compile(rf"(?<![\w/.$-])(?:\./|alhena/)?((?:{'|'.join(LIBRARY)}|{OTHERS})/[\w/.*-]*)")

# What the reader is told to make, and the header that Gemini's programs find under compat/.
NOT_IN_A_CHECKOUT = re.compile(r".*NAME|toolkits/mine\b|spark/alhena-spark\.jar|core/graph\.hpp")

Faults = Iterator[tuple[int, str]]


def links(page: Page) -> Iterator[tuple[int, Path, str]]:
    for link in re.finditer(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.prose):
        yield page.line_at(link.start()), (page.path.parent / link[1] if link[1] else page.path).resolve(), link[2]


def broken_links(page: Page) -> Faults:
    for line, target, anchor in links(page):
        if not target.exists():
            yield line, f"there is no file {target.name}"
        elif anchor and anchor not in Page(target).anchors():
            yield line, f"{target.name} has no heading #{anchor}"


def missing_paths(page: Page) -> Faults:
    for found in SOURCE_PATH.finditer(page.text):
        path = found[1].rstrip("./")
        if not NOT_IN_A_CHECKOUT.match(path) and not any(any(Path().glob(path + end)) for end in ("", ".*")):
            yield page.line_at(found.start()), f"there is no path {path}"


def squeezed(code: str) -> str:
    return re.sub(r"//.*|\s", "", code)


def unknown_declarations(page: Page, headers: str) -> Faults:
    for block in page.blocks:
        for line, text in enumerate(block.text.splitlines() if block.language == "hpp" else [], block.line):
            parts = re.split(r"/\*.*?\*/", squeezed(text).removesuffix(";"))
            if not re.search(".*?".join(map(re.escape, parts)), headers):
                yield line, f"no header declares {text.strip()}"


def main() -> int:
    pages = [Page(path) for pattern in ("*.md", "docs/*.md") for path in sorted(Path().glob(pattern))]
    headers = "\n".join(
        squeezed(path.read_text(encoding="utf-8")) for folder in LIBRARY for path in Path(folder).rglob("*.hpp")
    )
    faults = [
        f"{page.path}:{line}: {fault}"
        for page in pages
        for line, fault in (*broken_links(page), *missing_paths(page), *unknown_declarations(page, headers))
    ]
    index = Page(Path("docs/README.md"))
    listed = {index.path.resolve()} | {target for _, target, _ in links(index)}
    faults += [f"{index.path}: no link to {path}" for path in Path("docs").glob("*.md") if path.resolve() not in listed]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
