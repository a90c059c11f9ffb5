"""Reads a Markdown page as its prose and its fenced blocks."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)


@dataclass
class Block:
    language: str
    line: int  # of its first line of text
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.blocks = [Block(m[2], self.line_at(m.start(3)), m[3]) for m in FENCED.finditer(self.text)]
        # The blocks become blanks, so that an offset means the same in both texts.
        self.prose = FENCED.sub(lambda m: re.sub(r".", " ", m[0]), self.text)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.M)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
