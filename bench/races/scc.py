"""Strong components. Besides the generator's kinds there is streets:SCALE, a grid of one-way links."""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
from contest.edges import Edges
from contest.goals import Goal
from contest.race import Call, Race
from scipy.sparse.csgraph import connected_components

GOALS = {"kronecker": Goal("scc: Kronecker", 3, 6), "streets": Goal("scc: a grid of one-way links", 1, 2)}
# At a half, components of every size appear. Above it there is a giant, and below it they are all small.
KEPT_PERCENT = (40, 50, 70)


def streets(scale: int, percent: int) -> Edges:
    """A square lattice that keeps each direction of each link by itself."""
    ids = np.arange(1 << scale, dtype=np.uint32).reshape(-1, 1 << scale // 2)
    first, second = np.append(ids[:, :-1], ids[:-1]), np.append(ids[:, 1:], ids[1:])
    kept = np.random.default_rng(1).random(2 * len(first)) < percent / 100
    sources, targets = np.append(first, second)[kept], np.append(second, first)[kept]
    return Edges(f"streets {scale} keeping {percent}%", ids.size, sources, targets, True)


def by_smallest_vertex(groups: Any) -> Any:
    _, smallest, group = np.unique(groups, return_index=True, return_inverse=True)
    return smallest[group]


CALLS = (
    Call("SciPy", lambda matrix: connected_components(matrix, connection="strong")[1], by_smallest_vertex),
    Call("igraph", lambda graph: graph.connected_components("strong").membership, by_smallest_vertex),
)


def graphs(name: str, settings: argparse.Namespace) -> Iterator[Edges]:
    if name.startswith("streets:"):
        yield from (streets(int(name.removeprefix("streets:")), percent) for percent in KEPT_PERCENT)
    else:
        yield Edges.named(name, settings)


def races(settings: argparse.Namespace) -> Iterator[Race]:
    for name in settings.graphs or ["kronecker:20", "streets:22"]:
        for edges in graphs(name, settings):
            yield Race(edges, ["scc"], CALLS, GOALS.get(name.partition(":")[0]), np.array_equal)
