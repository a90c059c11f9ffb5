"""Graphs from columns and matrices."""

import numbers
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _native
from ._columns import TEXT, Array, LabelColumn, common_type, labels_of, numbers_of, places_in
from ._errors import ArgumentError
from ._loaded import Loaded, Place

MOST_VERTICES = 2**32 - 1


def require_same(place: Place, arrays: Sequence[Array | tuple[Array, Array] | None]) -> None:
    """Each rank takes a share of the edges, so any that differed would be lost."""
    digest = 0
    for array in arrays:
        if isinstance(array, tuple):
            offsets, text = array
            digest = zlib.crc32(text[offsets[0] : offsets[-1]].data, zlib.crc32((offsets - offsets[0]).data, digest))
        elif array is not None:
            digest = zlib.crc32(array.data, digest)
    if len(set(place.ranks.native.all_gather(str(digest)))) > 1:
        raise ArgumentError("the ranks give different edges. If each has a part of the graph, give partial=True")


def agreed_type(place: Place, own: np.dtype[Any], has_labels: bool) -> np.dtype[Any]:
    names = set(place.ranks.native.all_gather(own.str if has_labels else "")) - {""}
    if len(names) > 1:
        raise TypeError("the ranks give labels of different types")
    return np.dtype(names.pop() if names else place.ranks.native.all_gather(own.str)[0])


def from_columns(
    place: Place, sources: Any, targets: Any, weights: Any, vertices: Any, directed: bool, simplify: bool, partial: bool
) -> Loaded:
    ends = labels_of(sources, "sources"), labels_of(targets, "targets")
    amounts = None if weights is None else numbers_of(weights, "weights")
    for name, column in ("targets", ends[1]), ("weights", amounts):
        if column is not None and len(column) != len(ends[0]):
            raise ArgumentError(f"sources has {len(ends[0]):,} rows, but {name} has {len(column):,}")
    count = int(vertices) if isinstance(vertices, numbers.Integral) else None
    listed = None if vertices is None or count is not None else labels_of(vertices, "vertices")
    dtype = common_type(*ends) if listed is None else common_type(listed, *ends)
    if count is not None:
        if dtype == TEXT or not 0 <= count <= MOST_VERTICES:
            raise ArgumentError(f"a count of vertices is for integer labels, and is from 0 to {MOST_VERTICES:,}")
        dtype = dtype if count - 1 <= np.iinfo(dtype).max else np.dtype(np.int64)
    if listed is not None:
        places = (places_in(listed, each, name, dtype) for each, name in zip(ends, ("sources", "targets"), strict=True))
        ends = LabelColumn(next(places), np.dtype(np.int32)), LabelColumn(next(places), np.dtype(np.int32))
    rows = slice(None) if partial else place.ranks.share(len(ends[0]))

    def build() -> Loaded:
        if place.ranks.size > 1:
            whole = [] if partial else [ends[0].native(), ends[1].native(), amounts]
            require_same(place, [*whole, None if listed is None else listed.native()])
        building = _native.Building(place.ranks.native, place.device, bool(directed), bool(simplify), count)
        columns: Any = ends[0].native(rows), ends[1].native(rows), None if amounts is None else amounts[rows]
        if vertices is None:
            native = building.by_label(*columns)
        else:
            by_id: Callable[..., _native.Analyzer] = building.by_id
            native = by_id(*columns, None if listed is None else listed.native(place.ranks.share(len(listed))))
        return Loaded(native, place, agreed_type(place, dtype, len(ends[0]) > 0 or vertices is not None))

    return place.ranks.together("building a graph", build)


def from_matrix(place: Place, matrix: Any, directed: bool, weighted: bool) -> Loaded:
    from scipy import sparse

    rows = sparse.csr_array(matrix)
    if rows.ndim != 2 or rows.shape[0] != rows.shape[1]:
        raise ArgumentError(f"the matrix must be square, but has the shape {rows.shape}")
    if rows.dtype.kind not in "biuf":
        raise TypeError(f"the matrix must hold real numbers, and not {rows.dtype}")
    rows.check_format()
    if (np.diff(rows.indptr) < 0).any():  # which SciPy lets pass if the last is 0
        raise ArgumentError("the matrix is damaged: its indptr falls")
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    if not directed:
        if np.isfinite(rows.data).all() and (rows != rows.T).nnz > 0:
            raise ArgumentError("the matrix of an undirected graph must be symmetric")
        rows = sparse.triu(rows, format="csr")
    offsets, neighbours = (np.require(each, requirements=["C", "A"]) for each in (rows.indptr, rows.indices))
    weights = numbers_of(rows.data, "the matrix") if weighted and rows.dtype != bool else None
    own = place.ranks.share(rows.shape[0])

    def build() -> Loaded:
        if place.ranks.size > 1:
            require_same(place, [offsets, neighbours, weights])
        building = _native.Building(place.ranks.native, place.device, bool(directed), False, rows.shape[0])
        native = building.by_row(offsets[own.start : own.stop + 1], neighbours, weights, own.start)
        return Loaded(native, place, np.dtype(np.int64))

    return place.ranks.together("building a graph", build)
