"""One graph in each program's format, made on first use and kept in the work folder."""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

from .process import Word, run
from .weights import reweigh


def cached(path: Path) -> Path:
    """Reads the file once, so that no engine waits for the disk."""
    with path.open("rb") as source, open(os.devnull, "wb") as sink:
        while os.sendfile(sink.fileno(), source.fileno(), None, 1 << 30):
            pass
    return path


@cache
def format_mark(build: Path, work: Path) -> str:
    """Differs between two builds if they write the same small graph differently, as in another version of the file."""
    edges, stored = work / "probe.txt", work / "probe.dat"
    edges.write_text("".join(f"{i % 7} {i * i % 101} {i}\n" for i in range(200)))
    run(build / "preprocess/convert", edges, stored)
    return hashlib.sha1(stored.read_bytes()).hexdigest()[:8]


class Graph:
    def __init__(self, name: str, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.name = Path(name).name.split(".")[0].replace(":", " ")
        self.stem = settings.work / self.name.replace(" ", "-")
        self.has_whole_weights = not name.startswith("github:") and (name.count(":") < 2 or name.endswith("-whole"))
        if name.startswith("github:"):
            name = str(self.made(".projected.dat", partial(self.project, 1 << int(name.partition(":")[2]))))
        if Path(name).exists():
            count = (settings.alhena / "toolkits/pagerank", name, "--unweighted", "--iterations", 0)
            summary = self.made(".summary", lambda to: to.write_text(run(*count).text)).read_text()
            self.vertices = int(summary.split(" vertices,")[0].split()[-1].replace(",", ""))
            self.undirected = "undirected" in summary
            self.origin = self.convert(".wbin", [name], "--to", "gemini-weighted")
        elif name.count(":") == 2:
            plain, _, skew = name.rpartition(":")
            base = Graph(plain, settings)
            self.vertices, self.undirected = base.vertices, False
            self.origin = self.made(".wbin", partial(reweigh, base.origin, skew))
        else:
            kind, scale = name.split(":")
            self.vertices, self.undirected = 1 << int(scale), False
            generate = (settings.alhena / "datasets/generate", kind, "--scale", scale, "--weighted")
            self.origin = self.made(".wbin", lambda to: run(*generate, "--to", "gemini-weighted", "--output", to))
        self.edges = self.origin.stat().st_size // 12

    def made(self, suffix: str, make: Callable[[Path], object]) -> Path:
        path = Path(f"{self.stem}{suffix}")
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            unfinished = Path(f"{self.stem}.partial{suffix}")
            make(unfinished)
            unfinished.rename(path)
        return path

    def project(self, events: int, to: Path) -> None:
        """Repositories that share developers, with the preprocessor's real-valued weights."""
        with tempfile.TemporaryDirectory(dir=self.settings.work) as hours:
            run(self.settings.alhena / "datasets/generate", "events", "--events", events, "--minimal", "-o", hours)
            run(self.settings.alhena / "preprocess/github", hours, "-o", to)

    def convert(self, suffix: str, reading: Sequence[Word], *options: Word, build: Path | None = None) -> Path:
        program = (build or self.settings.alhena) / "preprocess/convert"
        return self.made(suffix, lambda to: run(program, reading[0], to, *reading[1:], *options))

    def gemini(self, weighted: bool) -> Path:
        """Numbered from 0, with an undirected edge both ways. Every other file is made from these."""
        return self.origin if weighted else self.convert(".bin", self.reading(True), "--to", "gemini", "--unweighted")

    def reading(self, weighted: bool) -> list[Word]:
        """How Alhena reads Gemini's file."""
        form = "gemini-weighted" if weighted else "gemini"
        return [self.gemini(weighted), "--format", form, "--vertices", self.vertices]

    def stored(self, build: Path, weighted: bool) -> Path:
        """Alhena's own file, as that build writes it."""
        suffix = f"{'.weighted' * weighted}.{format_mark(build, self.settings.work)}.dat"
        return self.convert(suffix, self.reading(weighted), build=build)

    def text(self, weighted: bool) -> Path:
        return self.convert(".wel" if weighted else ".el", self.reading(weighted), "--to", "text")

    def matrix_market(self, simple: bool = False) -> Path:
        """With no weights. The simple graph has no loops or repeats, and lists each edge both ways."""

        def write(to: Path) -> None:
            edges, count = self.text(False), self.edges
            if simple:
                reading = [*self.reading(False), "--undirected", "--simplify"]
                both_ways = self.convert(".simple.bin", reading, "--to", "gemini")
                edges = self.convert(".simple.el", [both_ways, *self.reading(False)[1:]], "--to", "text")
                count = both_ways.stat().st_size // 8
            header = f"%%MatrixMarket matrix coordinate pattern general\n{self.vertices} {self.vertices} {count}"
            with to.open("w") as rows:
                print(header, file=rows, flush=True)
                subprocess.run(["awk", "!/^#/ { print $1 + 1, $2 + 1 }", edges], stdout=rows, check=True)

        return self.made(".simple" * simple + ".mtx", write)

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
