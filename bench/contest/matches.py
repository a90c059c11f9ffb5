"""Runs whole processes in turn, and holds the ratios of their medians to the goals."""

import json
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .engines import run_alhena
from .goals import Goal
from .graph import Graph, cached
from .identities import obeys_identity
from .process import Output, Word, run
from .table import print_cells, print_titles


@dataclass
class Figures:
    whole: float  # seconds from start to exit
    load: float
    compute: float
    peak_bytes: float
    outputs: list[Output]

    def __str__(self) -> str:
        parts = f"{self.load:#.3g} / {self.compute:#.3g}" if self.load else "- / -"
        return f"{self.whole:#.3g} / {parts} / {self.peak_bytes / 2**30:.2f}"


@dataclass
class Command:
    words: Sequence[Word]
    reads: Path
    stats: Path | None = None  # where the words tell Alhena to put its figures
    writes: Path | None = None

    def measure(self) -> Figures:
        cached(self.reads)
        output = run(*self.words)
        if self.writes:
            self.writes.unlink()
        if self.stats is None:
            load, compute = (sum(output.numbers(rf"{step} Time: +([\d.]+)")) for step in ("Read", "Trial"))
            return Figures(output.seconds, load, compute, output.peak_bytes, [output])
        stats = json.loads(self.stats.read_text())
        peak = max(rank["peak_rss_bytes"] for rank in stats["ranks"])
        compute = statistics.median(stats["compute_seconds"])
        return Figures(output.seconds, stats["load_seconds"], compute, peak, [output])


def medians(runs: Sequence[Figures]) -> Figures:
    columns = zip(*((each.whole, each.load, each.compute, each.peak_bytes) for each in runs), strict=True)
    whole, load, compute, peak_bytes = map(statistics.median, columns)
    return Figures(whole, load, compute, peak_bytes, [output for each in runs for output in each.outputs])


# A ratio's name in its row, its value, and the goals that it counts for.
Ratio = tuple[str, float, Sequence[Goal]]


@dataclass
class Match:
    """One row. Both functions take each command's figures, in order."""

    graph: Graph
    algorithm: str
    commands: dict[str, Command]
    ratios: Callable[..., Sequence[Ratio]]
    agree: Callable[..., bool] = lambda *_: True
    is_with_peer: bool = False

    def is_overruled(self) -> bool:
        """A peer's betweenness overflows where paths are very many. Then an identity checks Alhena's."""
        if not self.is_with_peer or self.algorithm != "bc":
            return False
        return bool(obeys_identity(self.graph, "bc", run_alhena(self.graph, "bc")[1]))


@dataclass
class Scoreboard:
    ratios: dict[Goal, list[tuple[float, str]]] = field(default_factory=dict)
    disputed: list[str] = field(default_factory=list)

    def hold(self, title: str, matches: Sequence[Match]) -> None:
        if matches:
            print(f"\n{title}. Each cell is seconds from start to exit / of loading / of computing / peak GiB.")
            print_titles("graph", "algorithm", *matches[0].commands, "ratios")
        for match in matches:
            # A command's runs follow each other, so that the median one has the memory that the last gave back. A
            # virtual machine may take seconds for each fresh gigabyte, which would fall on whichever needs the most.
            runs = range(match.graph.settings.runs)
            figures = [medians([command.measure() for _ in runs]) for command in match.commands.values()]
            print_cells(match.graph.name, match.algorithm, *map(str, figures), self.score(match, figures))

    def score(self, match: Match, figures: Sequence[Figures]) -> str:
        row = f"{match.graph.name} {match.algorithm}"
        if not match.agree(*figures):
            if not match.is_overruled():
                self.disputed.append(row)
            return "(differs)"
        shown = []
        for name, ratio, goals in match.ratios(*figures):
            for goal in goals:
                self.ratios.setdefault(goal, []).append((ratio, row))
            shown.append(f"{name} **{goals[0].show(ratio) if goals else f'{ratio:.2f}×'}**")
        return ", ".join(shown)

    def print_goals(self) -> None:
        if self.ratios:
            print_titles("measure", "must", "aim", "measured", "verdict", "rows", "worst row")
        for goal, ratios in self.ratios.items():
            print_cells(*goal.cells(ratios))
