// The style and the script that every page carries.
#pragma once

#include <string_view>

namespace alhena::app::detail {

// The classes c0 to c7 set the colour of a series.
inline constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1c2430; --soft: #5d6877; --rule: #e2e5ea; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #12161c; --card: #1b212a; --ink: #e4e8ee; --soft: #9aa5b4; --rule: #303945; }
}
.c0 { color: #2f74d0; } .c1 { color: #e07b28; } .c2 { color: #1f9d7a; } .c3 { color: #d0486a; }
.c4 { color: #8a63d2; } .c5 { color: #b59410; } .c6 { color: #27a3c4; } .c7 { color: #9a6b50; }
* { box-sizing: border-box; }
body { display: flex; flex-wrap: wrap; gap: 16px; max-width: 1168px; margin: 0 auto; padding: 28px 24px;
  background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, "Liberation Sans", sans-serif; }
body > * { flex: 1 1 100%; min-width: 0; margin: 0; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 0; font-size: 16px; }
p { margin: 2px 0 12px; color: var(--soft); }
body > p { padding: 0 4px; }
header p { margin: 4px 0 0; font: 13px ui-monospace, "Liberation Mono", monospace; }
section, dl, aside { padding: 16px 20px; border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
section { break-inside: avoid; }
aside { border-left: 4px solid #e07b28; padding-block: 8px; }
.half { flex-basis: 440px; }
.half svg { max-width: 560px; }
dl { display: flex; flex-wrap: wrap; gap: 8px 48px; }
dt { color: var(--soft); font-size: 12px; }
dd { margin: 0; font-size: 20px; font-weight: 600; }
input { width: 55%; margin: 0 12px 8px 0; padding: 5px 10px; border: 1px solid var(--rule); border-radius: 6px;
  background: var(--page); color: inherit; font: inherit; }
output { color: var(--soft); }
.rows { max-height: 322px; overflow: auto; }
table { width: 100%; border-spacing: 0; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; border-bottom: 1px solid var(--rule); text-align: left; }
th { position: sticky; top: 0; background: var(--card); white-space: nowrap; }
th.number, td[data-number] { width: 1%; text-align: right; white-space: nowrap; }
td bdi { white-space: pre-wrap; }
td[style] { width: 28%; background: linear-gradient(to left, #2f74d033 var(--bar), #0000 0) no-repeat 0 50% / 100% 70%; }
th button { padding: 0; border: 0; background: none; color: var(--soft); font: inherit; cursor: pointer; }
th[aria-sort=ascending] button::after { content: " ▲"; }
th[aria-sort=descending] button::after { content: " ▼"; }
svg { display: block; width: 100%; margin: auto; font-size: 12px; fill: currentColor; }
text { fill: var(--soft); dominant-baseline: central; unicode-bidi: isolate; }
text.name { fill: var(--ink); font-size: 13px; }
text.inside { fill: #fff; pointer-events: none; }
.grid { stroke: var(--rule); }
.line, .link { fill: none; stroke: currentColor; stroke-linejoin: round; stroke-linecap: round; }
.line { stroke-width: 2; }
.span { stroke: var(--card); stroke-width: 0.5; }
.focused .link:not(.near) { opacity: 0.04; }
.focused .link.near { opacity: 0.9; }
.focused .vertex:not(.near) { opacity: 0.25; }
)";

// It reads and moves the page's own elements, and makes none, so no label is ever parsed a second time.
inline constexpr std::string_view kPageScript = R"(
const collator = new Intl.Collator("en", { numeric: true });
for (const box of document.querySelectorAll(".table")) {
  const body = box.querySelector("tbody"), rows = [...body.rows], headings = [...box.querySelectorAll("th")];
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const compare = heading.className === "number"
      ? (a, b) => a.dataset.number - b.dataset.number : (a, b) => collator.compare(a.textContent, b.textContent);
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    body.append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  }));
  box.querySelector("input").addEventListener("input", ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const row of rows) {
      row.hidden = ![...row.querySelectorAll("bdi")].some(text => text.textContent.toLowerCase().includes(wanted));
    }
    box.querySelector("output").value = wanted && `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
  });
}
for (const picture of document.querySelectorAll("svg.network")) {
  const vertices = [...picture.querySelectorAll(".vertex")];
  picture.addEventListener("pointerover", ({ target }) => {
    const chosen = vertices.indexOf(target.closest(".vertex")), near = new Set([chosen]);
    picture.classList.toggle("focused", chosen >= 0);
    for (const link of picture.querySelectorAll(".link")) {
      const ends = link.dataset.ends.split(" ").map(Number);
      if (link.classList.toggle("near", ends.includes(chosen))) ends.forEach(end => near.add(end));
    }
    vertices.forEach((vertex, i) => vertex.classList.toggle("near", near.has(i)));
  });
  picture.addEventListener("pointerleave", () => picture.classList.remove("focused"));
}
)";

}  // namespace alhena::app::detail
