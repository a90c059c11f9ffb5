"""Reads a NetworkX graph into arrays. The loops over its dictionaries run inside the interpreter's own functions."""

import numbers
from collections.abc import Iterator
from itertools import chain
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def rows_of(graph: Any, nodes: list[Any]) -> Iterator[Any]:
    return map(graph._adj.__getitem__, nodes)


def values_in(mappings: Iterator[Any]) -> Iterator[Any]:
    return chain.from_iterable(map(methodcaller("values"), mappings))


class Adjacency:
    """A node's id is its place in the graph's own order. An undirected edge is listed once."""

    def __init__(self, graph: Any) -> None:
        self.nodes = list(graph)
        self.ids = dict(zip(self.nodes, range(len(self.nodes)), strict=True))
        rows = rows_of(graph, self.nodes)
        # In a view of a multigraph, `len` also counts the neighbours whose edges are all hidden.
        sizes = np.fromiter(map(len, map(list, rows) if hasattr(graph, "_graph") else rows), np.int64, len(self.nodes))
        sources = np.repeat(np.arange(len(self.nodes)), sizes)
        neighbours = chain.from_iterable(rows_of(graph, self.nodes))
        targets = np.fromiter(map(self.ids.__getitem__, neighbours), np.int64, len(sources))
        if graph.is_multigraph():
            copies = np.fromiter(map(len, values_in(rows_of(graph, self.nodes))), np.int64, len(sources))
            sources, targets = np.repeat(sources, copies), np.repeat(targets, copies)
        self.kept = slice(None) if graph.is_directed() else sources <= targets
        self.sources, self.targets = sources[self.kept], targets[self.kept]

    def weights(self, graph: Any, attribute: object) -> Array | None:
        """None if no edge has any attribute. They are integers if all are. Raises TypeError unless all are numbers."""

        def attributes() -> Iterator[Any]:
            found = values_in(rows_of(graph, self.nodes))
            return values_in(found) if graph.is_multigraph() else found

        if not any(attributes()):
            return None
        values = [each.get(attribute, 1) for each in attributes()]
        kinds = set(map(type, values))
        if not all(issubclass(kind, numbers.Integral | float | np.floating) for kind in kinds):
            raise TypeError(f"some edge's {attribute!r} is neither an integer nor a float")
        are_integers = all(issubclass(kind, numbers.Integral) for kind in kinds)
        try:
            return np.array(values, np.int64 if are_integers else float)[self.kept]
        except OverflowError:
            raise TypeError(f"some edge's {attribute!r} does not fit in 64 bits") from None
