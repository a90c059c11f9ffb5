"""on_ranks.py CASE RANKS: one script that must do the same alone and under any launcher. It needs only the package."""

import os
import subprocess
import sys

import alhena
import numpy as np

N = 1000
SOURCES, TARGETS = np.arange(N - 1), np.arange(1, N)


def answers() -> None:
    names = [f"v{i:03}" for i in range(N)]
    graph = alhena.Graph.from_edges(names[:-1], names[1:], np.full(N - 1, 2))
    assert graph.edges == N - 1 and graph.labels.tolist() == names
    assert graph.sssp("v000").values.tolist() == list(range(0, 2 * N, 2))
    assert graph.cc().top() == [("v000", N)] and graph.path("v498", "v501").labels == names[498:502]
    assert graph.pagerank(personalize={"v999": 1}).top(1) == [("v999", 1)]
    assert graph.propagate(np.arange(N)).tolist() == [0, *range(0, 2 * N - 2, 2)]
    assert graph.subgraph(around="v500").to_arrow()["source"].to_pylist() == ["v499", "v500"]
    assert "v500" in graph.bfs("v500").report().html

    own = slice(alhena.rank(), None, alhena.ranks())
    parts = alhena.Graph.from_edges(SOURCES[own], TARGETS[own], partial=True, gather=False)
    assert parts.edges == N - 1 and (len(parts.labels) < N or alhena.ranks() == 1)
    assert np.array_equal(parts.bfs(0).values, parts.labels) and not parts.cc().values.any()
    assert alhena.Graph.from_edges(SOURCES[own], TARGETS[own], comm=False).edges == len(SOURCES[own])

    child = [sys.executable, "-c", "import alhena; print(alhena.ranks())"]
    assert subprocess.check_output(child, text=True) == "1\n"


def halves() -> None:
    from mpi4py import MPI

    half = MPI.COMM_WORLD.Split(MPI.COMM_WORLD.rank % 2)
    edges = 10 + MPI.COMM_WORLD.rank % 2
    graph = alhena.Graph.from_edges(SOURCES[:edges], TARGETS[:edges], comm=half)
    assert graph.bfs(0).values.tolist() == list(range(edges + 1))


def differing() -> None:
    alhena.Graph.from_edges(SOURCES + alhena.rank(), TARGETS)


def failing() -> None:
    graph = alhena.Graph.from_edges(SOURCES, TARGETS)
    assert alhena.rank() == 0, "the last rank fails"
    graph.cc()


def failing_first() -> None:
    assert os.environ.get("PMIX_RANK", os.environ.get("PMI_RANK")) == "0", "the last rank fails"
    alhena.Graph.from_edges(SOURCES, TARGETS)


def leaving() -> None:
    graph = alhena.Graph.from_edges(SOURCES, TARGETS)
    if alhena.rank() == 1:
        sys.exit(0)
    graph.cc()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    assert alhena.ranks() == int(sys.argv[2])
    if alhena.rank() == 0:
        print("all is well")
