"""Which ranks share a graph, and keeping them in step. MPI starts only when a launcher's job first needs it."""

import atexit
import os
import signal
import sys
import time
from collections.abc import Callable
from types import TracebackType
from typing import Any, TypeVar

from . import _native
from ._errors import Error
from ._worker import pass_on, perform

T = TypeVar("T")

OWNER = "ALHENA_RANK_PROCESS"  # a rank's children inherit its launcher's variables, but are no ranks
LEAVING = "the end of the script"
SECONDS_TO_BE_HEARD = 1  # an abort may end Slurm's step before it has passed the traceback on
SECONDS_TO_END_JOB = 30


class Ranks:
    def __init__(self, native: _native.Communicator) -> None:
        self.native = native
        self.rank, self.size = native.rank, native.size
        self.process = os.getpid()

    def together(self, title: str, work: Callable[[], T]) -> T:
        """Ranks first tell each other what they have come to do, so that a difference is an error, and not a hang."""
        if self.size > 1 and self.process != os.getpid():
            raise Error("a child process cannot use a graph that its parent shares with other ranks")

        def meet_and_work() -> T:
            titles = self.native.all_gather(title)
            other = next((rank for rank, each in enumerate(titles) if each != title), None)
            if other is not None:
                raise Error(
                    f"rank {self.rank} has come to {title}, but rank {other} to {titles[other]}. "
                    "Every rank must make the same calls"
                )
            return work()

        return perform(title, work if self.size == 1 else meet_and_work, self.rank == 0)

    def share(self, count: int) -> slice:
        return slice(count * self.rank // self.size, count * (self.rank + 1) // self.size)


class Job:
    """This process's part in MPI."""

    def __init__(self) -> None:
        self.process = os.getpid()
        self.has_launcher = _native.is_launched() and os.environ.setdefault(OWNER, str(self.process)) == str(
            self.process
        )
        self.must_end_mpi = False
        self.world: Ranks | None = None
        self.given: dict[int, tuple[object, Ranks]] = {}  # by the id of a communicator, which is so kept alive
        self.earlier_hook = sys.excepthook
        if self.has_launcher:
            sys.excepthook = self.end_all

    def is_rank(self) -> bool:
        return self.has_launcher and self.process == os.getpid()

    def join(self, make: Callable[[], _native.Communicator]) -> Ranks:
        def start() -> tuple[_native.Communicator, str]:
            if _native.start_mpi():
                self.must_end_mpi = True
            native = make()
            return native, native.choose_threads()

        native, advice = perform("starting MPI", start)
        if advice and native.rank == 0:
            pass_on([("advice", advice)])
        atexit.unregister(self.leave)
        atexit.register(self.leave)
        return Ranks(native)

    def ranks_for(self, comm: Any) -> Ranks:
        if comm is False or (comm is None and not self.is_rank()):
            return ALONE
        if comm is None:
            self.world = self.world or self.join(_native.world)
            return self.world
        mpi = sys.modules.get("mpi4py.MPI")
        if mpi is None or not isinstance(comm, mpi.Intracomm) or comm == mpi.COMM_NULL:
            raise TypeError("comm must be an intracommunicator of mpi4py, None for every rank, or False for this one")
        if id(comm) not in self.given:
            self.given[id(comm)] = comm, self.join(lambda: _native.communicator_of(mpi._handleof(comm)))
        return self.given[id(comm)][1]

    def end_all(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """The other ranks would wait for ever for one that has failed."""
        self.earlier_hook(kind, error, trace)
        if self.is_rank():
            sys.stdout.flush()
            sys.stderr.flush()
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(SECONDS_TO_END_JOB)  # in case the others never start MPI
            try:
                _native.start_mpi()
                time.sleep(SECONDS_TO_BE_HEARD)
                _native.end_job()
            finally:
                os._exit(1)

    def leave(self) -> None:
        """If a rank leaves early, as by sys.exit, the next call of the others fails."""
        if self.process != os.getpid() or _native.has_mpi_ended():
            return
        groups = [self.world] if self.world else [ranks for _, ranks in self.given.values()][:1]

        def meet() -> None:
            for group in groups:
                while set(group.native.all_gather(LEAVING)) != {LEAVING}:
                    pass
            if self.must_end_mpi:
                _native.end_mpi()

        perform(LEAVING, meet, is_heard=False)


ALONE = Ranks(_native.Communicator())
job = Job()


def rank() -> int:
    """This process's rank in its job, which is 0 with no launcher. The first call is collective."""
    return job.ranks_for(None).rank


def ranks() -> int:
    """How many ranks the job has, which is 1 with no launcher. The first call is collective."""
    return job.ranks_for(None).size


def environment_for_children() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not _native.is_launcher_variable(name)}
