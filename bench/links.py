#!/usr/bin/env python3
"""Times two ranks of Alhena and of Gemini across a link of limited speed, between two network namespaces.

It needs root, for `ip` and `tc`, and Open MPI 4. The namespaces have no way out, and are deleted at the end.
Example: sudo bench/links.py --gemini ~/GeminiGraph --work /scratch/bench
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from contest.engines import GEMINI_PROGRAMS, run_alhena, time_gemini
from contest.graph import Graph
from contest.process import Word, run
from contest.table import print_cells, print_titles

ADDRESSES = ("10.0.0.1", "10.0.0.2")


@contextmanager
def linked_hosts(gigabits: float) -> Iterator[list[Word]]:
    """Gives the launcher of a rank on each."""
    first, second = hosts = [f"alhena-{os.getpid()}-{number}" for number in (1, 2)]
    with ExitStack() as cleanup:
        for host in hosts:
            run("ip", "netns", "add", host)
            cleanup.callback(run, "ip", "netns", "delete", host)
        run("ip", "-n", first, *f"link add wire type veth peer name wire netns {second}".split())
        for host, address in zip(hosts, ADDRESSES, strict=True):
            for command in (f"address add {address}/24 dev wire", "link set wire up", "link set lo up"):
                run("ip", "-n", host, *command.split())
            run("tc", "-n", host, *f"qdisc add dev wire root tbf rate {gigabits}gbit burst 128kb latency 50ms".split())
        shell = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "remote-shell"
        shell.write_text(
            f'#!/bin/sh\nshift\nexec ip netns exec {second} unshare --uts sh -c "hostname {second} && $*"\n'
        )
        shell.chmod(0o700)
        options = f"--allow-run-as-root --bind-to none --host {','.join(ADDRESSES)} --mca pml ob1 --mca btl tcp,self"
        yield ["ip", "netns", "exec", first, "mpirun", *options.split(), "--mca", "plm_rsh_agent", shell]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--work", type=Path, required=True, help="a folder for the graph, which later runs reuse")
    add("--gemini", type=Path, required=True, help="a built checkout of thu-pacman/GeminiGraph")
    add("--alhena", type=Path, default=Path(__file__).parent.parent, help="where toolkits/ is")
    add("--graph", default="kronecker:20", help="KIND:SCALE or a file")
    add("--gigabits", type=float, nargs="+", default=[1, 10], help="a second, each way")
    add("--patience", type=int, default=60, help="seconds after which Gemini is stopped")
    settings = parser.parse_args()
    settings.work.mkdir(parents=True, exist_ok=True)
    graph = Graph(settings.graph, settings)
    print("Each cell is seconds of computing, Alhena's / Gemini's.")
    print_titles("Gbit/s", *GEMINI_PROGRAMS)
    for gigabits in settings.gigabits:
        cells = []
        with linked_hosts(gigabits) as launcher:
            for algorithm in GEMINI_PROGRAMS:
                ours, answer = run_alhena(graph, algorithm, 2, launcher)
                theirs = time_gemini(graph, algorithm, launcher)
                if not theirs.agrees_with(answer):
                    sys.exit(f"The answers of {algorithm} differ.")
                cells.append(f"{ours.compute:#.3g} / {theirs.compute:#.3g}: **{theirs.compute / ours.compute:.1f}×**")
        print_cells(f"{gigabits:g}", *cells)


if __name__ == "__main__":
    main()
