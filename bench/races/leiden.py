"""Communities, each side with its defaults. Besides the generator's kinds there is planted:SCALE."""

import argparse
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from contest.edges import Edges
from contest.goals import Goal
from contest.race import Call, Race

GOAL = Goal("leiden", 1.5, 3)


def planted(scale: int) -> Edges:
    """Groups of 256 vertices with shuffled ids. A vertex has 16 neighbours, of which 40% are anywhere."""
    random, vertices = np.random.default_rng(1), 1 << scale
    sources, anywhere = random.integers(0, vertices, (2, 8 * vertices), np.uint32)
    targets = np.where(random.random(len(sources)) < 0.4, anywhere, sources // 256 * 256 + anywhere % 256)
    ids = random.permutation(vertices).astype(np.uint32)
    return Edges(f"planted {scale}", vertices, ids[sources], ids[targets], False)


def modularity(edges: Edges, communities: Any) -> float:
    first, second = communities[edges.sources].astype(np.int64), communities[edges.targets].astype(np.int64)
    shares = np.bincount(np.append(first, second)) / (2 * len(first))
    return float(np.mean(first == second) - shares @ shares)


def is_as_good(edges: Edges, ours: Any, theirs: Any) -> bool:
    return modularity(edges, ours) >= 0.99 * modularity(edges, theirs)


def show_modularity(edges: Edges, communities: Any) -> str:
    return f"({modularity(edges, communities):.4f})"


def networkit_leiden(graph: Any) -> Any:
    from networkit.community import ParallelLeiden

    return ParallelLeiden(graph).run().getPartition()


CALLS = (
    Call("igraph", lambda graph: graph.community_leiden("modularity"), lambda found: found.membership),
    Call("NetworKit", networkit_leiden, lambda found: found.getVector()),
)


def races(settings: argparse.Namespace) -> Iterator[Race]:
    for name in settings.graphs or ["planted:17", "grid:20", "kronecker:17", "kronecker:20", "planted:21"]:
        kind, _, scale = name.partition(":")
        edges = (planted(int(scale)) if kind == "planted" else Edges.named(name, settings)).simple_undirected()
        yield Race(edges, ["leiden"], CALLS, GOAL, partial(is_as_good, edges), partial(show_modularity, edges))
