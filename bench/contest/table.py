"""Prints the results as Markdown."""

import argparse
import math
import statistics
from collections.abc import Callable, Sequence

from .engines import ALHENA, PEERS, TRAVERSALS, TWO_RANKS
from .heats import Result, Row

OWN_PEERS = {
    "lcc": "GAP",
    "cdlp": "libgrape-lite",
    "kcore": "igraph",
    "scc": "SciPy",
    "leiden": "GVE-Leiden",
    "text": "GVEL",
}


def columns(settings: argparse.Namespace) -> list[str]:
    return [ALHENA.name, *(name for name, peer in PEERS.items() if getattr(settings, peer.option)), TWO_RANKS.name]


def print_cells(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_titles(*titles: str) -> None:
    print()
    print_cells(*titles)
    print("|---" * len(titles) + "|", flush=True)


def print_header(settings: argparse.Namespace) -> None:
    print("\nEach cell is seconds of computing / seconds of loading / peak GiB.")
    print_titles("graph", "algorithm", *columns(settings), "fastest peer ÷ Alhena")


def cell(row: Row, name: str) -> str:
    if (result := row.results.get(name)) is None:
        return ""
    compute = f"over {row.graph.settings.patience}" if math.isinf(result.compute) else f"{result.compute:#.3g}"
    remark = " (differs)" if result.wrong else " (unchecked)" if name not in PEERS and not row.is_checked() else ""
    return f"{compute}{remark} / {result.load:.1f} / {result.peak_bytes / 2**30:.2f}"


def lead(row: Row) -> float | None:
    fastest = row.fastest_peer()
    return None if fastest is None else fastest / row.results[ALHENA.name].compute


def print_row(row: Row) -> None:
    cells = (cell(row, name) for name in columns(row.graph.settings))
    print_cells(row.graph.name, row.algorithm, *cells, f"**{ratio:.2f}**" if (ratio := lead(row)) else "")


def speed(ours: Result, theirs: Result) -> float:
    return theirs.compute / ours.compute


def loading(ours: Result, theirs: Result) -> float:
    return theirs.load / ours.load


def memory(ours: Result, theirs: Result) -> float:
    return ours.peak_bytes / theirs.peak_bytes


def print_ratios(rows: Sequence[Row], skewed: Sequence[Row], growth: Sequence[Row]) -> None:
    def compare(measure: str, other: str, algorithms: Sequence[str], ratio: Callable[[Result, Result], float]) -> None:
        """Prints each graph's ratio, or its range over the algorithms."""
        ratios: dict[str, list[float]] = {}
        for row in rows:
            if row.algorithm in algorithms and (theirs := row.results.get(other)) and not theirs.wrong:
                ratios.setdefault(row.graph.name, []).append(ratio(row.results[ALHENA.name], theirs))
        figures = [
            f"{graph}: {min(values):.2f}" + f" to {max(values):.2f}" * (len(values) > 1)
            for graph, values in ratios.items()
            if math.isfinite(min(values))
        ]
        if figures:
            print_cells(measure, "; ".join(figures))

    pagerank = ["pagerank double"]
    print_titles("measure", "ratio")
    compare("PageRank, double: Gemini's time ÷ Alhena's", "Gemini", pagerank, speed)
    compare("PageRank, single: GAP's time ÷ Alhena's", "GAP", ["pagerank single"], speed)
    compare("PageRank to its tolerance: GAP's time ÷ Alhena's", "GAP", ["pagerank converged"], speed)
    if leads := [ratio for row in skewed if (ratio := lead(row))]:
        print_cells("skewed weights: the fastest peer's time ÷ Alhena's", f"least {min(leads):.2f}")
    if leads := [ratio for row in rows if row.algorithm in TRAVERSALS and (ratio := lead(row))]:
        figures = (
            f"geometric mean {statistics.geometric_mean(leads):.2f} over {len(leads)} rows; least {min(leads):.2f}"
        )
        print_cells("traversals: the fastest peer's time ÷ Alhena's", figures)
    for algorithm, peer in OWN_PEERS.items():
        compare(f"{algorithm}: {peer}'s time ÷ Alhena's", peer, [algorithm], speed)
    compare("loading: Gemini's time ÷ Alhena's", "Gemini", [*pagerank, *TRAVERSALS], loading)
    compare("PageRank's memory: Alhena's ÷ Gemini's", "Gemini", pagerank, memory)
    compare("traversals' memory: Alhena's ÷ Gemini's", "Gemini", TRAVERSALS, memory)
    for name, algorithms in (("PageRank", pagerank), ("traversals", TRAVERSALS)):
        compare(f"{name}: 1 rank's time ÷ 2 ranks'", TWO_RANKS.name, algorithms, lambda one, two: speed(two, one))
    if len(growth) > 1:
        first, *_, last = (row.results[ALHENA.name].compute / row.graph.edges for row in growth)
        print_cells(f"PageRank's time an edge: {growth[-1].graph.name} ÷ {growth[0].graph.name}", f"{last / first:.2f}")
