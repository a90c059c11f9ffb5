"""Events in Parquet and Arrow give the graph that the same events give in JSON."""

import json

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from programs import public_data, run

FLAT = """id, type, created_at, actor.id AS actor_id, actor.login AS actor_login, repo.id AS repo_id,
  repo.name AS repo_name, payload.action AS action, payload.pull_request.merged AS merged,
  payload.pull_request.user.id::DOUBLE AS author_id, payload.pull_request.user.login AS author_login"""


def graph_of(log, folder, *options):
    """The weighted edges between developers and repositories, and the lines on the records and their hours."""
    said = run("preprocess/github", log, "--output", folder / "g.dat", "--graph", "bipartite", *options)
    run("preprocess/convert", folder / "g.dat", folder / "g.tsv")
    counts = [line for line in said.splitlines() if line.startswith(("Records:", "Hours:", "Types:"))]
    assert len(counts) == 3
    return (folder / "g.tsv").read_text(), counts


def table_of(hour, folder):
    path = str(folder / "whole.parquet")
    duckdb.read_json(str(hour), sample_size=-1).write_parquet(path)
    return duckdb.read_parquet(path)


@pytest.fixture(scope="module")
def hour(tmp_path_factory):
    """A real hour's table, and its graph."""
    path = public_data("github/hours/2015-01-01-1.json.gz")
    folder = tmp_path_factory.mktemp("hour")
    return table_of(path, folder), graph_of(path, folder)


@pytest.mark.parametrize(
    "columns",
    [
        "*",
        FLAT,
        "* REPLACE (payload::JSON::VARCHAR AS payload)",
        "* REPLACE (payload::JSON::MAP(TEXT, JSON) AS payload)",
    ],
    ids=["structs", "flat", "text as BigQuery has it", "map"],
)
def test_each_shape_of_table_gives_the_graph_of_the_json(tmp_path, hour, columns):
    table, expected = hour
    table.project(columns).write_parquet(str(tmp_path / "events.parquet"), row_group_size=2048)
    assert graph_of(tmp_path / "events.parquet", tmp_path) == expected


def test_a_folder_may_hold_the_type_in_its_names(tmp_path, hour):
    table, expected = hour
    table.project(FLAT).write_parquet(str(tmp_path / "events"), partition_by=["type"])
    (tmp_path / "events").rename(tmp_path / "n=2")  # which is no count of events
    assert graph_of(tmp_path / "n=2", tmp_path) == expected


@pytest.mark.parametrize("start", [pa.ipc.new_file, pa.ipc.new_stream])
def test_arrow_gives_the_same(tmp_path, hour, start):
    table, expected = hour
    rows = pa.table(table.project("id, type, created_at, actor, repo, payload::JSON AS payload"))
    with start(tmp_path / "events.arrow", rows.schema) as writer:
        writer.write_table(rows, max_chunksize=3000)
    assert graph_of(tmp_path / "events.arrow", tmp_path) == expected


@pytest.mark.parametrize("name", ["2011-02-15-0", "2013-02-15-0"])
def test_earlier_eras_give_the_same(tmp_path, name):
    path = public_data(f"github/hours/{name}.json.gz")
    table_of(path, tmp_path)
    assert graph_of(tmp_path / "whole.parquet", tmp_path) == graph_of(path, tmp_path)


def test_damage_is_named_by_row_or_by_file(tmp_path):
    payloads = [json.dumps({"action": "opened"}), '{"action": "ope']
    rows = pa.table({"type": ["IssuesEvent"] * 2, "actor": ['a"b'] * 2, "repo": ["c/d"] * 2, "payload": payloads})
    (tmp_path / "logs").mkdir()
    log = tmp_path / "logs/a.parquet"
    pq.write_table(rows, log)
    github = ("preprocess/github", tmp_path / "logs", "--output", tmp_path / "g.dat")
    assert "row 2: the JSON in it is not valid" in run(*github, "--strict", status=1)
    log.with_name("b.parquet").write_bytes(log.read_bytes()[:-20])
    assert "b.parquet: it is damaged" in run(*github, status=1)
    assert "1 kept" in run(*github, "--skip-bad-files")
    pq.write_table(rows.drop_columns("repo"), log.with_name("b.parquet"))
    assert "b.parquet: it has no repository column" in run(*github, status=1)


def test_threads_keep_the_order_of_the_rows_and_stop_together(tmp_path):
    actors = [f"user{i}" for i in range(4000)]
    times = ["2015-01-01" if i not in (2345, 3999) else "soon" for i in range(4000)]
    rows = pa.table({"actor": actors, "repo": ["a/b"] * 4000, "created_at": times, "events": [[1]] * 4000})
    log = tmp_path / "events.parquet"
    pq.write_table(rows, log, row_group_size=100, compression="none", write_page_checksum=True)
    github = ("preprocess/github", log, "--output", tmp_path / "g.dat", "--graph", "bipartite", "--score", "events")
    said = run(*github, threads=5)
    assert all(words in said for words in ("row 2346: the time", "3,998 kept", "events (whose type cannot be read)"))
    log.write_bytes(log.read_bytes().replace(b"user1234", b"user4321"))
    assert "events.parquet: it is damaged" in run(*github, threads=5, status=1)
