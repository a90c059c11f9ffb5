"""What the algorithms return. These outlive their graph, and only `save` and `report` are collective."""

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._columns import TEXT, Array
from ._display import SHOWN_ROWS, Report, as_html, as_text, report_of
from ._errors import Error
from ._loaded import Label, Loaded, frozen


@dataclass
class Run:
    """One measure's run. Made on the worker's thread."""

    measure: str
    table: _native.Table
    rounds: int = 0
    seconds: float = 0


def arrow_of(values: Array) -> Any:
    import pyarrow as pa

    return pa.array(values, pa.large_string() if values.dtype == TEXT else None)


class Rows:
    """What a result and a table have in common: a row for each vertex, in label order."""

    def __init__(self, loaded: Loaded, runs: Sequence[Run]) -> None:
        self._loaded, self._runs = loaded, runs
        self.figures: dict[str, float] = {name: value for run in runs for name, value in run.table.figures().items()}
        """Numbers about the whole graph, such as `modularity` or `triangles`."""

    def _columns(self) -> dict[str, Array]:
        raise NotImplementedError

    def _shown(self) -> tuple[str, Array]:
        raise NotImplementedError

    @property
    def labels(self) -> Array:
        """The vertices, with the type that they were given in. It cannot be written to."""
        return self._loaded.labels

    def __len__(self) -> int:
        return int(self._loaded.rows)

    def to_arrow(self) -> Any:
        """A pyarrow.Table with `label`, and then the values. Numbers are not copied."""
        import pyarrow as pa

        return pa.table({name: arrow_of(values) for name, values in {"label": self.labels, **self._columns()}.items()})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_polars(self) -> Any:
        """A polars.DataFrame with the columns of `to_arrow`."""
        import polars

        return polars.from_arrow(self.to_arrow())

    def _to_frame(self) -> Any:
        import pandas

        return pandas.DataFrame(self._columns(), pandas.Index(self.labels, name="label"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes every vertex's row, in the format that the name chooses, such as .csv, .parquet or .gexf."""

        def write() -> None:
            joined = self._runs[0].table.copy()
            for run in self._runs[1:]:
                joined.append(run.table)
            joined.write(os.fsdecode(path))

        self._loaded.together("saving results", write)

    def report(self) -> Report:
        """A page of the leading vertices, with a map of their communities."""
        runs = [run for run in self._runs if run.measure]
        seconds = sum(run.seconds for run in runs)
        return report_of(self._loaded, [run.table for run in runs], [run.measure for run in runs], seconds)

    def _parts(self) -> tuple[str, list[str], Iterator[tuple[Any, ...]]]:
        title, rows = self._shown()
        columns = {"label": self.labels, **self._columns()}
        return title, list(columns), zip(*(values[rows].tolist() for values in columns.values()), strict=True)

    def __repr__(self) -> str:
        return as_text(*self._parts())

    def _repr_html_(self) -> str:
        return as_html(*self._parts())

    def __reduce__(self) -> Any:
        raise TypeError("a result cannot be pickled. Send its to_pandas(), to_arrow() or to_dict()")


class Result(Rows):
    """A value for each vertex, read as a dictionary is: `result[label]`, `label in result`, `result.items()`."""

    def __init__(self, loaded: Loaded, run: Run, name: str, role: str, categories: list[str], stored: Array) -> None:
        super().__init__(loaded, [run])
        self._role, self._categories, self._stored = role, categories, frozen(stored)
        self.name: str = name
        """Of its column in a table."""
        self.rounds: int = run.rounds
        """That the algorithm took."""
        if role == "group" and not loaded.place.gather:
            self.values = loaded.fetch_labels(stored)

    @cached_property
    def values(self) -> Array:
        """In the order of `labels`. A group goes by its smallest label, and the distance of the unreached is inf."""
        stored = self._stored
        if self._role == "group":
            return frozen(self.labels.take(stored.view(np.int64)))
        if self._role == "category":
            return frozen(np.array(self._categories, TEXT)[stored])
        if self._role == "distance" and stored.dtype.kind != "f":
            return frozen(np.where(stored == np.iinfo(stored.dtype).max, np.inf, stored))
        return stored

    def __getitem__(self, label: Label) -> Any:
        return self.values.item(self._loaded.row_of(label))

    def __contains__(self, label: object) -> bool:
        try:
            return self._loaded.row_of(label) >= 0
        except KeyError:
            return False

    def __iter__(self) -> Iterator[Any]:
        yield from self.labels.tolist()

    def keys(self) -> Iterator[Any]:
        """The labels."""
        return iter(self)

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Each label with its value."""
        return zip(self, self.values.tolist(), strict=True)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def _leaders(self, count: int) -> Array:
        if self._role == "distance":
            keys, is_ranked = self.values, np.isfinite(self.values)
        else:
            keys = -self.values.astype(float)
            is_ranked = keys != 0 if self._role == "match" else np.ones(len(keys), bool)
        if 0 < count < len(keys):
            is_ranked &= keys <= np.partition(keys, count - 1)[count - 1]
        rows = np.flatnonzero(is_ranked)
        return rows[np.argsort(keys[rows], kind="stable")[:count]]

    def top(self, count: int = 10) -> list[tuple[Any, Any]]:
        """The (label, value) of the highest scores or the least distances, or the (label, size) of the largest groups.

        Ties go to the smallest label. Vertices that are not reached, or do not match, are left out.
        """
        if operator.index(count) < 0:
            raise ValueError("the count must be 0 or more")
        if not self._loaded.place.gather:
            raise Error("with gather=False, a rank has only its own rows. Use `values`, `save` or `report`")
        if self._role in ("group", "category"):
            _, rows, sizes = np.unique(self._stored, return_index=True, return_counts=True)
            order = np.argsort(-sizes, kind="stable")[:count]
            return list(zip(self.values[rows[order]].tolist(), sizes[order].tolist(), strict=True))
        rows = self._leaders(count)
        return list(zip(self.labels[rows].tolist(), self.values[rows].tolist(), strict=True))

    def to_dict(self) -> dict[Any, Any]:
        """From each label to its value, as Python's own types."""
        return dict(self.items())

    def to_pandas(self) -> Any:
        """A pandas.Series, indexed by label."""
        return self._to_frame()[self.name]

    def _columns(self) -> dict[str, Array]:
        return {self.name: self.values}

    def _shown(self) -> tuple[str, Array]:
        is_ranked = self._role not in ("group", "category")
        rows = self._leaders(SHOWN_ROWS) if is_ranked else np.arange(min(len(self), SHOWN_ROWS))
        title = f"{self.name} of {len(self):,} vertices"
        return title + f": the {'leading' if is_ranked else 'first'} {len(rows)}" * (len(rows) < len(self)), rows


def results_of(loaded: Loaded, run: Run) -> list[Result]:
    """Collective, on the worker's thread."""
    return [Result(loaded, run, *column) for column in loaded.native.columns(run.table, loaded.place.gather)]


class Table(Rows):
    """Several results for the same vertices. `table[name]` is one of them."""

    def __init__(self, loaded: Loaded, runs: Sequence[Run]) -> None:
        super().__init__(loaded, runs)
        self._results = {result.name: result for run in runs for result in results_of(loaded, run)}

    @property
    def names(self) -> list[str]:
        """Of the columns, without `label`."""
        return list(self._results)

    def __getitem__(self, name: str) -> Result:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def to_dict(self) -> dict[str, dict[Any, Any]]:
        """From each column's name to its result's `to_dict`."""
        return {name: result.to_dict() for name, result in self._results.items()}

    def to_pandas(self) -> Any:
        """A pandas.DataFrame, indexed by label."""
        return self._to_frame()

    def _columns(self) -> dict[str, Array]:
        return {name: result.values for name, result in self._results.items()}

    def _shown(self) -> tuple[str, Array]:
        title = f"{len(self):,} vertices" + f": the first {SHOWN_ROWS}" * (len(self) > SHOWN_ROWS)
        return title, np.arange(min(len(self), SHOWN_ROWS))


@dataclass(frozen=True)
class Path:
    """One shortest path, from the source to the target. It is empty, and so false, if there is none."""

    labels: list[Any]
    distances: list[float]  # of each vertex from the source

    @property
    def length(self) -> float:
        """The sum of its edges' lengths, or inf."""
        return self.distances[-1] if self.distances else np.inf

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)
