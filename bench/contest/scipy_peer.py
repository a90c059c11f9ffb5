"""scipy_peer.py sssp|scc EDGES VERTICES SOURCE VALUES: times SciPy on a weighted file of Gemini's."""

import sys
import time

import numpy as np
from scipy.sparse import csgraph, csr_array


def main(algorithm: str, edges: str, vertices: str, source: str, values: str) -> None:
    start = time.perf_counter()
    rows = np.fromfile(edges, [("source", "<i4"), ("target", "<i4"), ("weight", "<f4")])
    matrix = csr_array((rows["weight"].astype(float), (rows["source"], rows["target"])), shape=(int(vertices),) * 2)
    loaded = time.perf_counter()
    if algorithm == "sssp":
        found = csgraph.dijkstra(matrix, indices=int(source))
    else:
        found = csgraph.connected_components(matrix, connection="strong")[1]
    print(f"load {loaded - start}\ncompute {time.perf_counter() - loaded}")
    found.astype(float).tofile(values)


if __name__ == "__main__":
    main(*sys.argv[1:])
