"""--report, as a reader uses it in Chromium. Expected values come from networkx."""

import itertools
import math
import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import networkx as nx
import pytest
from months import make_months
from programs import public_data, run

Page = Locator = Any
Opener = Callable[..., Page]


@pytest.fixture(scope="module")
def tab() -> Iterator[Page]:
    """One tab serves every test, in a browser that can resolve no host."""
    chromium = shutil.which("chromium")
    if not os.environ.get("CI"):
        pytest.importorskip("playwright")
        if chromium is None:
            pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=chromium, args=options)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(300_000)  # the machine may be busy with other tests
        yield page


@pytest.fixture
def report(tab: Page, tmp_path: Path) -> Iterator[Opener]:
    """Runs a toolkit and opens its page, which must be under 2 MB, ask for nothing and raise no error."""
    path = tmp_path / "page.html"
    events: list[str] = []
    listeners = {
        "pageerror": lambda error: events.append(str(error)),
        "console": lambda message: events.append(message.text),
        "request": lambda request: events.append(request.url),
    }
    for name, listener in listeners.items():
        tab.on(name, listener)

    def opened(toolkit: str, *arguments: object, ranks: int = 1) -> Page:
        run(f"toolkits/{toolkit}", *arguments, "--report", path, *["--top=0"] * (toolkit != "batch"), ranks=ranks)
        assert path.stat().st_size < 2_000_000
        tab.goto(path.as_uri())
        return tab

    yield opened
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert set(events) == ({path.as_uri()} if path.exists() else set())


def section(page: Page, title: str) -> Locator:
    return page.locator(f"section:has(h2:text-matches('^{title}'))")


def rows(within: Locator) -> list[list[str]]:
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return list(within.locator("tr:has(td)").evaluate_all(script))


def column(within: Locator, number: int) -> list[str]:
    return [row[number] for row in rows(within)]


def dots(page: Page, selector: str = ".vertex") -> dict[str, dict[str, Any]]:
    """By label: the middle, width and colour of each on the screen."""
    script = """marks => Object.fromEntries(marks.map(mark => {
      const { x, y, width } = mark.getBoundingClientRect(), colour = getComputedStyle(mark).fill;
      return [mark.textContent.replace(/: [^:]*$/, ""), { at: [x + width / 2, y + width / 2], width, colour }];
    }))"""
    return dict(page.locator(selector).evaluate_all(script))


def expect_readable_labels(page: Page, least: int) -> None:
    script = "texts => texts.map(text => text.getBoundingClientRect().toJSON()).filter(box => box.width > 0)"
    boxes = page.locator(".map text").evaluate_all(script)
    (frame,) = page.locator(".map").evaluate_all(script)
    assert len(boxes) >= least
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 2


@pytest.fixture
def towns(tmp_path: Path) -> tuple[Path, Any]:
    """Four dense towns of different sizes, with a road from each to the next."""
    graph = nx.Graph()
    for size, town in zip((14, 12, 10, 8), "abcd", strict=True):
        for i, j in itertools.combinations(range(size), 2):
            graph.add_edge(f"{town}{i}", f"{town}{j}", weight=1 + (i + 1) * (j + 2) / size)
    graph.add_edges_from([("a0", "b0"), ("b1", "c0"), ("c1", "d0")], weight=0.5)
    nx.write_weighted_edgelist(graph, tmp_path / "towns.txt")
    return tmp_path / "towns.txt", graph


def test_results_come_first_and_tables_turn_sort_and_search(report: Opener, towns: tuple[Path, Any]) -> None:
    path, graph = towns
    scores = nx.pagerank(graph, tol=1e-14, max_iter=1000)
    order = sorted(scores, key=lambda vertex: -scores[vertex])
    page = report("pagerank", path, "--undirected", "--tolerance=1e-12", "--shares=1,0,2", ranks=3)
    assert page.locator("h2").all_inner_texts()[:4] == [
        "Top vertices by PageRank",
        "How it was made",
        "Map",
        "Communities",
    ]
    table = section(page, "Top vertices")
    assert column(table, 1) == order[:12]
    assert [float(value) for value in column(table, 2)] == pytest.approx([scores[v] for v in order[:12]], rel=1e-5)
    assert column(table, 3) == [str(graph.degree(vertex)) for vertex in order[:12]]
    table.get_by_label("Next rows").click()
    assert column(table, 1) == order[12:24]
    table.get_by_role("button", name="label").click()
    assert column(table, 1) == [f"a{i}" for i in range(12)]
    table.get_by_role("searchbox").fill(" B1")
    assert [row[:2] for row in rows(table)] == [[str(order.index(name) + 1), name] for name in ("b1", "b10", "b11")]
    table.get_by_role("searchbox").fill(".*")
    assert rows(table) == [["None of the vertices matches."]]

    members = [[vertex for vertex in order if vertex[0] == town] for town in "abcd"]
    assert rows(section(page, "Communities")) == [
        [town[0], ", ".join(town[1:3]), str(len(town)), f"{sum(map(scores.get, town)):.1%}"] for town in members
    ]
    assert f"modularity is {nx.community.modularity(graph, members):.3f}" in section(page, "How it").inner_text()
    assert not section(page, "Where each rank").is_visible()
    page.get_by_text("How the engine ran").click()
    assert section(page, "Where each rank").is_visible()
    assert section(page, "Where each rank").locator("rect", has_text=": waiting").count() == 3


def test_the_map_shows_communities_and_a_click_says_why(report: Opener, towns: tuple[Path, Any]) -> None:
    path, graph = towns
    scores = nx.pagerank(graph, tol=1e-14, max_iter=1000)
    page = report("pagerank", path, "--undirected", "--tolerance=1e-12", ranks=2)
    page.locator(".map").scroll_into_view_if_needed()
    drawn = dots(page)
    assert len({(name[0], dot["colour"]) for name, dot in drawn.items()}) == 4
    assert len({dot["colour"] for dot in drawn.values()}) == 4
    assert sorted(drawn, key=lambda name: drawn[name]["width"])[-5:] == sorted(scores, key=scores.get)[-5:]
    for name, dot in drawn.items():
        apart = {other: math.dist(dot["at"], drawn[other]["at"]) for other in drawn if other != name}
        nearest = min(apart, key=apart.__getitem__)
        assert nearest[0] == name[0]
        assert apart[nearest] > (dot["width"] + drawn[nearest]["width"]) / 2 - 1
    expect_readable_labels(page, 20)

    page.mouse.click(*drawn["d0"]["at"])
    assert set(dots(page, ".vertex:not(.dim)")) == {"d0", *graph["d0"]}
    given = {u: 0.85 * scores[u] * graph[u]["d0"]["weight"] / graph.degree(u, "weight") for u in graph["d0"]}
    expected = [[u, f"{given[u] / scores['d0']:.1%}"] for u in sorted(given, key=lambda u: -given[u])]
    assert rows(page.locator(".panel"))[1:] == [*expected, ["random jumps", f"{0.15 / 44 / scores['d0']:.1%}"]]
    section(page, "Communities").locator("td .name").first.click()
    assert {name[0] for name in dots(page, ".vertex:not(.dim)")} == {"a"}


def test_the_map_zooms_and_pans_by_pointer_and_by_keyboard(report: Opener, towns: tuple[Path, Any]) -> None:
    page = report("pagerank", towns[0], "--undirected")
    first, second = column(section(page, "Top vertices"), 1)[:2]

    def press(*keys: str) -> None:
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "d", "7", *["Tab"] * 8, "Enter")  # the search, two buttons, five headings, and the one row
    assert page.locator(".panel h3").inner_text() == "d7"
    press("Escape", "n")
    assert page.locator(".panel h3").inner_text() == first
    press("n", "n", "p")
    assert list(dots(page, ".vertex.chosen")) == [second]
    press("Escape")
    assert dots(page, ".vertex.dim") == {}

    def span() -> float:
        return math.dist(*(dots(page)[name]["at"] for name in ("a3", "d3")))

    whole = span()
    press("+", "+")
    assert span() == pytest.approx(2.25 * whole, rel=1e-3)
    x, y = dots(page)["a3"]["at"]
    press("ArrowRight")
    assert dots(page)["a3"]["at"] == pytest.approx([x - 60, y], abs=1)
    frame = page.locator(".map").bounding_box()
    page.mouse.move(frame["x"] + 300, frame["y"] + 300)
    page.mouse.down()
    page.mouse.move(frame["x"] + 330, frame["y"] + 280)
    page.mouse.up()
    assert dots(page)["a3"]["at"] == pytest.approx([x - 30, y - 20], abs=1)
    assert dots(page, ".vertex.chosen") == {}
    press("0")
    assert span() == pytest.approx(whole, rel=1e-3)
    page.mouse.wheel(0, -100)
    page.locator(".links[transform*='scale(1.41']").wait_for(state="attached")


def test_labels_are_text_whatever_they_hold(report: Opener, tmp_path: Path) -> None:
    kept = [
        '"><img src=x onerror=window.ran=1>',
        "&lt;b&gt;  {0} $& \\u0041",
        "' onpointerover='window.ran=1",
        "<!--<script>",
        "</script><script>window.ran=1</script>",
        "</title></svg><b>",
        "__proto__",
        "dé日本語🙂",
    ]
    labels = {text.encode(): text for text in kept} | {
        b"a\x1b[0m": "a\\x1b[0m",
        b"b\xff\xe2\x82<i>": "b\\xff\\xe2\\x82<i>",
        "c\u202egnp.exe".encode(): "c\\u202egnp.exe",
        b"x" * 60_000: "x" * 199 + "…",
    }
    fields = [b'"' + label.replace(b'"', b'""') + b'"' for label in labels]
    path = tmp_path / "<img src=y>.csv"
    path.write_bytes(b"source,target\n" + b"".join(b"%s,%s\n" % (fields[i - 1], fields[i]) for i in range(len(fields))))
    page = report("pagerank", path)
    shown = [labels[label] for label in sorted(labels)]
    assert column(section(page, "Top vertices"), 1) == shown
    page.locator(".map").focus()
    for label in shown:
        page.keyboard.press("n")
        assert page.locator(".panel h3").text_content() == label
        assert page.locator(".chosen").text_content().startswith(label)
    assert page.title() == "PageRank in <img src=y>.csv"
    assert page.locator("img, b, i, [onpointerover], [src], [href]").count() == 0
    assert page.evaluate("[window.ran, document.scripts.length]") == [None, 2]


def test_a_page_with_no_room_for_all_says_so(report: Opener, tmp_path: Path) -> None:
    name = "{}" + "<" * 150
    (tmp_path / "star.txt").write_text("".join(f"hub {name.format(i)} {i}\n" for i in range(1, 3000)))
    table = section(report("pagerank", tmp_path / "star.txt"), "Top vertices")
    held = int(table.locator("output").inner_text().split()[-1].replace(",", ""))
    assert 1500 < held < 3000
    assert f"room for {held:,} of the 3,000 vertices" in table.inner_text()
    table.get_by_role("searchbox").fill("1801<")
    assert column(table, 0) == ["1,199"]
    table.get_by_role("searchbox").fill("nobody")
    assert "--output has them all" in rows(table)[0][0]


def test_distances_list_the_nearest_and_the_count_at_each(report: Opener, tmp_path: Path) -> None:
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 40).to_directed())
    graph.add_edge(500, 0)
    nx.write_edgelist(graph, tmp_path / "grid.txt", data=False)
    depths = nx.single_source_shortest_path_length(graph, 0)
    page = report("bfs", tmp_path / "grid.txt", "--source=0", ranks=2)
    titles = page.locator("h2").all_inner_texts()
    assert titles.index("The vertices at each depth") < titles.index("Map")
    table = section(page, "Nearest vertices by depth")
    assert column(table, 1) == [str(vertex) for vertex in sorted(depths, key=lambda v: (depths[v], v))[:12]]
    counts = sorted(Counter(depths.values()).items())
    tips = section(page, "Distribution of depth").locator("rect").all_text_contents()
    assert tips == [f"vertices at {depth}: {count}" for depth, count in counts]
    assert rows(section(page, "The vertices at each depth"))[:3] == [["0", "1", "1"], ["1", "2", "3"], ["2", "3", "6"]]
    table.get_by_role("searchbox").fill("500")
    assert rows(table)[0][:3] == ["", "500", "not reached"]
    assert set(dots(page)) == set(map(str, depths))


def test_analyze_has_one_table_for_all_its_measures(report: Opener, towns: tuple[Path, Any]) -> None:
    path, graph = towns
    page = report("analyze", path, "cc,strength,sssp,leiden", "--undirected", "--source=d3")
    table = section(page, "Top vertices")
    headings = ["#", "label", "strength", "distance", "edges", "community", "component"]
    assert table.locator("th").all_inner_texts() == headings
    distances = nx.single_source_dijkstra_path_length(graph, "d3")
    table.get_by_role("button", name="distance").click()
    assert column(table, 1) == sorted(distances, key=distances.get)[:12]
    for _, name, strength, distance, _, community, _ in rows(table):
        expected = graph.degree(name, "weight"), distances[name]
        assert (float(strength), float(distance)) == pytest.approx(expected, rel=1e-5)
        assert community[0] == name[0]
    assert column(section(page, "Communities"), 2) == ["14", "12", "10", "8"]
    assert column(section(page, "Components"), 2) == ["44"]


def test_toolkits_of_groups_and_of_no_column_put_their_own_answer_first(
    report: Opener, towns: tuple[Path, Any]
) -> None:
    path, graph = towns
    page = report("leiden", path, "--undirected")
    assert page.locator("h2").all_inner_texts()[:3] == ["Communities", "How it was made", "Map"]
    assert column(section(page, "Communities"), 2) == ["14", "12", "10", "8"]

    page = report("path", path, "--undirected", "--source=a5", "--target=d7", ranks=2)
    assert page.locator("h2:visible").all_inner_texts() == ["A shortest path", "How it was made"]
    assert column(section(page, "A shortest path"), 1) == nx.dijkstra_path(graph, "a5", "d7")

    page = report("info", path, "--undirected")
    assert f"edges: {graph.number_of_edges()}" in section(page, "Findings").locator("li").all_inner_texts()
    assert column(section(page, "Top vertices by edges"), 1)[0] == "a0"


def test_only_the_vertices_that_match_have_positions(report: Opener, towns: tuple[Path, Any]) -> None:
    path, graph = towns
    alike = {b for _, b, score in nx.jaccard_coefficient(graph, [("d7", v) for v in graph if v != "d7"]) if score > 0}
    page = report("similar", path, "--undirected", "--source=d7")
    assert {row[1] for row in rows(section(page, "Top vertices")) if row[0]} == alike
    assert set(dots(page)) == alike


# Each month, a repository has issues from so many developers of its own.
SIZES = {
    "2020-01": [("a/old", 1, 1), ("b/steady", 2, 4), ("c/gone", 3, 6), ("d/fading", 4, 5)],
    "2020-03": [("a/new", 1, 9), ("b/steady", 2, 5), ("d/fading", 4, 1), ("e/fresh", 5, 2)],
}
MONTHS = {
    month: [(f"u{number}-{i}", name, number) for name, number, size in sizes for i in range(size)]
    for month, sizes in SIZES.items()
}


def test_a_series_shows_risers_and_fallers_through_renames(report: Opener, tmp_path: Path) -> None:
    folder = make_months(tmp_path, MONTHS, "--graph=bipartite", "--score=openrank")
    page = report("batch", "pagerank", folder, "--output", tmp_path / "ranks")
    risers = [["a/new", "4", "1"], ["e/fresh", "absent", "3"], ["b/steady", "3", "2"]]
    assert [row[:3] for row in rows(section(page, "Risers among repositories"))] == risers
    fallers = [["c/gone", "1", "absent"], ["d/fading", "2", "4"]]
    assert [row[:3] for row in rows(section(page, "Fallers among repositories"))] == fallers
    assert not section(page, "Timeline").is_visible()
    header, first = page.locator("header").bounding_box(), page.locator("section").first.bounding_box()
    assert first["y"] > header["y"] + header["height"]

    page = report("openrank", *sorted(folder.iterdir()), ranks=2)
    assert rows(section(page, "Risers among repositories"))[0][:3] == risers[0]
    plot = section(page, "Leading repositories")
    points = [tip.split(":")[0] for tip in plot.locator("circle").all_text_contents()]
    assert points[:2] == ["a/new, 2020-01", "a/new, 2020-03"]
    assert "c/gone, 2020-01" in points
    assert plot.get_by_text("warming up").is_visible()
    assert "values run low until 2021-01" in "".join(page.locator("aside").all_inner_texts())

    # Its one developer has no other repository, and so passes on 0.7 * 0.95 of a value, less the background's part.
    values = {row[1]: float(row[2]) for row in rows(section(page, "Top repositories"))}
    developers = section(page, "Top developers")
    developers.get_by_role("searchbox").fill("u4-0")
    values["u4-0"] = float(rows(developers)[0][2])
    developers.get_by_role("searchbox").fill("")
    table = column(developers, 2)
    developers.get_by_label("Next rows").click()
    total = sum(map(float, table + column(developers, 2))) + sum(values.values()) - values["u4-0"]
    background = 0.85 * 0.05 * total / (1 + 0.85 * 0.05) / 21
    section(page, "Top repositories").get_by_text("d/fading").click()
    share = 0.7 * 0.95 * (values["u4-0"] - background) / values["d/fading"]
    assert rows(page.locator(".panel"))[1] == ["u4-0", f"{share:.1%}"]


def test_a_real_hour_says_how_it_was_made(report: Opener, tmp_path: Path) -> None:
    run("preprocess/github", public_data("github/hours/2015-01-01-1.json.gz"), "--output", tmp_path / "repos.dat")
    page = report("pagerank", tmp_path / "repos.dat")
    assert column(section(page, "Top repositories"), 1)[:2] == ["cachethq/Cachet", "sass/libsass"]
    assert "events\n6,556" in section(page, "How it was made").inner_text()
    assert "2015-01-01 01:00:00 to 2015-01-01 01:59:59" in section(page, "How it was made").inner_text()
    assert {"cachethq/Cachet", "sass/libsass"} <= set(page.locator(".map text:visible").all_text_contents())
    expect_readable_labels(page, 25)


def test_every_developer_of_a_real_network_can_be_found(report: Opener) -> None:
    edges, names = (public_data(f"graphs/musae-github/musae_git_{part}.csv") for part in ("edges", "target"))
    page = report("pagerank", edges, "--undirected", "--labels", names)
    table = section(page, "Top vertices")
    assert table.locator("output").inner_text() == "1–12 of 37,700"
    table.get_by_role("searchbox").fill("eiryyy")
    assert [rows(table)[0][i] for i in (1, 3)] == ["Eiryyy", "1"]
    assert set(column(page.locator(".panel"), 0)[:6]) <= set(page.locator(".map text:visible").all_text_contents())
    expect_readable_labels(page, 25)
