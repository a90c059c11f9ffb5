"""An output's name chooses its format, and other programs read back what it holds."""

import bz2
import csv
import gzip
import json
import lzma
import subprocess
from itertools import pairwise

import networkx as nx
import pandas as pd
import pytest
from programs import run

# A path through labels that have tripped some writer or reader.
LABELS = ["a", '"open', 'say "hi"', "a\tb", "a\\tb", "x\ny", "#tag", " pad ", "a,b;c", "zoë", "<&>", "\ufeff", "007"]
FORMULAS = ["=1+1", "'=1+1", "''=1+1", "@babel/core", "-x", "-1.5", "'tis"]


def write_path(folder, labels):
    path = folder / "in.csv"
    with path.open("w", newline="", encoding="utf-8", errors="surrogateescape") as file:
        rows = csv.writer(file, quoting=csv.QUOTE_ALL)
        rows.writerows([("source", "target", "weight"), *((*ends, 0.5) for ends in pairwise(labels))])
    return path


def analyze(graph, output, *options, ranks=1):
    return run("toolkits/analyze", graph, "bfs,cc", "-o", output, "--top", 0, *options, ranks=ranks)


def read_text(path, **options):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **options)


def unescaped(label):
    return "\\".join(part.replace("\\t", "\t").replace("\\n", "\n") for part in label.split("\\\\"))


READERS = {
    "o.tsv": lambda path: read_text(path, sep="\t").map(unescaped),
    "o.CSV": read_text,
    "o.json": lambda path: pd.DataFrame(json.loads(path.read_text())),
    "o.jsonl": lambda path: pd.DataFrame(map(json.loads, path.read_text().splitlines())),
}


@pytest.mark.parametrize("name", READERS)
def test_every_label_is_read_back(tmp_path, name):
    graph = write_path(tmp_path, LABELS)
    assert "warning" not in analyze(graph, tmp_path / name, "--source", "a")
    table = READERS[name](tmp_path / name)
    assert list(table.columns) == ["label", "bfs", "cc"]
    assert [(row.label, int(row.bfs)) for row in table.itertuples()] == sorted(
        (label, hop) for hop, label in enumerate(LABELS)
    )
    assert set(table.cc) == {min(LABELS)}


@pytest.mark.parametrize("name", ["o.json", "o.graphml"])
def test_ranks_write_the_same_bytes(tmp_path, name):
    graph = write_path(tmp_path, [*LABELS, *LABELS[::3], *LABELS[::-2]])
    analyze(graph, tmp_path / name)
    analyze(graph, tmp_path / f"3{name}", "--shares", "0,1,1", ranks=3)
    assert (tmp_path / f"3{name}").read_bytes() == (tmp_path / name).read_bytes()


def test_one_measure_has_no_header_in_tsv_and_to_overrides_the_name(tmp_path):
    (graph := tmp_path / "in").write_text("9007199254740993 1\n2 1\n")
    bfs = ("toolkits/bfs", graph, "--source", 2, "--quiet")
    run(*bfs, "-o", tmp_path / "o.unknown")
    assert (tmp_path / "o.unknown").read_text() == "1\t1\n2\t0\n9007199254740993\tinf\n"
    run(*bfs, "-o", tmp_path / "o.csv", "--to", "json")
    rows = [tuple(row.values()) for row in json.loads((tmp_path / "o.csv").read_text())]
    assert rows == [("1", 1), ("2", 0), ("9007199254740993", None)]
    assert run(*bfs, "--to", "csv").splitlines()[1:] == ["1,1", "2,0", "9007199254740993,inf"]


def test_csv_guards_against_formulas_and_says_so(tmp_path):
    said = analyze(write_path(tmp_path, FORMULAS), tmp_path / "o.csv")
    guarded = {"'=1+1", "''=1+1", "'''=1+1", "'@babel/core", "'-x", "-1.5", "'tis"}
    assert set(read_text(tmp_path / "o.csv").label) == guarded
    assert "such as ''=1+1, were changed" in said
    assert ".tsv" in said


def test_unlinked_vertices_are_guarded_as_the_edges_are(tmp_path):
    nx.write_graphml(nx.DiGraph({"=a": ["b"], "'=a": []}), tmp_path / "in")
    run("preprocess/convert", tmp_path / "in", tmp_path / "g.csv")
    assert list(read_text(tmp_path / "g.csv").source) == ["'=a"]
    assert (tmp_path / "g.csv.vertices").read_text() == "''=a\n"


def test_bytes_that_are_not_unicode_stay_apart_in_json(tmp_path):
    said = analyze(write_path(tmp_path, ["caf\udce9", "caf\\xe9", "\\x1b", "\udced\udca0\udc80"]), tmp_path / "o.json")
    labels = {row["label"] for row in json.loads((tmp_path / "o.json").read_text())}
    assert labels == {"caf\\xe9", "caf\\x5cxe9", "\\x1b", "\\xed\\xa0\\x80"}
    assert "were changed" in said


UNPACKERS = {
    "gz": gzip.decompress,
    "xz": lzma.decompress,
    "bz2": bz2.decompress,
    "zst": lambda packed: subprocess.run(["zstd", "-dc"], input=packed, capture_output=True, check=True).stdout,
}


@pytest.mark.parametrize("ending", UNPACKERS)
def test_a_last_ending_compresses(tmp_path, ending):
    for name in ("g.csv", f"g.csv.{ending}"):
        run("datasets/generate", "uniform", "--scale", 13, "-o", tmp_path / name)
    plain = (tmp_path / "g.csv").read_bytes()
    assert len(plain) > 1 << 20
    assert UNPACKERS[ending]((tmp_path / f"g.csv.{ending}").read_bytes()) == plain


def test_a_short_list_of_edges_is_not_given_a_header(tmp_path):
    (tmp_path / "in.txt").write_text("1 2 5\n2 3 6\n")
    run("preprocess/convert", tmp_path / "in.txt", tmp_path / "o.tsv")
    assert (tmp_path / "o.tsv").read_text() == "1\t2\t5\n2\t3\t6\n"


def test_a_graph_in_csv_is_read_back_by_pandas_and_by_alhena(tmp_path):
    run("preprocess/convert", write_path(tmp_path, LABELS), tmp_path / "g.csv", ranks=2)
    edges = nx.from_pandas_edgelist(read_text(tmp_path / "g.csv"), edge_attr="weight", create_using=nx.DiGraph)
    assert list(edges.edges(data="weight")) == [(*ends, "0.5") for ends in pairwise(LABELS)]
    assert "--undirected" in run("preprocess/convert", tmp_path / "g.csv", tmp_path / "h.csv", "--undirected")
    assert (tmp_path / "h.csv").read_bytes() == (tmp_path / "g.csv").read_bytes()


@pytest.mark.parametrize(("name", "reason"), [("g.json", "cannot be written as json"), ("g.dat.gz", "only text")])
def test_a_name_that_cannot_be_true_is_refused(tmp_path, name, reason):
    assert reason in run("preprocess/convert", write_path(tmp_path, LABELS), tmp_path / name, status=2)
    assert not (tmp_path / name).exists()


def test_a_name_that_misleads_gets_a_warning(tmp_path):
    options = ("-o", tmp_path / "o.xlsx", "--stats", tmp_path / "s.csv", "--report", tmp_path / "r.html.gz")
    said = run("toolkits/cc", write_path(tmp_path, ["b", "a"]), *options)
    assert "o.xlsx will not hold what its ending says" in said
    assert "s.csv will hold JSON" in said
    assert gzip.decompress((tmp_path / "r.html.gz").read_bytes()).startswith(b"<!DOCTYPE html>")


def test_paths_figures_and_series_are_tables_too(tmp_path):
    graph = write_path(tmp_path, LABELS)
    run("toolkits/path", graph, "--source", LABELS[0], "--target", LABELS[-1], "-o", tmp_path / "path.csv.gz")
    steps = read_text(tmp_path / "path.csv.gz")
    assert list(steps.label) == LABELS
    assert list(map(float, steps.distance)) == [i / 2 for i in range(len(LABELS))]
    run("toolkits/info", graph, "-o", tmp_path / "info.json")
    assert {"name": "edges", "value": len(LABELS) - 1} in json.loads((tmp_path / "info.json").read_text())
    run("toolkits/batch", "bfs", graph, "--source", "a", "-o", tmp_path / "out", "--series", tmp_path / "all.jsonl")
    assert list(READERS["o.jsonl"](tmp_path / "all.jsonl").name) == LABELS


def test_a_batch_names_its_results_for_their_format(tmp_path):
    run("toolkits/batch", "cc", write_path(tmp_path, ["b", "a"]), "-o", tmp_path / "out", "--to", "jsonl")
    lines = (tmp_path / "out/in.jsonl").read_text().splitlines()
    assert [json.loads(line) for line in lines] == [{"label": label, "component": "a"} for label in "ab"]


def test_text_that_turns_its_direction_is_spelled_out_on_the_terminal(tmp_path):
    said = run("toolkits/bfs", write_path(tmp_path, ["a\u202egnp.exe", "\u2066b\u200f", "שלום"]))
    assert all(label in said for label in ("a\\u202egnp.exe", "\\u2066b\\u200f", "שלום"))
