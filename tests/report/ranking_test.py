"""Explaining a ranking, and following it through a batch, against networkx."""

import re
import shutil
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from months import make_months
from programs import run


@pytest.mark.parametrize(("ranks", "is_directed"), [(1, False), (3, True)])
def test_explain_gives_each_neighbours_share(tmp_path: Path, ranks: int, is_directed: bool) -> None:
    edges = [(f"v{i}", f"v{i * i % 31}", 1 + i % 7) for i in range(40)]
    edges += [(f"v{i}", "hub", 0.5 + i) for i in range(0, 40, 3)] + [("v3", "hub", 9), ("hub", "hub", 2)]
    (tmp_path / "g.txt").write_text("".join(f"{a} {b} {weight}\n" for a, b, weight in edges))
    multigraph = nx.MultiDiGraph() if is_directed else nx.MultiGraph()
    multigraph.add_weighted_edges_from(edges)
    graph = multigraph.to_directed()
    scores = nx.pagerank(graph, alpha=0.7, tol=1e-14, max_iter=1000)
    weights = {u: sum(edge["weight"] for edge in graph[u]["hub"].values()) for u in graph.pred["hub"]}
    shares = {u: 70 * scores[u] * w / graph.out_degree(u, "weight") / scores["hub"] for u, w in weights.items()}
    leading = sorted(shares, key=lambda u: -shares[u])

    direction = "--directed" if is_directed else "--undirected"
    printed = run("toolkits/pagerank", tmp_path / "g.txt", direction, "--damping=0.7", "--explain=hub", ranks=ranks)
    position = 1 + sum(score > scores["hub"] for score in scores.values())
    assert f"in position {position} of 41 vertices" in printed
    rows = re.findall(r"^ *([\d.]+)% +(\S+) +(\S+)  (\w+)$", printed, re.MULTILINE)
    assert [row[3] for row in rows] == leading[:10]
    for share, score, weight, name in rows:
        assert float(share) == pytest.approx(shares[name], abs=0.06)
        assert (float(score), float(weight)) == pytest.approx((scores[name], weights[name]), rel=1e-4)
    rest = {name: float(share) for share, name in re.findall(r"([\d.]+)% {20,}(.+)", printed)}
    others = sum(shares[u] for u in leading[10:])
    assert rest == pytest.approx({"5 other neighbours": others, "random jumps": 100 - sum(shares.values())}, abs=0.06)


def test_personalised_leaders_are_only_those_that_the_seeds_reach(tmp_path: Path) -> None:
    (tmp_path / "g.txt").write_text("Ann bob\nbob Ann\nx y\ny x\nx Ann\n")
    (tmp_path / "seeds").write_text("Ann\n")
    line = ["toolkits/pagerank", str(tmp_path / "g.txt"), f"--personalize={tmp_path}/seeds"]
    printed = run(*line, "--explain=x", ranks=2)
    assert re.findall(r"^ \d+  (\w+)", printed, re.MULTILINE) == ["Ann", "bob"]
    assert "x has a pagerank of 0: the walk did not reach it" in printed
    assert "warning" not in printed
    assert "warning: with --iterations, a vertex that the walk cannot reach" in run(*line, "--iterations=5")
    refusal = run(*line, "--explain=aNN", status=1, ranks=2)
    assert re.search("--explain: .* has no vertex labelled 'aNN'. Did you mean 'Ann'", refusal)
    run("toolkits/batch", "pagerank", *line[1:], f"--output={tmp_path}/out", f"--series={tmp_path}/series.csv")
    assert list(pd.read_csv(tmp_path / "series.csv").name) == ["Ann", "bob"]


def test_a_batchs_series_follows_ids_through_renames(tmp_path: Path) -> None:
    """Repository 1 is renamed, and then repository 9 takes its old name."""
    months = {
        "2020-01": [("ann", "a/old", 1), ("ann", "b/two", 2), ("bob", "b/two", 2), ("bob", "c/three", 3)],
        "2020-02": [("ann", "a/new", 1), ("ann", "b/two", 2), ("bob", "a/new", 1), ("bob", "a/old", 9)],
    }
    folder = make_months(tmp_path, months, "--graph=repos")
    line = ["toolkits/batch", "pagerank", str(folder), f"--output={tmp_path}/ranks", "--tolerance=1e-12"]
    assert "2 graphs done" in run(*line, f"--series={tmp_path}/series.csv", ranks=2)
    assert "2 skipped" in run(*line, f"--series={tmp_path}/series.jsonl")

    end, middle, _ = nx.pagerank(nx.path_graph(3), tol=1e-14, max_iter=1000).values()
    table = pd.read_csv(tmp_path / "series.csv")
    assert list(table.columns) == ["period", "id", "kind", "name", "value", "position"]
    assert set(table.kind) == {"repositories"}
    assert table[["period", "id", "name", "position"]].values.tolist() == [
        ["2020-01", 2, "b/two", 1],
        ["2020-01", 1, "a/new", 2],
        ["2020-01", 3, "c/three", 3],
        ["2020-02", 1, "a/new", 1],
        ["2020-02", 9, "a/old", 2],
        ["2020-02", 2, "b/two", 3],
    ]
    assert list(table.value) == pytest.approx([middle, end, end] * 2)
    pd.testing.assert_frame_equal(pd.read_json(tmp_path / "series.jsonl", lines=True), table)

    # The same January, in version 2 of the format, without the sections that say how it was made.
    shutil.copy(Path(__file__).with_name("repos-without-facts.dat"), folder / "2020-01.dat")
    run(*line, f"--series={tmp_path}/mixed.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "mixed.csv"), table)


def test_a_series_of_other_graphs_goes_by_exact_labels_and_puts_the_nearest_first(tmp_path: Path) -> None:
    (tmp_path / "1.csv").write_text('source,target\ns,"""q\\n"\n"""q\\n","t\tu"\nlost,s\n')
    (tmp_path / "2.csv").write_text("source,target\ns,S\n")
    arguments = [tmp_path / "1.csv", tmp_path / "2.csv", f"--output={tmp_path}/out", f"--series={tmp_path}/all.jsonl"]
    run("toolkits/batch", "bfs", *arguments, "--source=s")
    table = pd.read_json(tmp_path / "all.jsonl", lines=True)
    expected = [[1, "s", 0, 1], [1, '"q\\n', 1, 2], [1, "t\tu", 2, 3], [2, "s", 0, 1], [2, "S", 1, 2]]
    assert table[["period", "name", "value", "position"]].values.tolist() == expected
    run("toolkits/batch", "hits", *arguments)
    table = pd.read_json(tmp_path / "all.jsonl", lines=True)
    assert table[table.period == 2][["name", "value"]].values.tolist() == [["s", 1], ["S", 0]]  # as hubs
    assert "cc finds groups" in run("toolkits/batch", "cc", *arguments, status=2)
    assert "leave out --to" in run("toolkits/batch", "bfs", *arguments, "--to=csv", status=2)
