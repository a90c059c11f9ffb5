#!/usr/bin/env python3
"""Times Alhena beside GAP and Gemini on the same edges and cores, and prints the ratios from this one run.

The peers are built elsewhere. Each peer's answer is compared with Alhena's before its time counts.
Example: bench/peers.py --gap ~/gapbs --gemini ~/GeminiGraph --work /scratch/bench --graphs kronecker:23
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 10
TRIALS = 5
GAP_WIDTHS = (1, 2, 8, 64, 1000)  # sssp's -d; the best counts

Word = str | int | Path


@dataclass
class Timing:
    compute: float
    answer: set[int]  # two programs agree if these meet
    load: float | None = None
    peak_bytes: int | None = None


def run(*words: Word) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def numbers(pattern: str, text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in re.findall(pattern, text, re.MULTILINE)]


class Graph:
    """One graph in each program's format, made on first use and kept in the work folder."""

    def __init__(self, name: str, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.name = Path(name).name
        self.stem = settings.work / self.name.replace(":", "-")
        programs = settings.alhena
        if Path(name).exists():
            self.own = self.made(".dat", lambda to: run(programs / "preprocess/convert", name, to))
        else:
            kind, scale = name.split(":")
            generate = (programs / "datasets/generate", kind, "--scale", scale, "--weighted", "--output")
            self.own = self.made(".dat", lambda to: run(*generate, to))
        summary = run(programs / "toolkits/pagerank", self.own, "--unweighted", "--iterations", 1, "--top", 1)
        self.vertices = int(numbers(r"([\d,]+) vertices,", summary)[0])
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
        """How Alhena reads the same ids as the peers."""
        form = "gemini-weighted" if weighted else "gemini"
        direction = ["--undirected", "--simplify"] if self.undirected else []
        return [self.gemini(weighted), "--format", form, "--vertices", self.vertices, *direction]

    def text(self, weighted: bool) -> Path:
        form = "gemini-weighted" if weighted else "gemini"
        return self.convert(self.gemini(weighted), ".wel" if weighted else ".el", "--format", form, "--to", "text")

    def gap(self, weighted: bool) -> Path:
        def make(to: Path) -> None:
            text = self.text(weighted)
            flags = (["-w"] if weighted else []) + (["-s"] if self.undirected else [])
            run(self.settings.gap / "converter", "-f", text, *flags, "-b", to)

        return self.made(".wsg" if weighted else ".sg", make)

    def source(self) -> int:
        """The source of the first edge, which so has somewhere to go."""
        with self.gemini(False).open("rb") as edges:
            return int.from_bytes(edges.read(4), "little")


def time_alhena(graph: Graph, algorithm: str) -> Timing:
    toolkit, _, precision = algorithm.partition("-")
    stats, values = graph.settings.work / "stats.json", graph.settings.work / "values.tsv"
    own: list[Word] = []
    if toolkit == "text":
        run(graph.settings.alhena / "toolkits/pagerank", graph.text(False), "--iterations", 0, "--stats", stats)
        figures = json.loads(stats.read_text())
        return Timing(figures["load_seconds"], {figures["edges"]})
    if toolkit == "pagerank":
        own = ["--iterations", ROUNDS, "--precision", precision]
    elif toolkit != "cc":
        own = ["--source", graph.source(), "--output", values]
    program = graph.settings.alhena / "toolkits" / toolkit
    text = run(
        program, *graph.reading(toolkit == "sssp"), *own, "--device", "cpu", "--repeat", TRIALS, "--stats", stats
    )
    if toolkit == "pagerank":  # the peers lose the sinks' rank, so only the leaders are comparable
        answer = numbers(r"^ *\d+  (\d+) ", text)
    elif toolkit == "cc":
        answer = [graph.vertices - numbers(r"Found ([\d,]+)", text)[0]]
    else:
        answer = [graph.vertices - values.read_bytes().count(b"\tinf")]
    figures = json.loads(stats.read_text())
    compute = statistics.median(figures["compute_seconds"])
    return Timing(compute, set(map(int, answer)), figures["load_seconds"], figures["ranks"][0]["peak_rss_bytes"])


def time_gap(graph: Graph, algorithm: str) -> Timing:
    def trial(program: str, pattern: str, *options: Word) -> Timing:
        text = run(graph.settings.gap / program, "-f", graph.gap(program == "sssp"), "-n", TRIALS, "-a", *options)
        answer = numbers(pattern, text)[0]
        if program == "cc":  # GAP's graph ends at the last linked vertex, so the merges are compared
            answer = numbers(r"Graph has (\d+) nodes", text)[0] - answer
        return Timing(statistics.median(numbers(r"Trial Time: +([\d.]+)", text)), {int(answer)})

    if algorithm == "text":
        text = run(graph.settings.gap / "converter", "-f", graph.text(False), "-b", os.devnull)
        edges = int(numbers(r"and (\d+) directed edges", text)[0])
        return Timing(sum(numbers(r"(?:Read|Build) Time: +([\d.]+)", text)), {edges})
    if algorithm == "bfs":
        return trial("bfs", r"Tree has (\d+) nodes", "-r", graph.source())
    if algorithm == "sssp":
        trials = [trial("sssp", r"reaches (\d+) nodes", "-r", graph.source(), "-d", width) for width in GAP_WIDTHS]
        return min(trials, key=lambda timing: timing.compute)
    if algorithm == "cc":
        return trial("cc", r"There are (\d+) components")
    return trial("pr_spmv", r"^(\d+):", "-i", ROUNDS, "-t", 0)


def time_gemini(graph: Graph, _algorithm: str) -> Timing:
    """Gemini has loaded when it prints its first line."""
    words = ["stdbuf", "-oL", graph.settings.gemini / "toolkits/pagerank", graph.gemini(False), graph.vertices, ROUNDS]
    start = time.monotonic()
    with subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        process.stdout.readline()
        load = time.monotonic() - start
        text = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"Gemini failed:\n{text}")
    compute = statistics.median(numbers(r"exec_time=([\d.]+)", text))
    return Timing(compute, {int(numbers(r"pr\[(\d+)\]", text)[0])}, load, usage.ru_maxrss * 1024)


PEERS = {
    "pagerank-double": ("gemini", time_gemini),
    "pagerank-single": ("gap", time_gap),
    "bfs": ("gap", time_gap),
    "sssp": ("gap", time_gap),
    "cc": ("gap", time_gap),
    "text": ("gap", time_gap),  # reading an edge list and building the graph
}


def compare(graph: Graph, algorithm: str) -> None:
    peer, time_peer = PEERS[algorithm]
    pairs = [(time_peer(graph, algorithm), time_alhena(graph, algorithm)) for _ in range(graph.settings.runs)]
    for theirs, ours in pairs:
        if not theirs.answer & ours.answer:
            sys.exit(f"{algorithm} on {graph.name}: {peer} has {theirs.answer}, and Alhena {ours.answer}")
    for field, measure, unit in (("compute", "s", 1), ("load", "loading, s", 1), ("peak_bytes", "memory, GiB", 2**30)):
        if getattr(pairs[0][0], field) is None:
            continue
        their, our = (statistics.median(getattr(pair[side], field) for pair in pairs) / unit for side in (0, 1))
        print(
            f"| {graph.name} | {algorithm}, {measure} | {our:.3f} | {peer} | {their:.3f} | {their / our:.2f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gap", type=Path, help="a built checkout of sbeamer/gapbs")
    parser.add_argument("--gemini", type=Path, help="a built checkout of thu-pacman/GeminiGraph")
    parser.add_argument("--alhena", type=Path, default=Path(__file__).parent.parent, help="where toolkits/ is")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    parser.add_argument("--graphs", nargs="+", default=["kronecker:23"], help="KIND:SCALE to generate, or a file")
    parser.add_argument("--algorithms", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--runs", type=int, default=3, help="interleaved runs of each pair; the median counts")
    settings = parser.parse_args()
    algorithms = [name for name in settings.algorithms if getattr(settings, PEERS[name][0])]
    if not algorithms:
        parser.error("give --gap or --gemini")
    settings.work.mkdir(parents=True, exist_ok=True)
    print("| graph | measure | Alhena | peer | the peer's | peer / Alhena |\n|---|---|---|---|---|---|")
    for name in settings.graphs:
        graph = Graph(name, settings)
        for algorithm in algorithms:
            compare(graph, algorithm)


if __name__ == "__main__":
    main()
