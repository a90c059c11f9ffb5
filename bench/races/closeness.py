"""Exact closeness in hops. The libraries define it alike only on a connected, undirected graph."""

import argparse
from collections.abc import Iterator
from typing import Any

from contest.edges import Edges
from contest.goals import Goal
from contest.race import Call, Race

GOAL = Goal("exact closeness on musae_git_edges.csv", 5, 15)


def networkit_closeness(graph: Any) -> Any:
    from networkit.centrality import Closeness, ClosenessVariant

    return Closeness(graph, True, ClosenessVariant.STANDARD).run().scores()


CALLS = (Call("NetworKit", networkit_closeness), Call("igraph", lambda graph: graph.closeness()))


def races(settings: argparse.Namespace) -> Iterator[Race]:
    if not settings.graphs:
        raise SystemExit("closeness needs --graphs: the file of a connected graph, such as musae_git_edges.csv")
    for name in settings.graphs:
        yield Race(
            Edges.named(name, settings).simple_undirected(), ["closeness"], CALLS, GOAL if "musae" in name else None
        )
