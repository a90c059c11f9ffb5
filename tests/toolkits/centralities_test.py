"""scc, eigenvector, katz, hits and similar, against networkx, igraph and NumPy."""

import json
import math
import random
import re
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
from programs import public_data, run


def awkward(kind: type, seed: int = 1) -> nx.MultiGraph:
    """With loops, parallel edges, weights of zero, small components and unlinked vertices."""
    draw = random.Random(seed)
    graph = kind()
    graph.add_nodes_from(range(70))
    for _ in range(170):
        graph.add_edge(draw.randrange(60), draw.randrange(1 + draw.randrange(60)), weight=draw.randrange(8) / 4)
    graph.add_weighted_edges_from([(3, 3, 1.5), (4, 5, 1), (4, 5, 0.25), (60, 61, 1), (61, 60, 0.5), (62, 63, 0)])
    return graph


def save(graph: nx.Graph, folder: Path) -> list:
    """Returns the words that read it."""
    edges, vertices = folder / "edges.txt", folder / "vertices.txt"
    edges.write_text("".join(f"{a} {b} {weight}\n" for a, b, weight in graph.edges(data="weight", default=1)))
    vertices.write_text("".join(f"{vertex}\n" for vertex in graph))
    return [edges, "--vertex-file", vertices] + ["--undirected"] * (not graph.is_directed())


def columns(toolkit: str, reading: list, folder: Path, *options: object, ranks: int = 1) -> list[dict[int, float]]:
    output = folder / "values.csv"
    run(f"toolkits/{toolkit}", *reading, *options, "--output", output, ranks=ranks, threads=1)
    header, *rows = (line.split(",") for line in output.read_text().splitlines())
    return [{int(row[0]): float(row[i]) for row in rows} for i in range(1, len(header))]


def values(toolkit: str, graph: nx.Graph, folder: Path, *options: object) -> dict[int, float]:
    return columns(toolkit, save(graph, folder), folder, *options)[0]


def summed(graph: nx.MultiGraph) -> nx.Graph:
    """networkx's centralities refuse parallel edges."""
    kind = nx.DiGraph if graph.is_directed() else nx.Graph
    return nx.from_numpy_array(nx.to_numpy_array(graph), create_using=kind)


def near(expected: dict, tolerance: float = 1e-8) -> object:
    return pytest.approx(expected, rel=tolerance, abs=tolerance / 10)


KINDS = pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.MultiGraph])


def test_strong_components_are_named_by_their_smallest_label(tmp_path):
    graph = awkward(nx.MultiDiGraph)
    expected = {vertex: min(group) for group in nx.strongly_connected_components(graph) for vertex in group}
    assert values("scc", graph, tmp_path) == expected


def test_a_real_directed_graph_on_two_ranks(tmp_path):
    path = public_data("graphs/snap/wiki-Vote.txt")
    graph = nx.read_edgelist(path, create_using=nx.DiGraph, nodetype=int)
    strong, hub, authority, eigenvector = columns("analyze", [path, "scc,hits,eigenvector"], tmp_path, ranks=2)
    assert strong == {vertex: min(group) for group in nx.strongly_connected_components(graph) for vertex in group}
    assert [hub, authority] == list(map(near, nx.hits(graph, tol=1e-12)))
    other = igraph.Graph.from_networkx(graph)
    with pytest.warns(RuntimeWarning):  # that the graph is not strongly connected
        scores = np.array(other.eigenvector_centrality())
    assert eigenvector == near(dict(zip(graph, scores / np.linalg.norm(scores), strict=True)))


@KINDS
def test_eigenvector_centrality(kind, tmp_path):
    graph = awkward(kind)
    expected = nx.eigenvector_centrality(summed(graph), max_iter=5000, tol=1e-14, weight="weight")
    assert values("eigenvector", graph, tmp_path) == near(expected)


@pytest.mark.parametrize("weight", [1e-200, 1e200])
def test_eigenvector_centrality_settles_on_a_long_bipartite_path_of_any_weight(weight, tmp_path):
    graph = nx.path_graph(1000)
    nx.set_edge_attributes(graph, weight, "weight")
    expected = {vertex: math.sqrt(2 / 1001) * math.sin(math.pi * (vertex + 1) / 1001) for vertex in graph}
    assert values("eigenvector", graph, tmp_path) == near(expected, 1e-5)


def test_eigenvector_centrality_settles_on_a_directed_cycle_and_at_the_end_of_a_path(tmp_path):
    cycle = nx.DiGraph([(0, 1), (1, 2), (2, 0), (3, 0), (1, 4)])
    assert values("eigenvector", cycle, tmp_path) == near({0: 0.5, 1: 0.5, 2: 0.5, 3: 0, 4: 0.5})
    path = nx.path_graph(300, nx.DiGraph)
    assert values("eigenvector", path, tmp_path) == near({vertex: vertex // 299 for vertex in path})


@KINDS
def test_the_eigenvalue_is_given(kind, tmp_path):
    graph = awkward(kind)
    said = run("toolkits/eigenvector", *save(graph, tmp_path), "--stats", tmp_path / "stats.json")
    expected = max(abs(np.linalg.eigvals(nx.to_numpy_array(graph))))
    assert json.loads((tmp_path / "stats.json").read_text())["eigenvalue"] == pytest.approx(expected, rel=1e-8)
    assert "no cycle" not in said


def test_eigenvector_says_when_there_is_no_cycle_however_light(tmp_path):
    tree = nx.balanced_tree(2, 4, nx.DiGraph)
    assert "has no cycle" in run("toolkits/eigenvector", *save(tree, tmp_path))
    tree.add_edge(30, 30, weight=0.001)
    assert "eigenvalue is 0.001" in run("toolkits/eigenvector", *save(tree, tmp_path))


def test_scores_that_never_settle_are_an_error(tmp_path):
    chain = nx.DiGraph([(0, 0), (0, 1), (1, 1)])  # the error falls as 1 / rounds
    said = run("toolkits/eigenvector", *save(chain, tmp_path), "--tolerance", 1e-13, status=1)
    assert "not settled after 100000 rounds" in said


@KINDS
def test_katz_centrality(kind, tmp_path):
    graph = awkward(kind)
    expected = nx.katz_centrality_numpy(summed(graph), alpha=0.03, weight="weight")
    assert values("katz", graph, tmp_path, "--alpha", 0.03) == near(expected)
    expected = nx.katz_centrality_numpy(summed(graph), alpha=0.02, beta=2.5, normalized=False, weight="weight")
    assert values("katz", graph, tmp_path, "--alpha", 0.02, "--beta", 2.5, "--raw") == near(expected)


def test_any_alpha_converges_with_no_cycle(tmp_path):
    graph = nx.path_graph(200, nx.DiGraph)
    assert values("katz", graph, tmp_path, "--alpha", 1.5) == near(nx.katz_centrality(graph, alpha=1.5))


@pytest.mark.parametrize("excess", [1, 1.01, 30])
@pytest.mark.parametrize("graph", [awkward(nx.MultiDiGraph), awkward(nx.MultiGraph), nx.cycle_graph(7, nx.DiGraph)])
def test_an_alpha_that_cannot_converge_is_refused_with_one_that_can(graph, excess, tmp_path):
    limit = 1 / max(abs(np.linalg.eigvals(nx.to_numpy_array(graph))))
    said = run("toolkits/katz", *save(graph, tmp_path), "--alpha", excess * limit, status=1)
    assert 0.7 * limit < float(re.search(r"Try --alpha (\S+)", said)[1]) < limit


@KINDS
def test_hubs_and_authorities(kind, tmp_path):
    graph = awkward(kind)
    assert columns("hits", save(graph, tmp_path), tmp_path) == list(map(near, nx.hits(summed(graph), tol=1e-12)))


def test_hits_prints_both_scores_and_writes_a_header(tmp_path):
    said = run("toolkits/hits", *save(nx.path_graph(3, nx.DiGraph), tmp_path), "--output", tmp_path / "both.tsv")
    assert "by hub" in said and "by authority" in said
    assert (tmp_path / "both.tsv").read_text() == "label\thub\tauthority\n0\t0.5\t0\n1\t0.5\t0.5\n2\t0\t0.5\n"


def test_with_no_edges_all_scores_are_equal(tmp_path):
    found = columns("analyze", [*save(nx.empty_graph(4), tmp_path), "scc,eigenvector,katz,hits"], tmp_path)
    assert [list(column.values()) for column in found] == [[0, 1, 2, 3], [0.5] * 4, [0.5] * 4, [0.25] * 4, [0.25] * 4]


def test_an_empty_graph_has_no_rows(tmp_path):
    (tmp_path / "empty.mtx").write_text("%%MatrixMarket matrix coordinate pattern general\n0 0 0\n")
    assert columns("analyze", [tmp_path / "empty.mtx", "scc,eigenvector,katz,hits"], tmp_path) == [{}] * 5


@pytest.mark.parametrize("toolkit", ["eigenvector", "katz", "hits"])
def test_negative_weights_are_refused(toolkit, tmp_path):
    graph = nx.DiGraph([(0, 1, {"weight": -1})])
    assert "negative weights" in run(f"toolkits/{toolkit}", *save(graph, tmp_path), status=1)


def likeness(graph: nx.Graph, source: int, measure: str) -> dict[int, float]:
    simple = nx.Graph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    shared = {other: len(nx.common_neighbors(simple, source, other)) for other in simple if other != source}
    pairs = [(source, other) for other, count in shared.items() if count]
    if judge := {"jaccard": nx.jaccard_coefficient, "adamic-adar": nx.adamic_adar_index}.get(measure):
        return {other: score for _, other, score in judge(simple, pairs)}
    divisor = min if measure == "overlap" else lambda a, b: math.sqrt(a * b)
    return {other: shared[other] / divisor(simple.degree[source], simple.degree[other]) for _, other in pairs}


@pytest.mark.parametrize("measure", ["jaccard", "cosine", "overlap", "adamic-adar"])
def test_similar_lists_only_the_vertices_that_share_a_neighbour(measure, tmp_path):
    graph = awkward(nx.MultiDiGraph)
    assert values("similar", graph, tmp_path, "--source", 3, "--measure", measure) == near(likeness(graph, 3, measure))


def test_of_several_sources_the_most_alike_counts(tmp_path):
    graph = awkward(nx.MultiGraph)
    first, second = likeness(graph, 3, "jaccard"), likeness(graph, 40, "jaccard")
    expected = {vertex: max(first.get(vertex, 0), second.get(vertex, 0)) for vertex in first | second}
    assert columns("similar", save(graph, tmp_path), tmp_path, "--source", "3,40,69", ranks=2) == [near(expected)]
    in_table = columns("analyze", [*save(graph, tmp_path), "similar"], tmp_path, "--source", "3,40")
    assert in_table == [near({vertex: expected.get(vertex, 0) for vertex in graph})]


def test_similar_says_when_nothing_matches_and_needs_a_source(tmp_path):
    reading = save(nx.path_graph(2), tmp_path)
    said = run("toolkits/similar", *reading, "--source", 0)
    assert "Matched 0 of 2 vertices" in said and "Top" not in said
    assert "--source is missing" in run("toolkits/similar", *reading, status=2)
