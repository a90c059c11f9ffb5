"""The functions that the backend offers, and the rule by which it declines a call.

A function here lists only the arguments that it honours, and has no defaults. Those come from NetworkX's own function,
and a call that gives any other argument is declined. So nothing is ignored, even if a later NetworkX adds to them.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import alhena
import networkx as nx

from .network import require

Function = TypeVar("Function", bound=Callable[..., Any])


def redefines_edges(graph: object) -> bool:
    own = (kind for kind in type(graph).__mro__ if not kind.__module__.startswith("networkx.classes."))
    return any(vars(kind).keys() & {"__getitem__", "neighbors", "adj", "adjacency", "edges", "degree"} for kind in own)


@dataclass
class Answer:
    function: Callable[..., Any]
    is_local: bool  # NetworkX may need to see only a little of the graph

    @cached_property
    def theirs(self) -> inspect.Signature:
        return inspect.signature(nx.utils.backends._registered_algorithms[self.function.__name__].orig_func)

    @cached_property
    def honoured(self) -> set[str]:
        return set(inspect.signature(self.function).parameters)

    def bind(self, arguments: Any, keywords: Any) -> dict[str, Any]:
        bound = self.theirs.bind(*arguments, **keywords)
        bound.apply_defaults()
        return dict(bound.arguments)

    def objection(self, given: dict[str, Any]) -> str:
        for name, value in given.items():
            default = self.theirs.parameters[name].default
            if name not in self.honoured and not (type(value) is type(default) and value == default):
                return f"the argument {name}"
            if name in ("weight", "distance") and callable(value):
                return "a function for a weight"
            if name == "G" and redefines_edges(getattr(value, "original", value)):
                return "a subclass that has its own idea of the edges"
        return ""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        given = self.bind(arguments, keywords)
        objection = self.objection(given)
        require(not objection, objection)
        try:
            return self.function(**{name: value for name, value in given.items() if name in self.honoured})
        except (alhena.ArgumentError, alhena.InputError) as error:
            raise NotImplementedError(f"Alhena declines this call: {error}") from None


ANSWERS: dict[str, Answer] = {}


def answers(function: Function) -> Function:
    ANSWERS[function.__name__] = Answer(function, False)
    return function


def answers_locally(function: Function) -> Function:
    ANSWERS[function.__name__] = Answer(function, True)
    return function
