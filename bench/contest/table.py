"""Prints the results as Markdown."""

import math
import statistics
from collections.abc import Callable, Sequence

from .engines import ALHENA, PEERS, TWO_RANKS
from .heats import Result, Row

COLUMNS = (ALHENA.name, *PEERS, TWO_RANKS.name)
TRAVERSALS = ("bfs", "cc", "sssp", "bc")


def print_cells(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header() -> None:
    print("Each cell is seconds of computing / seconds of loading / peak GiB.\n")
    print_cells("graph", "algorithm", *COLUMNS, "fastest peer ÷ Alhena")
    print("|---" * (len(COLUMNS) + 3) + "|")


def cell(result: Result | None, patience: int) -> str:
    if result is None:
        return ""
    compute = f"over {patience}" if math.isinf(result.compute) else f"{result.compute:#.3g}" + " (wrong)" * result.wrong
    return f"{compute} / {result.load:.1f} / {result.peak_bytes / 2**30:.2f}"


def lead(row: Row) -> float | None:
    fastest = row.fastest_peer()
    return None if fastest is None or math.isinf(fastest) else fastest / row.results[ALHENA.name].compute


def print_row(row: Row) -> None:
    cells = (cell(row.results.get(name), row.graph.settings.patience) for name in COLUMNS)
    print_cells(row.graph.name, row.algorithm, *cells, f"**{ratio:.2f}**" if (ratio := lead(row)) else "")


def print_ratios(rows: Sequence[Row], growth: Sequence[Row]) -> None:
    def compare(measure: str, other: str, algorithms: Sequence[str], ratio: Callable[[Result, Result], float]) -> None:
        figures = [
            f"{row.graph.name if len(algorithms) == 1 else row.algorithm} {ratio(row.results[ALHENA.name], theirs):.2f}"
            for row in rows
            if row.algorithm in algorithms
            and (len(algorithms) == 1 or row.graph is rows[0].graph)
            and (theirs := row.results.get(other))
            and not theirs.wrong
            and math.isfinite(ratio(row.results[ALHENA.name], theirs))
        ]
        if figures:
            print_cells(measure, ", ".join(figures))

    def speed(ours: Result, theirs: Result) -> float:
        return theirs.compute / ours.compute

    print("\n| measure | ratio |\n|---|---|")
    compare("PageRank, double: Gemini's time ÷ Alhena's", "Gemini", ["pagerank double"], speed)
    compare("PageRank, single: GAP's time ÷ Alhena's", "GAP", ["pagerank single"], speed)
    if leads := [ratio for row in rows if row.algorithm in TRAVERSALS and (ratio := lead(row))]:
        figures = f"geometric mean {statistics.geometric_mean(leads):.2f}, least {min(leads):.2f}"
        print_cells("traversals: the fastest peer's time ÷ Alhena's", figures)
    shared = ("pagerank double", *TRAVERSALS)
    where = f", {rows[0].graph.name}" if rows else ""
    compare(f"loading{where}: Gemini's time ÷ Alhena's", "Gemini", shared, lambda ours, theirs: theirs.load / ours.load)
    compare(
        f"memory{where}: Alhena's ÷ Gemini's", "Gemini", shared, lambda ours, their: ours.peak_bytes / their.peak_bytes
    )
    compare(f"speed{where}: 2 ranks' ÷ 1 rank's", TWO_RANKS.name, shared, lambda one, two: one.compute / two.compute)
    if len(growth) > 1:
        first, *_, last = (row.results[ALHENA.name].compute / row.graph.edges for row in growth)
        print_cells(f"PageRank's time an edge: {growth[-1].graph.name} ÷ {growth[0].graph.name}", f"{last / first:.2f}")
