"""Columns of every library and layout give the same graph, with labels of the type that they had."""

from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from alhena import Graph
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

settings.register_profile("tests", deadline=None, max_examples=150, derandomize=True, database=None)
settings.load_profile("tests")

INTEGERS = [np.dtype(kind + size) for kind in "iu" for size in "1248"]


def unaligned(array):
    return np.frombuffer(b" " + array.tobytes(), array.dtype, offset=1)


NUMBER_FORMS = [
    lambda a: a,
    lambda a: a.astype(a.dtype.newbyteorder()),
    lambda a: np.repeat(a, 3)[::3],
    lambda a: a[::-1].copy()[::-1],
    unaligned,
    np.ma.array,
    pd.Series,
    pd.Index,
    lambda a: pd.array(a),
    lambda a: pd.Series(a, dtype="category"),
    pl.Series,
    lambda a: pa.array(np.append(a, a))[len(a) :],
    lambda a: pa.chunked_array([a[:1], a[1:]]),
]
TEXT_FORMS = [
    list,
    iter,
    lambda t: np.array(t, object),
    lambda t: np.array(t, str),
    lambda t: np.array(t, np.dtypes.StringDType()),
    pd.Series,
    lambda t: pd.Series(t, dtype=object),
    pd.Categorical,
    pl.Series,
    lambda t: pl.Series(t, dtype=pl.Categorical),
    lambda t: pa.array(["skipped", *t])[1:],
    lambda t: pa.array(t, pa.string_view()),
    lambda t: pa.chunked_array([pa.array(part, pa.string()).dictionary_encode() for part in (t[:1], t[1:])]),
]


def rows_of(graph):
    return Counter(zip(*graph.to_arrow().to_pydict().values(), strict=True))


@st.composite
def edges_among(draw, labels):
    pool = st.sampled_from(draw(st.lists(labels, min_size=1, max_size=6)))
    return draw(st.lists(st.tuples(pool, pool, st.integers(-8, 8).map(lambda n: n / 4)), min_size=1, max_size=12))


@given(st.data(), st.sampled_from(INTEGERS), st.lists(st.sampled_from(NUMBER_FORMS), min_size=3, max_size=3))
def test_integers_of_any_width_keep_it(data, dtype, forms):
    edges = data.draw(edges_among(st.integers(np.iinfo(dtype).min, np.iinfo(dtype).max)))
    types = dtype, dtype, data.draw(st.sampled_from("fd"))
    graph = Graph.from_edges(
        *(form(np.array(c, t)) for form, c, t in zip(forms, zip(*edges, strict=True), types, strict=True))
    )
    assert rows_of(graph) == Counter(edges)
    assert graph.labels.tolist() == sorted({end for edge in edges for end in edge[:2]})
    assert graph.labels.dtype == graph.cc().values.dtype == graph.subgraph(around=edges[0][0]).labels.dtype == dtype


@given(st.data(), st.lists(st.sampled_from(TEXT_FORMS), min_size=2, max_size=2))
def test_text_stays_text(data, forms):
    words = st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=30)
    edges = data.draw(edges_among(words | st.sampled_from(["7", "07", "-1", "10", "1.0", "nan", "a,b"])))
    sources, targets, weights = map(list, zip(*edges, strict=True))
    graph = Graph.from_edges(forms[0](sources), forms[1](targets), weights)
    assert rows_of(graph) == Counter(edges)
    assert graph.degree().to_dict() == Counter(sources + targets)
    assert graph.bfs(sources[0])[sources[0]] == 0


def test_columns_of_two_types_get_one_that_holds_both():
    for sources, targets, dtype in [
        (np.int8([-1]), np.uint8([255]), np.int16),
        (np.int64([1]), np.uint64([2**64 - 1]), np.uint64),
        (np.int64([-1]), np.uint64([2]), np.int64),
        (np.array([1.0]), [2], np.int64),
        ([1], [2**63], np.uint64),
    ]:
        labels = Graph.from_edges(sources, targets).labels
        assert labels.dtype == dtype and labels.tolist() == [int(sources[0]), int(targets[0])]


def test_vertices_need_no_edges():
    assert Graph.from_edges([], []).pagerank().to_dict() == {}
    assert Graph.from_edges([], [], vertices=["b", "a"]).cc().to_dict() == {"a": "a", "b": "b"}
    assert Graph.from_edges(np.int8([1]), np.int8([0]), vertices=200).degree()[199] == 0
    assert Graph.from_edges([9], [5], vertices=[9, 7, 5]).bfs(9).to_dict() == {5: 1, 7: np.inf, 9: 0}


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array, sparse.lil_matrix, np.array])
def test_a_matrix_comes_back_the_same(form):
    dense = np.random.default_rng(2).integers(0, 4, (9, 9)) // 2 * 3
    assert np.array_equal(Graph.from_scipy(form(dense)).to_scipy().toarray(), dense)
    both = Graph.from_scipy(form(dense + dense.T), directed=False)
    assert (
        np.array_equal(both.to_scipy().toarray(), dense + dense.T) and both.edges == np.triu(dense + dense.T > 0).sum()
    )
    assert not Graph.from_scipy(form(dense > 0)).weighted
    with pytest.raises(ValueError, match="symmetric"):
        Graph.from_scipy(form(dense), directed=False)


@pytest.mark.parametrize(
    ("columns", "error", "message"),
    [
        (([1, None], [1, 2]), ValueError, "sources has no value in row 1"),
        ((["a"], pd.Series([np.nan], dtype="str")), ValueError, "targets has no value in row 0"),
        ((pl.Series([1, None]), [1, 2]), ValueError, "no value in row 1"),
        ((pa.DictionaryArray.from_arrays([0, 1], ["a", None]), ["a", "b"]), ValueError, "no value in row 1"),
        ((np.ma.array([1, 2], mask=[0, 1]), [1, 2]), ValueError, "no value in row 1"),
        ((np.array([1, np.nan]), [1, 2]), ValueError, "nan in row 1"),
        (([1.5], [1]), ValueError, "1.5 in row 0"),
        ((np.float32([2**24]), [1]), ValueError, "not sure to be a whole number"),
        (([1], [2], np.array([np.nan])), ValueError, r"weights\[0\]"),
        (([1], [2], ["3"]), TypeError, "weights must be numbers"),
        (([1, 2], [2]), ValueError, "sources has 2 rows, but targets has 1"),
        (([1], [2], [1, 2]), ValueError, "weights has 2"),
        (([1], ["a"]), TypeError, "some labels are integers and some are text"),
        (([1, "a"], [1, 2]), TypeError, "one type"),
        (([True], [False]), TypeError, "not bool"),
        (([""], ["a"]), ValueError, "empty"),
        (([-1], [2**63]), ValueError, "no type of 64 bits"),
        (([2**64], [1]), ValueError, "no type of 64 bits"),
        (("ab", "cd"), TypeError, "must be a column"),
        ((np.zeros((2, 2), int), [1, 2]), ValueError, "one dimension"),
    ],
)
def test_what_is_wrong_is_named(columns, error, message):
    with pytest.raises(error, match=message):
        Graph.from_edges(*columns)


def test_listed_vertices_must_be_distinct_and_complete():
    with pytest.raises(ValueError, match="targets has 'c' in row 0, which is not among the vertices"):
        Graph.from_edges(["a"], ["c"], vertices=["a", "b"])
    with pytest.raises(ValueError, match="distinct"):
        Graph.from_edges(["a"], ["b"], vertices=["a", "b", "a"])
    with pytest.raises(ValueError, match="below 2"):
        Graph.from_edges([0], [2], vertices=2)
