"""`path` and `sssp` against networkx, and against exact fractions where rounding could mislead."""

import itertools
import json
import math
import random
import struct
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest
from multigraphs import rows_of, saved, untidy
from programs import public_data, run

REPOSITORY = Path(__file__).resolve().parents[2]


def values(program, folder, *words, **how):
    run(f"toolkits/{program}", *words, "--output", folder / "out.tsv", **how)
    return {label: float(value) for label, value in rows_of(folder / "out.tsv")}


def text(folder, rows):
    (folder / "rows.txt").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
    return folder / "rows.txt"


def lengths(graph, meaning):
    simple = nx.DiGraph()
    simple.add_nodes_from(graph)
    for source, target, weight in graph.to_directed().edges(data="weight", default=1):
        if meaning == "length" or weight > 0:
            length = weight if meaning == "length" else 1 / weight
            simple.add_edge(source, target, weight=min(length, simple[source].get(target, {}).get("weight", math.inf)))
    return simple


def chosen_path(simple, source, target):
    """Of the shortest paths, the one with the fewest edges and then, from the end, the smallest labels."""
    distance = nx.single_source_bellman_ford_path_length(simple, source)
    tight = nx.DiGraph(
        (u, v) for u, v, w in simple.edges(data="weight") if u in distance and distance[u] + w == distance[v]
    )
    tight.add_node(source)
    return [
        (vertex, distance[vertex])
        for vertex in min(nx.all_shortest_paths(tight, source, target), key=lambda path: path[::-1])
    ]


def with_negative_weights(graph):
    """A potential leaves the cycles as they were, and some of those weigh 0."""
    for source, target, data in graph.edges(data=True):
        data["weight"] = int(data["weight"]) + int(source[1:]) % 5 - int(target[1:]) % 5
    return graph


@pytest.mark.parametrize(
    ("graph", "meaning", "ranks"),
    [
        (untidy(1, True), "length", 1),
        (untidy(2, False), "length", 3),
        (untidy(3, True, ()), "length", 1),
        (untidy(4, False, (0,)), "length", 1),
        (untidy(5, True, (0, 0.5, 1, 2, 4)), "strength", 2),
        (untidy(6, False), "strength", 1),
        (untidy(7, False, (0,)), "strength", 2),
        (with_negative_weights(untidy(8, True)), "length", 1),
        (with_negative_weights(untidy(9, True)), "length", 2),
    ],
)
def test_paths_and_distances_are_those_of_networkx(tmp_path, graph, meaning, ranks):
    simple = lengths(graph, meaning)
    source = max(graph, key=graph.degree)
    words = [*saved(graph, tmp_path), "--source", source, "--weights", meaning]
    distance = nx.single_source_bellman_ford_path_length(simple, source)
    assert values("sssp", tmp_path, *words, ranks=ranks) == {each: distance.get(each, math.inf) for each in graph}
    for target in sorted(graph)[::3] if ranks == 1 else [max(distance, key=distance.get)]:
        steps = values("path", tmp_path, *words, "--target", target, ranks=ranks)
        assert list(steps.items()) == (chosen_path(simple, source, target) if target in distance else [])


def test_a_long_path_is_given_whole(tmp_path):
    rows = text(tmp_path, ((i, i + 1, i % 2) for i in range(3000)))
    steps = values("path", tmp_path, rows, "--source", 3000, "--target", 0, "--undirected", threads=1)
    assert list(steps.items()) == [(str(3000 - i), (i + 1) // 2) for i in range(3001)]


def test_path_prints_its_steps_or_why_there_are_none(tmp_path):
    rows = text(tmp_path, [("a", "b", 1.5), ("b", "c", 2), ("a", "c", 4)])
    printed = run("toolkits/path", rows, "--source", "a", "--target", "c", "--quiet", "--stats", tmp_path / "stats")
    assert [line.split() for line in printed.splitlines()] == [
        ["step", "distance", "label"],
        *(["0", "0", "a"], ["1", "1.5", "b"], ["2", "3.5", "c"]),
        *(["length:", "3.5"], ["hops:", "2"]),
    ]
    stats = json.loads((tmp_path / "stats").read_text())
    assert (stats["path"], stats["length"], stats["hops"]) == (["a", "b", "c"], 3.5, 2)
    assert "no path from c to a. To follow edges both ways" in run(
        "toolkits/path", rows, "--source", "c", "--target", "a"
    )
    assert "--target is missing" in run("toolkits/path", rows, "--source", "a", status=2)
    assert "--target: " in run("toolkits/path", rows, "--source", "a", "--target", "d", status=1)


def test_strengths_add_up_when_simplified_and_cannot_be_negative(tmp_path):
    words = ["--source", "a", "--weights", "strength"]
    rows = text(tmp_path, [("a", "b", 1), ("a", "b", 3)])
    assert values("sssp", tmp_path, rows, *words)["b"] == 1 / 3
    assert values("sssp", tmp_path, rows, *words, "--simplify")["b"] == 1 / 4
    assert "cannot be negative" in run("toolkits/sssp", text(tmp_path, [("a", "b", -1)]), *words, status=1)


@pytest.mark.parametrize("program", [["sssp"], ["path", "--target", "SOURCE"]])
def test_github_weights_get_a_warning_until_their_meaning_is_given(tmp_path, program):
    month = REPOSITORY / "tests/report/month-version-1.dat"  # from before graphs recorded this
    source = next(iter(values("sssp", tmp_path, month)))
    command = [f"toolkits/{program[0]}", month, "--quiet", *(each.replace("SOURCE", source) for each in program[1:])]
    assert "--weights strength" in run(*command)
    for settled in (["--weights", "length"], ["--weights", "strength"], ["--unweighted"]):
        assert "warning" not in run(*command, *settled)


def test_the_reported_cycle_of_weight_zero_is_not_negative(tmp_path):
    found = values("sssp", tmp_path, public_data("graphs/cases/zero-cycle.txt"), "--source", "a")
    assert found == pytest.approx({"a": 0, "b": 0.1, "c": 0.8})


def test_no_edge_with_a_negated_reverse_is_a_negative_cycle(tmp_path):
    rows, expected = [], {"s": 0}
    for way, back in itertools.product([*(n / 10 for n in range(1, 10)), 1e-12, 1e12 + 0.1], repeat=2):
        near, far = f"n{len(rows)}", f"f{len(rows)}"
        rows += [("s", near, way), (near, far, back), (far, near, -back)]
        expected |= {near: way, far: way + back}
    assert values("sssp", tmp_path, text(tmp_path, rows), "--source", "s") == expected


@pytest.mark.parametrize("ranks", [1, 3])
def test_decimal_weights_whose_every_cycle_weighs_zero_give_the_exact_distances(tmp_path, ranks):
    draw = random.Random(1)
    height = [0, *(draw.randrange(-(10 ** draw.randrange(1, 13)), 10**6) for _ in range(199))]
    pairs = [(i, (i + 1) % 200) for i in range(200)] + [(draw.randrange(200), draw.randrange(200)) for _ in range(900)]
    rows = text(tmp_path, ((u, v, f"{height[v] - height[u]}e-3") for u, v in pairs))
    found = values("sssp", tmp_path, rows, "--source", 0, ranks=ranks)
    assert found == pytest.approx({str(v): float(Fraction(h, 1000)) for v, h in enumerate(height)}, abs=1e-5)


def test_a_cycle_of_weight_zero_in_floats_is_not_negative(tmp_path):
    (tmp_path / "g.bin").write_bytes(struct.pack("<" + "IIf" * 3, 0, 1, 0.1, 1, 2, 0.7, 2, 0, -0.8))
    found = values("sssp", tmp_path, tmp_path / "g.bin", "--format", "gemini-weighted", "--source", 0)
    assert found == pytest.approx({"0": 0, "1": 0.1, "2": 0.8})


@pytest.mark.parametrize(
    ("way", "cycle"),
    [
        (0, (0.1, 0.7, -0.800000000000001)),
        (1e15, (0.5, -0.500000001)),
        (1, (4e15, -4e15 - 1)),
        (1, (0.5, -0.5 - 2**-20)),
        (1, (-1e-300,)),
    ],
)
def test_a_cycle_that_is_barely_negative_is_still_found(tmp_path, way, cycle):
    rows = [("s", "c0", way), *((f"c{i}", f"c{(i + 1) % len(cycle)}", weight) for i, weight in enumerate(cycle))]
    for program in (["toolkits/sssp"], ["toolkits/path", "--target", "c0"]):
        assert "negative cycle" in run(*program, text(tmp_path, rows), "--source", "s", status=1)
