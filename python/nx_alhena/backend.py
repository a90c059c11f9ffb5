"""What NetworkX asks of a backend."""

from typing import Any

from . import centrality, clusters, components, distances, paths
from .network import Network
from .registry import ANSWERS, Answer

__all__ = ["can_run", "centrality", "clusters", "components", "convert_from_nx", "convert_to_nx", "distances", "paths"]

# With fewer nodes, NetworkX is done before a graph is converted.
LEAST_NODES = 100


def convert_from_nx(graph: Any, **_wanted: Any) -> Network:
    """The edges and their weights are read when a function first needs them."""
    return Network(graph)


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result.original if isinstance(result, Network) else result


def can_run(name: str, arguments: Any, keywords: Any) -> bool | str:
    try:
        return ANSWERS[name].objection(ANSWERS[name].bind(arguments, keywords)) or True
    except TypeError as error:
        return str(error)


def should_run(name: str, arguments: Any, keywords: Any) -> bool | str:
    """Asked only under a priority, and not where a call names this backend."""
    given = ANSWERS[name].bind(arguments, keywords)
    if name == "leiden_communities":
        return True  # NetworkX may have none of its own
    if len(given["G"]) < LEAST_NODES:
        return "the graph is small"
    narrowing = ("cutoff", "ebunch", "nodes", "u", "nbunch", "target" if "source" in given else "")
    if ANSWERS[name].is_local or any(given.get(each) is not None for each in narrowing):
        return "NetworkX may need to see only a little of the graph"
    return True


def __getattr__(name: str) -> Answer:
    if name not in ANSWERS:
        raise AttributeError(name)
    return ANSWERS[name]
