#!/usr/bin/env python3
"""Times Alhena beside its peers on the same edges and cores, and prints one table and its ratios from this one run.

Each peer that is given takes part, and so does igraph if libigraph-dev was installed when Alhena was built.
Example: bench/peers.py --gap ~/gapbs --gemini ~/GeminiGraph --work /scratch/bench --graphs kronecker:23
"""

import argparse
import sys
from pathlib import Path

from contest.graph import Graph
from contest.heats import Row, hold_heats
from contest.table import print_header, print_ratios, print_row

LARGE = ("pagerank double", "pagerank single", "bfs", "cc", "sssp", "bc")
SMALL = ("lcc", "cdlp", "kcore", "text")


def parse() -> argparse.Namespace:
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    add("--gap", type=Path, help="a built checkout of sbeamer/gapbs")
    add("--gemini", type=Path, help="a built checkout of thu-pacman/GeminiGraph")
    add("--grape", type=Path, help="the run_app program of alibaba/libgrape-lite")
    add("--igraph", type=Path, default=root / "build/bin/bench/igraph", help="the program made from bench/igraph")
    add("--alhena", type=Path, default=root, help="where toolkits/ is")
    add("--graphs", nargs="*", default=["kronecker:23", "uniform:23", "grid:22"], help="each KIND:SCALE or a file")
    add("--small-graphs", nargs="*", default=["kronecker:20"], help=f"the same, for {', '.join(SMALL)}")
    add("--growth", nargs="*", default=["kronecker:20", "kronecker:24"], help="the same, for PageRank's time an edge")
    add("--algorithms", nargs="+", choices=LARGE + SMALL, default=LARGE + SMALL)
    add("--skip", nargs="+", default=[], metavar="PEER/GRAPH", help="cells to leave out, such as 'igraph/uniform 23'")
    add("--runs", type=int, default=3, help="interleaved runs of each engine; the median counts")
    add("--patience", type=int, default=30, help="seconds after which Gemini or igraph is stopped")
    settings = parser.parse_args()
    if not settings.igraph.exists():
        print(f"igraph is left out, as there is no {settings.igraph}", file=sys.stderr)
        settings.igraph = None
    return settings


def main() -> None:
    settings = parse()
    settings.work.mkdir(parents=True, exist_ok=True)
    rows: list[Row] = []
    print_header()
    for names, algorithms in ((settings.graphs, LARGE), (settings.small_graphs, SMALL)):
        for graph in (Graph(name, settings) for name in names):
            for algorithm in (algorithm for algorithm in algorithms if algorithm in settings.algorithms):
                rows.append(hold_heats(graph, algorithm))
                print_row(rows[-1])
    growth = [hold_heats(Graph(name, settings), "pagerank double", alone=True) for name in settings.growth]
    for row in growth:
        print_row(row)
    print_ratios(rows, growth)
    if disputed := [f"{row.graph.name} {row.algorithm}" for row in rows + growth if row.is_disputed()]:
        sys.exit(f"Alhena's answer is in doubt for: {', '.join(disputed)}.")


if __name__ == "__main__":
    main()
