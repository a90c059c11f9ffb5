"""The one thread that calls the library.

The caller's thread only waits, so it can show progress, and hears Ctrl-C at once, whatever the library is doing. Calls
from several threads take turns. A forked child starts a worker of its own, and so does not wait for OpenMP's threads
of its parent.
"""

import atexit
import operator
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from . import _native
from ._errors import error_of, reworded, warn

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_BEFORE_PROGRESS = 1


@dataclass
class Settings:
    threads: int | None = None
    progress: bool | None = None


settings = Settings()


@dataclass
class Call:
    work: Callable[[], Any]
    done: threading.Lock = field(default_factory=threading.Lock)  # held until it is
    is_abandoned: bool = False
    result: Any = None
    error: BaseException | None = None
    notices: list[tuple[str, str]] = field(default_factory=list)


class Worker:
    def __init__(self) -> None:
        self.calls: queue.SimpleQueue[Call] = queue.SimpleQueue()
        self.busy = threading.Lock()
        self.changing = threading.Lock()  # which call is running, or whether there is a thread
        self.running: Call | None = None
        self.thread: threading.Thread | None = None

    def start(self, call: Call) -> None:
        with self.changing:
            if self.thread is None:
                self.thread = threading.Thread(target=self.serve, name="alhena", daemon=True)
                self.thread.start()
        self.calls.put(call)

    def serve(self) -> None:
        while True:
            self.run(self.calls.get())

    def run(self, call: Call) -> None:
        with self.busy:
            with self.changing:
                _native.begin_call()
                self.running = call
            try:
                if settings.threads is not None:
                    _native.set_threads(settings.threads)
                call.result = None if call.is_abandoned else call.work()
            except _native.Failure as failure:
                call.error = error_of(*failure.args)
            except BaseException as error:
                call.error = error
            call.notices += _native.take_notices()
            self.running = None
        call.done.release()

    def abandon(self, call: Call | None) -> None:
        """The library stops at the end of its round."""
        with self.changing:
            if call is not None:
                call.is_abandoned = True
            if call is self.running:
                _native.cancel()


worker = Worker()


def pass_on(notices: list[tuple[str, str]]) -> None:
    for kind, line in notices:
        if kind == "warning":
            warn(line)
        else:
            import logging

            logging.getLogger("alhena").log(logging.WARNING if kind == "advice" else logging.INFO, reworded(line))


def shows_progress() -> bool:
    if settings.progress is not None:
        return settings.progress
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def wait_for(call: Call, title: str, is_heard: bool) -> None:
    start, shown = time.monotonic(), ""
    try:
        while not call.done.acquire(timeout=SECONDS_BETWEEN_LOOKS):
            seconds = time.monotonic() - start
            if call is not worker.running or not is_heard or seconds < SECONDS_BEFORE_PROGRESS:
                continue
            pass_on(_native.take_notices())
            if shows_progress():
                rounds, done = _native.progress()
                parts = [f"{done:.0%}"] * (done >= 0) + [f"round {rounds:,}"] * (rounds > 0) + [f"{seconds:.0f} s"]
                shown = f"{title}: {', '.join(parts)}".ljust(len(shown))
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def perform(title: str, work: Callable[[], T], is_heard: bool = True) -> T:
    """Only one rank of a job `is_heard`, as all have the same to say."""
    if threading.current_thread() is worker.thread:
        return work()
    call = Call(work)
    call.done.acquire()
    try:
        worker.start(call)
        wait_for(call, title, is_heard)
    except BaseException:
        worker.abandon(call)
        raise
    if is_heard:
        pass_on(call.notices)
    if call.error is not None:
        raise call.error
    return call.result  # type: ignore[no-any-return]


def set_threads(count: int) -> None:
    """Sets this process's threads. The default is OMP_NUM_THREADS, or else the CPUs that it may use."""
    if not 1 <= operator.index(count) <= 4096:
        raise ValueError("the threads must be from 1 to 4096")
    settings.threads = operator.index(count)


def threads() -> int:
    """How many threads this process computes on."""
    return perform("threads", _native.threads)


def set_progress(shown: bool | None) -> None:
    """Says whether long calls show their progress on standard error. With None, they do in a terminal or a notebook."""
    settings.progress = shown


def start_afresh() -> None:
    global worker
    worker = Worker()


def stop() -> None:
    """The interpreter must not end under a running call."""
    worker.abandon(worker.running)
    worker.busy.acquire()


# A fork waits for the running call, so that the child gets no graph half changed.
os.register_at_fork(
    before=lambda: worker.busy.acquire(), after_in_parent=lambda: worker.busy.release(), after_in_child=start_afresh
)
atexit.register(stop)
