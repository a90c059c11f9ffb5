"""Whatever a call is given, it answers or raises an ordinary exception, and the graph stays usable."""

import contextlib
import inspect

import alhena
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse

ORDINARY = (TypeError, ValueError, KeyError)
TRIES = settings(deadline=None, max_examples=400, derandomize=True, database=None)
GRAPH = alhena.Graph.from_edges([0, 1, 2, 2], [1, 2, 0, 3], [1, 2, 3, 4])
METHODS = sorted(name for name in vars(alhena.Graph.__base__) if not name.startswith("_")) + ["subgraph"]

scalars = st.none() | st.booleans() | st.integers(-2, 5) | st.sampled_from([-(2**70), 2**70, 0.5, -1.0, np.nan, np.inf])
words = st.text(max_size=3) | st.sampled_from(["min", "both", "cpm", "cc", "strength", "\ud800", "a\0b"])
any_array = arrays.arrays(
    arrays.scalar_dtypes() | arrays.unicode_string_dtypes(), arrays.array_shapes(min_dims=0, min_side=0, max_side=4)
)
anything = (
    scalars | words | any_array | st.lists(scalars | words, max_size=4) | st.dictionaries(st.integers(0, 5), scalars)
)


@TRIES
@given(anything, anything, anything, anything)
def test_any_columns(sources, targets, weights, vertices):
    with contextlib.suppress(*ORDINARY):
        graph = alhena.Graph.from_edges(sources, targets, weights, vertices=vertices if np.ndim(vertices) else None)
        assert graph.edges == len(sources) and graph.degree().values.sum() == 2 * graph.edges


@TRIES
@given(st.lists(st.integers(-1, 5), min_size=4, max_size=4), st.lists(st.integers(-1, 4), min_size=3, max_size=3))
def test_a_matrix_that_was_tampered_with(offsets, neighbours):
    matrix = sparse.csr_array(np.eye(3))
    matrix.indptr[:], matrix.indices[:] = offsets, neighbours
    with contextlib.suppress(*ORDINARY):
        assert alhena.Graph.from_scipy(matrix).vertices == 3


@pytest.mark.parametrize("name", METHODS)
@settings(TRIES, max_examples=60)
@given(data=st.data())
def test_any_options(name, data):
    method = getattr(GRAPH, name)
    options = {
        option.name: data.draw(anything)
        for option in inspect.signature(method).parameters.values()
        if option.default is option.empty or data.draw(st.integers(0, 2)) == 0
    }
    with contextlib.suppress(*ORDINARY):
        repr(method(**options))
    assert GRAPH.sssp(0).values.tolist() == [0, 1, 3, 7]


def test_the_wrong_device_or_communicator():
    with pytest.raises(ValueError, match="device must be"):
        alhena.Graph.from_edges([1], [2], device="tpu")
    with pytest.raises(TypeError, match="comm must be"):
        alhena.Graph.from_edges([1], [2], comm=3)
    with pytest.raises(TypeError, match="from_edges"):
        alhena.Graph([(1, 2)])
