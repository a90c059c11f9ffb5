"""Turns the columns of any library into the arrays that the engine reads in place.

NumPy's numbers pass as they are. All else goes through Arrow, which is imported only then.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
TEXT = np.dtype(object)


def as_arrow(column: Any, name: str) -> Any:
    """One array, with no nulls and no dictionary."""
    import pyarrow as pa

    try:
        is_arrow = hasattr(column, "__arrow_c_stream__") and not hasattr(column, "iloc")
        array = pa.chunked_array(column) if is_arrow else pa.array(column, from_pandas=True)
    except OverflowError:
        return as_arrow(unsigned(column, name), name)
    except (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError) as error:
        raise TypeError(f"{name} must be one column of one type: {error}") from None
    if isinstance(array, pa.ChunkedArray):
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        pieces = [widened(piece) for piece in array.chunks] or [widened(pa.array([], kind))]
        array = pieces[0] if len(pieces) == 1 else pa.concat_arrays(pieces)
    array = widened(array)
    if array.null_count > 0:
        row = np.flatnonzero(array.is_null().to_numpy(zero_copy_only=False))[0]
        raise ValueError(f"{name} has no value in row {row}. Drop such rows, or fill them")
    return array


def widened(array: Any) -> Any:
    import pyarrow as pa

    if pa.types.is_dictionary(array.type):
        return widened(array.dictionary).take(array.indices)
    is_text = pa.types.is_string(array.type) or pa.types.is_string_view(array.type)
    if pa.types.is_decimal(array.type):
        return array.cast(pa.float64() if array.type.scale > 0 else pa.int64())
    return array.cast(pa.large_string()) if is_text else array


def unsigned(column: Any, name: str) -> Array:
    numbers = [int(number) for number in column]
    if not all(0 <= number < 2**64 for number in numbers):
        raise ValueError(f"{name} has integers that no type of 64 bits holds. Give them as text")
    return np.array(numbers, np.uint64)


def values_of(column: Any, name: str) -> Any:
    """A NumPy array of numbers in this machine's byte order, or else an array of Arrow's."""
    if isinstance(column, str | bytes | Mapping | set | frozenset) or not hasattr(column, "__len__"):
        if isinstance(column, str | bytes | Mapping | set | frozenset) or not isinstance(column, Iterable):
            raise TypeError(f"{name} must be a column, such as an array or a list, and not {type(column).__name__}")
        column = list(column)
    if hasattr(column, "iloc") and isinstance(getattr(column, "dtype", None), np.dtype):
        column = column.to_numpy()
    if len(getattr(column, "shape", (0,))) != 1:
        raise ValueError(f"{name} must have one dimension, but has the shape {column.shape}")
    if isinstance(column, np.ndarray):
        if np.ma.is_masked(column):
            raise ValueError(f"{name} has no value in row {np.flatnonzero(np.ma.getmaskarray(column))[0]}")
        if column.dtype.kind in "biuf":
            return np.require(np.asarray(column), column.dtype.newbyteorder("="), ["C", "A"])
        if column.dtype.kind in "SUT":
            column = (np.char.decode(column, "utf-8") if column.dtype.kind == "S" else column).astype(object)
    import pyarrow as pa

    array = as_arrow(column, name)
    if len(array) == 0 and pa.types.is_null(array.type):
        return np.empty(0, np.int64)
    is_number = pa.types.is_integer(array.type) or pa.types.is_floating(array.type) or pa.types.is_boolean(array.type)
    return np.require(array.to_numpy(zero_copy_only=False), requirements=["C", "A"]) if is_number else array


@dataclass
class LabelColumn:
    values: Any  # a NumPy array of integers, or Arrow's of large strings
    dtype: np.dtype[Any]

    def __len__(self) -> int:
        return len(self.values)

    def native(self, rows: slice = slice(None)) -> Array | tuple[Array, Array]:
        part = self.values[rows]
        if self.dtype != TEXT:
            return part.astype(np.int32) if part.itemsize < 4 else part  # type: ignore[no-any-return]
        if len(part) == 0:
            return np.zeros(1, np.int64), np.empty(0, np.uint8)
        _, offsets, text = part.buffers()
        return np.frombuffer(offsets, np.int64, len(part) + 1, 8 * part.offset), np.frombuffer(text or b"", np.uint8)


def labels_of(column: Any, name: str) -> LabelColumn:
    values = values_of(column, name)
    if not isinstance(values, np.ndarray):
        if str(values.type) != "large_string":
            raise TypeError(f"{name} must be integers or text, and not {values.type}")
        return LabelColumn(values, TEXT)
    if values.dtype.kind == "f":
        exact = 2.0 ** min(np.finfo(values.dtype).nmant + 1, 53)
        wrong = np.flatnonzero(~(np.abs(values) < exact) | (values != np.trunc(values)))
        if len(wrong) > 0:
            raise ValueError(f"{name} has {values[wrong[0]]} in row {wrong[0]}, which is not sure to be a whole number")
        values = values.astype(np.int64)
    if values.dtype.kind == "b":
        raise TypeError(f"{name} must be integers or text, and not bool")
    return LabelColumn(values, values.dtype)


def common_type(*columns: LabelColumn) -> np.dtype[Any]:
    """Of the labels of a graph that has these."""
    types = {column.dtype for column in columns if len(column) > 0} or {columns[0].dtype}
    if TEXT in types and len(types) > 1:
        raise TypeError("some labels are integers and some are text. Give them all one type")
    common = np.result_type(*types)
    if common.kind != "f":
        return common
    filled = [column.values for column in columns if len(column) > 0]
    if min(int(values.min()) for values in filled) >= 0:
        return np.dtype(np.uint64)
    if max(int(values.max()) for values in filled) < 2**63:
        return np.dtype(np.int64)
    raise ValueError("no type of 64 bits holds all the labels. Give them as text")


def numbers_of(column: Any, name: str) -> Array:
    """As floats or doubles."""
    values = values_of(column, name)
    if not isinstance(values, np.ndarray):
        raise TypeError(f"{name} must be numbers, and not {values.type}")
    return values if values.dtype == np.float32 else values.astype(np.float64, copy=False)


def places_in(vertices: LabelColumn, ends: LabelColumn, name: str, dtype: np.dtype[Any]) -> Array:
    """Where each end is among the vertices."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if len(ends) == 0:
        return np.empty(0, np.int32)
    kind = pa.large_string() if dtype == TEXT else pa.from_numpy_dtype(dtype)
    places = pc.index_in(pa.array(ends.values).cast(kind), value_set=pa.array(vertices.values).cast(kind))
    if places.null_count > 0:
        row = pc.index(places.is_null(), True).as_py()
        raise ValueError(f"{name} has '{ends.values[row]}' in row {row}, which is not among the vertices")
    return places.to_numpy()  # type: ignore[no-any-return]
