"""One graph in each program's format, made on first use and kept in the work folder."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from .process import Word, run


def cached(path: Path) -> Path:
    """Reads the file once, so that no engine waits for the disk."""
    with path.open("rb") as source, open(os.devnull, "wb") as sink:
        shutil.copyfileobj(source, sink, 1 << 20)
    return path


class Graph:
    def __init__(self, name: str, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.name = Path(name).name.split(".")[0].replace(":", " ")
        self.stem = settings.work / self.name.replace(" ", "-")
        if Path(name).exists():
            self.own = self.convert(Path(name), ".dat")
        else:
            kind, scale = name.split(":")
            generate = (settings.alhena / "datasets/generate", kind, "--scale", scale, "--weighted", "--output")
            self.own = self.made(".dat", lambda to: run(*generate, to))
        count = (settings.alhena / "toolkits/pagerank", self.own, "--unweighted", "--iterations", 0)
        summary = self.made(".summary", lambda to: to.write_text(run(*count).text)).read_text()
        self.vertices = int(summary.split(" vertices,")[0].split()[-1].replace(",", ""))
        self.edges = int(summary.split(" edges,")[0].split()[-1].replace(",", ""))
        self.undirected = "undirected" in summary

    def made(self, suffix: str, make: Callable[[Path], object]) -> Path:
        path = Path(f"{self.stem}{suffix}")
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            partial = Path(f"{self.stem}.partial{suffix}")
            make(partial)
            partial.rename(path)
        return path

    def convert(self, source: Path, suffix: str, *options: Word) -> Path:
        return self.made(suffix, lambda to: run(self.settings.alhena / "preprocess/convert", source, to, *options))

    def gemini(self, weighted: bool) -> Path:
        """Numbered from 0, with an undirected edge both ways."""
        if weighted:
            return self.convert(self.own, ".wbin", "--to", "gemini-weighted")
        return self.convert(self.own, ".bin", "--to", "gemini", "--unweighted")

    def reading(self, weighted: bool) -> list[Word]:
        """How Alhena reads Gemini's file."""
        form = "gemini-weighted" if weighted else "gemini"
        return [cached(self.gemini(weighted)), "--format", form, "--vertices", self.vertices]

    def text(self, weighted: bool) -> Path:
        form = "gemini-weighted" if weighted else "gemini"
        return self.convert(self.gemini(weighted), ".wel" if weighted else ".el", "--format", form, "--to", "text")

    def vertex_list(self) -> Path:
        return self.made(".v", lambda to: to.write_text("".join(f"{vertex}\n" for vertex in range(self.vertices))))

    def gap(self, weighted: bool, symmetric: bool) -> Path:
        symmetric = symmetric or self.undirected
        flags = ["-w"] * weighted + ["-s"] * symmetric
        return self.made(
            ".symmetric" * symmetric + (".wsg" if weighted else ".sg"),
            lambda to: run(self.settings.gap / "converter", "-f", self.text(weighted), *flags, "-b", to),
        )

    @cached_property
    def source(self) -> int:
        """The source of the middle edge of the file, which so has somewhere to go."""
        with self.gemini(False).open("rb") as edges:
            edges.seek(self.gemini(False).stat().st_size // 16 * 8)
            return int.from_bytes(edges.read(4), "little")
