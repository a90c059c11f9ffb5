"""The library's errors and warnings, in Python's terms."""

import re
import sys
import warnings
from pathlib import Path


class Error(RuntimeError):
    """What Alhena raises of its own. The graph is as usable as before."""


class ArgumentError(Error, ValueError):
    """A call asks for what cannot be done, such as a source that is no vertex."""


class InputError(Error, ValueError):
    """A file or a graph does not hold what it should."""


class OutputError(Error, OSError):
    """A file could not be written."""


class DeviceError(Error):
    """A GPU is missing, is too small, or failed."""


class AlhenaWarning(UserWarning):
    """Something that may be wrong, but did not stop the call."""


KINDS: dict[str, type[Exception]] = {
    "argument": ArgumentError,
    "damaged": InputError,
    "device": DeviceError,
    "input": InputError,
    "memory": MemoryError,
    "output": OutputError,
}
FLAGS = {
    "--comments no": "comments=False",
    "--comments yes": "comments=True",
    "--directed": "directed=True",
    "--header no": "header=False",
    "--header yes": "header=True",
    "--undirected": "directed=False",
    "--unweighted": "unweighted=True",
}


def reworded(message: str) -> str:
    """The library names options as a command line has them. Users' text, which it quotes, stays as it is."""

    def as_keyword(found: re.Match[str]) -> str:
        return FLAGS.get(found[0], f"`{found[1].replace('-', '_')}`") if found[1] else found[0]

    pattern = r"(?<!\w)'[^']*'|(?<![^ (])--([a-z][a-z-]*)(?: (?:yes|no)\b)?"
    return re.sub(pattern, as_keyword, message.removeprefix("build_graph: "))


def error_of(kind: str, message: str) -> Exception:
    return KINDS.get(kind, Error)(reworded(message))


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(reworded(message), AlhenaWarning, stacklevel=level)
