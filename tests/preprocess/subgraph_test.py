"""`subgraph` against networkx."""

import csv
import json

import networkx as nx
import pytest
from multigraphs import rows_of, saved, untidy
from programs import public_data, run

GRAPHS = [(untidy(1, True), 1), (untidy(2, False), 1), (untidy(3, True, ()), 2), (untidy(4, False, (0.1, 2)), 3)]


def cut(folder, reading, *words, **how):
    """The rows, in their order, and all the vertices."""
    out, unlinked = folder / "part.tsv", folder / "part.tsv.vertices"
    run("preprocess/subgraph", reading[0], out, *reading[1:], *words, **how)
    edges = [(source, target, *map(float, weight)) for source, target, *weight in rows_of(out)]
    return edges, {end for edge in edges for end in edge[:2]} | set(
        unlinked.read_text().split() if unlinked.exists() else []
    )


def expect(found, graph):
    ends = tuple if graph.is_directed() else sorted
    edges = [(*ends((source, target)), *data.values()) for source, target, data in graph.edges(data=True)]
    assert [edge[:2] for edge in found[0]] == sorted(edge[:2] for edge in edges)
    assert (sorted(found[0]), found[1]) == (sorted(edges), set(graph))


def around(graph, centres, hops):
    return graph.subgraph(nx.multi_source_dijkstra_path_length(nx.Graph(graph), centres, hops, lambda *_: 1))


def largest(graph):
    return graph.subgraph(max(sorted(nx.connected_components(nx.Graph(graph)), key=min), key=len))


def heavy(graph, least):
    return nx.subgraph_view(graph, filter_edge=lambda *edge: graph.edges[edge]["weight"] >= least)


@pytest.mark.parametrize(("graph", "ranks"), GRAPHS)
def test_each_choice_gives_the_subgraph_of_networkx(tmp_path, graph, ranks):
    reading = saved(graph, tmp_path)
    centres = [max(graph, key=graph.degree), next(nx.isolates(graph))]
    listed = sorted(graph)[::2]
    (tmp_path / "keep.txt").write_text("".join(f"{vertex}\tany text\n" for vertex in listed * 2))
    expect(cut(tmp_path, reading, "--around", ",".join(centres), "--hops", 2, ranks=ranks), around(graph, centres, 2))
    expect(cut(tmp_path, reading, "--largest-component", ranks=ranks), largest(graph))
    expect(cut(tmp_path, reading, "--keep", tmp_path / "keep.txt", ranks=ranks), graph.subgraph(listed))
    if nx.get_edge_attributes(graph, "weight"):
        expect(cut(tmp_path, reading, "--min-weight", 2, ranks=ranks), heavy(graph, 2))


def test_choices_apply_one_after_another(tmp_path):
    graph = untidy(5, False)
    reading, listed = saved(graph, tmp_path), sorted(graph)[5:]
    (tmp_path / "keep.txt").write_text("\n".join(listed))
    thinned = heavy(graph.subgraph(listed), 1)
    words = ["--min-weight", 1, "--keep", tmp_path / "keep.txt"]
    expect(cut(tmp_path, reading, "--largest-component", *words, ranks=2), largest(thinned))
    centre = max(thinned, key=thinned.degree)
    expect(cut(tmp_path, reading, "--around", centre, *words), around(thinned, [centre], 1))


def test_a_list_with_two_columns_of_vertices_gets_a_warning(tmp_path):
    (tmp_path / "g.txt").write_text("1 2\n2 3\n3 4\n")
    (tmp_path / "keep.csv").write_text("degree,label\n2,3\n1,4\n")
    said = run("preprocess/subgraph", tmp_path / "g.txt", tmp_path / "part.tsv", "--keep", tmp_path / "keep.csv")
    assert "column 'degree' is taken for the labels, but 'label' names vertices too" in said


def test_hops_end_where_they_are_told_on_a_long_path(tmp_path):
    graph = nx.relabel_nodes(nx.path_graph(3000, nx.MultiDiGraph), "v{:04}".format)
    reading = saved(graph, tmp_path)
    for hops in (0, 1200, 2**40):
        expect(cut(tmp_path, reading, "--around", "v1000", "--hops", hops, threads=1), around(graph, ["v1000"], hops))


def test_of_equal_components_that_of_the_smallest_label_is_kept(tmp_path):
    (tmp_path / "g.txt").write_text("7 8\n30 2\n4 5\n")
    assert cut(tmp_path, [tmp_path / "g.txt"], "--largest-component")[0] == [("30", "2")]


def test_an_empty_graph_gives_an_empty_one(tmp_path):
    (tmp_path / "empty.mtx").write_text("%%MatrixMarket matrix coordinate real general\n0 0 0\n")
    assert (
        "0 vertices, 0 edges"
        in run("preprocess/subgraph", tmp_path / "empty.mtx", tmp_path / "out.dat", "--largest-component").splitlines()[
            -1
        ]
    )


def test_a_github_graph_keeps_its_kinds_ids_and_record_at_any_rank_count(tmp_path):
    whole, part = tmp_path / "whole.dat", tmp_path / "part.dat"
    run("preprocess/github", public_data("github/hours/2015-01-01-1.json.gz"), "--graph", "bipartite", "-o", whole)
    words = ["--around", "sass/libsass", "--hops", 3]
    assert "'github.discussion' was left out" in run("preprocess/subgraph", whole, part, *words)
    run("preprocess/subgraph", whole, tmp_path / "again.dat", *words, ranks=3)
    assert part.read_bytes() == (tmp_path / "again.dat").read_bytes()

    def vertices(graph):
        table = csv.DictReader(
            run("toolkits/analyze", graph, "degree", "--quiet", "-o", "-").splitlines(), delimiter="\t"
        )
        return {(row["label"], row["id"], row["kind"]) for row in table}

    assert vertices(part) < vertices(whole)
    assert {kind for _, _, kind in vertices(part)} == {"developers", "repositories"}
    stats = json.loads(run("toolkits/info", part, "--quiet", "--stats", "-"))
    assert stats["weights_are_strengths"]
    assert stats["facts"][-1] == {"name": "subgraph", "value": "3 hops around sass/libsass"}


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["out.dat"], 2, "--largest-component"),
        (["out.dat", "--largest-component", "--hops", "2"], 2, "--hops needs --around"),
        (["out.dat", "--around", "a,z"], 1, "error: --around: g.txt has no vertex labelled 'z'"),
        (["out.dat", "--keep", "some.txt", "--around", "c"], 1, "the subgraph of g.txt has no vertex labelled 'c'"),
        (["out.dat", "--keep", "keep.txt"], 1, "keep.txt: g.txt has no vertex labelled 'z'"),
        (["out.dat", "--keep", "none.txt"], 1, "none.txt"),
        (["out.dat", "--min-weight", "1"], 1, "needs weights"),
        (["g.txt", "--around", "a"], 1, "is an input"),
        (["keep.txt", "--keep", "keep.txt"], 1, "is an input"),
    ],
)
def test_mistakes_are_refused_and_write_nothing(tmp_path, monkeypatch, words, status, message):
    monkeypatch.chdir(tmp_path)
    files = {"g.txt": "a b\nb c\n", "keep.txt": "a\nb\nz\n", "some.txt": "a\nb\n", "none.txt": "\n"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert message in run("preprocess/subgraph", "g.txt", *words, status=status)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
