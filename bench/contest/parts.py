"""The comparisons of whole processes. Listing a part's matches makes their inputs."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from . import goals
from .engines import LARGE, PEERS, TRAVERSALS, gap_file, gap_words, on_ranks, toolkit_options
from .graph import Graph
from .matches import Command, Figures, Match, Ratio
from .printed import agrees_with_gap, are_alike
from .process import Output, Word, run

ANALYZED = ("pagerank single", "bfs", "cc")
ON_SMALL_GRAPHS = ("lcc", "cdlp", "kcore")
WRITTEN_EDGES = r"^Wrote .* ([\d,]+) edges?,"


def alhena(graph: Graph, words: list[Word], reads: Path, ranks: int = 1) -> Command:
    stats = graph.settings.work / "stats.json"
    return Command(on_ranks(ranks, [*words, "--device", "cpu", "--stats", stats]), reads, stats)


def toolkit(
    graph: Graph, algorithm: str, build: Path, file: Path | None = None, options: Sequence[Word] = (), ranks: int = 1
) -> Command:
    """Reads the build's own stored format, unless it is given a file."""
    file = file or graph.stored(build, algorithm == "sssp")
    program = build / "toolkits" / algorithm.split()[0]
    return alhena(graph, [program, file, *toolkit_options(graph, algorithm), *options], file, ranks)


def against_gap(graph: Graph, algorithm: str) -> Match:
    words = gap_words(graph, algorithm)
    analysis = graph.made(f".gap-{algorithm.split()[0]}", lambda to: to.write_text(run(*words, "-a").text))
    held_to = [goals.TRAVERSAL_MEAN, goals.TRAVERSAL_LEAST]
    if algorithm not in TRAVERSALS:
        held_to = [goal for kind, goal in goals.PAGERANK.items() if graph.name.split()[0] == kind]
    return Match(
        graph,
        algorithm,
        {"Alhena": toolkit(graph, algorithm, graph.settings.alhena), "GAP": Command(words, gap_file(graph, algorithm))},
        lambda ours, theirs: [("GAP ÷ Alhena", theirs.whole / ours.whole, held_to)],
        lambda ours, _: agrees_with_gap(graph, algorithm, ours, Output(analysis.read_text())),
        is_with_peer=True,
    )


def analyze(graph: Graph, _algorithm: str) -> Match:
    def ratios(together: Figures, *apart: Figures) -> list[Ratio]:
        one_load = max(each.whole - each.compute for each in apart)
        return [("share", together.whole / (one_load + sum(each.compute for each in apart)), [goals.ANALYZE])]

    build = graph.settings.alhena
    file = graph.stored(build, False)
    names = ",".join(each.split()[0] for each in ANALYZED)
    options = [word for each in ANALYZED for word in toolkit_options(graph, each)]
    together = Command([build / "toolkits/analyze", file, names, *options, "--device", "cpu"], file)
    commands = {"analyze": together} | {each: toolkit(graph, each, build) for each in ANALYZED}
    return Match(graph, names, commands, ratios)


def loading(form: str, now: Figures, before: Figures) -> list[Ratio]:
    return [
        (f"loading {form}", now.load / before.load, [goals.LOADING_FROM[form]]),
        ("its memory", now.peak_bytes / before.peak_bytes, [goals.MEMORY_FROM[form]]),
    ]


def toolkits(graph: Graph, algorithm: str) -> Match:
    def ratios(now: Figures, on_earlier_file: Figures, before: Figures) -> list[Ratio]:
        return [
            ("computing", now.compute / before.compute, [goals.COMPUTING]),
            ("memory", now.peak_bytes / before.peak_bytes, [goals.MEMORY]),
            *loading("the earlier file", on_earlier_file, before),
        ]

    settings = graph.settings
    command = partial(toolkit, graph, algorithm, options=["--repeat", settings.repeat])
    before = command(settings.before)
    commands = {"now": command(settings.alhena), "now, on the earlier file": command(settings.alhena, before.reads)}
    return Match(graph, algorithm, commands | {"before": before}, ratios, are_alike)


def both_builds(graph: Graph, command: Callable[[Path], Command]) -> dict[str, Command]:
    return {"now": command(graph.settings.alhena), "before": command(graph.settings.before)}


def text(graph: Graph, algorithm: str) -> Match:
    commands = both_builds(graph, lambda build: toolkit(graph, algorithm, build, graph.text(algorithm == "sssp")))
    return Match(graph, algorithm, commands, partial(loading, "text"), are_alike)


def two_ranks(graph: Graph, algorithm: str) -> Match:
    def ratios(now: Figures, before: Figures) -> list[Ratio]:
        return [("loading, before ÷ now", before.load / now.load, [goals.TWO_RANKS])]

    return Match(graph, algorithm, both_builds(graph, partial(toolkit, graph, algorithm, ranks=2)), ratios, are_alike)


def convert(graph: Graph, algorithm: str) -> Match:
    settings, edges = graph.settings, graph.gemini(False)
    reading, written = graph.reading(False)[1:], settings.work / "converted.dat"
    commands = {
        "convert": Command([settings.alhena / "preprocess/convert", edges, written, *reading], edges, writes=written),
        "before": toolkit(graph, algorithm, settings.before, edges, reading),
    }
    return Match(graph, algorithm, commands, lambda now, before: [("share", now.whole / before.load, [goals.CONVERT])])


def ordinary_vertex(graph: Graph) -> int:
    """The first from the middle id on that has an edge. Ids are scrambled, so it seldom has many."""
    build, scratch = graph.settings.alhena, graph.settings.work / "around.dat"
    around = (build / "preprocess/subgraph", graph.stored(build, False), scratch, "--around")
    ids = range(graph.vertices // 2, graph.vertices)
    return next((each for each in ids if run(*around, each).numbers(WRITTEN_EDGES)[0] > 0), graph.source)


def two_hops(centre_of: Callable[[Graph], int], graph: Graph, algorithm: str) -> Match:
    """The writing is that of `convert`, from a binary list of the same edges."""
    build, written, centre = graph.settings.alhena, graph.settings.work / "around.dat", centre_of(graph)
    file, choice = graph.stored(build, False), ("--around", centre, "--hops", 2)
    program = build / "preprocess/subgraph"
    edges = graph.made(f".around-{centre}.bin", lambda to: run(program, file, to, *choice, "--to", "gemini"))
    commands = {
        "subgraph": replace(alhena(graph, [program, file, written, *choice], file), writes=written),
        "bfs": toolkit(graph, algorithm, build),
        "writing": Command([build / "preprocess/convert", edges, written, "--format", "gemini"], edges, writes=written),
    }

    def ratios(cutting: Figures, search: Figures, writing: Figures) -> list[Ratio]:
        return [("share", cutting.whole / (search.whole + writing.whole), [goals.SUBGRAPH])]

    return Match(graph, f"{edges.stat().st_size // 8:,} edges around {centre}", commands, ratios)


@dataclass
class Part:
    title: str
    needs: str  # the setting that holds a path
    match: Callable[[Graph, str], Match]
    algorithms: Sequence[str]

    def matches(self, settings: argparse.Namespace) -> Iterator[Match]:
        for names, suited in ((settings.graphs, LARGE), (settings.small_graphs, ON_SMALL_GRAPHS)):
            chosen = [each for each in self.algorithms if each in suited and each in settings.algorithms]
            cells = ((Graph(name, settings), each) for name in names for each in chosen)
            yield from (self.match(*cell) for cell in cells if self.needs != "gap" or PEERS["GAP"].suits(*cell))


PARTS = {
    "process": Part("Against GAP", "gap", against_gap, ("pagerank single", *TRAVERSALS)),
    "analyze": Part("Three measures on one load, and apart", "alhena", analyze, ["bfs"]),
    "subgraph": Part("Two hops around an ordinary vertex", "alhena", partial(two_hops, ordinary_vertex), ["bfs"]),
    "hub": Part(
        "Two hops around the searches' source", "alhena", partial(two_hops, lambda graph: graph.source), ["bfs"]
    ),
    "toolkits": Part("Against the earlier build", "before", toolkits, LARGE + ON_SMALL_GRAPHS),
    "text": Part("From text, against the earlier build", "before", text, LARGE + ON_SMALL_GRAPHS),
    "ranks": Part("On 2 ranks, against the earlier build", "before", two_ranks, ("pagerank single", "bfs")),
    "convert": Part("Converting a binary edge list, against the earlier build's load", "before", convert, ["bfs"]),
}
