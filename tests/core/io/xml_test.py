"""GraphML and GEXF: networkx and igraph read what Alhena writes, and the reverse."""

import csv
import gzip
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import igraph
import networkx as nx
import pytest
from programs import public_data, run

NETWORKX = {"graphml": (nx.write_graphml, nx.read_graphml), "gexf": (nx.write_gexf, nx.read_gexf)}
EDGES = [("a&b", "<c>", 0.1), ("a&b", "<c>", 2.0), ('"q"', "zoë", 1e300), ("t\tu", "t\tu", 1.0), ("zoë", "a&b", 3.0)]


def sample(kind):
    graph = kind()
    graph.add_weighted_edges_from(EDGES)
    graph.add_node("alone")
    return graph


def tally(edges, directed):
    return Counter((*(ends if directed else sorted(ends)), float(weight)) for *ends, weight in edges)


def read(path, *options, ranks=1):
    """The rows of the edge list that Alhena makes of a file, and what it said."""
    out = path.with_name("edges.tsv")
    said = run("preprocess/convert", path, out, *options, ranks=ranks)
    with out.open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    return [tuple(row) for row in rows if row[0] not in ("# Undirected", "source (label)")], said


def graphml(body, keys="", direction="directed"):
    return f'<graphml>{keys}<graph edgedefault="{direction}"><node id="a"/><node id="b"/>\n{body}</graph></graphml>'


@pytest.mark.parametrize("ending", NETWORKX)
@pytest.mark.parametrize(("kind", "ranks"), [(nx.MultiDiGraph, 1), (nx.MultiGraph, 3)])
def test_a_graph_goes_from_networkx_and_back(tmp_path, ending, kind, ranks):
    write, read_back = NETWORKX[ending]
    graph = sample(kind)
    write(graph, tmp_path / f"in.{ending}.gz")
    said = run("preprocess/convert", tmp_path / f"in.{ending}.gz", tmp_path / f"out.{ending}", ranks=ranks)
    assert "warning" not in said
    again = read_back(tmp_path / f"out.{ending}")
    assert (set(again), type(again)) == (set(graph), kind)
    assert tally(again.edges(data="weight"), again.is_directed()) == tally(EDGES, graph.is_directed())


def test_a_graph_goes_from_igraph_and_back_by_its_names(tmp_path):
    igraph.Graph.TupleList(EDGES[:2] + EDGES[3:], directed=True, weights=True).write_graphml(str(tmp_path / "in"))
    run("preprocess/convert", tmp_path / "in", tmp_path / "out.graphml")
    again = igraph.Graph.Read_GraphML(str(tmp_path / "out.graphml"))
    edges = [(edge.source_vertex["label"], edge.target_vertex["label"], edge["weight"]) for edge in again.es]
    assert again.is_directed()
    assert sorted(edges) == sorted(EDGES[:2] + EDGES[3:])


@pytest.mark.parametrize("ending", NETWORKX)
def test_results_are_attributes_of_the_vertices(tmp_path, ending):
    graph = nx.les_miserables_graph()
    graph.add_node("Nobody")
    nx.write_graphml(graph, tmp_path / "in.graphml")
    out = tmp_path / f"out.{ending}"
    run("toolkits/analyze", tmp_path / "in.graphml", "bfs,cc,lcc", "--source", "Myriel", "-o", out, ranks=2)
    again = NETWORKX[ending][1](out)
    assert tally(again.edges(data="weight"), False) == tally(graph.edges(data="weight"), False)
    assert nx.get_node_attributes(again, "bfs") == nx.single_source_shortest_path_length(graph, "Myriel")
    assert nx.get_node_attributes(again, "lcc") == pytest.approx(nx.clustering(graph))
    assert Counter(nx.get_node_attributes(again, "cc").values()) == {"Anzelma": 77, "Nobody": 1}


def test_a_subgraph_has_its_ranks_and_communities_for_gephi(tmp_path):
    graph = nx.les_miserables_graph()
    nx.write_gexf(graph, tmp_path / "in.gexf")
    run("preprocess/subgraph", tmp_path / "in.gexf", tmp_path / "near.dat", "--around", "Javert")
    stats = tmp_path / "stats.json"
    run("toolkits/analyze", tmp_path / "near.dat", "pagerank,leiden", "-o", tmp_path / "near.gexf", "--stats", stats)
    near, again = nx.ego_graph(graph, "Javert"), nx.read_gexf(tmp_path / "near.gexf")
    assert tally(again.edges(data="weight"), False) == tally(near.edges(data="weight"), False)
    assert nx.get_node_attributes(again, "pagerank") == pytest.approx(nx.pagerank(near, tol=1e-12), rel=1e-4)
    communities = nx.utils.groups(nx.get_node_attributes(again, "leiden")).values()
    assert nx.community.modularity(near, communities) == pytest.approx(json.loads(stats.read_text())["modularity"])


def test_a_toolkit_writes_the_direction_and_weights_that_it_ignores(tmp_path):
    nx.write_graphml(sample(nx.MultiDiGraph), tmp_path / "in.graphml")
    run("toolkits/kcore", tmp_path / "in.graphml", "-o", tmp_path / "out.gexf")
    again = nx.read_gexf(tmp_path / "out.gexf")
    assert again.is_directed()
    assert tally(again.edges(data="weight"), True) == tally(EDGES, True)


def test_githubs_ids_and_kinds_are_attributes(tmp_path):
    hour = public_data("github/hours/2015-01-01-1.json.gz")
    run("preprocess/github", hour, "--graph", "bipartite", "-o", tmp_path / "g.gexf", ranks=2)
    nodes = nx.read_gexf(tmp_path / "g.gexf").nodes
    with gzip.open(hour, "rt", encoding="utf-8") as file:
        push = next(event for event in map(json.loads, file) if event["type"] == "PushEvent")
    for side, name, kind in (("actor", "login", "developers"), ("repo", "name", "repositories")):
        assert nodes[push[side][name]] == {"label": push[side][name], "id": push[side]["id"], "kind": kind}


def test_what_xml_cannot_hold_is_spelled_and_stays_apart(tmp_path):
    (tmp_path / "in.csv").write_bytes(b"source,target\nbell\x07,bell\\x07\ncaf\xe9,\xef\xbf\xbf\n")
    assert "were changed" in run("preprocess/convert", tmp_path / "in.csv", tmp_path / "out.graphml")
    assert set(nx.read_graphml(tmp_path / "out.graphml")) == {
        "bell\\x07",
        "bell\\x5cx07",
        "caf\\xe9",
        "\\xef\\xbf\\xbf",
    }


GEPHI = """<?xml version='1.0' encoding='ISO-8859-1'?>
<gexf xmlns="http://gexf.net/1.3" version="1.3"><meta><creator>Gephi</creator></meta><graph mode="static">
<attributes class="node"><attribute id="0" title="club" type="string"/></attributes>
<nodes><node id="0" label="Zoë"><attvalues><attvalue for="0" value="x"/></attvalues><viz:size value="4"/></node>
<node id="1" label="{}"/><node id="1"/></nodes>
<edges><edge id="0" source="0" target="1"/><edge id="1" source="1" target="1" weight="2.5" start="2"/></edges>
</graph></gexf>"""


def test_names_replace_serial_numbers_only_if_they_differ(tmp_path):
    path = tmp_path / "in.gexf"
    path.write_text(GEPHI.format("Ann"), encoding="latin-1")
    rows, said = read(path)
    assert rows == [("Zoë", "Ann", "1"), ("Ann", "Ann", "2.5")]
    assert "undirected" in said
    path.write_text(GEPHI.format("Zoë"), encoding="latin-1")
    assert read(path)[0] == [("0", "1", "1"), ("1", "1", "2.5")]


WEIGHT = '<key id="w" for="edge" attr.name="{}">{}</key>'
WEIGHED = '<edge source="a" target="b"><data key="w">\n {} </data></edge>'
BACK = '<edge source="b" target="a" {}/>'
DRAWN = """<graphml xmlns:y="http://www.yworks.com/xml/graphml"><key id="d" for="node" yfiles.type="nodegraphics"/>
<graph edgedefault="directed"><node id="n0"><data key="d"><y:ShapeNode><y:NodeLabel>Ann<y:LabelModel/>
</y:NodeLabel></y:ShapeNode></data><graph><node id="n0::n0"><data key="d"><y:NodeLabel>Bob</y:NodeLabel></data></node>
</graph></node><edge source="n0" target="n0::n0"/></graph></graphml>"""
TWO_EDGES = WEIGHED.format(5) + BACK.format("")


@pytest.mark.parametrize(
    ("text", "options", "rows", "said"),
    [
        (graphml(TWO_EDGES, WEIGHT.format("Weight", "<default>7</default>")), "", "a b 5,b a 7", "'Weight'"),
        (graphml(TWO_EDGES, WEIGHT.format("weight", "")), "", "a b 5,b a 1", "1 edge with no 'weight'"),
        (graphml(TWO_EDGES, WEIGHT.format("cost", "")), "", "a b,b a", "--columns source,target,cost"),
        (graphml(TWO_EDGES, WEIGHT.format("cost", "")), "--columns source,target,cost", "a b 5,b a 1", "'cost'"),
        (graphml(WEIGHED.format("x"), WEIGHT.format("weight", "")), "--unweighted", "a b", "'weight' not used"),
        (DRAWN, "", "Ann Bob", "'nodegraphics' not used"),
        (graphml(TWO_EDGES + BACK.format('directed="false"')), "--directed", "a b,b a,b a", " directed"),
        (graphml(BACK.format('directed="true"'), direction="undirected"), "", "b a", " directed"),
        (graphml('<edge source="a" target="z"/>'), "", "a z", "does not declare, such as 'z'"),
        (graphml(f'<node id="c"><graph>{BACK.format("")}</graph></node>'), "", "b a", "3 vertices"),
        ('<!DOCTYPE graphml SYSTEM "absent.dtd">' + graphml(BACK.format('id="&lt;&#97;"')), "", "b a", "1 edge"),
        (graphml(BACK.format("")).replace(' edgedefault="directed"', ""), "", "b a", "no edgedefault"),
    ],
)
def test_weights_and_directions_are_taken_as_the_file_says(tmp_path, text, options, rows, said):
    (path := tmp_path / "in").write_text(text)
    found, printed = read(path, *options.split())
    assert found == [tuple(row.split()) for row in rows.split(",")]
    assert said in printed


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
FAULTS = {
    "line 2: the XML is faulty: unclosed token. Is it cut short?": graphml(TWO_EDGES)[:90],
    "line 2: the XML is faulty: not well-formed": graphml('<node id="a&b"/>'),
    "line 1: the XML is faulty: not well-formed": '<?xml version="1.0"?><graphml>'.ljust(4096, "\0"),
    "line 2: the edge's target is empty": graphml('<edge source="a"/>'),
    "the weight 'NaN' is not a finite": graphml(WEIGHED.format("NaN"), WEIGHT.format("weight", "")),
    "mixed. Give --directed": graphml(TWO_EDGES + BACK.format('directed="false"')),
    "several weights": graphml(TWO_EDGES.replace('"b">', '"b" weight="1">'), WEIGHT.format("weight", "")),
    "a second graph": graphml("</graph><graph>"),
    "no <graph>": "<gexf/>",
    "line 1: the DOCTYPE declares": f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{LAUGHS}]>' + graphml('<node id="&e9;"/>'),
    "never expanded": '<!DOCTYPE graphml [<!ENTITY e SYSTEM "fifo">]>' + graphml("<data>&e;</data>"),
    "never opened": '<!DOCTYPE graphml SYSTEM "fifo">' + graphml("<data>&e;</data>"),
    "the entity 'euml'": '<!DOCTYPE graphml SYSTEM "fifo">' + graphml('<node id="Zo&euml;"/>'),
    "nested more than": graphml("<a>" * 2000),
    "runs on for over": graphml('<node id="' + "x" * 10_000_000),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_file_is_refused_in_little_memory(tmp_path, message):
    (tmp_path / "in.gz").write_bytes(gzip.compress(FAULTS[message].encode(), 1))
    os.mkfifo(tmp_path / "fifo")  # opening it would never return
    program = Path(os.environ["ALHENA_PROGRAMS"], "preprocess/convert")
    command = [program, "in.gz", "out.dat", "--threads", "1"]
    is_sanitized = b"san_init" in program.read_bytes()  # it then maps terabytes
    capped = [] if is_sanitized else ["prlimit", f"--data={256 << 20}"]
    done = subprocess.run([*capped, *command], cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 1
    assert message in done.stderr
    assert not (tmp_path / "out.dat").exists()
