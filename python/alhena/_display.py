"""How graphs and results look in a terminal and a notebook."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from . import _native
from ._loaded import Loaded

SHOWN_ROWS = 10


@dataclass(frozen=True, repr=False)
class Report:
    """The page that --report writes, with the leading vertices and a map. A notebook shows it in place."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, which needs no network."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<alhena.Report of {len(self.html):,} characters>"

    def _repr_html_(self) -> str:
        size = "width: 100%; height: 800px; border: 0"
        return f'<iframe sandbox="allow-scripts allow-downloads" style="{size}" srcdoc="{escape(self.html)}"></iframe>'


def report_of(loaded: Loaded, tables: Sequence[_native.Table], measures: Sequence[str], seconds: float) -> Report:
    def make() -> Report:
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.html")
            loaded.native.write_report(tables, measures, str(page), seconds)
            html = page.read_text(encoding="utf-8", errors="replace") if page.exists() else ""
        return Report(loaded.place.ranks.native.all_gather(html)[0])

    return loaded.together("the report", make)


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return str(value) if str(value).isprintable() else repr(value)


def as_text(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, *([cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join([title, *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)])


def as_html(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def row_of(tag: str, values: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell(value))}</{tag}>" for value in values) + "</tr>"

    body = "".join(row_of("td", row) for row in rows)
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(title)}</caption>'
        f"<thead>{row_of('th', heads)}</thead><tbody>{body}</tbody></table>"
    )
