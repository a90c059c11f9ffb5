"""Threads, children, Ctrl-C and the end of the interpreter."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import alhena
import numpy as np
import pytest

SIZE = 100_000  # enough for every thread to take part
FOR_EVER = 10**15


def ring():
    return alhena.Graph.from_edges(np.arange(SIZE), (np.arange(SIZE) + 1) % SIZE)


RING = ring()


def farthest(source, graph=None):
    return (graph or RING).bfs(source).values.argmax()


def test_a_result_outlives_its_graph_and_an_array_its_result():
    groups = alhena.Graph.from_edges(["a", "c"], ["b", "d"]).cc()
    ranks = ring().pagerank().values
    gc.collect()
    ring().degree()
    assert groups.to_dict() == {"a": "a", "b": "a", "c": "c", "d": "c"} and np.allclose(ranks, 1 / SIZE)


def test_threads_share_a_graph():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(farthest, range(1, 13))) == list(range(12))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_compute_after_their_parent_has(method):
    RING.pagerank()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(farthest, [1, 2, 3]).get(120) == [0, 1, 2]
        assert pool.apply_async(farthest, [5, RING]).get(120) == 4


def test_ctrl_c_stops_a_run_that_holds_no_gil_and_has_shown_its_progress(capsys):
    def interrupt_once_shown():
        while "pagerank: 0%, round " not in capsys.readouterr().err:
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    alhena.set_progress(True)
    threading.Thread(target=interrupt_once_shown).start()
    with pytest.raises(KeyboardInterrupt):
        RING.pagerank(iterations=FOR_EVER)
    alhena.set_progress(None)
    assert farthest(7) == 6


def test_the_interpreter_ends_under_a_running_call():
    script = f"""if True:
        import alhena, threading, time
        graph = alhena.Graph.from_edges([1], [2])
        threading.Thread(target=lambda: graph.pagerank(iterations={FOR_EVER}), daemon=True).start()
        time.sleep(0.3)"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120, check=False).returncode == 0


def test_threads_can_be_set():
    alhena.set_threads(3)
    assert alhena.threads() == 3
    with pytest.raises(ValueError, match="from 1"):
        alhena.set_threads(0)


def test_nothing_links_mpi_or_cuda_and_the_command_works(tmp_path):
    folder = Path(alhena.__file__).parent
    binaries = [
        *folder.glob("*.so"),
        *folder.glob("lib/*"),
        *folder.glob("programs/toolkits/*"),
        *folder.glob("programs/preprocess/*"),
    ]
    needs = subprocess.check_output(["ldd", *binaries], text=True)
    assert len(binaries) > 20 and "libalhena.so" in needs
    assert not [line for line in needs.splitlines() if line.split()[0].startswith(("libmpi", "libcuda", "libarrow"))]
    (tmp_path / "edges").write_text("a b\nb c\n")
    command = [sys.executable, "-m", "alhena", "bfs", tmp_path / "edges", "--quiet", "-o", "-"]
    assert subprocess.check_output(command, text=True) == "a\t0\nb\t1\nc\t2\n"


def test_reading_a_result_starts_no_second_team_of_threads():
    script = """
import os, alhena, numpy
ends = 7 * numpy.arange(100_000)
result = alhena.Graph.from_edges(ends, ends + 7).cc()
before = len(os.listdir("/proc/self/task"))
result.labels, result.values, result.top(3), result[7]
print(len(os.listdir("/proc/self/task")) - before)
"""
    assert subprocess.check_output(["env", "OMP_NUM_THREADS=3", sys.executable, "-c", script], text=True) == "0\n"
