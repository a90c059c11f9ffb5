"""A graph in the engine, with its labels as Python sees them. A graph and its results share one."""

import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from . import _native
from ._columns import TEXT, Array, numbers_of
from ._errors import ArgumentError
from ._ranks import Ranks, job

T = TypeVar("T")
Label = int | str

CATALOGUE = _native.catalogue()


@dataclass(frozen=True)
class Place:
    """Where a graph lives, and who gets its results."""

    ranks: Ranks
    device: _native.Device
    gather: bool

    @staticmethod
    def of(comm: Any, device: str, gather: bool) -> "Place":
        if device not in _native.Device.__members__:
            raise ArgumentError(f"device must be 'auto', 'cpu' or 'gpu', and not {device!r}")
        ranks = job.ranks_for(comm)
        return Place(ranks, _native.Device[device], bool(gather) or ranks.size == 1)


def frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array


def spelled(label: object) -> str:
    if isinstance(label, bool) or not isinstance(label, str | numbers.Integral):
        raise TypeError(f"a vertex is named by an integer or by text, and not by {label!r}")
    if label == "":
        raise ArgumentError("no vertex has an empty label")
    return str(label) if isinstance(label, str) else str(int(label))


def listed(labels: Any) -> list[Any]:
    """One label, or several in any container."""
    for to_list in ("tolist", "to_list", "to_pylist"):
        if hasattr(labels, to_list):
            return listed(getattr(labels, to_list)())
    return list(labels) if isinstance(labels, Iterable) and not isinstance(labels, str | bytes) else [labels]


class Loaded:
    """Made on the worker's thread, by every rank."""

    def __init__(self, native: _native.Analyzer, place: Place, dtype: np.dtype[Any] | None = None) -> None:
        self.native, self.place = native, place
        self.dtype = np.dtype({"i": "i8", "u": "u8", "O": "O"}[native.kind_of_labels()]) if dtype is None else dtype
        self.owned = slice(*native.owned)
        self.first = 0 if place.gather else self.owned.start
        self.rows = native.vertices if place.gather else self.owned.stop - self.owned.start
        self.files: object = None  # any that must last as long as the graph
        if place.ranks.size > 1:
            self.labels = self.fetch_labels()  # now, so that no later use is collective

    def together(self, title: str, work: Callable[[], T]) -> T:
        return self.place.ranks.together(title, work)

    def fetch_labels(self, ids: Array | None = None) -> Array:
        return frozen(np.asarray(self.native.labels(self.dtype.kind, self.place.gather, ids), self.dtype))

    @cached_property
    def labels(self) -> Array:
        return self.fetch_labels()

    @cached_property
    def row_of_text(self) -> dict[str, int]:
        return dict(zip(self.labels.tolist(), range(self.rows), strict=True))

    def row_of(self, label: object) -> int:
        """Raises KeyError."""
        if self.dtype == TEXT and isinstance(label, str):
            return self.row_of_text[label]
        if self.dtype != TEXT and isinstance(label, numbers.Integral):
            limits = np.iinfo(self.dtype)
            if limits.min <= int(label) <= limits.max:
                row = int(self.labels.searchsorted(self.dtype.type(label)))
                if row < self.rows and self.labels[row] == label:
                    return row
        raise KeyError(label)

    def typed(self, text: str) -> Label:
        return text if self.dtype == TEXT else int(text)

    def own_part(self, values: Array, name: str) -> Array:
        if len(values) != self.rows:
            raise ArgumentError(f"{name} has {len(values):,} rows, for {self.rows:,} vertices")
        return np.ascontiguousarray(values[self.owned] if self.place.gather else values)

    def scattered(self, labels: list[Any], values: Any, name: str) -> Array:
        """This rank's vertices' totals. Collective."""
        ids = self.native.find([spelled(label) for label in labels])
        if (ids < 0).any():
            raise ArgumentError(f"{name} has {labels[int(np.argmin(ids))]!r}, which is not a vertex")
        ids, count = ids - self.owned.start, self.owned.stop - self.owned.start
        is_own = (ids >= 0) & (ids < count)
        return np.bincount(ids[is_own], np.broadcast_to(values, len(ids))[is_own], count).astype(float)

    def option(self, name: str, kind: str, value: Any) -> Any:
        """As the library takes it. Collective."""
        if kind in ("vertex", "vertices"):
            return spelled(value) if kind == "vertex" else [spelled(label) for label in listed(value)]
        if kind == "weights" and isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if kind == "weights" and hasattr(value, "items"):
            pairs: Mapping[Any, Any] = dict(value.items())
            return self.scattered(list(pairs), numbers_of(list(pairs.values()), name), name)
        if kind == "weights" and isinstance(value, np.ndarray) and value.dtype.kind == "f":
            return self.own_part(numbers_of(value, name).astype(float), name)
        if kind == "weights":
            return self.scattered(listed(value), 1.0, name)
        if kind == "values":
            is_mask = getattr(value, "dtype", None) == np.dtype(bool) and np.ndim(value) == 1
            return self.own_part(np.asarray(value), name) if is_mask else self.scattered(listed(value), 1.0, name) > 0
        value = value.item() if isinstance(value, np.generic) else value
        if not isinstance(value, bool | int | float | str):
            raise TypeError(f"{name} must be a number, a flag or text, and not {type(value).__name__}")
        if isinstance(value, int) and abs(value) >= 2**64:
            raise ArgumentError(f"{name} is too large")
        return value

    def options(self, measure: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """Leaves out those that are None."""
        kinds = CATALOGUE[measure][1]
        dashed = {name.replace("_", "-"): (name, value) for name, value in given.items() if value is not None}
        return {key: self.option(name, kinds.get(key, ""), value) for key, (name, value) in dashed.items()}
