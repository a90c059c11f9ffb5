"""No program overwrites what it reads, or loses an output because nobody listens."""

import json
import os
import subprocess

import pytest
from programs import run

LOG = "type,actor_login,repo_name,created_at\nPushEvent,ann,a/x,2015-01-01\nPushEvent,ann,a/y,2015-01-01\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "g.txt": "0 1 2\n1 2 3\n",
        "g.bin.labels": "a\nb\nc\n",
        "side": "0\n",
        "scores": "PushEvent 1\n",
        "graphs/a.txt": "0 1\n",
        "logs/2015-01.csv": LOG,
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    os.symlink("g.txt", "soft")
    os.link("g.txt", "hard")
    os.link("logs/2015-01.csv", "hard_log")
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "preprocess/convert g.txt g.txt --to gemini",
        "preprocess/convert g.txt soft",
        "preprocess/convert soft hard",
        "preprocess/convert g.txt side --vertex-file side",
        "preprocess/convert g.txt g.bin --labels g.bin.labels --to gemini",
        "preprocess/github logs --output logs/2015-01.csv",
        "preprocess/github logs --output g.dat --stats hard_log",
        "preprocess/github logs --output logs --split month --to csv",
        "preprocess/github logs --score scores --output scores",
        "preprocess/github logs --exclude side --output side",
        "preprocess/subgraph g.txt side --keep side",
        "toolkits/bfs g.txt --report hard",
        "toolkits/path g.txt --source 0 --target 2 -o soft",
        "toolkits/analyze g.txt pagerank --personalize side --stats side",
        "toolkits/batch bfs graphs --output out --stats graphs/a.txt",
        "toolkits/batch bfs graphs --output out --vertex-file side --report side",
    ],
)
def test_an_output_that_is_an_input_is_refused(files, command):
    before = files()
    assert "is an input, and would be overwritten" in run(*command.split(), status=1)
    assert files() == before


@pytest.mark.parametrize(
    "command",
    [
        "preprocess/github logs --output logs/graph.csv --stats logs/stats.json",
        "preprocess/github logs --score events --output events",
        "preprocess/github logs --split month --to csv --output logs/months",
        "toolkits/batch bfs graphs --output out --series graphs/series.json",
        "toolkits/batch bfs graphs --output out --series graphs/series.parquet",
        "toolkits/batch bfs graphs --output graphs --stats graphs/stats.json --report graphs/page.html",
    ],
)
def test_a_program_replaces_its_own_earlier_output(files, command):
    before = files()
    run(*command.split())
    written = files()
    run(*command.split())
    assert files().keys() == written.keys() > before.keys()


def test_an_alhena_file_is_rewritten_in_place_only_if_that_loses_nothing(files):
    run("preprocess/convert", "g.txt", "g.dat")
    before = files()
    run("preprocess/convert", "g.dat", "g.dat")
    for option in ("--unweighted", "--simplify", "--undirected", "--to=text"):
        run("preprocess/convert", "g.dat", "g.dat", option, status=1)
    assert files() == before


def test_a_part_in_a_folder_is_an_input_unless_it_is_hidden():
    run("preprocess/convert", "g.txt", "graphs/part.parquet")
    assert "is an input" in run("toolkits/bfs", "graphs", "-o", "graphs/part.parquet", status=1)
    for _ in range(2):
        run("toolkits/bfs", "graphs", "-o", "graphs/_hops.parquet")


def test_two_outputs_may_not_share_a_file():
    run("preprocess/github", "logs", "--graph", "bipartite", "--score", "events", "-o", "month.dat")
    said = run("toolkits/openrank", "month.dat", "--each-month", "graphs", "-o", "./graphs/2015-01.tsv", status=1)
    assert "--output and --each-month both name" in said


def run_with(streams, *words):
    command = [f"{os.environ['ALHENA_PROGRAMS']}/toolkits/bfs", *words]
    return subprocess.run(command, **streams, stderr=subprocess.PIPE, text=True, timeout=120, check=False)


def test_a_file_behind_standard_input_is_an_input(tmp_path):
    with (tmp_path / "g.txt").open() as graph:
        assert "is an input" in run_with({"stdin": graph}, "-", "-o", "g.txt").stderr


def test_outputs_are_written_when_the_reader_of_standard_output_has_gone(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    for options in (["-o", "hops.tsv"], ["-o", "-", "--quiet", "--stats", "stats.json"]):
        done = run_with({"stdout": writer}, "g.txt", *options)
        assert (done.returncode, done.stderr) == (0, "")
    kept, sent = os.pipe()
    assert run_with({"stdout": writer, "pass_fds": [sent]}, "g.txt", "-o", f"/dev/fd/{sent}").returncode == 0
    assert os.read(kept, 100) == b"0\t0\n1\t1\n2\t2\n"
    for descriptor in (writer, kept, sent):
        os.close(descriptor)
    assert (tmp_path / "hops.tsv").read_text() == "0\t0\n1\t1\n2\t2\n"
    assert json.loads((tmp_path / "stats.json").read_text())["edges"] == 2
