"""A graph's algorithms. docs/toolkits.md defines them; an option left at None has the default that is given there."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np

from . import _native
from ._columns import Array
from ._errors import ArgumentError
from ._loaded import CATALOGUE, Label, Loaded, listed
from ._results import Path, Result, Run, Table, results_of

Meaning = Literal["length", "strength"]
Vertices = Label | Iterable[Label]

ANALYZED = sorted(name for name, (columns, kinds) in CATALOGUE.items() if columns and "values" not in kinds.values())


def run(loaded: Loaded, measure: str, options: Mapping[str, Any]) -> Run:
    """On the worker's thread."""
    start = time.perf_counter()
    table = loaded.native.run(measure, loaded.options(measure, options))
    return Run(measure, table, _native.progress()[0], time.perf_counter() - start)


def options_by_measure(names: list[str], given: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    options: dict[str, dict[str, Any]] = {name: {} for name in names}
    for option, value in given.items():
        prefix, _, rest = option.partition("_")
        if prefix in options and rest:
            options[prefix][rest] = value
            continue
        takers = [name for name in names if option.replace("_", "-") in CATALOGUE[name][1]]
        if not takers:
            raise TypeError(f"none of {', '.join(names)} has the option {option}")
        for name in takers:
            options[name].setdefault(option, value)
    return options


class Measures:
    _loaded: Loaded

    def _result(self, measure: str, /, **options: Any) -> Result:
        loaded = self._loaded
        return loaded.together(measure, lambda: results_of(loaded, run(loaded, measure, options))[0])

    def analyze(self, measures: str | Iterable[str], **options: Any) -> Table:
        """Runs several measures, and gives one table, with `id` and `kind` first where the graph has them.

        An option goes to every measure that takes it, and one such as `pagerank_tolerance` to that measure alone.
        """
        names = list(dict.fromkeys(measures.split(",") if isinstance(measures, str) else listed(measures)))
        for name in names:
            if name not in ANALYZED:
                raise ArgumentError(f"{name!r} is not one of the measures: {', '.join(ANALYZED)}")
        own, loaded = options_by_measure(names, options), self._loaded

        def run_all() -> Table:
            return Table(loaded, [Run("", loaded.native.vertex_table()), *(run(loaded, *each) for each in own.items())])

        return loaded.together(", ".join(names), run_all)

    def pagerank(
        self,
        damping: float = 0.85,
        *,
        tolerance: float | None = None,
        iterations: int | None = None,
        personalize: Any = None,
        precision: Literal["double", "single"] = "double",
    ) -> Result:
        """The share of its time that a random walk spends at each vertex. Scores sum to 1, and weights count.

        It stops once a round changes them by less than `tolerance` in all (1e-6), or after `iterations` rounds. The
        walk jumps only to `personalize`: some labels, a mapping from labels to weights, an array of floats in label
        order, or the pathlib.Path of a file.
        """
        until = {"tolerance": tolerance, "iterations": iterations}
        return self._result("pagerank", damping=damping, personalize=personalize, precision=precision, **until)

    def eigenvector(self, *, tolerance: float | None = None, iterations: int | None = None) -> Result:
        """Scores in proportion to the sum of those that point to them. `figures` has the `eigenvalue`."""
        return self._result("eigenvector", tolerance=tolerance, iterations=iterations)

    def katz(
        self,
        alpha: float = 0.1,
        beta: float = 1,
        *,
        raw: bool = False,
        tolerance: float | None = None,
        iterations: int | None = None,
    ) -> Result:
        """The walks that end at each vertex, times `alpha` for each edge. Unless `raw`, the squares sum to 1."""
        return self._result("katz", alpha=alpha, beta=beta, raw=raw, tolerance=tolerance, iterations=iterations)

    def hits(self, *, tolerance: float | None = None, iterations: int | None = None) -> Table:
        """The columns `hub` and `authority`, each of which sums to 1."""
        loaded, options = self._loaded, {"tolerance": tolerance, "iterations": iterations}
        return loaded.together("hits", lambda: Table(loaded, [run(loaded, "hits", options)]))

    def bc(self, source: Vertices | None = None, *, samples: int | None = None, seed: int | None = None) -> Result:
        """Betweenness in hops, not normalised: exact, from some sources only, or estimated from `samples` of them."""
        return self._result("bc", source=source, samples=samples, seed=seed)

    def closeness(self, *, harmonic: bool = False, samples: int | None = None, seed: int | None = None) -> Result:
        """How few hops lead to each vertex from the others: exact, or estimated from `samples` of them."""
        return self._result("closeness", harmonic=harmonic, samples=samples, seed=seed)

    def similar(
        self, source: Vertices, measure: Literal["jaccard", "cosine", "overlap", "adamic-adar"] = "jaccard"
    ) -> Result:
        """Each vertex's likeness to the source by their shared neighbours, or 0. Of several, the most alike counts."""
        return self._result("similar", source=source, measure=measure)

    def degree(self) -> Result:
        """The number of each vertex's edges, in and out. An undirected loop counts once."""
        return self._result("degree")

    def strength(self) -> Result:
        """The sum of the weights of each vertex's edges, in and out."""
        return self._result("strength")

    def bfs(self, source: Label | None = None) -> Result:
        """The fewest edges from the source, which is by default the smallest label, or inf."""
        return self._result("bfs", source=source)

    def sssp(self, source: Label | None = None, *, weights: Meaning | None = None) -> Result:
        """The least sum of lengths from the source, or inf. As a "strength", a weight w has the length 1/w."""
        return self._result("sssp", source=source, weights=weights)

    def path(self, source: Label, target: Label, *, weights: Meaning | None = None) -> Path:
        """One shortest path, with lengths as for `sssp`."""
        loaded, options = self._loaded, {"source": source, "target": target, "weights": weights}
        steps = loaded.together("path", lambda: run(loaded, "path", options).table.steps())
        return Path([loaded.typed(label) for label, _ in steps], [distance for _, distance in steps])

    def cc(self) -> Result:
        """The smallest label in each vertex's component, ignoring direction."""
        return self._result("cc")

    def scc(self) -> Result:
        """The smallest label in each vertex's strong component."""
        return self._result("scc")

    def leiden(
        self,
        *,
        objective: Literal["modularity", "cpm"] = "modularity",
        resolution: float = 1,
        seed: int = 1,
        iterations: int | None = None,
    ) -> Result:
        """The smallest label in each vertex's community, by the Leiden method. `figures` has the `modularity`."""
        return self._result("leiden", objective=objective, resolution=resolution, seed=seed, iterations=iterations)

    def cdlp(self, iterations: int = 10) -> Result:
        """Label propagation, as LDBC's benchmark defines it. For good communities, use `leiden`."""
        return self._result("cdlp", iterations=iterations)

    def kcore(self) -> Result:
        """Each vertex's core number. Direction, loops and parallel edges do not count."""
        return self._result("kcore")

    def lcc(self) -> Result:
        """Each vertex's clustering coefficient. `figures` has the number of `triangles`."""
        return self._result("lcc")

    def info(self) -> dict[str, Any]:
        """Figures of the whole graph: its size, loops, parallel edges, degrees, weights and components."""
        loaded = self._loaded
        figures = loaded.together("info", lambda: run(loaded, "info", {}).table.figures())
        counts = {name: int(value) for name, value in figures.items() if "weight" not in name and "mean" not in name}
        return {"directed": loaded.native.directed, "weighted": loaded.native.weighted, **figures, **counts}

    def propagate(
        self,
        values: Any,
        combine: Literal["sum", "min", "max"] = "sum",
        *,
        along: Literal["multiply", "add", "ignore"] = "multiply",
        direction: Literal["forward", "backward", "both"] = "forward",
    ) -> Array:
        """One step: each vertex sends its values along its edges, and gets what reaches it, combined.

        `values` has a number or a row of them for each vertex, in label order, and so does the result. `along` says
        what an edge's weight does to a value, and that is 1 if the graph has none. A vertex that nothing reaches gets
        0, inf or -inf.
        """
        loaded, given = self._loaded, np.asarray(values)
        if given.dtype.kind not in "biuf":
            raise TypeError(f"values must be real numbers, and not {given.dtype}")
        if given.ndim not in (1, 2) or 0 in given.shape[1:]:
            raise ArgumentError(f"values must have a number or a row for each vertex, and not the shape {given.shape}")
        if np.ma.is_masked(values) or (combine != "sum" and np.isnan(given).any()):
            raise ArgumentError("values has some that are missing. Fill them")
        own = np.require(loaded.own_part(given, "values"), float, ["C", "A"]).reshape(-1)
        choices = {"combine": combine, "along": along, "direction": direction}

        def step() -> Array:
            options = {**loaded.options("propagate", choices), "values": own, "width": int(np.prod(given.shape[1:]))}
            return loaded.native.propagate(options, loaded.place.gather)

        return loaded.together(f"propagate of {given.shape[1:]}", step).reshape(given.shape)
