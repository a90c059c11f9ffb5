#!/usr/bin/env python3
"""Times loading a graph from Parquet: against Gemini's binary file, and with text labels against DuckDB.

DuckDB only numbers the labels, by a join. Alhena's time is until PageRank's layout is ready, so it includes more.
It needs: pip install duckdb numpy pyarrow
Example: bench/parquet.py --work /scratch/bench --graph kronecker:22
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from contest.graph import Graph, cached
from contest.process import Word, run
from contest.table import print_cells, print_titles

# The ids are dense and in the labels' order, as Alhena's are.
NUMBERING = """
CREATE TABLE vertices AS
  SELECT label, (row_number() OVER (ORDER BY label) - 1)::UINTEGER AS id
  FROM (SELECT source AS label FROM edges UNION SELECT target FROM edges);
CREATE TABLE numbered AS
  SELECT a.id AS source, b.id AS target
  FROM edges JOIN vertices a ON a.label = edges.source JOIN vertices b ON b.label = edges.target;
"""


@dataclass
class Loading:
    seconds: float
    vertices: int
    edges: int


def write_integers(graph: Graph, path: Path) -> None:
    ends = np.memmap(graph.gemini(False), "<u4", "r").reshape(-1, 2)
    with pq.ParquetWriter(path, pa.schema({"source": pa.int64(), "target": pa.int64()})) as writer:
        for first in range(0, len(ends), 1 << 20):
            rows = ends[first : first + (1 << 20)].astype(np.int64)
            writer.write_table(pa.table({"source": rows[:, 0], "target": rows[:, 1]}))


def write_labels(integers: Path, path: Path) -> None:
    labelled = duckdb.read_parquet(str(integers)).project("'user/' || source AS source, 'user/' || target AS target")
    labelled.write_parquet(str(path))


def load(settings: argparse.Namespace, path: Path, *reading: Word) -> Loading:
    stats = settings.work / "stats.json"
    program = settings.alhena / "toolkits/pagerank"
    run(program, cached(path), *reading, "--iterations", 0, "--device", "cpu", "--stats", stats)
    figures = json.loads(stats.read_text())
    return Loading(figures["load_seconds"], figures["vertices"], figures["edges"])


def number(path: Path) -> Loading:
    with duckdb.connect(config={"threads": len(os.sched_getaffinity(0)), "preserve_insertion_order": False}) as peer:
        peer.read_parquet(str(cached(path))).create_view("edges")
        start = time.perf_counter()
        peer.execute(NUMBERING)
        return Loading(time.perf_counter() - start, len(peer.table("vertices")), len(peer.table("numbered")))


def race(runs: int, *sides: Callable[[], Loading]) -> list[Loading]:
    """Each side's last result, with its median time. Its runs follow each other, so they find memory lately used."""
    results = [[side() for _ in range(runs)] for side in sides]
    return [Loading(statistics.median(one.seconds for one in own), own[-1].vertices, own[-1].edges) for own in results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--work", type=Path, required=True, help="a folder for the graphs, which later runs reuse")
    add("--alhena", type=Path, default=Path(__file__).resolve().parent.parent, help="where toolkits/ is")
    add("--graph", default="kronecker:22", help="KIND:SCALE or a file")
    add("--runs", type=int, default=3, help="runs of each side; the median counts")
    add("--prepare", action="store_true", help="only make the inputs")
    settings = parser.parse_args()
    settings.work.mkdir(parents=True, exist_ok=True)
    graph = Graph(settings.graph, settings)
    integers = graph.made(".parquet", partial(write_integers, graph))
    labels = graph.made(".labels.parquet", partial(write_labels, integers))
    if settings.prepare:
        return

    from_gemini = partial(load, settings, graph.gemini(False), "--format", "gemini")
    by_integer, binary = race(settings.runs, partial(load, settings, integers), from_gemini)
    by_label, joined = race(settings.runs, partial(load, settings, labels), partial(number, labels))
    if (
        len({(side.vertices, side.edges) for side in (by_integer, by_label, joined)}) > 1
        or binary.edges != joined.edges
    ):
        sys.exit(f"The counts differ: {by_integer}, {binary}, {by_label}, {joined}")

    print(f"{graph.name}: {joined.vertices:,} labels, {joined.edges:,} edges. Times are seconds.")
    print_titles("ends", "Alhena, from Parquet", "against", "its time", "Alhena ÷ that")
    for ends, ours, name, theirs in (
        ("integers", by_integer, "Alhena, from Gemini's file", binary),
        ("text", by_label, f"DuckDB {duckdb.__version__}", joined),
    ):
        print_cells(ends, f"{ours.seconds:.2f}", name, f"{theirs.seconds:.2f}", f"{ours.seconds / theirs.seconds:.2f}")


if __name__ == "__main__":
    main()
