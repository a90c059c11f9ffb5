"""The manual's Python, and what a notebook shows."""

import contextlib
import html
import io
import re
import subprocess
import sys
from pathlib import Path

import alhena
import pytest

sys.path.append("tests/docs")
from pages import Page  # noqa: E402

HOSTILE = '<img src=x onerror="alert(1)">'


@pytest.mark.parametrize(("name", "plots"), [("README.md", 0), ("docs/python.md", 1), ("docs/networkx.md", 0)])
def test_examples_print_what_the_page_shows(name, plots, tmp_path, monkeypatch):
    blocks, names = Page(Path(name)).blocks, {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile("\n" * (block.line - 1) + block.text, name, "exec"), names)
            if following and following.language == "text":
                assert printed.getvalue().split() == following.text.split()
    assert names and len(list(tmp_path.glob("*.png"))) == plots


def test_labels_stay_text_in_a_notebook():
    graph = alhena.Graph.from_edges([HOSTILE, "b\x1b[2J"], ["b\x1b[2J", HOSTILE])
    for shown in graph.pagerank(), graph.analyze("cc,degree"):
        assert html.escape(HOSTILE) in shown._repr_html_() and "<img" not in shown._repr_html_()
        assert HOSTILE in repr(shown) and "\x1b" not in repr(shown)
    assert repr(graph) == "<alhena.Graph: 2 vertices, 2 edges, directed>" and "<td>text</td>" in graph._repr_html_()


def test_the_map_is_drawn_in_its_frame(tmp_path):
    from playwright.sync_api import sync_playwright

    graph = alhena.Graph.from_edges([HOSTILE, "b", "c"], ["b", "c", HOSTILE])
    browser = subprocess.check_output(["which", "chromium"], text=True).strip()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser, args=["--no-sandbox"]).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.set_content(graph.pagerank().report()._repr_html_())
        frame = page.frame_locator("iframe")
        frame.locator("svg.map rect").first.wait_for()
        assert HOSTILE in frame.locator("body").inner_text() and not errors
    graph.report().save(tmp_path / "page.html")
    assert re.search("<title>.*</title>", (tmp_path / "page.html").read_text())
