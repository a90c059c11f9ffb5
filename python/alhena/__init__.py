"""Graph analytics on CPUs, GPUs and MPI clusters.

>>> import alhena
>>> graph = alhena.Graph.from_edges(["ann", "bob", "cy"], ["bob", "cy", "bob"])
>>> graph.pagerank().top(1)[0][0]
'bob'

Under mpirun or srun, one script uses every rank. Every rank must then make the same calls, in the same order.
"""

from . import _native
from ._display import Report
from ._errors import AlhenaWarning, ArgumentError, DeviceError, Error, InputError, OutputError
from ._files import github, read
from ._graph import Graph
from ._ranks import rank, ranks
from ._results import Path, Result, Table
from ._worker import set_progress, set_threads, threads

__version__: str = _native.version
__all__ = [
    "AlhenaWarning",
    "ArgumentError",
    "DeviceError",
    "Error",
    "Graph",
    "InputError",
    "OutputError",
    "Path",
    "Report",
    "Result",
    "Table",
    "github",
    "rank",
    "ranks",
    "read",
    "set_progress",
    "set_threads",
    "threads",
]

for _name in __all__:
    globals()[_name].__module__ = __name__
