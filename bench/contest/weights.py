"""Skewed weights for a generated graph, which is then named as in grid:20:closed.

GAP has only whole weights, and distances below 2^30. So the kinds that end in -whole are milder, to let it take part.
"""

import math
import random
from array import array
from collections.abc import Callable
from pathlib import Path

# From a source of randomness, the edge's number and its weight.
SKEWS: dict[str, Callable[[random.Random, int, float], float]] = {
    "outlier": lambda _, edge, weight: 1e15 if edge == 1000 else weight,
    "closed": lambda draw, _, weight: 1e9 if draw.random() < 0.01 else weight,
    "lognormal": lambda draw, *_: draw.lognormvariate(0, 5),
    "closed-whole": lambda draw, _, weight: 1e7 if draw.random() < 0.01 else weight,
    "lognormal-whole": lambda draw, *_: min(math.ceil(draw.lognormvariate(2, 3)), 1e6),
}


def reweigh(origin: Path, kind: str, to: Path) -> None:
    """Both files are Gemini's, with two ends and a float for each edge."""
    words, draw = array("f", origin.read_bytes()), random.Random(1)
    words[2::3] = array("f", (SKEWS[kind](draw, edge, weight) for edge, weight in enumerate(words[2::3])))
    to.write_bytes(words)
