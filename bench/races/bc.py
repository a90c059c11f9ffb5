"""Exact betweenness in hops, on the graph made simple and undirected."""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
from contest.edges import Edges
from contest.goals import Goal
from contest.race import Call, Race

GOAL = Goal("exact bc on musae_git_edges.csv", 2, 5)


def networkit_betweenness(graph: Any) -> Any:
    from networkit.centrality import Betweenness

    return Betweenness(graph).run().scores()


CALLS = (
    Call("NetworKit", networkit_betweenness, lambda both_ways: np.divide(both_ways, 2)),
    Call("igraph", lambda graph: graph.betweenness()),
)


def races(settings: argparse.Namespace) -> Iterator[Race]:
    for name in settings.graphs or ["kronecker:13"]:
        yield Race(Edges.named(name, settings).simple_undirected(), ["bc"], CALLS, GOAL if "musae" in name else None)
