#!/usr/bin/env python3
"""Times Alhena's toolkits beside SciPy, igraph and NetworKit on the same edges and cores, and prints the ratios.

Only computing is timed: each side has the graph in memory already. Every answer is compared with Alhena's.
It needs: pip install numpy scipy igraph networkit
Example: bench/libraries.py scc --work /scratch/bench --graphs kronecker:20 web-Google.txt
"""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

import races
from contest.matches import Scoreboard
from contest.race import hold_races


def parse() -> argparse.Namespace:
    known = [module.name for module in pkgutil.iter_modules(races.__path__)]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("algorithms", nargs="+", choices=known)
    add("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    add("--alhena", type=Path, default=Path(__file__).resolve().parent.parent, help="where toolkits/ is")
    add("--graphs", nargs="+", help="each KIND:SCALE or a file; by default, each algorithm's own")
    add("--undirected", action="store_true", help="the files among them list undirected edges")
    add("--skip", nargs="+", default=[], metavar="LIBRARY", help="libraries to leave out, such as igraph")
    add("--runs", type=int, default=3, help="interleaved runs of each side; the median counts")
    add("--patience", type=float, metavar="RATIO", help="stop a library at this many times Alhena's time")
    add("--prepare", action="store_true", help="only make the inputs")
    settings = parser.parse_args()
    if settings.runs < 1:
        parser.error("--runs must be 1 or more")
    return settings


def main() -> None:
    settings = parse()
    settings.work.mkdir(parents=True, exist_ok=True)
    board = Scoreboard()
    for algorithm in settings.algorithms:
        hold_races(algorithm, importlib.import_module(f"races.{algorithm}").races(settings), board, settings)
    board.print_goals()
    if board.disputed:
        sys.exit(f"Alhena's answer is in doubt for: {', '.join(board.disputed)}.")


if __name__ == "__main__":
    main()
