"""Damaged Parquet and Arrow files get a clear error in little memory, whatever sizes they claim."""

import os
import random
import struct
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from edges_test import save
from programs import run

ROWS = 1234
TABLE = pa.table({"source": [f"v{i % 50}" for i in range(ROWS)], "target": list(range(ROWS))})
MOST_KIB = 400 << 10


def outcome(path, content):
    """The exit status of a run on these bytes, which must be tidy and small, and what it printed."""
    path.write_bytes(content)
    with open("/proc/self/clear_refs", "w") as peak:  # a child's peak memory starts at this process's
        peak.write("5")
    command = [f"{os.environ['ALHENA_PROGRAMS']}/preprocess/convert", path, path.with_name("out.txt"), "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.STDOUT, stdout=subprocess.PIPE) as process:
        said = process.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    status = os.waitstatus_to_exitcode(status)
    assert status == 0 or (status == 1 and path.name in said), said
    assert usage.ru_maxrss < MOST_KIB, said
    return status, said


def assert_damaged(path, content):
    status, said = outcome(path, content)
    assert status == 1, said
    assert "damaged" in said


def thrift_number(number):
    number, spelled = 2 * number, b""
    while number > 127:
        number, spelled = number >> 7, spelled + bytes([number & 127 | 128])
    return spelled + bytes([number])


@pytest.mark.parametrize("ending", ["parquet", "arrow", "arrows", "feather"])
def test_a_cut_file_is_refused(tmp_path, ending):
    path = save(TABLE, tmp_path / f"g.{ending}", ROWS)
    whole = path.read_bytes()
    for size in (16, len(whole) // 2, len(whole) - 9):
        assert_damaged(path, whole[:size])
    assert_damaged(path, bytes([1, 0, 0, 0]) * 64)  # which would pass for Gemini's


def test_a_stream_that_is_cut_between_batches_is_doubted(tmp_path):
    path = save(TABLE, tmp_path / "g.arrows", 1000)
    assert "cut short" not in outcome(path, path.read_bytes())[1]
    assert "may be cut short" in outcome(path, path.read_bytes()[:-8])[1]


@pytest.mark.parametrize("claim", [ROWS - 1, ROWS + 1, 2**60])
def test_parquet_must_have_the_rows_that_it_declares(tmp_path, claim):
    path = save(TABLE, tmp_path / "g.parquet", ROWS)
    whole = path.read_bytes()
    start = len(whole) - 8 - struct.unpack("<i", whole[-8:-4])[0]
    true, false = (b"\x16" + thrift_number(count) for count in (ROWS, claim))
    pieces = whole[start:-8].split(true)
    assert len(pieces) > 4  # the file, the group and each column have a count
    footers = [true.join(pieces[:i]) + false + true.join(pieces[i:]) for i in range(1, len(pieces))]
    for footer in footers + [false.join(pieces)] * (claim > ROWS):
        assert_damaged(path, whole[:start] + footer + struct.pack("<i", len(footer)) + b"PAR1")


def test_a_page_is_checked_against_its_checksum(tmp_path):
    (tmp_path / "g.txt").write_text("left right\nright wrong\n")
    run("preprocess/convert", tmp_path / "g.txt", tmp_path / "g.parquet")
    assert_damaged(tmp_path / "g.parquet", (tmp_path / "g.parquet").read_bytes().replace(b"left", b"lift"))


@pytest.mark.parametrize("ending", ["arrow", "arrows", "feather"])
def test_arrow_may_claim_any_length(tmp_path, ending):
    path = save(TABLE, tmp_path / f"g.{ending}", ROWS)
    whole = path.read_bytes()
    for length in (ROWS, 8 * ROWS):  # of the batch, and of a buffer
        assert struct.pack("<q", length) in whole
        assert_damaged(path, whole.replace(struct.pack("<q", length), struct.pack("<q", 2**36)))


def test_offsets_and_indexes_are_checked(tmp_path):
    words = pa.array(["abcde", "fghijkl", "m"])
    indexed = pa.DictionaryArray.from_arrays(pa.array([2, 1, 2], pa.int32()), words)
    for sources, true, false in [
        (words, (5, 12, 13), (5, 2**30, 13)),
        (indexed, (5, 12, 13), (5, 2**30, 13)),
        (indexed, (2, 1, 2), (2, -1, 2)),
    ]:
        path = save(pa.table({"source": sources, "target": [7, 8, 9]}), tmp_path / "g.arrow")
        assert_damaged(path, path.read_bytes().replace(struct.pack("<3i", *true), struct.pack("<3i", *false)))


@pytest.mark.parametrize("ending", ["parquet", "feather"])
def test_random_damage_never_crashes(tmp_path, ending):
    path = save(TABLE[:40], tmp_path / f"g.{ending}", 25)
    whole, draw = path.read_bytes(), random.Random(1)
    statuses = set()
    for _ in range(int(os.environ.get("ALHENA_DAMAGE_ROUNDS", 25))):
        at = draw.randrange(len(whole))
        patch = draw.choice([draw.randbytes(1), b"\xff\xff\xff\x7f", b"\xfe\xff\xff\xff\x07", bytes(8)])
        statuses.add(outcome(path, whole[:at] + patch + whole[at + len(patch) :])[0])
    assert 1 in statuses


def test_a_column_that_is_not_used_is_not_read(tmp_path):
    path = tmp_path / "g.parquet"
    pq.write_table(TABLE.append_column("note", [["spoilt"] * ROWS]), path, write_page_checksum=True)
    assert outcome(path, path.read_bytes().replace(b"spoilt", b"spoils"))[0] == 0
