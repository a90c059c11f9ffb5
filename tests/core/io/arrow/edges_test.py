"""Edge lists in Parquet and Arrow, as pyarrow and pandas write and read them."""

import base64
import csv
import json
import random
import uuid
import zlib
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from programs import run

EDGES = [(3, 1), (1, 20), (20, 3), (3, 3), (3, 1), (100, 1)]
SOURCES, TARGETS = (list(ends) for ends in zip(*EDGES, strict=True))
TABLE = pa.table({"source": SOURCES, "target": TARGETS})


def save(table, path, rows=4):
    """In the format that the name ends with, in groups of that many rows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        pq.write_table(table, path, row_group_size=rows)
        return path
    options = pa.ipc.IpcWriteOptions(compression="lz4" if path.suffix == ".feather" else None)
    start = pa.ipc.new_stream if path.suffix == ".arrows" else pa.ipc.new_file
    with start(path, table.schema, options=options) as writer:
        writer.write_table(table, max_chunksize=rows)
    return path


@pytest.fixture
def read(tmp_path):
    """Gives the rows that Alhena takes from some files, and leaves what it said in `read.said`."""

    def read(*inputs, options=(), **how):
        output = tmp_path / "read.csv"
        read.said = run("preprocess/convert", *inputs, output, *options, **how)
        return [tuple(row) for row in csv.reader(output.open())][1:] if output.exists() else None

    return read


def spelled(rows):
    return [tuple(map(str, row)) for row in rows]


@pytest.mark.parametrize("ending", ["parquet", "arrow", "arrows", "feather"])
def test_every_type_of_end_gives_the_same_labels(tmp_path, read, ending):
    texts = TABLE.cast(pa.schema({"source": pa.string(), "target": pa.string()}))
    numbers = [pa.int8(), pa.uint8(), pa.int16(), pa.uint16(), pa.int32(), pa.uint32(), pa.int64(), pa.uint64()]
    numbers += [pa.float32(), pa.float64(), pa.decimal128(38, 0), pa.decimal128(30, 2)]
    words = [pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.dictionary(pa.int8(), pa.string())]
    tables = [TABLE.cast(pa.schema({"source": kind, "target": kind})) for kind in numbers]
    tables += [texts.cast(pa.schema({"source": kind, "target": kind})) for kind in words]
    tables += [pa.table({"target": texts["target"], "source": TABLE["source"].dictionary_encode()})]
    parts = [save(table, tmp_path / f"{i}.{ending}") for i, table in enumerate(tables)]
    assert read(*parts) == spelled(EDGES) * len(tables)
    assert f"and {len(parts) - 1} more parts" in read.said


@pytest.mark.parametrize("ending", ["parquet", "arrow"])
def test_labels_come_back_as_they_were_written(tmp_path, read, ending):
    words = ["007", "7", " two words ", "#tag", "Zoë", 'a "long" one, beyond twelve bytes', "two\nlines"]
    wide = [-(2**63), -1, 0, 2**32, 2**63 - 1, 5, 5]
    unique = [uuid.UUID(int=i * 0x0123456789ABCDEF0123456789ABCDEF) for i in range(7)]
    sources = pa.array(words, pa.string_view())
    save(pa.table({"from": sources, "to": wide}), tmp_path / f"in/a.{ending}")
    save(pa.table({"from": pa.array([2**64 - 1] * 7, pa.uint64()), "to": unique}), tmp_path / f"in/b.{ending}")
    run("preprocess/convert", tmp_path / "in", tmp_path / "out.parquet")
    expected = [*zip(words, wide, strict=True), *((2**64 - 1, one) for one in unique)]
    assert [tuple(row.values()) for row in pq.read_table(tmp_path / "out.parquet").to_pylist()] == spelled(expected)


def test_a_stream_from_polars_is_known_under_any_name(tmp_path, read):
    packed = (  # DataFrame({"from": ["a"], "to": ["b"]}).write_ipc_stream, in Polars 2.2
        "eNqlUCsOwkAQfVtGNNCQ5SMqOQCCI/QqIHCkCUEiOAZHQvYUKBQKQbK8mY7aFAOz2fm8z2zTlFK6AhDeJ/ul9YF5jAlKZsGLeEWk5FG2"
        "YF6750auZo3GA0EHx1V3aoEHe9WveGvXRMzpj5iZqzLPmzqB2N79sT0oRih1/pbuufTr0X/niM6F7ao43ckH58+8G9cBU74r1ERDCgyH"
        "4HtEr02GNxmvoftDphuat/g91L/7w6//VesHhE80Uw=="
    )
    (tmp_path / "g.ipc").write_bytes(zlib.decompress(base64.b64decode(packed)))
    assert read(tmp_path / "g.ipc") == [("a", "b")]


def test_unused_categories_are_no_vertices(tmp_path):
    kind = pd.CategoricalDtype(["never", "a", "b"])
    pd.DataFrame({"source": ["a", "b"], "target": ["b", "b"]}, dtype=kind).to_parquet(tmp_path / "g.parquet")
    assert "2 vertices, 2 edges" in run("toolkits/cc", tmp_path / "g.parquet")


def test_rows_with_a_null_end_and_unused_columns_are_reported(tmp_path, read):
    frame = pd.DataFrame(
        {"note": "x", "src": [1, None, 3, 4], "dst": ["2", "3", "", None], "weight": [0.5, None, 2, 3]}
    )
    frame.to_parquet(tmp_path / "g.parquet")
    assert read(tmp_path / "g.parquet") == [("1", "2", "0.5")]
    said = run("toolkits/cc", tmp_path / "g.parquet", "--unweighted", "--stats", tmp_path / "stats.json", ranks=2)
    assert "3 rows with a null or empty end" in said
    assert all(name in said for name in ("src", "dst", "note", "weight"))
    assert json.loads((tmp_path / "stats.json").read_text())["edges"] == 1


def test_weights_are_numbers_of_any_type(tmp_path, read):
    columns = [[0.1, -2], pa.array([0.5, 3], pa.float32()), [7, 2**40], ["1e-3", "4"], [Decimal("-0.05"), Decimal(12)]]
    ends = {"source": [1, 2], "target": [2, 3]}
    parts = [save(pa.table({**ends, "weight": column}), tmp_path / f"{i}.parquet") for i, column in enumerate(columns)]
    assert [float(row[2]) for row in read(*parts)] == [0.1, -2, 0.5, 3, 7, 2**40, 1e-3, 4, -0.05, 12]


def test_columns_are_chosen_by_name_or_number(tmp_path, read):
    path = save(pa.table({"cost": [4], "tags": [[1]], "b": ["y"], "a": ["x"]}), tmp_path / "g.parquet")
    assert read(path, options=["--columns", "a,b,cost"]) == [("x", "y", "4")]
    assert read(path, options=["--columns", "3,4"]) == [("y", "x")]


def test_ends_that_pandas_saved_as_an_index_are_not_mistaken_in_silence(tmp_path, read):
    frame = pd.DataFrame({"buyer": list("abcab"), "seller": list("bcaba")})
    frame.groupby(["buyer", "seller"]).size().to_frame("deals").to_parquet(tmp_path / "g.parquet")
    read(tmp_path / "g.parquet")
    assert "'buyer' and 'seller' fit too" in read.said
    assert read(tmp_path / "g.parquet", options=["--columns", "2,3,1"])[0] == ("a", "b", "2")
    assert "warning" not in read.said


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"source": [1.5], "target": [2]}, [], "the source 1.5 is a fraction"),
        ({"source": [1], "target": [2.0**53]}, [], "may have been rounded"),
        ({"source": [[1]], "target": [2]}, [], "column 'source' holds neither numbers nor text"),
        ({"source": ["x" * 70000], "target": [2]}, [], "longer than the limit"),
        ({"source": [1], "target": [2], "weight": [None]}, [], "from '1' to '2', the weight is missing"),
        ({"source": [1], "target": [2], "weight": ["heavy"]}, [], "'heavy' is not a finite number"),
        ({"source": [1], "target": [2]}, ["--columns", "source,nobody"], "nobody"),
        ({"source": [1]}, [], "has 1 column"),
        ({"id": [1], "x": [2], "y": [3]}, [], "g.parquet: cannot tell which columns"),
    ],
)
def test_what_is_no_edge_list_is_refused(tmp_path, read, columns, options, message):
    read(save(pa.table(columns), tmp_path / "g.parquet"), options=options, status=1)
    assert "g.parquet" in read.said
    assert message in read.said


def test_a_folder_of_parts_is_one_list(tmp_path, read):
    folder = tmp_path / "edges.parquet"
    save(TABLE[:2], folder / "year=2023/part-0.snappy.parquet")
    save(TABLE[2:].select(["target", "source"]), folder / "year=2024/part-0.parquet").rename(folder / "year=2024/00_0")
    save(TABLE[:0], folder / "year=2024/part-1.parquet")
    save(TABLE, folder / "_temporary/0/part-2.parquet")
    for name, text in {"_SUCCESS": "", "empty.parquet": "", ".part-0.parquet.crc": "crc", "notes.txt": "a b"}.items():
        (folder / name).write_text(text)
    assert read(folder, ranks=3) == spelled(EDGES)
    assert all(words in read.said for words in ("year", "notes.txt", "_temporary"))
    assert read(folder, options=["--columns", "year,source"]) == spelled(
        zip([2023] * 2 + [2024] * 4, SOURCES, strict=True)
    )

    save(TABLE.rename_columns(["source", "other"]), folder / "z.parquet")
    read(folder, status=1)
    assert "z.parquet has no column 'target'" in read.said
    (folder / "_delta_log").mkdir()
    read(folder, status=1)
    assert "rows that were deleted" in read.said


def test_an_end_may_be_in_the_folders_names(tmp_path, read):
    table = pa.table({"source": ["a/b", "c d", None], "target": ["x", "y", "z"]})
    pq.write_to_dataset(table, tmp_path / "edges", partition_cols=["source"])
    assert read(tmp_path / "edges") == [("a/b", "x"), ("c d", "y")]
    assert "1 row with a null or empty end" in read.said


def test_a_pattern_with_no_output_loses_no_part(tmp_path):
    parts = [save(TABLE, tmp_path / f"{i}.parquet") for i in range(3)]
    assert "OUT is missing" in run("preprocess/convert", *parts, status=2)
    assert "is an input" in run("toolkits/cc", *parts, "--output", parts[2], status=1)
    assert pq.read_table(parts[2]) == TABLE


@pytest.mark.parametrize(("ending", "prefix"), [("parquet", None), ("arrow", "user/")])
def test_ranks_and_threads_share_many_rows_and_write_the_same_bytes(tmp_path, ending, prefix):
    draw = random.Random(1).choices
    labels = [3 * i for i in range(5000)]
    if prefix:  # of every length, and so many of one length that some hashes agree in 32 bits
        labels = [f"{prefix}{i:06}/profile" for i in range(250_000)] + ["x" * size for size in range(1, 70)]
    columns = {"source": labels, "target": labels, "weight": [0.1, 0.5, 7.0]}
    table = pa.table({name: draw(values, k=600_000) for name, values in columns.items()})
    path = save(table, tmp_path / f"in.{ending}", rows=280_000)
    outputs = [tmp_path / f"{i}.{ending}" for i in range(2)]
    run("preprocess/convert", path, outputs[0], threads=5)
    run("preprocess/convert", path, outputs[1], ranks=2, threads=1)
    written = pq.read_table(outputs[0]) if ending == "parquet" else pa.ipc.open_file(outputs[0]).read_all()
    assert written.cast(table.schema).equals(table)
    assert outputs[0].read_bytes() == outputs[1].read_bytes()


@pytest.mark.parametrize(("ending", "load"), [("parquet", pd.read_parquet), ("feather", pd.read_feather)])
def test_results_and_graphs_are_written_with_their_types(tmp_path, ending, load):
    (tmp_path / "g.txt").write_text("a b 0.5\nb =c 2\nd e 0.25\n")
    graph, results = tmp_path / f"g.{ending}", tmp_path / f"r.{ending}"
    run("preprocess/convert", tmp_path / "g.txt", graph, "--undirected")
    assert load(graph).to_dict("list") == {"source": list("abd"), "target": ["b", "=c", "e"], "weight": [0.5, 2, 0.25]}
    assert "undirected" in run("toolkits/analyze", graph, "bfs,sssp", "--source", "b", "--output", results, ranks=2)
    frame = load(results)
    assert list(frame["label"]) == ["=c", "a", "b", "d", "e"]
    assert list(frame["bfs"].fillna(-1)) == [1, 1, 0, -1, -1]
    assert list(frame["sssp"]) == [2, 0.5, 0, float("inf"), float("inf")]


def test_a_disk_that_is_full_is_named(tmp_path):
    path = save(TABLE, tmp_path / "g.parquet")
    for form in ("parquet", "arrow"):
        assert "No space left" in run("preprocess/convert", path, "/dev/full", "--to", form, status=1)
