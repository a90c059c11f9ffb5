"""Checks of Alhena's answer that need no peer."""

import math

from .engines import Answer, run_alhena
from .graph import Graph


def obeys_identity(graph: Graph, algorithm: str, answer: Answer) -> bool | None:
    """None if the algorithm has none."""
    if algorithm.startswith("pagerank"):  # a lost or doubled message would change the sum
        expected = 1.0
    elif algorithm == "bc":  # a shortest path of d edges passes through d - 1 vertices
        expected = math.fsum(depth - 1 for depth in run_alhena(graph, "bfs")[1].values if 0 < depth < math.inf)
    else:
        return None
    return math.isclose(
        math.fsum(answer.values), expected, rel_tol=1e-6 if algorithm.endswith(("single", "converged")) else 1e-10
    )
