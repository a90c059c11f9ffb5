"""The public graphs on which igraph's Leiden takes long to converge."""

import pytest
from leiden_test import rivals_igraph
from programs import public_data


@pytest.mark.parametrize(
    ("name", "runs"),
    [("snap/wiki-Vote.txt", 10), ("musae-github/musae_git_edges.csv", 4), ("p2p-31/p2p-31.e", 2), ("road/NY.gr.xz", 1)],
)
def test_modularity_rivals_igraphs(tmp_path, name, runs):
    assert rivals_igraph(public_data(f"graphs/{name}"), tmp_path, runs)
