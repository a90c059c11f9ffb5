#!/usr/bin/env python3
"""Times Alhena beside its peers on the same edges and cores, and prints tables and their ratios from this one run.

  part       compares                                                                    needs
  process    whole processes, each engine on its own stored format                       --gap
  analyze    toolkits/analyze with one load and three computations
  subgraph   two hops around an ordinary vertex, with bfs and the writing
  hub        the same around the searches' source, which reaches most of a skewed graph
  toolkits   computing, memory, and loading the earlier build's file, with that build's  --before
  text       loading text, with the earlier build's                                      --before
  ranks      loading on 2 ranks, with the earlier build's                                --before
  convert    converting a binary edge list, with the earlier build's loading of it       --before
  computing  computing, loading and memory, with those of each peer that is given

igraph takes part in the last if libigraph-dev was installed when Alhena was built.
Example: bench/peers.py --gap ~/gapbs --work /scratch/bench --graphs kronecker:23 --parts process analyze
"""

import argparse
import sys
from pathlib import Path

from contest.engines import LARGE, SMALL
from contest.graph import Graph
from contest.heats import Row, hold_heats
from contest.matches import Scoreboard
from contest.parts import PARTS
from contest.table import print_header, print_ratios, print_row
from contest.weights import SKEWS


def parse() -> argparse.Namespace:
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    add("--gap", type=Path, help="a built checkout of sbeamer/gapbs")
    add("--gemini", type=Path, help="a built checkout of thu-pacman/GeminiGraph")
    add("--grape", type=Path, help="the run_app program of alibaba/libgrape-lite")
    add("--igraph", type=Path, default=root / "build/bin/bench/igraph", help="the program made from bench/igraph")
    add("--scipy", type=Path, help="a Python that has SciPy")
    add("--gvel", type=Path, help="the program of puzzlef/graph-csr-openmp")
    add("--gve-leiden", type=Path, help="the program of puzzlef/leiden-communities-openmp")
    add("--alhena", type=Path, default=root, help="where toolkits/ is")
    add("--before", type=Path, help="the same for an earlier build of Alhena")
    add("--parts", nargs="+", choices=[*PARTS, "computing"], help="by default, all that have what they need")
    add("--prepare", action="store_true", help="only make the inputs of the parts, other than computing")
    large = ["kronecker:23", "uniform:23", "grid:22", "web:22", "github:22"]
    add("--graphs", nargs="*", default=large, help="each KIND:SCALE or a file; github has 2^SCALE events")
    add("--skewed", nargs="*", default=[f"grid:20:{skew}" for skew in SKEWS], help="KIND:SCALE:SKEW, for sssp")
    add("--small-graphs", nargs="*", default=["kronecker:20", "web:20"], help=f"the same, for {', '.join(SMALL)}")
    add("--growth", nargs="*", default=["kronecker:20", "kronecker:24"], help="the same, for PageRank's time an edge")
    add("--algorithms", nargs="+", choices=LARGE + SMALL, default=LARGE + SMALL)
    add("--skip", nargs="+", default=[], metavar="PEER/GRAPH", help="cells to leave out, such as 'igraph/uniform 23'")
    add("--runs", type=int, default=3, help="interleaved runs of each engine; the median counts")
    add("--repeat", type=int, default=1, help="computations a process in the part toolkits")
    add("--patience", type=int, default=30, help="seconds after which Gemini or igraph is stopped")
    settings = parser.parse_args()
    if min(settings.runs, settings.repeat) < 1:
        parser.error("--runs and --repeat must be 1 or more")
    lacks = {name: part.needs for name, part in PARTS.items() if not getattr(settings, part.needs)}
    settings.parts = settings.parts or [name for name in (*PARTS, "computing") if name not in lacks]
    for name in lacks.keys() & settings.parts:
        parser.error(f"the part {name} needs --{lacks[name]}")
    if "computing" in settings.parts and not settings.igraph.exists():
        print(f"igraph is left out, as there is no {settings.igraph}", file=sys.stderr)
        settings.igraph = None
    return settings


def compare_computing(settings: argparse.Namespace) -> list[str]:
    """Returns the rows whose answers are in doubt."""
    rows: list[Row] = []
    print_header(settings)
    for names, algorithms in ((settings.graphs, LARGE), (settings.small_graphs, SMALL)):
        for graph in (Graph(name, settings) for name in names):
            for algorithm in (algorithm for algorithm in algorithms if algorithm in settings.algorithms):
                rows.append(hold_heats(graph, algorithm))
                print_row(rows[-1])
    skewed = [hold_heats(Graph(name, settings), "sssp") for name in settings.skewed if "sssp" in settings.algorithms]
    growth = [hold_heats(Graph(name, settings), "pagerank double", alone=True) for name in settings.growth]
    for row in skewed + growth:
        print_row(row)
    print_ratios(rows, skewed, growth)
    return [f"{row.graph.name} {row.algorithm}" for row in rows + skewed + growth if row.is_disputed()]


def main() -> None:
    settings = parse()
    settings.work.mkdir(parents=True, exist_ok=True)
    board = Scoreboard()
    for part in (PARTS[name] for name in settings.parts if name in PARTS):
        matches = list(part.matches(settings))
        if not settings.prepare:
            board.hold(part.title, matches)
    board.print_goals()
    disputed = board.disputed
    if "computing" in settings.parts and not settings.prepare:
        disputed += compare_computing(settings)
    if disputed:
        sys.exit(f"Alhena's answer is in doubt for: {', '.join(disputed)}.")


if __name__ == "__main__":
    main()
