"""Compares the answers that timed runs print, since those write no file of results."""

import math

from .engines import are_close, gap_count, gap_leaders, shares
from .graph import Graph
from .matches import Figures
from .process import Output


def counts(output: Output) -> list[float]:
    """Of the vertices reached, or the groups or triangles found."""
    return output.numbers(r"^(?:Reached|Found) ([\d,]+)")


def leaders(output: Output) -> dict[float, float]:
    return dict(zip(output.numbers(r"^ *\d+  (\d+) +\S+$"), output.numbers(r"^ *\d+  \d+ +(\S+)$"), strict=True))


def agrees_with_gap(graph: Graph, algorithm: str, ours: Figures, analysis: Output) -> bool:
    if algorithm in ("bfs", "cc", "sssp"):
        return all(counts(output) == gap_count(graph, algorithm, analysis) != [] for output in ours.outputs)
    theirs = gap_leaders(graph, algorithm, analysis)
    return bool(theirs) and all(
        are_close(shares([top.get(vertex, math.nan) for vertex in theirs]), shares(list(theirs.values())), 1e-2)
        for top in map(leaders, ours.outputs)
    )


def are_alike(*builds: Figures) -> bool:
    """Rounding may reorder leaders that are almost tied, so their labels do not count."""
    (count, top), *rest = [(counts(run), list(leaders(run).values())) for build in builds for run in build.outputs]
    return bool(top) and all(others == count and are_close(values, top, 1e-4) for others, values in rest)
