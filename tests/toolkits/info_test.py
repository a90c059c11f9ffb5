"""`info` against networkx."""

import json

import networkx as nx
import pytest
from multigraphs import rows_of, saved, untidy
from programs import public_data, run


def info(folder, *words, **how):
    printed = run("toolkits/info", *words, "--stats", folder / "stats.json", **how)
    return printed, json.loads((folder / "stats.json").read_text())


def figures_of(graph):
    loops_again = nx.MultiGraph(list(nx.selfloop_edges(graph)) if not graph.is_directed() else [])
    degrees = [degree - loops_again.number_of_edges(vertex, vertex) for vertex, degree in graph.degree]
    sizes = [len(each) for each in nx.connected_components(nx.Graph(graph))]
    simple = nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)
    figures = {
        "vertices": len(graph),
        "edges": graph.size(),
        "loops": nx.number_of_selfloops(graph),
        "parallel_edges": graph.size() - simple.size(),
        "unlinked_vertices": nx.number_of_isolates(graph),
        "least_degree": min(degrees),
        "mean_degree": sum(degrees) / len(graph),
        "greatest_degree": max(degrees),
        "components": len(sizes),
        "largest_component": max(sizes),
    }
    if graph.is_directed():
        figures["greatest_in_degree"] = max(degree for _, degree in graph.in_degree)
        figures["greatest_out_degree"] = max(degree for _, degree in graph.out_degree)
    if weights := list(nx.get_edge_attributes(graph, "weight").values()):
        figures |= {"least_weight": min(weights), "greatest_weight": max(weights), "total_weight": sum(weights)}
        figures["mean_weight"] = sum(weights) / len(weights)
    return figures


@pytest.mark.parametrize(
    ("graph", "ranks"),
    [
        (untidy(1, True), 1),
        (untidy(2, False), 1),
        (untidy(3, True, ()), 2),
        (untidy(4, False, (1e-9, 3e-9, 0.1)), 3),
        (untidy(5, True, (-2, 0, 1)), 1),
        (nx.MultiGraph(nx.path_graph(3000)), 1),
    ],
)
def test_figures_are_those_of_networkx(tmp_path, graph, ranks):
    printed, stats = info(tmp_path, *saved(graph, tmp_path), "--output", tmp_path / "out.tsv", ranks=ranks)
    expected = figures_of(graph)
    close = pytest.approx(expected, rel=1e-12, abs=0)
    assert {name: stats[name] for name in expected} == close
    assert {name: float(value) for name, value in rows_of(tmp_path / "out.tsv")} == close
    assert (stats["directed"], stats["weighted"]) == (graph.is_directed(), "total_weight" in expected)
    assert f"\nparallel edges: {expected['parallel_edges']}\n" in printed


def test_an_empty_graph_has_nothing(tmp_path):
    (tmp_path / "empty.mtx").write_text("%%MatrixMarket matrix coordinate real general\n0 0 0\n")
    _, stats = info(tmp_path, tmp_path / "empty.mtx")
    assert [stats[name] for name in ("vertices", "edges", "least_degree", "mean_degree", "components")] == [0] * 5


def test_a_github_graph_shows_its_kinds_and_its_making(tmp_path):
    run(
        "preprocess/github",
        public_data("github/hours/2015-01-01-1.json.gz"),
        "--graph",
        "bipartite",
        "-o",
        tmp_path / "g.dat",
    )
    printed, stats = info(tmp_path, tmp_path / "g.dat", ranks=2)
    assert stats["kinds"] == {"developers": 2861, "repositories": 3162}
    assert stats["weights_are_strengths"]
    assert "\ndevelopers: 2,861\n" in printed
    assert any("6,556" in fact["value"] for fact in stats["facts"])
    assert all(f"{fact['name']}: {fact['value']}\n" in printed for fact in stats["facts"])
