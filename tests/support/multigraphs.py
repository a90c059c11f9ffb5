"""Small graphs with all that trips an algorithm up, as networkx has them and as files."""

import random
from pathlib import Path

import networkx as nx


def untidy(seed: int, directed: bool, weights: tuple[float, ...] = (0, 0, 0.5, 1, 1, 2, 3.25)) -> nx.MultiGraph:
    """Has loops, parallel edges, unlinked vertices and several components. With no weights, it is unweighted."""
    draw = random.Random(seed)
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    names = [f"v{number:02}" for number in range(40)]
    graph.add_nodes_from(names)
    draw.shuffle(names)
    for part, edges in ((names[:28], 70), (names[28:36], 14)):
        pairs = [(draw.choice(part), draw.choice(part)) for _ in range(edges)] + [(part[0], part[0])] * 2
        for source, target in pairs + pairs[:3]:
            graph.add_edge(source, target, **({"weight": draw.choice(weights)} if weights else {}))
    return graph


def saved(graph: nx.MultiGraph, folder: Path) -> list[object]:
    """Writes it as text, and returns the words with which a program reads it."""
    rows = ("\t".join(map(str, (source, target, *data.values()))) for source, target, data in graph.edges(data=True))
    (folder / "graph.tsv").write_text("".join(f"{row}\n" for row in rows))
    (folder / "vertices.txt").write_text("".join(f"{vertex}\n" for vertex in graph))
    direction = "--directed" if graph.is_directed() else "--undirected"
    return [folder / "graph.tsv", "--vertex-file", folder / "vertices.txt", "--header", "no", direction]


def rows_of(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines() if not line.startswith("#")]
