"""One script alone, under both kinds of mpirun, under srun and with mpi4py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = [sys.executable, str(Path(__file__).with_name("on_ranks.py"))]
LAUNCHERS = {
    "built": [os.environ["ALHENA_MPIEXEC"], "-n"],
    "mpich": ["mpiexec.mpich", "-n"],
    "srun": ["env", "OMPI_MCA_btl=^openib,ofi,uct", "slurm/local-cluster", "srun", "-N"],
}


def launch(launcher, ranks, *words):
    needed = "slurmctld" if launcher == "srun" else LAUNCHERS[launcher][0]
    if not shutil.which(needed, path=os.environ["PATH"] + ":/usr/sbin"):
        assert not os.environ.get("CI"), f"tests may not skip in CI: no {needed}"
        pytest.skip(f"no {needed}")
    command = [*LAUNCHERS[launcher], str(ranks), *map(str, words)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=200, check=False)
    return done.returncode, done.stdout + done.stderr


def test_alone():
    assert subprocess.check_output([*SCRIPT, "answers", "1"], text=True) == "all is well\n"


@pytest.mark.parametrize(("launcher", "ranks"), [("built", 3), ("mpich", 2), ("srun", 2)])
def test_every_rank_is_used(launcher, ranks):
    status, said = launch(launcher, ranks, *SCRIPT, "answers", ranks)
    assert status == 0 and said.count("all is well") == 1, said


def test_a_communicator_of_mpi4py():
    status, said = launch("built", 3, *SCRIPT, "halves", 3)
    assert status == 0 and "all is well" in said, said


@pytest.mark.parametrize(
    ("launcher", "case", "message"),
    [
        ("built", "differing", "give partial=True"),
        ("built", "leaving", "rank 0 has come to cc, but rank 1 to the end of the script"),
        ("built", "failing", "the last rank fails"),
        ("srun", "failing", "the last rank fails"),
        ("srun", "failing_first", "the last rank fails"),
    ],
)
def test_a_fault_on_one_rank_ends_the_job(launcher, case, message):
    status, said = launch(launcher, 2, *SCRIPT, case, 2)
    assert status != 0 and message in said and "all is well" not in said, said


@pytest.mark.parametrize("launcher", ["built", "mpich"])
def test_the_command_runs_on_ranks(launcher, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(f"{name} x\nx y\n")
    command = [sys.executable, "-m", "alhena"]
    status, said = launch(launcher, 2, *command, "bfs", tmp_path / "a", "-o", tmp_path / "depths.tsv")
    assert status == 0 and "2 ranks" in said and (tmp_path / "depths.tsv").read_text() == "a\t0\nx\t1\ny\t2\n", said
    status, said = launch(launcher, 2, *command, "batch", "cc", tmp_path / "a", tmp_path / "b", "-o", tmp_path / "out")
    assert status == 0 and (tmp_path / "out/b.tsv").read_text() == "b\tb\nx\tb\ny\tb\n", said
