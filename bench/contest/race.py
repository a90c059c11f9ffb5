"""Times a toolkit and some libraries' calls in turn on one graph, and compares their answers."""

import argparse
import json
import multiprocessing
import signal
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .edges import Edges
from .engines import read_values
from .goals import Goal
from .heats import BEATEN
from .matches import Scoreboard
from .process import Word, run
from .table import print_cells, print_titles

LIBRARIES = ("SciPy", "igraph", "NetworKit")
LONG_RUN = 5  # seconds; a library that takes longer runs once


@dataclass
class Call:
    library: str  # one of LIBRARIES; `compute` is given the graph in that library's form
    compute: Callable[[Any], Any]  # all that is timed
    values: Callable[[Any], Any] = lambda result: result  # turns its result into a value for each vertex


def are_close(ours: Any, theirs: Any) -> bool:
    return bool(np.allclose(ours, theirs, rtol=1e-6, atol=1e-12))


@dataclass
class Race:
    """One row. `agree` and `remark` are given arrays of a value for each vertex, Alhena's first."""

    edges: Edges
    words: Sequence[Word]  # the toolkit, and its own options
    calls: Sequence[Call]
    goal: Goal | None = None
    agree: Callable[[Any, Any], bool] = are_close
    remark: Callable[[Any], str] = lambda _: ""  # on the quality of an answer, for its cell


def time_toolkit(race: Race, settings: argparse.Namespace) -> tuple[float, Any]:
    stats, values = settings.work / "stats.json", settings.work / "values.tsv"
    toolkit, *options = race.words
    program = settings.alhena / "toolkits" / toolkit
    run(program, race.edges.stored(settings), *options, "--device", "cpu", "--stats", stats, "--output", values)
    return json.loads(stats.read_text())["compute_seconds"][0], np.array(read_values(values))


def time_call(call: Call, edges: Edges) -> tuple[float, Any]:
    graph = getattr(edges, call.library.lower())
    start = time.perf_counter()
    result = call.compute(graph)
    return time.perf_counter() - start, np.asarray(call.values(result))


def time_call_within(limit: float, call: Call, edges: Edges) -> tuple[float, Any]:
    """The same in a process that ends after so many seconds of computing, and then gives no answer."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def work() -> None:
        getattr(edges, call.library.lower())
        signal.setitimer(signal.ITIMER_REAL, limit)
        timed = time_call(call, edges)
        signal.setitimer(signal.ITIMER_REAL, 0)
        sender.send(timed)

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    sender.close()
    try:
        return receiver.recv()  # type: ignore[no-any-return]
    except EOFError:
        child.join()
        if child.exitcode != -signal.SIGALRM:
            raise
        return limit, None


def hold_race(race: Race, board: Scoreboard, settings: argparse.Namespace) -> None:
    calls = [call for call in race.calls if call.library not in settings.skip]
    times: dict[str, list[float]] = {name: [] for name in ("Alhena", *(call.library for call in calls))}
    answers = {}
    for _ in range(settings.runs):
        seconds, answers["Alhena"] = time_toolkit(race, settings)
        times["Alhena"].append(seconds)
        for call in calls:
            timer = (
                partial(time_call_within, settings.patience * times["Alhena"][0]) if settings.patience else time_call
            )
            seconds, answers[call.library] = timer(call, race.edges)
            times[call.library].append(seconds)
        limit = min([LONG_RUN, *(BEATEN * min(times[call.library]) for call in calls)])
        calls = [call for call in calls if min(times[call.library]) < limit]

    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    stopped = {name for name, answer in answers.items() if answer is None}
    cells = {
        name: f"over {seconds:#.3g}" if name in stopped else f"{seconds:#.3g} {race.remark(answers[name])}".strip()
        for name, seconds in medians.items()
    }
    row, ours = f"{race.edges.name} {' '.join(map(str, race.words))}", medians.pop("Alhena")
    for name in [name for name in medians.keys() - stopped if not race.agree(answers["Alhena"], answers[name])]:
        cells[name] += " (differs)"
        board.disputed.append(f"{row} ({name})")
        del medians[name]
    lead = min(medians.values(), default=0) / ours
    if lead and race.goal:
        board.ratios.setdefault(race.goal, []).append((lead, row))
    bound = "over " if lead and min(medians, key=medians.__getitem__) in stopped else ""
    figures = (cells.get(name, "") for name in ("Alhena", *LIBRARIES))
    print_cells(row, f"{len(race.edges.sources):,}", *figures, f"**{bound}{lead:.2f}**" if lead else "")


def hold_races(algorithm: str, races: Iterable[Race], board: Scoreboard, settings: argparse.Namespace) -> None:
    if not settings.prepare:
        print(f"\n{algorithm}. Each cell is seconds of computing.")
        print_titles("graph and command", "edges", "Alhena", *LIBRARIES, "fastest library ÷ Alhena")
    for race in races:
        race.edges.stored(settings)
        if not settings.prepare:
            hold_race(race, board, settings)
