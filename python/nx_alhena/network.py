"""The backend's graph: a NetworkX graph's edges, and the forms of them that the engine has been given so far."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import alhena
import networkx as nx
import numpy as np

from .adjacency import Adjacency, Array

LEAST_EDGES_FOR_GPU = 1_000_000  # fewer are done before a card has started
CACHED = "alhena"


def require(condition: object, reason: str) -> None:
    """Otherwise the call is left to NetworkX."""
    if not condition:
        raise NotImplementedError(f"Alhena declines {reason}")


class Network:
    __networkx_backend__ = "alhena"

    def __init__(self, original: Any) -> None:
        self.original = original
        self.forms: dict[object, alhena.Graph] = {}
        self.attributes: dict[object, Array | None] = {}

    @cached_property
    def shared(self) -> tuple[Adjacency, dict[object, alhena.Graph]]:
        """What needs no weights, which all conversions of a graph share. NetworkX empties its cache at any change."""
        cache = getattr(self.original, "__networkx_cache__", None)
        if cache is None or nx.is_frozen(self.original) or not nx.config.cache_converted_graphs:
            cache = {}
        if CACHED not in cache:
            cache[CACHED] = Adjacency(self.original), {}
        return cache[CACHED]  # type: ignore[no-any-return]

    @property
    def edges(self) -> Adjacency:
        return self.shared[0]

    @property
    def nodes(self) -> list[Any]:
        return self.edges.nodes

    def __len__(self) -> int:
        return len(self.original)

    def __contains__(self, node: object) -> bool:
        return node in self.original

    def is_directed(self) -> bool:
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.original.is_multigraph())

    def loops(self) -> Array:
        return self.edges.sources == self.edges.targets  # type: ignore[no-any-return]

    def id_of(self, node: object, error: type[Exception] = nx.NodeNotFound, message: str = "") -> int:
        if node not in self:
            raise error(message or f"Node {node} not found in graph")
        return self.edges.ids[node]

    def weights(self, attribute: object) -> Array | None:
        if attribute is None:
            return None
        require(not callable(attribute), "a function for a weight")
        if attribute not in self.attributes:
            try:
                found = self.edges.weights(self.original, attribute)
            except TypeError as error:
                raise NotImplementedError(f"Alhena declines a graph in which {error}") from None
            require(found is None or np.isfinite(found).all(), "weights that are not finite")
            is_plain = found is None or (found.dtype.kind == "i" and (found == 1).all())
            self.attributes[attribute] = None if is_plain else found
        return self.attributes[attribute]

    def graph(
        self, weight: object = None, reverse: bool = False, simplify: bool = False, signed: bool = False
    ) -> alhena.Graph:
        """Its labels are the nodes' ids. Only a `signed` one may have negative weights."""
        weights = self.weights(weight)
        require(signed or weights is None or not (weights < 0).any(), "negative weights")
        reverse, simplify = reverse and self.is_directed(), simplify and self.is_multigraph()
        forms, key = (self.shared[1], (reverse, simplify)) if weights is None else (self.forms, (weight, reverse))
        if key not in forms:
            sources, targets = (self.edges.sources, self.edges.targets)[:: -1 if reverse else 1]
            forms[key] = alhena.Graph.from_edges(
                sources,
                targets,
                weights,
                self.is_directed(),
                vertices=len(self),
                simplify=simplify,
                comm=False,
                device="auto" if len(sources) >= LEAST_EDGES_FOR_GPU else "cpu",
            )
        return forms[key]

    def named(self, ids: Array) -> Iterable[Any]:
        return map(self.nodes.__getitem__, ids.tolist())

    def by_node(self, values: Array, ids: Array | None = None) -> dict[Any, Any]:
        if ids is None:
            return dict(zip(self.nodes, values.tolist(), strict=True))
        return dict(zip(self.named(ids), values[ids].tolist(), strict=True))

    def ids_in(self, nbunch: object) -> Array:
        return np.fromiter(map(self.edges.ids.__getitem__, self.original.nbunch_iter(nbunch)), np.int64)

    def degrees(self, out: bool = True, into: bool = True) -> Array:
        ends = [self.edges.sources] * out + [self.edges.targets] * into
        return sum((np.bincount(each, minlength=len(self)) for each in ends), np.zeros(len(self), np.int64))
