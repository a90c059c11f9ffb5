"""One graph as NumPy columns, from which Alhena's file and each library's own graph are made."""

import argparse
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from .graph import Graph, format_mark
from .process import run

WEIGHTED_EDGE = np.dtype([("source", "<u4"), ("target", "<u4"), ("weight", "<f4")])


@dataclass
class Edges:
    """Has no weights. The vertices are numbered from 0, and an undirected edge is listed once."""

    name: str  # also names the stored file, so it must tell this graph from any other
    vertices: int
    sources: Any
    targets: Any
    directed: bool

    @staticmethod
    def named(name: str, settings: argparse.Namespace) -> "Edges":
        """Of KIND:SCALE, or of any file that Alhena reads."""
        graph = Graph(name, settings)
        rows = np.fromfile(graph.origin, WEIGHTED_EDGE)
        if graph.undirected:
            rows = rows[rows["source"] <= rows["target"]]
        directed = not (graph.undirected or (settings.undirected and Path(name).exists()))
        return Edges(graph.name, graph.vertices, rows["source"].copy(), rows["target"].copy(), directed)

    def simple_undirected(self) -> "Edges":
        low, high = np.minimum(self.sources, self.targets), np.maximum(self.sources, self.targets)
        pairs = np.sort((low.astype(np.uint64) << 32 | high)[low != high])
        pairs = pairs[np.diff(pairs, prepend=np.uint64(0)) != 0]
        return Edges(f"{self.name} simple", self.vertices, (pairs >> 32).astype("<u4"), pairs.astype("<u4"), False)

    def both_ways(self) -> "Edges":
        ends = np.append(self.sources, self.targets), np.append(self.targets, self.sources)
        return Edges(self.name, self.vertices, *ends, True)

    def stored(self, settings: argparse.Namespace) -> Path:
        """Alhena's own file."""
        stem = f"{self.name.replace(' ', '-')}{'' if self.directed else '.undirected'}"
        path: Path = settings.work / f"{stem}.{format_mark(settings.alhena, settings.work)}.dat"
        if not path.exists():
            listed = settings.work / "edges.bin"
            np.column_stack((self.sources, self.targets)).astype("<u4").tofile(listed)
            reading = ["--format", "gemini", "--vertices", str(self.vertices)] + ["--undirected"] * (not self.directed)
            run(settings.alhena / "preprocess/convert", listed, path, *reading)
            listed.unlink()
        return path

    # Each library is imported only if a race uses it.

    @cached_property
    def scipy(self) -> Any:
        from scipy.sparse import csr_array

        ends = (self.sources.astype(np.int32), self.targets.astype(np.int32))
        matrix = csr_array((np.ones(len(self.sources)), ends), shape=(self.vertices, self.vertices))
        return matrix if self.directed else matrix + matrix.T

    @cached_property
    def igraph(self) -> Any:
        from igraph import Graph as Network  # type: ignore[attr-defined]  # mypy finds bench/igraph

        graph = Network(self.vertices, directed=self.directed)
        graph.add_edges(np.column_stack((self.sources, self.targets)).astype(np.int64))
        return graph

    @cached_property
    def networkit(self) -> Any:
        import networkit

        graph = networkit.Graph(self.vertices, directed=self.directed)
        graph.addEdges((self.sources.astype(np.uint64), self.targets.astype(np.uint64)))
        return graph
