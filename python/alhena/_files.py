"""Graphs from files, and from GitHub's event logs."""

import errno
import operator
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._building import MOST_VERTICES
from ._errors import ArgumentError, InputError, reworded
from ._graph import Device, Graph
from ._loaded import Loaded, Place, listed
from ._ranks import environment_for_children
from ._worker import pass_on, shows_progress

PathName = str | os.PathLike[str]

PROGRAMS = Path(__file__).parent / "programs"


def names_of(paths: PathName | Iterable[PathName]) -> list[str]:
    names = [os.fsdecode(path) for path in listed(paths)]
    if not names:
        raise ArgumentError("give a path")
    for name in names:
        if not os.path.exists(name):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return names


def read(
    path: PathName | Iterable[PathName],
    *,
    format: str = "auto",
    directed: bool | None = None,
    unweighted: bool = False,
    simplify: bool = False,
    columns: Sequence[str | int] | None = None,
    header: bool | None = None,
    comments: bool | None = None,
    vertices: int | None = None,
    vertex_file: PathName = "",
    labels: PathName = "",
    comm: Any = None,
    device: Device = "auto",
    gather: bool = True,
) -> Graph:
    """Reads a graph of any format, or several Parquet or Arrow files as one edge list.

    The keywords are the toolkits' reading options, which docs/formats.md explains. `columns` has the source, the target
    and perhaps the weight, by name or by number from 1. Labels are integers if all spell one that 64 bits hold.
    """
    place, (first, *parts) = Place.of(comm, device, gather), names_of(path)
    known = {name.replace("_", "-"): each for name, each in _native.Format.__members__.items()}
    if format not in known:
        raise ArgumentError(f"format must be one of {', '.join(known)}")
    chosen = [str(column) for column in (columns.split(",") if isinstance(columns, str) else columns or ())]
    if columns is not None and (len(chosen) not in (2, 3) or {"", "0"} & set(chosen)):
        raise ArgumentError("give two or three columns, by name or by number from 1")
    if vertices is not None and not 0 <= operator.index(vertices) <= MOST_VERTICES:
        raise ArgumentError(f"vertices must be from 0 to {MOST_VERTICES:,}")
    choices = {"directed": directed, "header": header, "comments": comments}
    if any(choice not in (None, True, False) for choice in choices.values()):
        raise TypeError("directed, header and comments must each be True, False or None")
    options: dict[str, Any] = {name: None if choice is None else bool(choice) for name, choice in choices.items()}
    options |= {"format": known[format], "unweighted": bool(unweighted), "simplify": bool(simplify), "columns": chosen}
    options |= {
        "vertices": vertices,
        "vertex_file": os.fsdecode(vertex_file),
        "labels": os.fsdecode(labels),
        "parts": parts,
    }

    def load() -> Loaded:
        return Loaded(_native.read(place.ranks.native, place.device, first, options), place)

    return Graph(place.ranks.together("reading a graph", load))


def preprocess(inputs: list[str], output: str, options: dict[str, Any]) -> None:
    words = [f"--output={output}"]
    for name, value in options.items():
        flag = f"--{name.rstrip('_').replace('_', '-')}"
        if value is not None and value is not False:
            words.append(flag if value is True else f"{flag}={','.join(map(str, listed(value)))}")
    command = [str(PROGRAMS / "preprocess/github"), *map(os.path.abspath, inputs), *words]
    if shows_progress():
        print("Reading the events...", file=sys.stderr)
    done = subprocess.run(command, env=environment_for_children(), capture_output=True, errors="replace", check=False)
    said = [line.removeprefix("github: ").partition(": ") for line in done.stderr.splitlines()]
    pass_on(
        [("remark", line) for line in done.stdout.splitlines()]
        + [(kind, text) for kind, _, text in said if kind == "warning"]
    )
    if done.returncode != 0:
        reason = "\n".join(text for kind, _, text in said if kind == "error") or done.stderr
        raise (ArgumentError if done.returncode == 2 else InputError)(
            reworded(reason.removesuffix(". See github --help"))
        )


def github(
    logs: PathName | Iterable[PathName],
    *,
    output: PathName | None = None,
    comm: Any = None,
    device: Device = "auto",
    gather: bool = True,
    **options: Any,
) -> Graph:
    """Turns files or folders of GitHub's event logs into a graph, which `output` keeps as a file.

    The other keywords are the options of preprocess/github, such as graph="developers" or keep_bots=True; write `from_`
    for --from. Its summary goes to the logger "alhena". On several ranks, the first does the work, in a folder that all
    must see: that of `output`, or else the current one.
    """
    if "split" in options:
        raise ArgumentError("split makes many graphs. Run `alhena github` for that, and read them")
    ranks, inputs = Place.of(comm, device, gather).ranks, names_of(logs)
    folder, name = None, ""
    if ranks.rank == 0:
        folder = None if output else tempfile.TemporaryDirectory(dir="." if ranks.size > 1 else None)
        name = os.path.abspath(os.path.join(folder.name, "github.dat") if folder else os.fsdecode(output or ""))
        preprocess(inputs, name, options)
    name = ranks.together("github", lambda: ranks.native.all_gather(name))[0]
    graph = read(name, comm=comm, device=device, gather=gather)
    graph._loaded.files = folder
    return graph
