#!/usr/bin/env python3
"""Counts the bytes that Alhena and Gemini send after loading, with Open MPI's monitoring, and prints their ratio.

Nothing is timed, so the ranks may share a few cores. Alhena's count is that of two computations less that of one.
Gemini computes six times, so its count is a sixth of what it sends beyond a run that has nothing to compute.
Example: bench/traffic.py --gemini ~/GeminiGraph --work /scratch/bench
"""

import argparse
import re
import tempfile
from array import array
from functools import cache
from pathlib import Path

from contest.engines import GEMINI_PROGRAMS, ROUNDS, toolkit_options
from contest.graph import Graph
from contest.process import Word, run
from contest.table import print_cells, print_titles

GEMINI_REPEATS = 6
SHARING_CORES = "--oversubscribe --bind-to none --mca mpi_yield_when_idle 1 -x OMP_WAIT_POLICY=passive"


def bytes_sent(ranks: int, *words: Word) -> int:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"enable": 1, "enable_output": 3, "filename": f"{folder}/sent"}
        counting = [
            word for name, value in settings.items() for word in ("--mca", f"pml_monitoring_{name}", f"{value}")
        ]
        run("mpirun", *SHARING_CORES.split(), "--mca", "pml", "ob1,monitoring", *counting, "-np", ranks, *words)
        counts = "".join(path.read_text() for path in Path(folder).iterdir())
    return sum(map(int, re.findall(r"^E\t\d+\t\d+\t(\d+) bytes", counts, re.MULTILINE)))


def by_alhena(graph: Graph, algorithm: str, ranks: int) -> float:
    toolkit, programs = algorithm.split()[0], graph.settings.alhena
    words = [
        programs / "toolkits" / toolkit,
        graph.stored(programs, toolkit == "sssp"),
        *toolkit_options(graph, algorithm),
    ]
    words += ["--device", "cpu", "--threads", 1, "--shares", ",".join("1" * ranks), "--repeat"]
    return bytes_sent(ranks, *words, 2) - bytes_sent(ranks, *words, 1)


@cache
def sent_by_gemini(graph: Graph, ranks: int, toolkit: str, *last: Word) -> int:
    program = graph.settings.gemini / "toolkits" / toolkit
    return bytes_sent(ranks, program, graph.gemini(toolkit == "sssp"), graph.vertices, *last)


def by_gemini(graph: Graph, algorithm: str, ranks: int) -> float:
    toolkit = algorithm.split()[0]
    sources = set(array("I", graph.gemini(False).read_bytes())[::2])
    sink = next(vertex for vertex in range(graph.vertices) if vertex not in sources)
    last = [] if toolkit == "cc" else [ROUNDS if toolkit == "pagerank" else graph.source]
    idle = sent_by_gemini(graph, ranks, "sssp" if toolkit == "sssp" else "bfs", sink)
    return (sent_by_gemini(graph, ranks, toolkit, *last) - idle) / GEMINI_REPEATS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the graph, which later runs reuse")
    parser.add_argument("--gemini", type=Path, required=True, help="a built checkout of thu-pacman/GeminiGraph")
    parser.add_argument("--alhena", type=Path, default=Path(__file__).parent.parent, help="where toolkits/ is")
    parser.add_argument(
        "--graph", default="kronecker:18", help="KIND:SCALE or a file, with a vertex that has no edge out"
    )
    parser.add_argument("--ranks", type=int, nargs="+", default=[2, 4, 8, 16])
    settings = parser.parse_args()
    settings.work.mkdir(parents=True, exist_ok=True)
    graph = Graph(settings.graph, settings)
    print("Each cell is Alhena's MB / Gemini's, over all ranks.")
    print_titles("ranks", *GEMINI_PROGRAMS)
    for ranks in settings.ranks:
        pairs = ((by_alhena(graph, each, ranks), by_gemini(graph, each, ranks)) for each in GEMINI_PROGRAMS)
        print_cells(
            str(ranks), *(f"{ours / 1e6:.2f} / {theirs / 1e6:.2f}: **{ours / theirs:.0%}**" for ours, theirs in pairs)
        )


if __name__ == "__main__":
    main()
