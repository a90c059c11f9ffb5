#!/usr/bin/env python3
"""Builds the pages' C++ examples into one program, and checks what each prints.

examples.py write SOURCE PAGE...   writes the program, whose argument chooses an example
examples.py run PROGRAM PAGE...    runs each example in an empty folder

A `cpp` block with a `main` is an example, and the `text` block after it is its output. Any other `cpp` block is shared
with the examples that follow it, and so are the first example's types. They make one source because most of the cost of
compiling is the engine's headers.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pages import Block, Page

INCLUDE = re.compile(r"^#include .*", re.M)
MAIN = re.compile(r"^int main\((.*)\) \{", re.M)


@dataclass
class Code:
    page: Path
    block: Block
    output: str | None  # None for shared code


def read_code(paths: list[str]) -> list[Code]:
    found = []
    for page in map(Page, map(Path, paths)):
        for block, following in zip(page.blocks, [*page.blocks[1:], None], strict=True):
            if block.language != "cpp":
                continue
            if not MAIN.search(block.text):
                found.append(Code(page.path, block, None))
            elif following and following.language == "text":
                found.append(Code(page.path, block, following.text))
            else:
                sys.exit(f"{page.path}:{block.line}: this example does not show its output")
    return found


def program(codes: list[Code]) -> str:
    includes = dict.fromkeys(line for code in codes for line in INCLUDE.findall(code.block.text))
    parts, calls = ["#include <string>", *includes], []
    for number, code in enumerate(codes):
        text = f'#line {code.block.line} "{code.page}"\n' + INCLUDE.sub("", code.block.text)
        if main := MAIN.search(text):
            # Only a real `main` may end without a return.
            head, call = (f"int run({main[1]}) {{", "return {}(1, argv)") if main[1] else ("void run() {", "{}()")
            types, body = text.split(main[0])
            opening = f"namespace example{number} {{"
            text = f"{opening}\n{types}{head}{body}}}" if number > 0 else f"{types}{opening} {head}{body}}}"
            calls.append(f"  if (chosen == {number}) {call.format(f'example{number}::run')};")
        parts.append(text)
    return "\n".join(
        [*parts, "int main(int, char** argv) {", "  const int chosen = std::stoi(argv[1]);", *calls, "}\n"]
    )


def lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.splitlines()]


def run(executable: str, codes: list[Code]) -> bool:
    results = []
    for number, code in enumerate(codes):
        if code.output is None:
            continue
        with tempfile.TemporaryDirectory() as folder:
            ran = subprocess.run([executable, str(number)], cwd=folder, capture_output=True, text=True, check=False)
        results.append(ran.returncode == 0 and lines(ran.stdout) == lines(code.output))
        if not results[-1]:
            print(f"{code.page}:{code.block.line}: status {ran.returncode}, and it printed:\n{ran.stdout}{ran.stderr}")
    print(f"{sum(results)} of {len(results)} examples print what their pages say")
    return bool(results) and all(results)


if __name__ == "__main__":
    command, path, *page_paths = sys.argv[1:]
    if command == "write":
        source = program(read_code(page_paths))
        if not Path(path).exists() or Path(path).read_text(encoding="utf-8") != source:  # else nothing need compile
            Path(path).write_text(source, encoding="utf-8")
    else:
        sys.exit(not run(path, read_code(page_paths)))
