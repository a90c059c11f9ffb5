"""closeness and bc, which search from many sources at once, against networkx and igraph."""

import shutil
from itertools import combinations
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
from multigraphs import rows_of, saved, untidy
from programs import public_data, run

RELEASED = Path(__file__).parent.parent / "checkpoint/version-1"
DIRECTIONS = pytest.mark.parametrize("directed", [True, False])


def values(toolkit: str, reading: list, folder: Path, *options: object, ranks: int = 1) -> dict[str, float]:
    run(f"toolkits/{toolkit}", *reading, *options, "--output", folder / "values.tsv", ranks=ranks, threads=1)
    return {label: float(value) for label, value in rows_of(folder / "values.tsv")}


def near(expected: dict) -> object:
    return pytest.approx({str(vertex): value for vertex, value in expected.items()}, rel=1e-10, abs=0)


def betweenness(graph: nx.Graph) -> dict:
    """networkx would count parallel edges once."""
    return dict(zip(graph, igraph.Graph.from_networkx(graph).betweenness(), strict=True))


def expect_exact(graph: nx.Graph, folder: Path, ranks: int = 1) -> None:
    reading = saved(graph, folder)
    assert values("closeness", reading, folder, ranks=ranks) == near(nx.closeness_centrality(graph))
    assert values("closeness", reading, folder, "--harmonic") == near(nx.harmonic_centrality(graph))
    assert values("bc", reading, folder, ranks=ranks) == near(betweenness(graph))


@DIRECTIONS
def test_loops_parallel_edges_zero_weights_and_unlinked_vertices(tmp_path, directed):
    expect_exact(untidy(1, directed), tmp_path)


@DIRECTIONS
def test_a_long_path(tmp_path, directed):
    expect_exact(nx.path_graph(150, nx.DiGraph if directed else nx.Graph), tmp_path)


def test_shallow_and_deep_searches_in_turn_on_three_ranks(tmp_path):
    """So bc's sources go in batches, then singly, and then in batches again."""
    parts = [nx.gnm_random_graph(70, 300, 1, True), nx.path_graph(45, nx.DiGraph), nx.scale_free_graph(90, seed=2)]
    expect_exact(nx.disjoint_union_all(map(nx.MultiDiGraph, parts)), tmp_path, ranks=3)


def test_a_real_graph_through_analyze(tmp_path):
    path = public_data("graphs/konect/foodweb-baydry.konect")
    graph = nx.read_edgelist(path, comments="%", create_using=nx.DiGraph, data=False)
    run("toolkits/analyze", path, "closeness,bc", "--output", tmp_path / "table.tsv")
    header, *rows = rows_of(tmp_path / "table.tsv")
    assert header == ["label", "closeness", "bc"]
    assert {row[0]: float(row[1]) for row in rows} == near(nx.closeness_centrality(graph))
    assert {row[0]: float(row[2]) for row in rows} == near(betweenness(graph))


@pytest.mark.parametrize("vertices", [0, 1, 9])
def test_a_graph_with_no_edges(tmp_path, vertices):
    (tmp_path / "graph.mtx").write_text(f"%%MatrixMarket matrix coordinate pattern general\n{vertices} {vertices} 0\n")
    for toolkit in ("closeness", "bc"):
        for options in ([], ["--samples", 1]):
            assert list(values(toolkit, [tmp_path / "graph.mtx"], tmp_path, *options).values()) == [0] * vertices


def test_no_sample_gives_a_hub_more_than_is_possible(tmp_path):
    """Every leaf tells the same of the hub, so only a sample of the hub alone can miss its true scores."""
    reading = saved(nx.star_graph(4), tmp_path)
    for samples, seed in ((1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1), (4, 1), (4, 2), (9, 1)):
        sample = ["--samples", samples, "--seed", seed]
        hub = [values(name, reading, tmp_path, *sample)["0"] for name in ("bc", "closeness")]
        assert hub == [6, 1] or (samples == 1 and hub == [0, 0])


def estimates(graph: nx.Graph, sources: tuple) -> list[list[float]]:
    """Of betweenness, closeness and harmonic centrality: the sources besides a vertex stand for all the others."""
    through = nx.betweenness_centrality_subset(graph, sources, graph)
    hops = {source: nx.shortest_path_length(graph, source) for source in sources}
    rows = []
    for vertex in graph:
        others = [source for source in sources if source != vertex]
        found = [hops[source][vertex] for source in others if vertex in hops[source]]
        each = (len(graph) - 1) / len(others)
        closeness = len(found) / sum(found) * len(found) / len(others) if found else 0
        rows.append([through[vertex] * each, closeness, sum(1 / length for length in found) * each])
    return rows


@pytest.mark.parametrize(("directed", "samples"), [(True, 10), (False, 2)])
def test_estimates_are_those_of_one_set_of_sources(tmp_path, directed, samples):
    graph = nx.gnm_random_graph(12, 20, 3, directed)
    reading = [*saved(graph, tmp_path), "--samples", samples]
    found = [
        values(name, reading, tmp_path, *more) for name, *more in (["bc"], ["closeness"], ["closeness", "--harmonic"])
    ]
    rows = [[each[str(vertex)] for each in found] for vertex in graph]
    assert any(np.allclose(rows, estimates(graph, sources), rtol=1e-10) for sources in combinations(graph, samples))


@pytest.mark.parametrize(("name", "options"), [("bc-exact", []), ("bc-sampled", ["--samples", 5])])
def test_bc_resumes_what_was_saved_a_source_at_a_time(tmp_path, name, options):
    shutil.copytree(RELEASED / name, tmp_path / "saved")
    reading = [RELEASED / "graph.txt", *options]
    said = run("toolkits/bc", *reading, "--checkpoint", tmp_path / "saved", "--output", tmp_path / "resumed.tsv")
    assert "resuming from round 1 " in said
    graph = nx.read_edgelist(RELEASED / "graph.txt", create_using=nx.DiGraph, data=False)
    expected = values("bc", reading, tmp_path) if options else betweenness(graph)
    assert {label: float(value) for label, value in rows_of(tmp_path / "resumed.tsv")} == near(expected)
