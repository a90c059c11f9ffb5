"""Every method's answer, against NetworkX and SciPy, and the ways out of a result."""

import json
import logging
import math
import pickle
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import alhena
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from programs import run


def network(directed):
    made = nx.gnm_random_graph(60, 170, seed=3, directed=directed)
    nx.set_edge_attributes(made, {(u, v): 1 + (u * v) % 7 / 2 for u, v in made.edges}, "weight")
    made.add_nodes_from([60, 61])
    return nx.relabel_nodes(made, lambda node: f"v{node:02}")


@pytest.fixture(params=[True, False], ids=["directed", "undirected"])
def pair(request):
    made = network(request.param)
    return made, alhena.Graph.from_networkx(made)


def by_smallest(groups):
    return {node: min(group) for group in groups for node in group}


def close(expected):
    return pytest.approx(expected, rel=1e-6, abs=1e-9)


def test_scores_are_those_of_networkx(pair):
    made, graph = pair
    until = {"tol": 1e-14, "max_iter": 10000}
    assert graph.pagerank(0.9, tolerance=1e-12).to_dict() == close(nx.pagerank(made, 0.9, **until))
    assert graph.katz(0.02).to_dict() == close(nx.katz_centrality(made, 0.02, weight="weight", **until))
    assert graph.eigenvector().to_dict() == close(nx.eigenvector_centrality(made, weight="weight", **until))
    assert graph.hits()["hub"].to_dict() == close(nx.hits(made, **until)[0])
    assert graph.bc().to_dict() == close(nx.betweenness_centrality(made, normalized=False))
    assert graph.closeness().to_dict() == close(nx.closeness_centrality(made))
    assert graph.closeness(harmonic=True).to_dict() == close(nx.harmonic_centrality(made))
    assert graph.degree().to_dict() == dict(made.degree)
    assert graph.strength().to_dict() == close(dict(made.degree(weight="weight")))


def test_a_walk_can_be_personalised_in_every_way(pair, tmp_path):
    made, graph = pair
    shares = {"v03": 1.0, "v07": 3.0}
    (tmp_path / "shares").write_text("v03 1\nv07 3\n")
    expected = nx.pagerank(made, personalization=shares, tol=1e-14, max_iter=1000)
    dense = np.array([shares.get(label, 0) for label in graph.labels])
    for given in shares, pd.Series(shares), dense, tmp_path / "shares", ["v03", "v07", "v07", "v07"]:
        assert graph.pagerank(personalize=given, tolerance=1e-12).to_dict() == close(expected)


def test_distances_and_paths(pair):
    made, graph = pair
    unreached = dict.fromkeys(made, math.inf)
    assert graph.bfs("v05").to_dict() == unreached | nx.single_source_shortest_path_length(made, "v05")
    assert graph.sssp("v05").to_dict() == unreached | nx.single_source_dijkstra_path_length(made, "v05")
    path = graph.path("v05", "v40")
    assert path.length == nx.dijkstra_path_length(made, "v05", "v40") == nx.path_weight(made, path.labels, "weight")
    assert not graph.path("v05", "v61") and graph.path("v05", "v61").length == math.inf


def test_groups(pair):
    made, graph = pair
    plain = nx.Graph(made)
    assert graph.cc().to_dict() == by_smallest(nx.connected_components(plain))
    assert graph.scc().to_dict() == by_smallest(nx.strongly_connected_components(made.to_directed()))
    assert graph.kcore().to_dict() == nx.core_number(plain)
    assert graph.lcc().figures == {"triangles": sum(nx.triangles(plain).values()) / 3}
    pairs = [("v05", other) for other in plain if other != "v05"]
    assert graph.similar("v05").to_dict() == close(
        {"v05": 0} | {v: x for _, v, x in nx.jaccard_coefficient(plain, pairs)}
    )
    assert graph.info()["components"] == nx.number_connected_components(plain)


def test_communities_of_the_karate_club():
    made = nx.karate_club_graph()
    graph = alhena.Graph.from_networkx(made, None)
    found = graph.leiden()
    groups = [set(found.labels[found.values == name].tolist()) for name, _ in found.top()]
    assert [size for _, size in found.top()] == [12, 11, 6, 5]  # the optimum of Brandes et al., 2008
    assert found.figures["modularity"] == close(nx.community.modularity(made, groups, None))
    assert graph.cdlp(0).to_dict() == {node: node for node in made}


def test_subgraphs(pair):
    made, graph = pair
    near = nx.ego_graph(made, "v05", 2, undirected=True)
    mask = np.isin(graph.labels, list(near))
    for part in graph.subgraph(around="v05", hops=2), graph.subgraph(keep=set(near)), graph.subgraph(keep=mask):
        assert nx.utils.graphs_equal(part.to_networkx(), near)
    assert graph.subgraph(min_weight=3).edges == sum(weight >= 3 for *_, weight in made.edges(data="weight"))
    assert graph.subgraph(largest_component=True).vertices == max(map(len, nx.connected_components(nx.Graph(made))))


@pytest.mark.parametrize("shape", [(62,), (62, 1), (62, 19)])
def test_propagate_is_a_product_with_the_matrix(pair, shape):
    made, graph = pair
    matrix, values = nx.to_numpy_array(made, sorted(made)), np.random.default_rng(1).normal(size=shape)
    assert graph.propagate(values) == close(matrix.T @ values)
    assert graph.propagate(np.asfortranarray(values), direction="backward", along="ignore") == close(
        (matrix > 0) @ values
    )
    rows, edges = values.reshape(62, 1, -1), matrix[:, :, None]
    least = np.where(edges > 0, rows + edges, np.inf).min(axis=0).reshape(shape)
    assert np.array_equal(graph.propagate(values, "min", along="add"), least)
    for along, arriving in ("multiply", rows * edges), ("add", rows + edges):
        greatest = np.where(edges > 0, arriving, -np.inf).max(axis=0).reshape(shape)
        assert np.array_equal(graph.propagate(values, "max", along=along), greatest)


def test_every_toolkit_is_a_method_with_its_options():
    toolkits = {path.stem for path in Path("toolkits").glob("*.cpp")} - {"alhena", "batch", "doctor", "openrank"}
    for name in toolkits:
        method = getattr(alhena.Graph, name)
        options = alhena._native.catalogue().get(name, ([], {}))[1].keys() - {"gemini"}
        assert options <= set(method.__code__.co_varnames) and method.__doc__, name
    assert "random walk" in pydoc.render_doc(alhena.Graph)


def test_a_result_goes_to_every_library():
    graph = alhena.Graph.from_edges(np.int16([30, 10, 20, 40]), np.int16([10, 20, 10, 10]))
    degrees = graph.degree()
    expected = {10: 4, 20: 2, 30: 1, 40: 1}
    assert degrees.to_dict() == dict(degrees) == degrees.to_pandas().to_dict() == expected
    assert degrees.top(3) == [(10, 4), (20, 2), (30, 1)] and graph.bfs(30).top() == [(30, 0), (10, 1), (20, 2)]
    assert degrees[20] == 2 and 20 in degrees and not any(each in degrees for each in (25, 2**40, "20", None, 20.5))
    table = degrees.to_arrow()
    assert table.schema.types[0] == pa.int16() and table.equals(pa.table(degrees))
    assert table["degree"].chunk(0).buffers()[1].address == degrees.values.ctypes.data
    assert degrees.to_polars().equals(pl.DataFrame(degrees)) and degrees.to_polars().rows() == list(expected.items())
    with pytest.raises(ValueError, match="read-only"):
        degrees.values[0] = 1


def test_analyze_gives_each_measure_its_options(tmp_path):
    graph = alhena.Graph.from_edges(["a", "b", "c"], ["b", "c", "d"], [1, 2, 3])
    table = graph.analyze(["bfs", "sssp", "cc"], source="b", sssp_source="c")
    expected = {"bfs": [math.inf, 0, 1, 2], "sssp": [math.inf, math.inf, 0, 3], "cc": ["a"] * 4}
    assert table.to_pandas().to_dict("list") == expected
    table.save(tmp_path / "table.csv")
    assert pd.read_csv(tmp_path / "table.csv", index_col="label").to_dict("list") == expected
    with pytest.raises(TypeError, match="none of cc has the option source"):
        graph.analyze("cc", source="a")


@pytest.mark.filterwarnings("ignore:CSV cannot say")
@pytest.mark.parametrize("ending", ["dat", "csv", "tsv.gz", "parquet", "arrow", "graphml", "gexf"])
def test_a_saved_graph_is_read_again(pair, tmp_path, ending):
    made, graph = pair
    made.remove_nodes_from(list(nx.isolates(made)))
    graph.subgraph(keep=list(made)).save(tmp_path / f"graph.{ending}")
    again = alhena.read(tmp_path / f"graph.{ending}", directed=made.is_directed())
    assert nx.utils.graphs_equal(again.to_networkx(), made)
    assert nx.utils.graphs_equal(pickle.loads(pickle.dumps(again)).to_networkx(), made)


def test_parquet_is_read_by_the_librarys_own_rules(tmp_path):
    table = pa.table(
        {"note": ["x"] * 5, "dst": [2, 3, None, 1, 2], "src": [1, 2, 3, 3, 4], "weight": [1.5, 2, 3, 4, 5]}
    )
    pq.write_table(table[:3], tmp_path / "a.parquet", row_group_size=2)
    pq.write_table(table[3:], tmp_path / "b.parquet")
    for given in tmp_path, sorted(tmp_path.iterdir()):
        edges = alhena.read(given).to_pandas().values.tolist()
        assert edges == [[1, 2, 1.5], [2, 3, 2], [3, 1, 4], [4, 2, 5]]
    (tmp_path / "b.parquet").write_bytes((tmp_path / "b.parquet").read_bytes()[:-9])
    with pytest.raises(alhena.InputError, match="b.parquet"):
        alhena.read(tmp_path)


def test_reading_has_the_toolkits_options_and_pythons_words(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_bytes(b"a b n\n1 2 caf\xc3\xa9\n2 18446744073709551615 x\n")
    assert alhena.read(path, columns=["a", "b"]).labels.tolist() == [1, 2, 2**64 - 1]
    assert alhena.read(path, columns="a,n", directed=False).labels.tolist() == ["1", "2", "café", "x"]
    with pytest.raises(FileNotFoundError):
        alhena.read(tmp_path / "none")
    with pytest.raises(ValueError, match="`source`: .* has no vertex labelled '--source'"):
        alhena.read(path, columns=(1, 2)).bfs("--source")
    with pytest.raises(OSError, match="none"):
        alhena.read(path, columns=(1, 2)).save(tmp_path / "none/graph.dat")


def test_github_is_the_preprocessor(tmp_path, caplog):
    def event(number, login, repository):
        actor, repo = {"id": ord(login), "login": login}, {"id": len(repository), "name": repository}
        kind = {"type": "IssuesEvent", "payload": {"action": "opened"}, "created_at": "2020-01-01T00:00:00Z"}
        return json.dumps({"id": str(number), "actor": actor, "repo": repo, **kind})

    log = tmp_path / "log.json"
    log.write_text("\n".join(event(i, *each) for i, each in enumerate([("a", "o/x"), ("a", "o/yy"), ("b", "o/yy")], 1)))
    with caplog.at_level(logging.INFO, "alhena"):
        graph = alhena.github([log], graph="repos")
    run("preprocess/github", log, "--output", tmp_path / "own.dat")
    assert graph.labels.tolist() == ["o/x", "o/yy"] and "3 read, 3 kept" in caplog.text
    assert graph.to_arrow().equals(alhena.read(tmp_path / "own.dat").to_arrow())
    assert alhena.github(log, graph="bipartite").analyze("degree").names == ["id", "kind", "degree"]
    with pytest.warns(alhena.AlhenaWarning, match="strengths") as heard:
        graph.sssp()
    assert heard[0].filename == __file__
    with pytest.raises(alhena.ArgumentError, match="graph"):
        alhena.github(log, graph="planets")


def test_the_stub_is_that_of_the_module_and_import_is_light():
    def python(*words):
        return subprocess.run([sys.executable, *words], capture_output=True, text=True, check=False)

    declared = set(re.findall(r"def (\w+)", Path("python/alhena/_native.pyi").read_text()))
    owners = [
        alhena._native,
        *(each for each in vars(alhena._native).values() if type(each).__name__.startswith("nb_type")),
    ]
    exported = {
        name
        for each in owners
        for name, value in vars(each).items()
        if type(value).__name__ in ("nb_func", "nb_method", "property")
    }
    assert declared == exported - {"__new__"}
    heavy = "{'pyarrow', 'pandas', 'scipy', 'networkx'} & set(sys.modules)"
    assert python("-c", f"import sys, alhena; print({heavy})").stdout == "set()\n"
    assert python("-c", "import sys, networkx; print({'alhena', 'numpy'} & set(sys.modules))").stdout == "set()\n"
