"""How each engine is run, and what its answer must have in common with Alhena's."""

import hashlib
import json
import math
import os
import re
import statistics
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from .graph import Graph, cached
from .process import Output, Word, run

ROUNDS = 10
TOLERANCE = 1e-6
TRIALS = 3
GAP_WIDTHS = (2, 1, 8, 64, 256, 1000, 4000, 16000)  # sssp's -d; the best counts
GAP_PROGRAMS = {
    "pagerank single": "pr_spmv",
    "pagerank converged": "pr",
    "bfs": "bfs",
    "cc": "cc",
    "sssp": "sssp",
    "bc": "bc",
    "lcc": "tc",
}
GEMINI_PROGRAMS = ("pagerank double", "bfs", "cc", "sssp", "bc")
GRAPE_PROGRAMS = {"pagerank double": "pagerank", "bfs": "bfs", "cc": "wcc", "sssp": "sssp", "cdlp": "cdlp"}
TRAVERSALS = ("bfs", "cc", "sssp", "bc")
LARGE = ("pagerank double", "pagerank single", "pagerank converged", *TRAVERSALS)
SMALL = ("lcc", "cdlp", "kcore", "scc", "leiden", "text")

Values = Sequence[float]


@dataclass
class Answer:
    """Alhena's."""

    values: Values
    count: float = 0  # of triangles, or of the edges in a text file; or the modularity


@dataclass
class Timing:
    compute: float  # infinite if the patience ran out
    load: float
    peak_bytes: int
    # Figures of this engine's answer, and the same figures of Alhena's.
    theirs: Values = field(default=(), repr=False)
    ours: Callable[[Answer], Values] = lambda _: ()
    tolerance: float = 1e-9

    def agrees_with(self, answer: Answer) -> bool:
        return are_close(self.ours(answer), self.theirs, self.tolerance)


def are_close(ours: Values, theirs: Values, tolerance: float) -> bool:
    return ours == theirs or (
        len(ours) == len(theirs)
        and all(math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-12) for a, b in zip(ours, theirs, strict=True))
    )


def values_of(answer: Answer) -> Values:
    return answer.values


def count_of(answer: Answer) -> Values:
    return [answer.count]


def reached(answer: Answer) -> Values:
    return [len(answer.values) - answer.values.count(math.inf)]


def groups(answer: Answer) -> Values:
    return [len(set(answer.values))]


def by_vertex(compute: float, load: float, peak_bytes: int, algorithm: str, values: Values) -> Timing:
    """For an engine that gives every vertex's value. Only Alhena names a component by its smallest vertex."""
    if algorithm in ("cc", "scc"):
        smallest: dict[float, int] = {}
        values = array("d", (smallest.setdefault(label, vertex) for vertex, label in enumerate(values)))
    return Timing(compute, load, peak_bytes, values, values_of, 1e-6)


def read_values(path: Path) -> Values:
    """The second column. Parsing is slow, so a file with the same bytes as the last is not read again."""
    with path.open("rb") as rows:
        return parse_values(path, hashlib.file_digest(rows, "sha1").digest())


@lru_cache(maxsize=1)
def parse_values(path: Path, _digest: bytes) -> Values:
    values = array("d")
    with path.open("rb") as rows:
        while lines := rows.readlines(1 << 20):
            values.extend(map(float, b"".join(lines).split()[1::2]))
    return values


def toolkit_options(graph: Graph, algorithm: str) -> list[Word]:
    toolkit, _, precision = algorithm.partition(" ")
    if precision == "converged":
        return ["--tolerance", TOLERANCE, "--precision", "single"]
    if toolkit == "pagerank":
        return ["--iterations", ROUNDS, "--precision", precision]
    if toolkit in ("bfs", "sssp", "bc"):
        return ["--source", graph.source]
    if toolkit == "leiden":
        return ["--undirected", "--simplify", "--iterations", 1]  # as GVE-Leiden makes
    return ["--undirected", "--simplify"] if toolkit == "lcc" else []


def on_ranks(ranks: int, words: list[Word], launcher: Sequence[Word] = ("mpirun",)) -> list[Word]:
    """Several ranks have a thread and an equal share each."""
    return words if ranks == 1 else [*launcher, "-np", ranks, *words, "--threads", 1, "--shares", ",".join("1" * ranks)]


def run_alhena(
    graph: Graph, algorithm: str, ranks: int = 1, launcher: Sequence[Word] = ("mpirun",)
) -> tuple[Timing, Answer]:
    toolkit = algorithm.split()[0]
    stats, values = graph.settings.work / "stats.json", graph.settings.work / "values.tsv"
    programs = graph.settings.alhena / "toolkits"
    if algorithm == "text":
        run(programs / "bfs", cached(graph.matrix_market()), "--source", 1, "--device", "cpu", "--stats", stats)
        figures = json.loads(stats.read_text())
        seconds, answer = figures["load_seconds"], Answer((), figures["edges"])
        return Timing(seconds, seconds, figures["ranks"][0]["peak_rss_bytes"], [answer.count], count_of), answer
    stored = cached(graph.stored(graph.settings.alhena, toolkit == "sssp"))
    words = on_ranks(ranks, [programs / toolkit, stored, *toolkit_options(graph, algorithm)], launcher)
    output = run(
        *words,
        "--device",
        "cpu",
        "--repeat",
        1 if toolkit in ("lcc", "leiden") else TRIALS,
        "--stats",
        stats,
        "--output",
        values,
    )
    figures = json.loads(stats.read_text())
    answer = Answer(read_values(values), sum(output.numbers(r"([\d,]+) triangles?")) + figures.get("modularity", 0))
    peak = max(rank["peak_rss_bytes"] for rank in figures["ranks"])
    compute = statistics.median(figures["compute_seconds"])
    return Timing(compute, figures["load_seconds"], peak, answer.values, values_of, 1e-6), answer


def gap_file(graph: Graph, algorithm: str) -> Path:
    return graph.gap(algorithm == "sssp", algorithm == "lcc")


def gap_words(graph: Graph, algorithm: str, trials: int = 1, width: int | None = None) -> list[Word]:
    words: list[Word] = [graph.settings.gap / GAP_PROGRAMS[algorithm], "-f", gap_file(graph, algorithm), "-n", trials]
    if algorithm in ("bfs", "sssp", "bc"):
        words += ["-r", graph.source]
    if algorithm == "sssp":
        words += [
            "-d",
            width or int(graph.made(".width", lambda to: to.write_text(f"{best_width(graph)}")).read_text()),
        ]
    if algorithm == "pagerank converged":
        return [*words, "-i", 1000, "-t", TOLERANCE]
    return [*words, "-i", ROUNDS, "-t", 0] if algorithm == "pagerank single" else words


def best_width(graph: Graph) -> int:
    """Tries wider buckets until they are clearly worse."""
    times: dict[int, float] = {}
    for width in GAP_WIDTHS:
        times[width] = run(*gap_words(graph, "sssp", width=width)).numbers(r"Trial Time: +([\d.]+)")[0]
        if width > GAP_WIDTHS[0] and times[width] > 1.3 * min(times.values()):
            break
    return min(times, key=times.__getitem__)


def gap_count(graph: Graph, algorithm: str, output: Output) -> Values:
    """Of the vertices reached, the components or the triangles."""
    if algorithm == "cc":  # GAP's graph ends at the last linked vertex
        unlisted = graph.vertices - output.numbers(r"Graph has (\d+) nodes")[0]
        return [output.numbers(r"There are (\d+) components")[-1] + unlisted]
    return output.numbers(r"^(\d+) triangles" if algorithm == "lcc" else r"(?:Tree has|reaches) (\d+) nodes")[-1:]


def gap_leaders(graph: Graph, algorithm: str, output: Output) -> dict[int, float]:
    """It prints five, on a scale of its own, and gives a source a dependency."""
    printed = zip(output.numbers(r"^(\d+):")[-5:], output.numbers(r"^\d+:(\S+)")[-5:], strict=True)
    return {int(vertex): value for vertex, value in printed if algorithm != "bc" or vertex != graph.source}


def time_gap(graph: Graph, algorithm: str) -> Timing:
    cached(gap_file(graph, algorithm))
    output = run(*gap_words(graph, algorithm, 1 if algorithm == "lcc" else TRIALS), "-a")
    load = output.numbers(r"Read Time: +([\d.]+)")[0]
    timing = Timing(statistics.median(output.numbers(r"Trial Time: +([\d.]+)")), load, output.peak_bytes)
    if count := {"bfs": reached, "sssp": reached, "cc": groups, "lcc": count_of}.get(algorithm):
        timing.theirs, timing.ours = gap_count(graph, algorithm, output), count
    else:
        top = gap_leaders(graph, algorithm, output)
        timing.theirs, timing.tolerance = shares(list(top.values())), 1e-2
        timing.ours = lambda answer: shares([answer.values[vertex] for vertex in top])
    return timing


def shares(values: Values) -> Values:
    return [value / (sum(values) or 1) for value in values]


def time_gemini(graph: Graph, algorithm: str, launcher: Sequence[Word] = ()) -> Timing:
    """Gemini has loaded when it prints its first line. It repeats six times, which is cut short."""
    toolkit = algorithm.split()[0]
    last: list[Word] = [] if toolkit == "cc" else [ROUNDS if toolkit == "pagerank" else graph.source]

    def times(output: Output) -> list[float]:
        return output.numbers(
            r"exec_time=([\d.]+)\(s\)\n" + (r"(?:.*\n){20}" if toolkit == "bc" else r"(?:pr_s.*\n)?+.*\n")
        )

    start = ("stdbuf", "-oL", graph.settings.gemini / "toolkits" / toolkit, cached(graph.gemini(toolkit == "sssp")))
    patience = graph.settings.patience
    output = run(
        *launcher,
        *start,
        graph.vertices,
        *last,
        mark=".",
        patience=patience,
        enough=lambda output: len(times(output)) >= TRIALS or sum(times(output)) > patience / 4,
    )
    assert output.mark is not None
    if not times(output):
        return Timing(math.inf, output.mark, output.peak_bytes)
    timing = Timing(statistics.median(times(output)), output.mark, output.peak_bytes)
    if toolkit == "pagerank":  # it loses the sinks' rank, which changes the scale and little else
        leader = int(output.numbers(r"pr\[(\d+)\]")[0])
        timing.theirs = [output.numbers(r"pr\[\d+\]=(\S+)")[0] / output.numbers(r"pr_sum=(\S+)")[0]]
        timing.ours, timing.tolerance = lambda answer: [answer.values[leader]], 1e-2
    elif toolkit == "sssp":
        timing.tolerance = 1e-5  # it sums floats
        timing.theirs = output.numbers(r"distance\[\d+\]=(\S+)")[:1]
        timing.ours = lambda answer: [max(filter(math.isfinite, answer.values))]
    elif toolkit == "bc":
        rows = [vertex for vertex in range(20) if vertex != graph.source]
        unreached = re.sub(r"^-?nan 0\.0+$", "0 0", output.text, flags=re.MULTILINE)
        printed = Output(unreached).numbers(r"^(\S+) \S+$")
        timing.theirs, timing.tolerance = [printed[vertex] + 1 for vertex in rows], 1e-5
        timing.ours = lambda answer: [answer.values[vertex] + 1 for vertex in rows]
    else:
        timing.theirs = output.numbers(r"(?:found_vertices|components) = (\d+)")[:1]
        timing.ours = groups if toolkit == "cc" else reached
    return timing


def run_grape(graph: Graph, algorithm: str, *options: Word) -> Output:
    program, threads = GRAPE_PROGRAMS[algorithm], len(os.sched_getaffinity(0))
    flags = {
        "application": program,
        "efile": graph.text(algorithm == "sssp"),
        "vfile": graph.vertex_list(),
        "serialization_prefix": f"{graph.stem}.grape",
        "out_prefix": graph.settings.work / "grape",
        "partitioner_type": "segment",
        "idxer_type": "sorted_array",
        "app_concurrency": threads,
        "load_concurrency": threads,
        "vertex_num": graph.vertices,
        "bfs_source": graph.source,
        "sssp_source": graph.source,
    }
    words = [f"--{name}={value}" for name, value in flags.items()]
    return run(graph.settings.grape, "--opt", "--directed", "--deserialize", *words, *options)


def prepare_grape(graph: Graph, algorithm: str) -> None:
    """It reads text slowly, so that is done once for each of its layouts, and the time is kept."""
    layout = "bfs" if algorithm == "pagerank double" else algorithm
    graph.made(f".grape-{layout}", lambda to: to.write_text(run_grape(graph, layout, "--serialize").text))


def time_grape(graph: Graph, algorithm: str) -> Timing:
    prepare_grape(graph, algorithm)
    output = run_grape(graph, algorithm)
    compute, load = (output.numbers(rf"- {name}: (\S+) sec")[0] for name in ("run algorithm", "load graph"))
    values = read_values(graph.settings.work / "grape/result_frag_0")
    if algorithm == "bfs":
        values = array("d", (math.inf if depth > graph.vertices else depth for depth in values))
    return by_vertex(compute, load, output.peak_bytes, algorithm, values)


@cache
def run_igraph(graph: Graph, algorithms: tuple[str, ...]) -> Output:
    """It loads slowly, so one run of a large graph serves all the algorithms."""
    settings = graph.settings
    words = (cached(graph.gemini(True)), graph.vertices, graph.source, settings.patience, settings.work)
    return run(settings.igraph, *words, *algorithms)


def time_igraph(graph: Graph, algorithm: str) -> Timing:
    wanted = [name for name in TRAVERSALS if name in graph.settings.algorithms]
    output = run_igraph(graph, ("kcore",) if algorithm == "kcore" else tuple(wanted))
    load, times = output.numbers(r"^load (\S+)")[0], output.numbers(rf"^{algorithm} (\S+)")
    if not times:
        return Timing(math.inf, load, output.peak_bytes)
    values = array("d", (graph.settings.work / algorithm).read_bytes())
    if algorithm == "kcore" or load < graph.settings.patience / 10:
        run_igraph.cache_clear()
    return by_vertex(times[0], load, output.peak_bytes, algorithm, values)


def time_scipy(graph: Graph, algorithm: str) -> Timing:
    """`--scipy` names a Python that has it, and which runs scipy_peer.py."""
    values = graph.settings.work / "scipy"
    words = (Path(__file__).with_name("scipy_peer.py"), algorithm, graph.origin, graph.vertices, graph.source, values)
    output = run(graph.settings.scipy, *words)
    load, compute = output.numbers(r"^(?:load|compute) (\S+)")
    return by_vertex(compute, load, output.peak_bytes, algorithm, array("d", values.read_bytes()))


def time_gvel(graph: Graph, _algorithm: str) -> Timing:
    output = run(graph.settings.gvel, cached(graph.matrix_market()))
    seconds = output.numbers(r"\{([\d.]+)ms")[0] / 1000
    return Timing(seconds, seconds, output.peak_bytes, output.numbers(r"read=(\d+)"), count_of)


def time_gve_leiden(graph: Graph, _algorithm: str) -> Timing:
    """Its time counts only if Alhena's modularity is no less, to three places. It would keep loops and some repeats."""
    is_symmetric = 1
    output = run(graph.settings.gve_leiden, cached(graph.matrix_market(simple=True)), is_symmetric)
    seconds = output.numbers(r"^\{([\d.]+)ms.*leidenStaticOmp")[0] / 1000
    modularity = output.numbers(r"([\d.]+) modularity.*leidenStaticOmp")[0]
    timing = Timing(seconds, output.seconds - seconds, output.peak_bytes, [modularity])
    timing.ours = lambda answer: [min(answer.count + 0.0005, modularity)]
    return timing


@dataclass
class Entrant:
    name: str
    algorithms: Sequence[str]
    time: Callable[[Graph, str], Timing]
    option: str = ""  # the setting that holds a peer's path
    suits: Callable[[Graph, str], bool] = lambda *_: True


ALHENA = Entrant("Alhena", LARGE + SMALL, lambda *job: run_alhena(*job)[0])
TWO_RANKS = Entrant("Alhena, 2 ranks", GEMINI_PROGRAMS, lambda graph, algorithm: run_alhena(graph, algorithm, 2)[0])
PEERS = {
    peer.name: peer
    for peer in (
        Entrant("GAP", list(GAP_PROGRAMS), time_gap, "gap", lambda graph, of: of != "sssp" or graph.has_whole_weights),
        Entrant("Gemini", GEMINI_PROGRAMS, time_gemini, "gemini"),
        Entrant("libgrape-lite", list(GRAPE_PROGRAMS), time_grape, "grape"),
        Entrant("igraph", ("bfs", "cc", "sssp", "bc", "kcore"), time_igraph, "igraph"),
        Entrant("SciPy", ("sssp", "scc"), time_scipy, "scipy", lambda graph, _: graph.edges < 50_000_000),
        Entrant("GVEL", ["text"], time_gvel, "gvel"),
        Entrant("GVE-Leiden", ["leiden"], time_gve_leiden, "gve_leiden"),
    )
}
