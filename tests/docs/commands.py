#!/usr/bin/env python3
"""commands.py PROGRAMS PAGE: runs the page's `sh` blocks in order in one folder, as if it were a checkout.

Each must succeed. If a plain block follows it, it must print that block's lines in their order, perhaps among others.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from pages import Block, Page


def problem_of(commands: Block, shown: str, folder: str) -> str | None:
    ran = subprocess.run(["bash", "-ec", commands.text], cwd=folder, capture_output=True, text=True, check=False)
    if ran.returncode != 0:
        return f"status {ran.returncode}:\n{ran.stderr}"
    printed = iter(ran.stdout.splitlines())
    missing = [line for line in shown.splitlines() if line and line not in printed]
    return f"'{missing[0]}' is not in its place in:\n{ran.stdout}" if missing else None


def main(programs: Path, page: Page) -> None:
    pairs = zip(page.blocks, [*page.blocks[1:], None], strict=True)
    examples = [(block, following) for block, following in pairs if block.language == "sh"]
    if not examples:
        sys.exit(f"{page.path} has no commands")
    with tempfile.TemporaryDirectory() as folder:
        for programs_of_a_kind in programs.resolve().iterdir():
            Path(folder, programs_of_a_kind.name).symlink_to(programs_of_a_kind)
        for commands, following in examples:
            shown = following.text if following and not following.language else ""
            if problem := problem_of(commands, shown, folder):
                sys.exit(f"{page.path}:{commands.line}: {problem}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Page(Path(sys.argv[2])))
