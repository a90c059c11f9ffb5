"""Leiden's communities, judged by networkx and igraph."""

import json
import random
import statistics

import igraph
import networkx as nx
import pytest
from multigraphs import rows_of, saved, untidy
from programs import public_data, run


def leiden(words, folder, *options, **how):
    """Returns the communities by name, and the modularity."""
    result, stats = folder / "communities.tsv", folder / "stats.json"
    run("toolkits/leiden", *words, *options, "--output", result, "--stats", stats, **how)
    communities = {}
    for vertex, name in rows_of(result):
        communities.setdefault(name, set()).add(vertex)
    return communities, json.loads(stats.read_text())["modularity"]


def planted(seed, mixing):
    graph = nx.planted_partition_graph(20, 100, 16 * (1 - mixing) / 99, 16 * mixing / 1900, seed)
    return nx.MultiGraph(nx.relabel_nodes(graph, "v{:04}".format))


def without_direction(graph):
    both = nx.MultiGraph()
    both.add_nodes_from(graph)
    both.add_edges_from((source, target, data) for source, target, data in graph.edges(data=True))
    return both


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weights", [(), (0, 0, 0.1, 1, 3.3), (1e-200, 3e-200), (1e9, 1)])
@pytest.mark.parametrize("resolution", [0, 1, 3])
def test_communities_are_connected_and_have_the_modularity_that_is_printed(tmp_path, directed, weights, resolution):
    graph = untidy(len(weights) + resolution, directed, weights)
    communities, modularity = leiden(saved(graph, tmp_path), tmp_path, "--resolution", resolution)
    both = without_direction(graph)
    for *_, data in both.edges(data=True):
        data["weight"] = data.get("weight", 1) / max(weights, default=1)
    assert modularity == pytest.approx(nx.community.modularity(both, communities.values(), resolution=resolution))
    for name, members in communities.items():
        assert name == min(members)
        assert nx.is_connected(both.subgraph(members))
    louvain = nx.community.louvain_communities(both, resolution=resolution, seed=1)
    assert modularity >= nx.community.modularity(both, louvain, resolution=resolution) - 0.005


def test_a_seed_gives_the_same_communities_on_any_threads_and_ranks(tmp_path):
    graph = nx.MultiDiGraph(planted(1, 0.6))
    draw = random.Random(1)
    for *_, data in graph.edges(data=True):
        data["weight"] = draw.lognormvariate(0, 1)
    words = [*saved(graph, tmp_path), "--iterations", 2]
    expected, _ = leiden(words, tmp_path, threads=1)
    assert leiden(words, tmp_path, threads=3)[0] == expected
    assert leiden(words, tmp_path, ranks=3, threads=1)[0] == expected
    assert leiden(words, tmp_path, "--seed", 2)[0] != expected


def test_cpm_finds_the_cliques_of_a_ring_that_modularity_merges(tmp_path):
    graph = nx.MultiGraph(nx.relabel_nodes(nx.ring_of_cliques(40, 4), "v{:03}".format))
    words = saved(graph, tmp_path)
    cliques, modularity = leiden(words, tmp_path, "--objective", "cpm", "--resolution", 0.5)
    assert sorted(map(sorted, cliques.values())) == sorted(sorted(c) for c in nx.find_cliques(graph) if len(c) == 4)
    assert modularity == pytest.approx(nx.community.modularity(graph, cliques.values()))
    assert len(leiden(words, tmp_path)[0]) < 40
    assert len(leiden(words, tmp_path, "--objective", "cpm", "--resolution", 1e300)[0]) == 160


def test_a_long_path_is_cut_into_even_runs(tmp_path):
    graph = nx.MultiGraph(nx.relabel_nodes(nx.path_graph(10001), "v{:05}".format))
    best = 1 - 99 / 10000 - 1 / 100  # of 100 runs
    assert leiden(saved(graph, tmp_path), tmp_path)[1] == pytest.approx(best, abs=0.001)


@pytest.mark.parametrize("edges", [[], [("a", "b", {"weight": 0})]])
def test_with_no_weight_each_vertex_is_alone(tmp_path, edges):
    graph = nx.MultiGraph(edges)
    graph.add_nodes_from("abc")
    words = saved(graph, tmp_path)
    if not edges:
        words[0].write_text("# no edges\n")
    assert leiden(words, tmp_path) == ({name: {name} for name in "abc"}, 0)


def test_what_has_no_answer_is_refused(tmp_path):
    words = saved(nx.MultiGraph([("a", "b", {"weight": -1})]), tmp_path)
    assert "weights of 0 or more" in run("toolkits/leiden", *words, status=1)
    assert "resolution must be 0 or more" in run("toolkits/leiden", *words, "--resolution=-1", status=2)


def converged_modularity(graph, runs):
    random.seed(1)
    weights = "weight" if graph.is_weighted() else None
    found = (graph.community_leiden("modularity", weights, n_iterations=-1) for _ in range(runs))
    return statistics.mean(graph.modularity(clustering, weights) for clustering in found)


def rivals_igraph(path, folder, runs):
    """The file is read by Alhena, whose readers have tests of their own."""
    run("preprocess/convert", path, folder / "edges.txt", "--to", "text")
    edges = [line.split() for line in (folder / "edges.txt").read_text().splitlines() if not line.startswith("#")]
    rows = [(source, target, float(weight[0]) if weight else 1) for source, target, *weight in edges]
    theirs = converged_modularity(igraph.Graph.TupleList(rows, weights=True), runs)
    ours = leiden([path], folder)[1]
    print(f"{path.name}: {ours:.5f} against {theirs:.5f}, or {ours / theirs:.2%}")
    return ours >= 0.99 * theirs


@pytest.mark.parametrize(
    "name",
    ["matrix-market/karate.mtx", "matrix-market/jagmesh7.mtx", "konect/foodweb-baydry.konect", "snap/as20graph.txt"],
)
def test_modularity_rivals_igraphs_on_real_graphs(tmp_path, name):
    assert rivals_igraph(public_data(f"graphs/{name}"), tmp_path, 5)


@pytest.mark.parametrize("mixing", [0.3, 0.6])
def test_modularity_rivals_igraphs_on_planted_partitions(tmp_path, mixing):
    graph = planted(2, mixing)
    theirs = converged_modularity(igraph.Graph.from_networkx(graph), 3)
    assert leiden(saved(graph, tmp_path), tmp_path)[1] >= 0.99 * theirs
