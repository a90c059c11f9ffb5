"""NetworkX's own tests, on the backend: those of the functions that it offers, or with ALHENA_TEST_WHOLE_SUITE all."""

import json
import os
import subprocess
import sys
from pathlib import Path

import networkx
from nx_alhena import FUNCTIONS

OF_OFFERED_FUNCTIONS = """
    centrality/tests/test_betweenness_centrality.py centrality/tests/test_closeness_centrality.py
    centrality/tests/test_degree_centrality.py centrality/tests/test_eigenvector_centrality.py
    centrality/tests/test_harmonic_centrality.py centrality/tests/test_katz_centrality.py community/tests/test_leiden.py
    components link_analysis shortest_paths tests/test_cluster.py tests/test_core.py tests/test_dag.py
    tests/test_distance_measures.py tests/test_efficiency.py tests/test_isolate.py tests/test_link_prediction.py
    tests/test_wiener.py traversal/tests/test_bfs.py tree/tests/test_recognition.py
"""


def test_networkx_passes_its_own_tests(tmp_path):
    algorithms = Path(networkx.__file__).parent / "algorithms"
    parts = [""] if os.environ.get("ALHENA_TEST_WHOLE_SUITE") else OF_OFFERED_FUNCTIONS.split()
    settings = {
        "NETWORKX_TEST_BACKEND": "alhena",
        "NETWORKX_FALLBACK_TO_NX": "True",
        "ALHENA_TEST_COUNTS": str(tmp_path / "counts"),
        "OMP_NUM_THREADS": "1",
        "PYTHONPATH": f"{Path(__file__).parent}:{os.environ.get('PYTHONPATH', '')}",
    }
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "counting", "-p", "no:cacheprovider"]
    command += ["--rootdir", str(algorithms), "--confcutdir", str(algorithms.parent)]
    command += [str(algorithms / part) for part in parts]
    assert subprocess.run(command, env=os.environ | settings, cwd=tmp_path, check=False).returncode == 0
    counts = json.loads((tmp_path / "counts").read_text())
    print(f"NetworkX {networkx.__version__}: Alhena answered {sum(counts.values()):,} calls of {len(counts)} functions")
    assert set(FUNCTIONS.split()) - set(counts) == set()
