"""Runs the engines in turn on one graph and algorithm, and compares their answers."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .engines import ALHENA, PEERS, TWO_RANKS, Entrant, Timing, run_alhena
from .graph import Graph
from .identities import obeys_identity

# Two kinds of peer run only once: one that takes this many times as long as another, and so has lost whatever the
# noise, and one that takes this many seconds to load.
BEATEN = 2.5
SLOW_LOAD = 8

# A peer that takes this many times as long as Alhena, and is not the fastest, is left out of that cell in later runs.
FAR_BEHIND = 5

# One pause of the machine can double a time below this many seconds, so such a row has at least this many runs.
SHORT = 1
RUNS_IF_SHORT = 5

GIVE_EVERY_VALUE = {"libgrape-lite", "igraph", "SciPy"}


@dataclass
class Result:
    compute: float
    load: float
    peak_bytes: float
    wrong: bool


@dataclass
class Row:
    graph: Graph
    algorithm: str
    results: dict[str, Result]
    obeys_identity: bool | None = None

    def fastest_peer(self) -> float | None:
        """Of those that gave Alhena's answer."""
        times = (result.compute for name, result in self.results.items() if name in PEERS and not result.wrong)
        return min(filter(math.isfinite, times), default=None)

    def is_checked(self) -> bool:
        return self.fastest_peer() is not None or bool(self.obeys_identity)

    def is_disputed(self) -> bool:
        """Alhena gave two answers, broke an identity, or is contradicted by a peer that nothing better overrules."""
        if self.algorithm == "leiden":  # a peer with a higher modularity has won, and is no witness against Alhena
            return False
        agreeing = {name for name, result in self.results.items() if not result.wrong and math.isfinite(result.compute)}
        overruled = bool(agreeing & GIVE_EVERY_VALUE) or (self.algorithm == "bc" and self.obeys_identity)
        differing = (name for name, result in self.results.items() if result.wrong)
        return self.obeys_identity is False or any(name not in PEERS or not overruled for name in differing)


def summarise(runs: Iterable[tuple[Timing, bool]]) -> Result:
    timings, verdicts = zip(*runs, strict=True)
    medians = (statistics.median(getattr(run, name) for run in timings) for name in ("compute", "load", "peak_bytes"))
    return Result(next(medians), next(medians), next(medians), not all(verdicts))


def mark_of_loss(graph: Graph, algorithm: str, peer: str) -> Path:
    return Path(f"{graph.stem}.{algorithm.replace(' ', '-')}.{peer}.behind")


def hold_heats(graph: Graph, algorithm: str, alone: bool = False) -> Row:
    entrants: list[Entrant] = [ALHENA]
    if not alone:
        entrants += [peer for peer in PEERS.values() if getattr(graph.settings, peer.option)]
        entrants += [TWO_RANKS] * graph.name.startswith("kronecker")
    entrants = [entrant for entrant in entrants if algorithm in entrant.algorithms and entrant.suits(graph, algorithm)]
    entrants = [entrant for entrant in entrants if f"{entrant.name}/{graph.name}" not in graph.settings.skip]
    entrants = [entrant for entrant in entrants if not mark_of_loss(graph, algorithm, entrant.name).exists()]
    first, answer = run_alhena(graph, algorithm)
    runs: dict[str, list[tuple[Timing, bool]]] = {entrant.name: [] for entrant in entrants}
    for heat in range(max(graph.settings.runs, RUNS_IF_SHORT if first.compute < SHORT else 1)):
        for entrant in entrants:
            timing = first if heat == 0 and entrant is ALHENA else entrant.time(graph, algorithm)
            runs[entrant.name].append((timing, timing.agrees_with(answer)))
            timing.theirs = ()
        row = Row(graph, algorithm, {name: summarise(timings) for name, timings in runs.items()})
        limit = BEATEN * min(row.fastest_peer() or math.inf, graph.settings.patience / 4)
        done = {name for name, result in row.results.items() if result.compute > limit or result.load > SLOW_LOAD}
        entrants = [entrant for entrant in entrants if entrant.name not in PEERS or entrant.name not in done]
    behind = max(FAR_BEHIND * row.results[ALHENA.name].compute, row.fastest_peer() or math.inf)
    for name in PEERS.keys() & row.results:
        if row.results[name].compute > behind:
            mark_of_loss(graph, algorithm, name).touch()
    if row.fastest_peer() is None or row.is_disputed():
        row.obeys_identity = obeys_identity(graph, algorithm, answer)
    return row
