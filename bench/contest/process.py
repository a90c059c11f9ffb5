"""Runs a program, and watches its output, its time and its memory."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Word = str | int | float | Path


@dataclass
class Output:
    text: str = ""
    mark: float | None = None  # seconds until the output first matched `mark`
    seconds: float = 0  # from start to exit
    peak_bytes: int = 0

    def numbers(self, pattern: str) -> list[float]:
        return [float(number.replace(",", "")) for number in re.findall(pattern, self.text, re.MULTILINE)]


def peak_of(pid: int) -> int:
    """Of a process that still runs, or else 0. The peak given at its exit is never below the size of this one."""
    return int(sum(Output(Path(f"/proc/{pid}/status").read_text()).numbers(r"^VmHWM:\s+(\d+)"))) * 1024


def run(
    *words: Word, mark: str = "", patience: float | None = None, enough: Callable[[Output], bool] | None = None
) -> Output:
    """Stops the program once there is `enough` output, or `patience` seconds after the mark."""
    Path("/proc/self/clear_refs").write_text("5")  # a child's peak memory starts at this process's, so reset that
    output, start = Output(), time.monotonic()
    with subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        stopped = False
        while not stopped:
            left = max(0, start + output.mark + patience - time.monotonic()) if output.mark and patience else None
            gave_up = left == 0 or not select.select([process.stdout], [], [], left)[0]
            more = b"" if gave_up else os.read(process.stdout.fileno(), 1 << 16)
            output.text += more.decode(errors="replace")
            if mark and output.mark is None and re.search(mark, output.text):
                output.mark = time.monotonic() - start
            stopped = gave_up or (enough is not None and enough(output))
            if not more:
                break
        own_peak = peak_of(process.pid) if stopped else 0
        if stopped:
            os.kill(process.pid, signal.SIGTERM)  # which mpirun passes on
        _, status, usage = os.wait4(process.pid, 0)
        output.seconds = time.monotonic() - start
    if status != 0 and not stopped:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{output.text}")
    output.peak_bytes = own_peak or usage.ru_maxrss * 1024
    return output
