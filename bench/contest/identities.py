"""Checks of Alhena's answer that need no peer."""

import math

from .engines import Answer, run_alhena
from .graph import Graph


def obeys_identity(graph: Graph, algorithm: str, answer: Answer) -> bool:
    """False if there is none to test. Exits if the answer breaks one."""
    if algorithm.startswith("pagerank"):  # a lost or doubled message would change the sum
        expected = 1.0
    elif algorithm == "bc":  # a shortest path of d edges passes through d - 1 vertices
        expected = math.fsum(depth - 1 for depth in run_alhena(graph, "bfs")[1].values if 0 < depth < math.inf)
    else:
        return False
    total = math.fsum(answer.values)
    if not math.isclose(total, expected, rel_tol=1e-6 if algorithm.endswith("single") else 1e-10):
        raise SystemExit(f"Alhena's {algorithm} of {graph.name} sums to {total}, and not to {expected}.")
    return True
