"""Shortest paths and reachability. Nodes come nearest first, and integer weights give integer distances."""

from collections.abc import Iterator
from typing import Any

import alhena
import networkx as nx
import numpy as np

from .adjacency import Array
from .network import Network, require
from .registry import answers, answers_locally

Lengths = dict[Any, Any]


class Searcher:
    """Declines what it must when it is made, and so before a generator that uses it has begun."""

    def __init__(self, G: Network, weight: object = None, reverse: bool = False, signed: bool = False) -> None:
        self.G, self.graph = G, G.graph(weight, reverse, signed=signed)
        weights = G.weights(weight)
        self.is_whole = weights is None or weights.dtype.kind == "i"
        total = 0 if weights is None else np.abs(weights.astype(float)).sum()
        require(total < (2**53 if self.is_whole else 1e290), "weights whose sums a double cannot hold")

    def distances(self, source: int) -> Array:
        try:
            return (self.graph.sssp(source) if self.graph.weighted else self.graph.bfs(source)).values
        except alhena.InputError:
            raise nx.NetworkXUnbounded("Negative cycle detected.") from None

    def number(self, distance: float) -> Any:
        return int(distance) if self.is_whole else float(distance)

    def lengths(self, source: int, cutoff: float | None = None) -> Lengths:
        distances = self.distances(source)
        ids = np.flatnonzero(distances < np.inf if cutoff is None or cutoff == np.inf else distances <= cutoff)
        ids = ids[np.argsort(distances[ids], kind="stable")]
        values = distances[ids].astype(np.int64 if self.is_whole else float).tolist()
        return {self.G.nodes[source]: self.number(0)} | dict(zip(self.G.named(ids), values, strict=True))

    def all_lengths(self, cutoff: float | None = None) -> Iterator[tuple[Any, Lengths]]:
        return ((node, self.lengths(source, cutoff)) for source, node in enumerate(self.G.nodes))

    def path(self, source: object, target: object, missing_target: type[Exception]) -> tuple[Any, list[Any]]:
        first = self.G.id_of(source, message=f"Source {source} is not in G")
        last = self.G.id_of(target, missing_target, f"Target {target} is not in G")
        try:
            found = self.graph.path(first, last)
        except alhena.InputError:
            raise nx.NetworkXUnbounded("Negative cycle detected.") from None
        if not found:
            raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
        return self.number(found.length), [self.G.nodes[each] for each in found]


def hops(cutoff: float | None) -> float | None:
    """NetworkX takes one more step while it is short of the cutoff."""
    return None if cutoff is None else float(np.ceil(cutoff))


@answers
def single_source_shortest_path_length(G: Network, source: object, cutoff: float | None) -> Lengths:
    return Searcher(G).lengths(G.id_of(source, message=f"Source {source} is not in G"), hops(cutoff))


@answers
def single_target_shortest_path_length(G: Network, target: object, cutoff: float | None) -> Lengths:
    return Searcher(G, reverse=True).lengths(G.id_of(target, message=f"Target {target} is not in G"), hops(cutoff))


@answers
def all_pairs_shortest_path_length(G: Network, cutoff: float | None) -> Iterator[tuple[Any, Lengths]]:
    return Searcher(G).all_lengths(hops(cutoff))


@answers
def single_source_dijkstra_path_length(G: Network, source: object, cutoff: float | None, weight: object) -> Lengths:
    return Searcher(G, weight).lengths(G.id_of(source), cutoff)


@answers
def all_pairs_dijkstra_path_length(G: Network, cutoff: float | None, weight: object) -> Iterator[tuple[Any, Lengths]]:
    return Searcher(G, weight).all_lengths(cutoff)


def with_any_sign(G: Network, weight: object, reverse: bool = False) -> Searcher:
    """NetworkX finds a negative loop even where it cannot be reached, and lets rounding make a cycle negative."""
    weights = G.weights(weight)
    if weights is not None and (weights < 0).any():
        require(weights.dtype.kind == "i" and not (weights[G.loops()] < 0).any(), "negative loops and fractions")
    return Searcher(G, weight, reverse, signed=True)


@answers
def single_source_bellman_ford_path_length(G: Network, source: object, weight: object) -> Lengths:
    return with_any_sign(G, weight).lengths(G.id_of(source, message=f"Source {source} not in G"))


@answers
def all_pairs_bellman_ford_path_length(G: Network, weight: object) -> Iterator[tuple[Any, Lengths]]:
    return with_any_sign(G, weight).all_lengths()


@answers_locally
def dijkstra_path(G: Network, source: object, target: object, weight: object) -> list[Any]:
    return Searcher(G, weight).path(source, target, nx.NetworkXNoPath)[1]


@answers_locally
def dijkstra_path_length(G: Network, source: object, target: object, weight: object) -> Any:
    return Searcher(G, weight).path(source, target, nx.NetworkXNoPath)[0]


@answers_locally
def bidirectional_dijkstra(G: Network, source: object, target: object, weight: object) -> tuple[Any, list[Any]]:
    return Searcher(G, weight).path(source, target, nx.NodeNotFound)


@answers_locally
def bidirectional_shortest_path(G: Network, source: object, target: object) -> list[Any]:
    return Searcher(G).path(source, target, nx.NodeNotFound)[1]


def bellman_ford(G: Network, source: object, target: object, weight: object) -> tuple[Any, list[Any]]:
    if source == target and source in G:
        return 0, [source]
    return with_any_sign(G, weight).path(source, target, nx.NetworkXNoPath)


@answers_locally
def bellman_ford_path(G: Network, source: object, target: object, weight: object) -> list[Any]:
    return bellman_ford(G, source, target, weight)[1]


@answers_locally
def bellman_ford_path_length(G: Network, source: object, target: object, weight: object) -> Any:
    return bellman_ford(G, source, target, weight)[0]


@answers
def shortest_path_length(G: Network, source: object, target: object, weight: object, method: str) -> Any:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"method not supported: {method}")
    if source is not None and target is not None and weight is not None and method == "bellman-ford":
        return bellman_ford_path_length(G, source, target, weight)
    searcher = (Searcher if method == "dijkstra" else with_any_sign)(G, weight, source is None and target is not None)
    if source is None and target is None:
        return searcher.all_lengths()
    if source is None or target is None:
        return searcher.lengths(G.id_of(target if source is None else source))
    return searcher.path(source, target, nx.NodeNotFound if weight is None else nx.NetworkXNoPath)[0]


@answers_locally
def has_path(G: Network, source: object, target: object) -> bool:
    return bool(G.graph().path(G.id_of(source), G.id_of(target)))


def depths(G: Network, source: object, reverse: bool = False) -> Array:
    message = f"The node {source} is not in the {'di' * G.is_directed()}graph."
    return Searcher(G, reverse=reverse).distances(G.id_of(source, nx.NetworkXError, message))


def beyond_source(G: Network, found: Array) -> set[Any]:
    return set(G.named(np.flatnonzero((found > 0) & (found < np.inf))))


@answers_locally
def descendants(G: Network, source: object) -> set[Any]:
    return beyond_source(G, depths(G, source))


@answers_locally
def ancestors(G: Network, source: object) -> set[Any]:
    return beyond_source(G, depths(G, source, reverse=True))


@answers_locally
def descendants_at_distance(G: Network, source: object, distance: int) -> set[Any]:
    found = depths(G, source)
    return set(G.named(np.flatnonzero((found == distance) & (found < np.inf))))
