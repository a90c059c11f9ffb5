#!/usr/bin/env python3
"""Counts PageRank's memory, edges and traffic on 1 to 8 ranks, and from those counts models 8 to 64 nodes.

Nothing is timed, so the ranks may share a few cores. It prints the tables of docs/sizing.md, and fails if the largest
of 4 ranks holds over 40% of the memory of one, or if any rank's edges are over 10% from even.
Example: bench/scaling.py --work /scratch/bench
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

MIB = 2**20
GIB = 2**30
EDGES_PER_VERTEX = 16
ZERO_BIT = 0.76  # the chance that a Kronecker edge's source has a 0 in any one bit
MESSAGE_BYTES = 8
MORE_ROUNDS = 4


@dataclass
class Counts:
    """Each list has an item for each rank."""

    peak: list[int]
    edges: list[int]
    sent_loading: list[float]
    sent_a_round: list[float]

    @property
    def unevenness(self) -> float:
        return max(abs(edges / statistics.mean(self.edges) - 1) for edges in self.edges)


def count(programs: Path, graph: Path, ranks: int) -> Counts:
    """Two runs that differ only in their rounds tell a round's traffic from the loader's."""

    def column(rows: list[dict[str, int]], key: str) -> list[int]:
        return [row[key] for row in rows]

    def run(rounds: int) -> list[dict[str, int]]:
        command = ["mpiexec", "--oversubscribe", "--bind-to", "none", "-n", str(ranks)]
        command += [str(programs / "toolkits/pagerank"), str(graph), "--unweighted", "--device", "cpu"]
        command += ["--threads", "1", "--shares", ",".join("1" * ranks), "--iterations", str(rounds)]
        done = subprocess.run([*command, "--quiet", "--stats", "-"], stdout=subprocess.PIPE, check=True)
        return list(json.loads(done.stdout)["ranks"])

    short, long = run(1), run(1 + MORE_ROUNDS)
    sent = list(zip(column(short, "bytes_sent"), column(long, "bytes_sent"), strict=True))
    a_round = [(more - less) / MORE_ROUNDS for less, more in sent]
    loading = [less - one for (less, _), one in zip(sent, a_round, strict=True)]
    return Counts(column(long, "peak_rss_bytes"), column(long, "edges"), loading, a_round)


def edges_a_rank(scale: int, ranks: int) -> float:
    return math.ldexp(EDGES_PER_VERTEX, scale) / ranks


def mirrors_a_rank(scale: int, ranks: int) -> float:
    """The other ranks' vertices that have an edge to this rank. A vertex's degree follows from the ones in its id."""
    linked = 0.0
    for ones in range(scale + 1):
        edges_here = edges_a_rank(scale, ranks) * ZERO_BIT ** (scale - ones) * (1 - ZERO_BIT) ** ones
        linked -= math.comb(scale, ones) * math.expm1(-edges_here)
    return linked * (ranks - 1) / ranks


@dataclass
class MemoryModel:
    fixed: float
    an_edge: float
    a_mirror: float

    def peak(self, scale: int, ranks: int) -> float:
        return self.fixed + self.an_edge * edges_a_rank(scale, ranks) + self.a_mirror * mirrors_a_rank(scale, ranks)


def fit_memory(scale: int, counts: dict[int, Counts]) -> MemoryModel:
    """Mirrors vary too little on a few ranks to be fitted: each is a message at both ends, and an index."""
    a_mirror = 2 * MESSAGE_BYTES + 4
    line = statistics.linear_regression(
        [edges_a_rank(scale, ranks) for ranks in counts],
        [max(counted.peak) - a_mirror * mirrors_a_rank(scale, ranks) for ranks, counted in counts.items()],
    )
    return MemoryModel(line.intercept, line.slope, a_mirror)


def print_table(title: str, heads: str, rows: Iterable[list[object]]) -> None:
    print(f"\n{title}\n\n| {heads} |\n{'|---' * (heads.count('|') + 1)}|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|")


def in_mib(values: list[int] | list[float], digits: int = 0) -> str:
    return " to ".join(dict.fromkeys(f"{value / MIB:,.{digits}f}" for value in (min(values), max(values))))


def print_counts(scale: int, counts: dict[int, Counts], memory: MemoryModel) -> None:
    print_table(
        f"Measured at scale {scale}, from the least rank to the greatest:",
        "ranks | peak memory, MiB | largest, of one rank's | edges, from even | sent loading, MiB | sent a round, MiB",
        (
            [
                ranks,
                in_mib(counted.peak),
                f"{max(counted.peak) / counts[1].peak[0]:.0%}",
                f"{counted.unevenness:.1%}",
                in_mib(counted.sent_loading),
                in_mib(counted.sent_a_round, 1),
            ]
            for ranks, counted in counts.items()
        ),
    )
    memory_error = max(abs(memory.peak(scale, ranks) / max(counted.peak) - 1) for ranks, counted in counts.items())
    traffic_error = max(
        abs(MESSAGE_BYTES * mirrors_a_rank(scale, ranks) / statistics.mean(counted.sent_a_round) - 1)
        for ranks, counted in counts.items()
        if ranks > 1
    )
    print(f"\nMemory = {memory.fixed / MIB:.0f} MiB + {memory.an_edge:.1f} bytes an edge + {memory.a_mirror} a mirror.")
    print(f"The model is within {memory_error:.0%} of the counted memory, and {traffic_error:.1%} of the traffic.")


def print_model(scale: int, memory: MemoryModel) -> None:
    def row(nodes: int) -> list[object]:
        mirrors = mirrors_a_rank(scale, nodes)
        sent = MESSAGE_BYTES * mirrors
        sizes = [f"{edges_a_rank(scale, nodes) / 1e6:,.0f}", f"{mirrors / 1e6:.0f}"]
        sizes += [f"{memory.peak(scale, nodes) / GIB:.1f}", f"{sent / MIB:,.0f}"]
        return [nodes, *sizes, *(f"{8 * sent / (gigabits * 1e9):.3f}" for gigabits in (10, 100))]

    print_table(
        f"A model, not a measurement: scale {scale}, for each node:",
        "nodes | edges, millions | mirrors, millions | memory, GiB | sent a round, MiB | "
        "s at 10 Gbit/s | s at 100 Gbit/s",
        map(row, (8, 16, 32, 64)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the graph, which is made if need be")
    parser.add_argument("--alhena", type=Path, default=Path(__file__).parent.parent, help="the folder of toolkits/")
    parser.add_argument("--scale", type=int, default=23, help="of the graph that is measured (23)")
    parser.add_argument("--model-scale", type=int, default=30, help="of the graph that is modelled (30)")
    settings = parser.parse_args()

    graph = settings.work / f"kronecker-{settings.scale}.dat"
    if not graph.exists():
        settings.work.mkdir(parents=True, exist_ok=True)
        generate = [settings.alhena / "datasets/generate", "kronecker", "--scale", str(settings.scale), "--weighted"]
        subprocess.run([*generate, "--quiet", "--output", graph], check=True)
    counts = {ranks: count(settings.alhena, graph, ranks) for ranks in range(1, 9)}
    memory = fit_memory(settings.scale, counts)
    print_counts(settings.scale, counts, memory)
    print_model(settings.model_scale, memory)
    if max(counts[4].peak) > 0.4 * counts[1].peak[0]:
        sys.exit("The largest of 4 ranks holds over 40% of the memory of one.")
    if any(counted.unevenness > 0.1 for counted in counts.values()):
        sys.exit("Some rank's edges are over 10% from even.")


if __name__ == "__main__":
    main()
