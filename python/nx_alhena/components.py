"""Components, and what follows from them. Groups come in the order of their first nodes."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from .adjacency import Array
from .network import Network
from .registry import answers, answers_locally

Groups = Iterator[set[Any]]


def sets_of(G: Network, groups: Array, ids: Array | None = None) -> Groups:
    """`groups` has each node's group's smallest id."""
    order = np.argsort(groups, kind="stable") if ids is None else ids[np.argsort(groups[ids], kind="stable")]
    members = list(G.named(order))
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1, append=-2)).tolist() if len(order) > 0 else []
    return (set(members[start:end]) for start, end in zip(starts, starts[1:], strict=False))


def count_of(groups: Array) -> int:
    return int(np.count_nonzero(groups == np.arange(len(groups))))


def is_one(groups: Array) -> bool:
    if len(groups) == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return not groups.any()


def weak(G: Network) -> Array:
    return G.graph().cc().values


def strong(G: Network) -> Array:
    return G.graph().scc().values


@answers
def connected_components(G: Network) -> Groups:
    return sets_of(G, weak(G))


@answers
def weakly_connected_components(G: Network) -> Groups:
    return sets_of(G, weak(G))


@answers
def strongly_connected_components(G: Network) -> Groups:
    return sets_of(G, strong(G))


@answers
def number_connected_components(G: Network) -> int:
    return count_of(weak(G))


@answers
def number_weakly_connected_components(G: Network) -> int:
    return count_of(weak(G))


@answers
def number_strongly_connected_components(G: Network) -> int:
    return count_of(strong(G))


@answers
def is_connected(G: Network) -> bool:
    return is_one(weak(G))


@answers
def is_weakly_connected(G: Network) -> bool:
    return is_one(weak(G))


@answers
def is_strongly_connected(G: Network) -> bool:
    return is_one(strong(G))


@answers_locally
def node_connected_component(G: Network, n: object) -> set[Any]:
    own, groups = G.edges.ids[n], weak(G)
    return set(G.named(np.flatnonzero(groups == groups[own])))


@answers
def attracting_components(G: Network) -> Groups:
    groups = strong(G)
    left, entered = groups[G.edges.sources], groups[G.edges.targets]
    return sets_of(G, groups, np.flatnonzero(~np.isin(groups, left[left != entered])))


@answers
def number_attracting_components(G: Network) -> int:
    return sum(1 for _ in attracting_components(G))


@answers
def is_attracting_component(G: Network) -> bool:
    return len(G) > 0 and is_strongly_connected(G)


@answers
def has_cycle(G: Network) -> bool:
    if not G.is_directed():
        raise nx.NetworkXError("Topological sort not defined on undirected graphs.")
    return bool(G.loops().any()) or count_of(strong(G)) < len(G)


@answers
def is_directed_acyclic_graph(G: Network) -> bool:
    return G.is_directed() and not has_cycle(G)


@answers
def is_forest(G: Network) -> bool:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    return len(G.edges.sources) == len(G) - count_of(weak(G))


@answers
def is_tree(G: Network) -> bool:
    return is_forest(G) and len(G.edges.sources) == len(G) - 1


@answers_locally
def isolates(G: Network) -> Iterator[Any]:
    return iter(G.named(np.flatnonzero(G.degrees() == 0)))


@answers_locally
def number_of_isolates(G: Network) -> int:
    return int(np.count_nonzero(G.degrees() == 0))
