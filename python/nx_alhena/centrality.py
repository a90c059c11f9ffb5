"""Scores for each node."""

from typing import Any

import alhena
import networkx as nx
import numpy as np

from .components import is_strongly_connected
from .network import Network, require
from .registry import answers, answers_locally

Scores = dict[Any, Any]


@answers
def pagerank(G: Network, alpha: float, personalization: Any, max_iter: int, tol: float, weight: object) -> Scores:
    if len(G) == 0:
        return {}
    shares = None
    if personalization is not None:
        shares = np.array([personalization.get(node, 0) for node in G.nodes], float)
        if shares.sum() == 0:
            raise ZeroDivisionError
    ranks = G.graph(weight).pagerank(alpha, tolerance=len(G) * tol, personalize=shares)
    if ranks.rounds > max_iter:
        raise nx.PowerIterationFailedConvergence(max_iter)
    return G.by_node(ranks.values)


@answers
def hits(G: Network, tol: float) -> tuple[Scores, Scores]:
    if len(G) == 0:
        return {}, {}
    require(len(G.edges.sources) > 0, "a graph with no edges")
    scores = G.graph("weight").hits(tolerance=min(tol, 1e-10))
    return G.by_node(scores["hub"].values), G.by_node(scores["authority"].values)


def eigenvector(G: Network, weight: object, tolerance: float) -> Scores:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")
    scores = G.graph(weight).eigenvector(tolerance=tolerance)
    require(scores.figures["eigenvalue"] > 0, "a graph with no cycle")
    return G.by_node(scores.values)


@answers
def eigenvector_centrality(G: Network, tol: float, weight: object) -> Scores:
    return eigenvector(G, weight, min(tol, 1e-8))


@answers
def eigenvector_centrality_numpy(G: Network, weight: object) -> Scores:
    if len(G) > 0 and not is_strongly_connected(G):
        raise nx.AmbiguousSolution(
            "`eigenvector_centrality_numpy` does not give consistent results for disconnected graphs"
        )
    return eigenvector(G, weight, 1e-12)


@answers
def katz_centrality(G: Network, alpha: float, beta: Any, tol: float, normalized: bool, weight: object) -> Scores:
    if len(G) == 0:
        return {}
    require(isinstance(beta, int | float), "a beta for each node")
    graph = G.graph(weight)
    try:
        return G.by_node(graph.katz(alpha, beta, raw=not normalized, tolerance=min(tol, 1e-10)).values)
    except alhena.ArgumentError as error:
        if "grow without end" in str(error) and not nx.is_directed_acyclic_graph(G.original, backend="networkx"):
            raise nx.PowerIterationFailedConvergence(1000) from None
        raise


@answers
def katz_centrality_numpy(G: Network, alpha: float, beta: Any, normalized: bool, weight: object) -> Scores:
    if len(G) == 0:
        return {}
    require(isinstance(beta, int | float), "a beta for each node")
    require(not isinstance(alpha, complex), "a complex alpha")
    return G.by_node(G.graph(weight).katz(alpha, beta, raw=not normalized, tolerance=1e-14).values)


@answers
def betweenness_centrality(G: Network, k: int | None, normalized: bool, seed: Any) -> Scores:
    n, graph = len(G), G.graph(simplify=True)
    if n <= 2 or k is None or k == n:
        pairs = (n - 1) * (n - 2) / (1 if G.is_directed() else 2)
        return G.by_node(graph.bc().values / (pairs if normalized and n > 2 else 1)) if n > 0 else {}
    require(k > 1, "fewer than two samples")
    sources = seed.sample(range(n), k)  # which draws the same nodes as NetworkX does
    others = np.full(n, k)
    others[sources] -= 1
    scale = 1 / (n - 2) if normalized else (n - 1) / (1 if G.is_directed() else 2)
    return G.by_node(graph.bc(sources).values * scale / others)


@answers
def closeness_centrality(G: Network) -> Scores:
    return G.by_node(G.graph().closeness().values)


@answers
def harmonic_centrality(G: Network) -> Scores:
    return G.by_node(G.graph().closeness(harmonic=True).values)


def share_of_others(G: Network, out: bool, into: bool) -> Scores:
    return G.by_node(G.degrees(out, into) * (1 / (len(G) - 1))) if len(G) > 1 else dict.fromkeys(G.nodes, 1)


@answers_locally
def degree_centrality(G: Network) -> Scores:
    return share_of_others(G, True, True)


@answers_locally
def in_degree_centrality(G: Network) -> Scores:
    return share_of_others(G, False, True)


@answers_locally
def out_degree_centrality(G: Network) -> Scores:
    return share_of_others(G, True, False)
