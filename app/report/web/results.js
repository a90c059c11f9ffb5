// Fills the places that report.cpp leaves for the rankings, the map and the groups, and joins them together.

const setCaption = (box, text) => (box.closest("section").querySelector("p").textContent = text);

function showRanking(page, box) {
  const { measures, groupings, kinds, ranked } = page.results, number = Number(box.dataset.ranking), kind = kinds[number];
  const rows = ranked.filter(vertex => vertex.kind === number);
  const isRoomy = !box.closest(".half"), hasDegree = measures.some(({ name }) => name === "edges" || name === "degree");
  const columns = [
    { heading: "#", isNumber: true, startsLow: true, key: row => row.positions[0] || null,
      cell: row => (row.positions[0] > 0 ? formatNumber(row.positions[0]) : "") },
    { heading: "label", key: row => row.label, cell: page.vertexButton },
    ...measures.map((measure, i) => ({ heading: measure.name, isNumber: true, hasBars: !measure.isDistance,
      startsLow: measure.isDistance, key: row => row.values[i], cell: row => formatValue(row.values[i], measure) })),
    ...(hasDegree ? [] : [{ heading: "edges", isNumber: true, key: row => row.edges, cell: row => formatNumber(row.edges) }]),
    ...(isRoomy ? groupings : []).map(({ name }, i) =>
      ({ heading: name, key: row => row.groups[i].members[0].label, cell: row => page.groupButton(row.groups[i]) })),
  ];
  const positions = new Set(rows.map(row => row.positions[0]));
  let unbroken = 0;
  while (positions.has(unbroken + 1)) ++unbroken;
  const isWhole = rows.length === kind.count;
  const limit = `This page has room for ${formatNumber(rows.length)} of the ${formatNumber(kind.count)} ${kind.name}, ` +
    `including the first ${formatNumber(unbroken)}. The toolkit's --output has them all.`;
  setCaption(box, isWhole ? "Click a label for its neighbours, or a heading to sort." : limit);
  box.append(makeTable(columns, rows, {
    textsOf: row => [row.label],
    searchName: `Search ${isWhole ? "all " : ""}${formatNumber(rows.length)} ${kind.name}`,
    noMatch: isWhole ? `None of the ${kind.name} matches.` : `None here matches. ${limit}`,
  }));
}

function showGrouping(page, box) {
  const { measures: [lead], groupings, leadSum } = page.results, grouping = groupings[box.dataset.grouping];
  const rows = [...grouping.groups].sort((a, b) => b.size - a.size);
  const others = group => group.members.slice(1, 3).flatMap((member, i) => [i > 0 ? ", " : "", page.vertexButton(member)]);
  const columns = [
    { heading: "leader", key: group => group.members[0].label, cell: page.groupButton },
    { heading: "followed by", key: group => group.members[1]?.label ?? null, cell: group => element("span", {}, others(group)) },
    { heading: "vertices", isNumber: true, hasBars: true, key: group => group.size, cell: group => formatNumber(group.size) },
  ];
  if (lead.rest !== null) {
    columns.push({ heading: `share of ${lead.name}`, isNumber: true, hasBars: true, key: group => group.sum,
      cell: group => formatShare(group.sum / leadSum) });
  }
  const leaders = lead.isDistance ? "nearest members" : `leaders in ${lead.name}`;
  const part = rows.length < grouping.count ? ` The page holds ${formatNumber(rows.length)} of the ${formatNumber(grouping.count)}.` : "";
  setCaption(box, `The largest come first, and each is named by its ${leaders}.${part}`);
  box.append(makeTable(columns, rows, { textsOf: group => group.members.map(member => member.label), searchName: "Search by member" }));
}

function mapCaption({ mapped, mappedLeaders, measures: [lead], groupings: [grouping], kinds, hasAllLinks, isWeighted }) {
  const others = mapped.length - mappedLeaders;
  return [
    `The ${lead.isDistance ? "nearest" : "top"} ${counted(mappedLeaders, "vertex", kinds.length === 1 ? kinds[0].name : "vertices")},`,
    others > 0 ? `and ${others} more that give a leader much of its ${lead.name},` : [],
    `sized by ${lead.isDistance ? "nearness" : lead.name}${grouping ? ` and coloured by ${grouping.name}` : ""}.`,
    kinds.length === 2 ? `Circles are ${kinds[0].name}, and squares are ${kinds[1].name}.` : [],
    hasAllLinks ? [] : `Some ${isWeighted ? "light " : ""}links are left out.`,
  ].flat().join(" ");
}

// Returns a function that shows a vertex, a group, or for null the key.
function showMap(page, box) {
  const { results } = page;
  const frame = element("div", { class: "frame" });
  const panel = element("div", { class: "panel", tabindex: -1, role: "region", "aria-label": "Details", "aria-live": "polite" });
  const keys = "Drag or use the arrow keys to pan. + and − zoom, as the wheel does once you have clicked. " +
    "N and P step through the vertices, and Esc clears.";
  box.append(frame, panel, element("p", { class: "keys" }, keys));
  setCaption(box, results.mapped.length > 0 ? mapCaption(results) : "There is no vertex to draw.");
  const highlight = results.mapped.length > 0 ? makeMap(frame, results, show) : () => {};
  const clear = () => {
    show(null);
    frame.querySelector("svg")?.focus({ preventScroll: true });
  };
  box.addEventListener("keydown", event => event.key === "Escape" && clear());

  function show(chosen) {
    const parts = chosen === null ? keyPanel(page) : chosen.members ? groupPanel(page, chosen) : vertexPanel(page, chosen);
    panel.replaceChildren(...(chosen === null ? [] : [iconButton("×", "Clear", clear)]), ...parts);
    panel.scrollTop = 0;
    if (!chosen?.neighbourhood) return highlight(chosen?.members ?? null, null);
    const near = results.links.filter(({ from, to }) => from === chosen || to === chosen);
    highlight([chosen, ...near.flatMap(({ from, to }) => [from, to])], chosen);
  }

  show(null);
  return chosen => {
    show(chosen);
    panel.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  };
}

function showResults(results) {
  const link = (chosen, label, ...marks) =>
    element("button", { class: "name", title: label, onclick: () => open(chosen) }, marks, isolated(label));
  const swatch = ({ colour }) => (colour ? element("span", { class: `swatch ${colour}` }) : "");
  const page = {
    results,
    vertexButton: vertex => link(vertex, vertex.label),
    groupButton: group => link(group, group.members[0].label, swatch(group)),
  };
  const open = showMap(page, document.querySelector("[data-map]"));
  for (const box of document.querySelectorAll("[data-ranking]")) showRanking(page, box);
  for (const box of document.querySelectorAll("[data-grouping]")) showGrouping(page, box);
}

const resultsData = JSON.parse(document.getElementById("results").textContent);
if (resultsData !== null) showResults(readResults(resultsData));
