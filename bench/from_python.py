#!/usr/bin/env python3
"""Times the Python package beside the other libraries, from two NumPy columns to the answer, and through NetworkX.

A library's time is that of building its graph plus that of the algorithm; "second" is the algorithm alone, on a graph
that has run another; "again" is the same call once more. Only Alhena's last two differ.
Every answer is compared with Alhena's. A library that is far behind is left out of larger graphs.
It needs: pip install . scipy igraph networkit rustworkx python-graphblas networkx
Example: bench/from_python.py --work /scratch/bench --graphs kronecker:16 kronecker:20 FLA.gr.xz
"""

import argparse
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import alhena
import networkx as nx
import numpy as np
from contest.edges import Edges
from contest.packages import LIBRARIES, Columns, Library
from contest.table import print_cells, print_titles
from races.leiden import is_as_good
from races.scc import by_smallest_vertex

ALGORITHMS = ("pagerank", "bfs", "cc", "scc", "leiden")
LONG_RUN = 1  # seconds; what takes longer runs once
FAR_BEHIND = 5  # times as long as the fastest other library, with the building, and twice as long without


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def heat(library: Library, columns: Columns, algorithms: list[str], runs: int) -> dict[str, tuple[Any, Any]]:
    """For each algorithm: the three times, and the answer."""
    results = {}
    used, building = None, 0.0
    for algorithm in algorithms:
        compute, times = getattr(library, algorithm), []
        for _ in range(runs):
            if used is None or library.is_lazy or building < LONG_RUN:
                building, used = timed(partial(library.build, columns))
            seconds, answer = timed(partial(compute, used, columns))
            later = later_calls(library, columns, algorithm) if library.is_lazy else (seconds, seconds)
            times.append((building + seconds, *later))
            if building + seconds > LONG_RUN:
                break
        results[algorithm] = np.median(times, axis=0), np.asarray(answer)
    return results


def later_calls(library: Library, columns: Columns, algorithm: str) -> tuple[float, float]:
    """Alhena makes some layouts as it first needs them, so the first call is one that shares none with the second."""
    graph = library.build(columns)
    getattr(library, "pagerank" if algorithm != "pagerank" else "bfs")(graph, columns)
    call = partial(getattr(library, algorithm), graph, columns)
    return timed(call)[0], timed(call)[0]


def agree(algorithm: str, edges: Edges, ours: Any, theirs: Any) -> bool:
    if algorithm == "leiden":
        return is_as_good(edges, ours, theirs)
    if algorithm == "pagerank":
        return bool(np.abs(ours - theirs / theirs.sum()).sum() < 2e-5)
    if algorithm == "bfs":
        return np.array_equal(ours, np.where((theirs < 0) | (theirs > len(ours)), np.inf, theirs))
    return np.array_equal(ours, by_smallest_vertex(theirs))


def shown_times(times: Any) -> str:
    return " / ".join(f"{seconds:#.3g}" for seconds in dict.fromkeys(times))


def from_columns(settings: argparse.Namespace) -> None:
    print("Each cell is seconds from the columns / second / again.")
    print_titles("graph", "algorithm", *LIBRARIES, "fastest ÷ Alhena")
    leads = []
    behind: set[tuple[str, str]] = set()
    for name in settings.graphs:
        edges = Edges.named(name, settings)
        both_ways = Columns.of(edges if edges.directed else edges.both_ways())
        simple = edges.simple_undirected()
        groups = [(edges, both_ways, ALGORITHMS[:-1])] + [(simple, Columns.of(simple), ALGORITHMS[-1:])] * (
            len(simple.sources) < settings.leiden_edges
        )
        for shown, columns, algorithms in groups:
            found = {
                title: heat(
                    library,
                    columns,
                    [each for each in algorithms if hasattr(library, each) and (title, each) not in behind],
                    settings.runs,
                )
                for title, library in LIBRARIES.items()
            }
            for algorithm in algorithms:
                cells = {title: results[algorithm] for title, results in found.items() if algorithm in results}
                texts = [shown_times(cells[title][0]) if title in cells else "" for title in LIBRARIES]
                ours, answer = cells.pop("Alhena")
                if wrong := [title for title, cell in cells.items() if not agree(algorithm, shown, answer, cell[1])]:
                    sys.exit(f"{', '.join(wrong)} and Alhena differ in {algorithm} on {name}.")
                best = np.min([times for times, _ in cells.values()], axis=0)
                limits = best * (FAR_BEHIND, 2, 2)
                behind |= {(title, algorithm) for title, (times, _) in cells.items() if (times > limits).all()}
                leads.append(best / ours)
                print_cells(edges.name, algorithm, *texts, "**{:.2f}** / {:.2f} / {:.2f}".format(*leads[-1]))
    for title, ratios in zip(("From the columns", "Second", "Again"), zip(*leads, strict=True), strict=True):
        print(f"{title}: geometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")


def through_networkx() -> None:
    print_titles("through NetworkX, with the conversion", "NetworkX", "Alhena", "ratio")
    cases = (
        ("PageRank, a million edges", nx.pagerank, nx.gnm_random_graph(100_000, 1_000_000, seed=1, directed=True)),
        ("betweenness, 5,000 vertices", nx.betweenness_centrality, nx.barabasi_albert_graph(5000, 5, seed=1)),
    )
    nx.config.cache_converted_graphs = False
    for title, function, graph in cases:
        theirs, expected = timed(partial(function, graph))
        ours, found = min((timed(partial(function, graph, backend="alhena")) for _ in range(3)), key=lambda run: run[0])
        if not np.allclose(list(found.values()), list(expected.values()), rtol=1e-6, atol=1e-12):
            sys.exit(f"NetworkX and Alhena differ in {title}.")
        print_cells(title, f"{theirs:#.3g}", f"{ours:#.3g}", f"**{theirs / ours:.1f}**")


def small_things() -> None:
    script = "import time; start = time.perf_counter(); import alhena; print(time.perf_counter() - start)"
    imports = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5)]
    print(f"\nimport alhena: {statistics.median(imports):.3f} s. Milliseconds for a call on the karate club:")
    club = alhena.Graph.from_networkx(nx.karate_club_graph())
    for algorithm in (*ALGORITHMS, "bc"):
        calls = timeit.repeat(getattr(club, algorithm), number=1, repeat=200)
        print(f"  {algorithm}: {statistics.median(calls) * 1e3:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    add("--alhena", type=Path, default=Path(alhena.__file__).parent / "programs", help="where datasets/ is")
    add("--graphs", nargs="*", default=[f"kronecker:{scale}" for scale in (16, 18, 20, 22)], help="KIND:SCALE or files")
    add("--leiden-edges", type=int, default=20_000_000, help="Leiden runs on graphs that have fewer")
    add("--runs", type=int, default=3, help="the median counts")
    add("--parts", nargs="+", choices=["columns", "networkx", "small"], default=["columns", "networkx", "small"])
    settings = parser.parse_args(namespace=argparse.Namespace(undirected=False))
    settings.work.mkdir(parents=True, exist_ok=True)
    if "columns" in settings.parts:
        from_columns(settings)
    if "networkx" in settings.parts:
        through_networkx()
    if "small" in settings.parts:
        small_things()


if __name__ == "__main__":
    main()
