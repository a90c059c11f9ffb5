"""Figures that take a search from every node."""

from typing import Any

import networkx as nx
import numpy as np

from .components import is_strongly_connected
from .network import Network, require
from .paths import Searcher
from .registry import answers, answers_locally


def eccentricities(G: Network, weight: object, sources: Any = None) -> dict[Any, Any]:
    require(len(G) > 0, "a graph with no nodes")
    searcher, found = Searcher(G, weight), {}
    for source in range(len(G)) if sources is None else sources:
        farthest = searcher.distances(source).max()
        if farthest == np.inf:
            reason = "digraph is not strongly connected" if G.is_directed() else "graph is not connected"
            raise nx.NetworkXError(f"Found infinite path length because the {reason}")
        found[G.nodes[source]] = searcher.number(farthest)
    return found


@answers
def eccentricity(G: Network, v: object, weight: object) -> Any:
    found = eccentricities(G, weight, G.ids_in(v).tolist())
    return found[v] if v in G else found


@answers
def diameter(G: Network, weight: object) -> Any:
    return max(eccentricities(G, weight).values())


@answers
def radius(G: Network, weight: object) -> Any:
    return min(eccentricities(G, weight).values())


@answers
def center(G: Network, weight: object) -> list[Any]:
    found = eccentricities(G, weight)
    least = min(found.values())
    return [node for node, value in found.items() if value == least]


@answers
def periphery(G: Network, weight: object) -> list[Any]:
    found = eccentricities(G, weight)
    greatest = max(found.values())
    return [node for node, value in found.items() if value == greatest]


def total_distance(G: Network, weight: object) -> Any:
    """Over all ordered pairs, each of which has a path."""
    searcher = Searcher(G, weight)
    if searcher.graph.weighted or len(G) == 1:
        return sum(searcher.number(searcher.distances(source).sum()) for source in range(len(G)))
    return int(np.rint((len(G) - 1) / searcher.graph.closeness().values).astype(np.int64).sum())


@answers
def average_shortest_path_length(G: Network, weight: object) -> Any:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no paths, thus there is no average shortest path length")
    if len(G) == 1:
        return 0
    if not is_strongly_connected(G):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    return total_distance(G, weight) / (len(G) * (len(G) - 1))


@answers
def wiener_index(G: Network, weight: object) -> Any:
    if not is_strongly_connected(G):
        return float("inf")
    return total_distance(G, weight) if G.is_directed() else total_distance(G, weight) / 2


@answers
def global_efficiency(G: Network) -> float:
    return float(G.graph().closeness(harmonic=True).values.sum()) / (len(G) * (len(G) - 1)) if len(G) > 1 else 0


@answers_locally
def efficiency(G: Network, u: object, v: object) -> float:
    return 1 / G.graph().path(G.id_of(u), G.id_of(v)).length
