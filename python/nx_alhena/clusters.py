"""Triangles, cores, shared neighbours and communities."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

import networkx as nx
import numpy as np

from .adjacency import Array
from .components import sets_of
from .network import Network, require
from .registry import answers

Pairs = Iterator[tuple[Any, Any, float]]


def require_plain(G: Network) -> None:
    require(not G.is_directed() and not G.is_multigraph(), "directed graphs and multigraphs")


def triangles_and_pairs(G: Network) -> tuple[Array, Array]:
    """At each node, and the pairs of its neighbours."""
    require_plain(G)
    neighbours = G.degrees() - 2 * np.bincount(G.edges.sources[G.loops()], minlength=len(G))
    pairs = neighbours * (neighbours - 1) // 2
    return np.rint(G.graph().lcc().values * pairs).astype(np.int64), pairs


def chosen(G: Network, values: Array, nodes: object) -> Any:
    return values.item(G.edges.ids[nodes]) if nodes in G else G.by_node(values, G.ids_in(nodes))


@answers
def triangles(G: Network, nodes: object) -> Any:
    return chosen(G, triangles_and_pairs(G)[0], nodes)


@answers
def clustering(G: Network, nodes: object) -> Any:
    found, pairs = triangles_and_pairs(G)
    return chosen(G, found / np.maximum(pairs, 1), nodes)


@answers
def average_clustering(G: Network, nodes: object, count_zeros: bool) -> float:
    values = [value for value in clustering(G, nodes).values() if count_zeros or value > 0]
    return sum(values) / len(values)


@answers
def transitivity(G: Network) -> float:
    found, pairs = triangles_and_pairs(G)
    return int(found.sum()) / int(pairs.sum()) if found.any() else 0


def cores(G: Network) -> Array:
    require_plain(G)
    if G.loops().any():
        raise nx.NetworkXNotImplemented(
            "Input graph has self loops which is not permitted. Remove nx.selfloop_edges(G) first."
        )
    return G.graph().kcore().values.astype(np.int64)


def part(G: Network, is_kept: Array) -> Any:
    return G.original.subgraph(G.named(np.flatnonzero(is_kept))).copy()


@answers
def core_number(G: Network) -> dict[Any, Any]:
    return G.by_node(cores(G))


@answers
def k_core(G: Network, k: int | None) -> Any:
    found = cores(G)
    return part(G, found >= (found.max() if k is None else k))


@answers
def k_shell(G: Network, k: int | None) -> Any:
    found = cores(G)
    return part(G, found == (found.max() if k is None else k))


@answers
def k_crust(G: Network, k: int | None) -> Any:
    found = cores(G)
    return part(G, found <= (found.max() - 1 if k is None else k))


def likeness(G: Network, ebunch: Any, measure: Literal["jaccard", "adamic-adar"]) -> Pairs:
    require(not G.loops().any(), "a graph with loops")
    require(ebunch is None or iter(ebunch) is not ebunch, "pairs that can be read only once")
    for u, v in () if ebunch is None else ebunch:
        require(G.id_of(u, message=f"Node {u} not in G.") != G.id_of(v, message=f"Node {v} not in G."), "equal ends")
    graph, ids = G.graph(), G.edges.ids

    @lru_cache(maxsize=1)
    def scores(source: int) -> Array:
        return graph.similar(source, measure).values

    return ((u, v, scores(ids[u]).item(ids[v])) for u, v in (nx.non_edges(G.original) if ebunch is None else ebunch))


@answers
def jaccard_coefficient(G: Network, ebunch: Any) -> Pairs:
    return likeness(G, ebunch, "jaccard")


@answers
def adamic_adar_index(G: Network, ebunch: Any) -> Pairs:
    return likeness(G, ebunch, "adamic-adar")


@answers
def leiden_communities(
    G: Network, weight: object, resolution: float, seed: Any, metric: Any = "modularity"
) -> list[set[Any]]:
    """NetworkX has `metric` from 3.7 on."""
    require(not G.is_directed(), "directed graphs")
    found = G.graph(weight).leiden(objective=metric, resolution=resolution, seed=seed.getrandbits(32))
    return list(sets_of(G, found.values))
