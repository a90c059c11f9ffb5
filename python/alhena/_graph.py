"""A graph, and its ways to and from other libraries."""

import os
from functools import partial
from typing import Any, Literal

import numpy as np

from ._building import from_columns, from_matrix
from ._columns import TEXT, Array
from ._display import Report, as_html, report_of
from ._errors import Error
from ._loaded import Loaded, Place
from ._measures import Measures, Vertices
from ._results import arrow_of

Device = Literal["auto", "cpu", "gpu"]


def pairs_of(sources: Array, targets: Array) -> Array:
    return sources.astype(np.uint64) << np.uint64(32) | targets  # type: ignore[no-any-return]


class Graph(Measures):
    """A graph that never changes. Make one with `alhena.read`, `alhena.github`, or a `from_` method.

    All of those take three more keywords:
      comm    an mpi4py communicator, None for every rank of the job, or False for this process alone
      device  "auto" uses a GPU if the package was built with CUDA and finds one; or "cpu" or "gpu"
      gather  every rank gets all the labels and results. If False, each gets those of its own vertices
    """

    def __init__(self, loaded: Loaded) -> None:
        if not isinstance(loaded, Loaded):
            raise TypeError("make a graph with Graph.from_edges, Graph.from_scipy, Graph.from_networkx or alhena.read")
        self._loaded = loaded

    @classmethod
    def from_edges(
        cls,
        sources: Any,
        targets: Any,
        weights: Any = None,
        directed: bool = True,
        *,
        vertices: Any = None,
        simplify: bool = False,
        partial: bool = False,
        comm: Any = None,
        device: Device = "auto",
        gather: bool = True,
    ) -> "Graph":
        """From columns of NumPy, pandas, Polars or Arrow, or lists. Labels are integers or text.

        Give an undirected edge once. The vertices are the labels that appear, unless `vertices` lists them all, or is
        a count n, for 0 to n - 1. `simplify` drops loops, and adds up parallel edges. On several ranks, all give the
        same edges, or with `partial` each gives any part of them.
        """
        place = Place.of(comm, device, gather)
        return cls(from_columns(place, sources, targets, weights, vertices, directed, simplify, partial))

    @classmethod
    def from_scipy(
        cls,
        matrix: Any,
        directed: bool = True,
        *,
        weighted: bool = True,
        comm: Any = None,
        device: Device = "auto",
        gather: bool = True,
    ) -> "Graph":
        """From a square matrix, whose stored entry (i, j) is an edge from i to j. One of bools has no weights."""
        return cls(from_matrix(Place.of(comm, device, gather), matrix, directed, weighted))

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        weight: str | None = "weight",
        *,
        comm: Any = None,
        device: Device = "auto",
        gather: bool = True,
    ) -> "Graph":
        """From any of NetworkX's graphs whose nodes are integers or text. An edge that lacks `weight` has 1."""
        from nx_alhena.adjacency import Adjacency

        adjacency = Adjacency(graph)
        nodes = np.fromiter(adjacency.nodes, object, len(adjacency.nodes))
        ends = nodes[adjacency.sources], nodes[adjacency.targets]
        weights = None if weight is None else adjacency.weights(graph, weight)
        placing: dict[str, Any] = {"comm": comm, "device": device, "gather": gather}
        return cls.from_edges(*ends, weights, graph.is_directed(), vertices=nodes, **placing)

    @property
    def vertices(self) -> int:
        """How many there are."""
        return self._loaded.native.vertices

    @property
    def edges(self) -> int:
        """How many there are. An undirected one counts once."""
        return self._loaded.native.edges

    @property
    def directed(self) -> bool:
        """Whether edges go one way."""
        return self._loaded.native.directed

    @property
    def weighted(self) -> bool:
        """Whether edges have weights."""
        return self._loaded.native.weighted

    @property
    def device(self) -> str:
        """Where this rank computes: "cpu" or "gpu"."""
        return "gpu" if self._loaded.native.on_gpu else "cpu"

    @property
    def labels(self) -> Array:
        """The vertices in label order: as numbers if all spell integers, and otherwise by their bytes in UTF-8."""
        return self._loaded.labels

    def subgraph(
        self,
        *,
        around: Vertices | None = None,
        hops: int | None = None,
        keep: Any = None,
        largest_component: bool = False,
        min_weight: float | None = None,
    ) -> "Graph":
        """A part of the graph, chosen in one of four ways.

        It has the vertices within `hops` (1) of `around`, ignoring direction; those in `keep`, which is labels or a
        mask in label order; or those of the largest component. Or it has all, and the edges of `min_weight` or more.
        """
        loaded = self._loaded
        options = {"around": around, "hops": hops, "keep": keep, "min_weight": min_weight}
        options["largest_component"] = largest_component or None

        def cut() -> Loaded:
            part = loaded.native.subgraph(loaded.options("subgraph", options), loaded.place.device)
            return Loaded(part, loaded.place, loaded.dtype)

        return Graph(loaded.together("subgraph", cut))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the graph in the format that the name chooses. A .dat file is the quickest to read again."""
        self._loaded.together("saving a graph", lambda: self._loaded.native.save(os.fsdecode(path)))

    def report(self) -> Report:
        """A page of the vertices with most edges, with a map of their communities."""
        return report_of(self._loaded, [], [], 0)

    def _edge_list(self, in_order: bool = False) -> tuple[Array, Array, Array | None]:
        """By the places of the ends among the labels."""
        if not self._loaded.place.gather:
            raise Error("with gather=False, no rank holds the whole graph. Use `save`")
        ends, weights = self._loaded.together("listing edges", lambda: self._loaded.native.edge_list(True))
        sources, targets = ends[0::2], ends[1::2]
        order: Any = np.argsort(pairs_of(sources, targets), kind="stable") if in_order else slice(None)
        return sources[order], targets[order], None if weights is None else weights[order]

    def to_arrow(self) -> Any:
        """A pyarrow.Table of the edges, in label order: `source`, `target`, and `weight` if there is one."""
        import pyarrow as pa

        sources, targets, weights = self._edge_list(in_order=True)
        labels = arrow_of(self.labels)
        columns = {"source": labels.take(sources), "target": labels.take(targets)}
        return pa.table(columns if weights is None else {**columns, "weight": weights})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_pandas(self) -> Any:
        """A pandas.DataFrame with the columns of `to_arrow`."""
        return self.to_arrow().to_pandas()

    def to_scipy(self) -> Any:
        """A scipy.sparse.csr_array in label order. Parallel edges add up, and an undirected one stands twice."""
        from scipy.sparse import csr_array

        sources, targets, weights = self._edge_list()
        weights = np.ones(len(sources)) if weights is None else weights
        if not self.directed:
            back = sources != targets
            sources, targets = np.append(sources, targets[back]), np.append(targets, sources[back])
            weights = np.append(weights, weights[back])
        return csr_array((weights, (sources, targets)), shape=(self.vertices, self.vertices))

    def to_networkx(self) -> Any:
        """A NetworkX graph, with the attribute `weight` if there is one. It is a multigraph only if it must be."""
        import networkx as nx

        sources, targets, weights = self._edge_list(in_order=True)
        has_parallel = not np.diff(pairs_of(sources, targets)).all()
        kinds = (nx.DiGraph, nx.MultiDiGraph) if self.directed else (nx.Graph, nx.MultiGraph)
        graph = kinds[has_parallel]()
        graph.add_nodes_from(self.labels.tolist())
        columns = [self.labels[sources].tolist(), self.labels[targets].tolist()]
        if weights is None:
            graph.add_edges_from(zip(*columns, strict=True))
        else:
            graph.add_weighted_edges_from(zip(*columns, weights.tolist(), strict=True))
        return graph

    def __reduce__(self) -> Any:
        sources, targets, weights = self._edge_list()
        build = partial(Graph.from_edges, vertices=self.labels, comm=False)
        return build, (self.labels[sources], self.labels[targets], weights, self.directed)

    def _facts(self) -> dict[str, object]:
        return {
            "vertices": f"{self.vertices:,}",
            "edges": f"{self.edges:,}",
            "directed": self.directed,
            "weighted": self.weighted,
            "labels": "text" if self._loaded.dtype == TEXT else self._loaded.dtype,
            "device": self.device,
            "ranks": self._loaded.place.ranks.size,
        }

    def __repr__(self) -> str:
        kind = f"{'' if self.directed else 'un'}directed{', weighted' * self.weighted}"
        return f"<alhena.Graph: {self.vertices:,} vertices, {self.edges:,} edges, {kind}>"

    def _repr_html_(self) -> str:
        return as_html("alhena.Graph", list(self._facts()), [list(self._facts().values())])
