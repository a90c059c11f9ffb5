"""For tests written in Python: running the built programs, and finding the public data."""

import os
import subprocess
from pathlib import Path

import pytest


def run(program: str, *arguments: object, ranks: int = 1, threads: int = 2, status: int = 0) -> str:
    """Runs a program such as "toolkits/bfs", checks its exit status, and returns all that it printed."""
    launcher = [os.environ["ALHENA_MPIEXEC"], "-n", str(ranks)] if ranks > 1 else []
    done = subprocess.run(
        [*launcher, f"{os.environ['ALHENA_PROGRAMS']}/{program}", *map(str, arguments)],
        env={**os.environ, "OMP_NUM_THREADS": str(threads)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def public_data(name: str) -> Path:
    """A file such as "graphs/snap/wiki-Vote.txt". Without it the test is skipped, or in CI fails."""
    path = Path(os.environ["ALHENA_TEST_DATA"], name)
    if not path.exists():
        assert not os.environ.get("CI"), f"tests may not skip in CI: no {path}"
        pytest.skip(f"no {path}")
    return path
