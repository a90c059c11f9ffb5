"""Each of the backend's functions against NetworkX's own, on graphs that its test suite is short of."""

import copy
import inspect
import logging
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
import pytest
from nx_alhena import FUNCTIONS
from nx_alhena.backend import ANSWERS

nx.config.warnings_to_ignore.add("cache")

# Their answers are one of several, which other tests check.
NOT_UNIQUE = {
    "leiden_communities",
    "bidirectional_shortest_path",
    "bidirectional_dijkstra",
    "dijkstra_path",
    "bellman_ford_path",
}
TIGHT = {"pagerank": {"tol": 1e-13, "max_iter": 1000}, "katz_centrality": {"alpha": 0.01, "tol": 1e-12}}
TIGHT |= {"katz_centrality_numpy": {"alpha": 0.01}, "eigenvector_centrality": {"tol": 1e-9}}


def graphs():
    for kind in nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph:
        for edges, weigh in (25, int), (90, lambda weight: weight / 4):
            made = kind()
            nodes = [(i,) if i % 3 == 0 else f"n{i}" if i % 3 == 1 else -i for i in range(19, -1, -1)]
            made.add_nodes_from(nodes)
            pairs = list(nx.gnm_random_graph(20, edges, seed=edges, directed=True).edges)
            for i, (u, v) in enumerate(pairs + pairs[:5] + [(2, 2)] * (edges == 25)):
                made.add_edge(nodes[u], nodes[v], **({"weight": weigh(1 + i % 5)} if i % 4 else {}))
            yield made


def outcome(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
        return list(result) if isinstance(result, Iterator) else result
    except nx.NetworkXException as error:
        return type(error)


def assert_alike(ours, theirs):
    if isinstance(theirs, nx.Graph):
        assert nx.utils.graphs_equal(ours, theirs)
    elif isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs:
            assert_alike(ours[key], theirs[key])
    elif isinstance(theirs, list) and theirs and isinstance(theirs[0], set):
        assert sorted(ours, key=lambda group: min(map(str, group))) == sorted(
            theirs, key=lambda group: min(map(str, group))
        )
    elif isinstance(theirs, list | tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair)
    elif isinstance(theirs, int | float):
        assert type(ours) in (int, float, bool) and ours == pytest.approx(theirs, abs=1e-6)
    else:
        assert ours == theirs


def test_it_offers_what_it_declares():
    assert sorted(ANSWERS) == FUNCTIONS.split() and len(ANSWERS) >= 50
    page = Path("docs/networkx.md").read_text()
    assert [name for name in ANSWERS if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", sorted(set(ANSWERS) - NOT_UNIQUE))
def test_answers_and_errors_are_those_of_networkx(name):
    function = getattr(nx, name, None) or getattr(nx.dag, name)
    parameters = inspect.signature(ANSWERS[name].function).parameters
    required = [each for each, given in ANSWERS[name].theirs.parameters.items() if given.default is given.empty][1:]
    compared = 0
    for made in graphs():
        values = {"source": "n1", "target": -5, "u": "n1", "v": -5, "n": "n1", "distance": 2}
        for more in [
            {},
            *([{"weight": "weight"}] * ("weight" in parameters)),
            *([{"cutoff": 2}] * ("cutoff" in parameters)),
        ]:
            options = {each: values[each] for each in required} | TIGHT.get(name, {}) | more
            theirs = outcome(function, made, **options, backend="networkx")
            try:
                ours = outcome(function, made, **options, backend="alhena")
            except NotImplementedError:
                continue
            if theirs is not nx.PowerIterationFailedConvergence:
                assert_alike(ours, theirs)
                compared += not isinstance(theirs, type)
    assert compared > 0


@pytest.mark.parametrize("made", list(graphs()))
def test_paths_are_shortest_and_integers_stay_so(made):
    lengths = nx.single_source_dijkstra_path_length(made, "n1", backend="alhena")
    assert list(lengths.values()) == sorted(lengths.values())
    is_whole = all(isinstance(weight, int) for *_, weight in made.edges(data="weight", default=1))
    assert {type(length) for length in lengths.values()} == {int if is_whole else float}
    weighed = copy.deepcopy(made)
    for *_, data in weighed.edges(data=True):
        data.setdefault("weight", 1)
    for target in lengths:
        for function in nx.dijkstra_path, nx.bellman_ford_path:
            path = function(made, "n1", target, backend="alhena")
            assert nx.path_weight(weighed, path, "weight") == nx.dijkstra_path_length(made, "n1", target)


def test_samples_are_those_that_networkx_draws():
    for made in graphs():
        for normalized in True, False:
            options = {"k": 5, "seed": 4, "normalized": normalized}
            assert_alike(
                nx.betweenness_centrality(made, **options, backend="alhena"), nx.betweenness_centrality(made, **options)
            )


def test_leiden_finds_the_cliques():
    found = nx.community.leiden_communities(nx.ring_of_cliques(4, 6), resolution=0.5, seed=1, backend="alhena")
    assert found == [set(range(start, start + 6)) for start in range(0, 24, 6)]


def test_what_is_not_honoured_is_declined():
    made = nx.path_graph(3)
    for function, options in [
        (nx.pagerank, {"dangling": {0: 1}}),
        (nx.betweenness_centrality, {"weight": "weight"}),
        (nx.closeness_centrality, {"wf_improved": False}),
        (nx.single_source_dijkstra_path_length, {"source": 0, "weight": lambda *_: 2}),
    ]:
        with pytest.raises(NotImplementedError):
            function(made, **options, backend="alhena")


def test_a_priority_takes_large_graphs_and_sees_changes(caplog):
    large, small = nx.path_graph(300), nx.path_graph(5)
    with nx.config.backend_priority(algos=["alhena"]), caplog.at_level(logging.DEBUG, "networkx"):
        assert nx.is_connected(small) and "Using backend 'alhena'" not in caplog.text
        assert nx.is_connected(large) and "Using backend 'alhena'" in caplog.text
        large.remove_edge(7, 8)
        assert not nx.is_connected(large)
        large.add_edge(7, 8, weight=-1)
        assert sum(nx.pagerank(large, alpha=0.1).values()) == pytest.approx(1, abs=0.1)  # by NetworkX itself


def test_a_view_of_a_multigraph_hides_its_edges():
    view = nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 0)]).edge_subgraph([(0, 1, 1), (1, 2, 0)])
    assert nx.is_tree(view, backend="alhena")


def test_a_subclass_with_other_edges_is_declined():
    class Complement(nx.Graph):
        def __getitem__(self, node):
            return {other: {} for other in self if other != node and other not in self._adj[node]}

    with pytest.raises(NotImplementedError):
        nx.core_number(Complement([(0, 1), (1, 2)]), backend="alhena")
