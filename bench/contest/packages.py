"""How each Python library builds a graph from two columns, and its quickest way to each answer.

PageRank stops at a change of 1e-6 in all, or in igraph at its own fixed accuracy. An answer is turned into an array
after the timing, unless the library gives one.
"""

from dataclasses import dataclass
from typing import Any

import alhena
import graphblas
import networkit
import numpy as np
import rustworkx
from igraph import Graph as Network  # type: ignore[attr-defined]  # mypy finds bench/igraph
from scipy.sparse import csgraph, csr_array

from .edges import Edges

DAMPING = 0.85
TOLERANCE = 1e-6


@dataclass
class Columns:
    vertices: int
    sources: Any
    targets: Any
    directed: bool
    source: int  # of a search

    @staticmethod
    def of(edges: Edges) -> "Columns":
        """In no order, as users' rows are."""
        order = np.random.default_rng(1).permutation(len(edges.sources))
        sources, targets = edges.sources[order].astype(np.int64), edges.targets[order].astype(np.int64)
        return Columns(edges.vertices, sources, targets, edges.directed, int(np.bincount(sources).argmax()))


@dataclass
class Later:
    """An array that is made only when it is asked for."""

    make: Any

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(self.make())


def groups_of(sets: Any, count: int) -> Later:
    def make() -> Any:
        groups = np.zeros(count, np.int64)
        for number, members in enumerate(sets):
            groups[list(members)] = number
        return groups

    return Later(make)


class Library:
    is_lazy = False

    def build(self, columns: Columns) -> Any:
        raise NotImplementedError


class Alhena(Library):
    is_lazy = True

    def build(self, columns: Columns) -> Any:
        return alhena.Graph.from_edges(
            columns.sources, columns.targets, None, columns.directed, vertices=columns.vertices
        )

    def pagerank(self, graph: Any, _: Columns) -> Any:
        return graph.pagerank(DAMPING, tolerance=TOLERANCE).values

    def bfs(self, graph: Any, columns: Columns) -> Any:
        return graph.bfs(columns.source).values

    def cc(self, graph: Any, _: Columns) -> Any:
        return graph.cc().values

    def scc(self, graph: Any, _: Columns) -> Any:
        return graph.scc().values

    def leiden(self, graph: Any, _: Columns) -> Any:
        return graph.leiden().values


def power_method(out_degrees: Any, spread: Any) -> Any:
    count, is_sink = len(out_degrees), out_degrees == 0
    share, ranks, change = 1 / np.maximum(out_degrees, 1), np.full(count, 1 / count), 1.0
    while change >= TOLERANCE:
        following = DAMPING * spread(ranks * share) + (1 - DAMPING + DAMPING * ranks[is_sink].sum()) / count
        ranks, change = following, np.abs(following - ranks).sum()
    return ranks


class SciPy(Library):
    def build(self, columns: Columns) -> Any:
        ends = columns.sources.astype(np.int32), columns.targets.astype(np.int32)
        return csr_array((np.ones(len(ends[0])), ends), shape=(columns.vertices,) * 2)

    def pagerank(self, graph: Any, _: Columns) -> Any:
        return power_method(np.diff(graph.indptr), graph.T.__matmul__)

    def bfs(self, graph: Any, columns: Columns) -> Any:
        order, parents = csgraph.breadth_first_order(graph, columns.source)

        def depths() -> Any:
            found, above = np.full(columns.vertices, -1).tolist(), parents.tolist()
            for vertex in order.tolist():
                found[vertex] = 0 if vertex == columns.source else found[above[vertex]] + 1
            return found

        return Later(depths)

    def cc(self, graph: Any, _: Columns) -> Any:
        return csgraph.connected_components(graph, connection="weak")[1]

    def scc(self, graph: Any, _: Columns) -> Any:
        return csgraph.connected_components(graph, connection="strong")[1]


class GraphBlas(Library):
    def build(self, columns: Columns) -> Any:
        count = columns.vertices
        return graphblas.Matrix.from_coo(columns.sources, columns.targets, 1.0, nrows=count, ncols=count).wait()

    def pagerank(self, graph: Any, _: Columns) -> Any:
        def spread(shares: Any) -> Any:
            return graphblas.Vector.from_dense(shares).vxm(graph, graphblas.semiring.plus_first).new().to_dense(0)

        return power_method(graph.reduce_rowwise().new().to_dense(0), spread)

    def bfs(self, graph: Any, columns: Columns) -> Any:
        depths = graphblas.Vector(int, columns.vertices)
        frontier = graphblas.Vector.from_coo([columns.source], True, size=columns.vertices)
        for depth in range(columns.vertices):
            depths(frontier.S) << depth
            frontier(~depths.S, replace=True) << frontier.vxm(graph, graphblas.semiring.any_pair[bool])
            if frontier.nvals == 0:
                break
        return Later(lambda: depths.to_dense(-1))


class NetworKit(Library):
    def build(self, columns: Columns) -> Any:
        graph = networkit.Graph(columns.vertices, directed=columns.directed)
        graph.addEdges((columns.sources.view(np.uint64), columns.targets.view(np.uint64)))
        return graph

    def pagerank(self, graph: Any, _: Columns) -> Any:
        sinks = networkit.centrality.SinkHandling.DistributeSinks
        ranking = networkit.centrality.PageRank(graph, DAMPING, TOLERANCE, distributeSinks=sinks)
        ranking.norm = networkit.centrality.Norm.L1_NORM
        return Later(ranking.run().scores)

    def bfs(self, graph: Any, columns: Columns) -> Any:
        return Later(networkit.distance.BFS(graph, columns.source, storePaths=False).run().getDistances)

    def cc(self, graph: Any, _: Columns) -> Any:
        return Later(networkit.components.WeaklyConnectedComponents(graph).run().getPartition().getVector)

    def scc(self, graph: Any, _: Columns) -> Any:
        return Later(networkit.components.StronglyConnectedComponents(graph).run().getPartition().getVector)

    def leiden(self, graph: Any, _: Columns) -> Any:
        return Later(networkit.community.ParallelLeiden(graph).run().getPartition().getVector)


class Igraph(Library):
    def build(self, columns: Columns) -> Any:
        graph = Network(columns.vertices, directed=columns.directed)
        graph.add_edges(np.column_stack((columns.sources, columns.targets)))
        return graph

    def pagerank(self, graph: Any, _: Columns) -> Any:
        return graph.pagerank(damping=DAMPING)

    def bfs(self, graph: Any, columns: Columns) -> Any:
        return graph.distances(columns.source)[0]

    def cc(self, graph: Any, _: Columns) -> Any:
        return graph.connected_components("weak").membership

    def scc(self, graph: Any, _: Columns) -> Any:
        return graph.connected_components("strong").membership

    def leiden(self, graph: Any, _: Columns) -> Any:
        return graph.community_leiden("modularity").membership


class Rustworkx(Library):
    def build(self, columns: Columns) -> Any:
        graph: Any = rustworkx.PyDiGraph()
        graph.add_nodes_from(range(columns.vertices))
        graph.extend_from_edge_list(list(zip(columns.sources.tolist(), columns.targets.tolist(), strict=True)))
        return graph

    def pagerank(self, graph: Any, columns: Columns) -> Any:
        ranks = rustworkx.pagerank(graph, DAMPING, tol=TOLERANCE / columns.vertices, max_iter=1000)
        return Later(lambda: list(ranks.values()))

    def bfs(self, graph: Any, columns: Columns) -> Any:
        layers = rustworkx.bfs_layers(graph, [columns.source])
        return Later(lambda: np.asarray(groups_of([[], *layers], columns.vertices)) - 1)

    def cc(self, graph: Any, columns: Columns) -> Any:
        return groups_of(rustworkx.weakly_connected_components(graph), columns.vertices)

    def scc(self, graph: Any, columns: Columns) -> Any:
        return groups_of(rustworkx.strongly_connected_components(graph), columns.vertices)


LIBRARIES: dict[str, Library] = {
    "Alhena": Alhena(),
    "SciPy": SciPy(),
    "python-graphblas": GraphBlas(),
    "NetworKit": NetworKit(),
    "igraph": Igraph(),
    "rustworkx": Rustworkx(),
}
