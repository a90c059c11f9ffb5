// What stands beside the map: its key, or all that is known of one vertex or group. Each function gives a list of
// nodes. `page` has the `results`, and `vertexButton` and `groupButton`, which make links.

const formatValue = (value, measure) =>
  value !== null ? formatNumber(value) : measure.isDistance ? "not reached" : "none";
const countMapped = group => group.members.filter(member => member.neighbourhood).length;
const remark = text => element("p", {}, text);

// Each line is a name and a figure, and perhaps a share to draw behind the figure.
const lines = rows =>
  element("table", {}, rows.map(([name, figure, share]) =>
    element("tr", {}, element("td", {}, name),
      element("td", { class: "number", ...(share === undefined ? {} : { style: barStyle(share) }) }, figure))));

function keyPanel({ results, groupButton }) {
  const { coloured, groupings: [grouping] } = results;
  const hint = remark("Click a vertex to see its neighbours.");
  if (coloured.length === 0) return [hint];
  return [
    element("h3", {}, `The main ${grouping.plural}`),
    remark("Each is named by its leader, with how many of its vertices are on the map."),
    lines(coloured.slice(0, COLOURS).map(group => [groupButton(group), formatNumber(countMapped(group))])),
    coloured.length > COLOURS ? remark(`Pale colours are shared among ${coloured.length - COLOURS} more.`) : [],
    hint,
  ].flat();
}

function inflowPanel({ results, vertexButton }, vertex) {
  const { count, share, leading } = vertex.neighbourhood, [lead] = results.measures;
  const parts = leading.map(neighbour => [vertexButton(neighbour.vertex), neighbour.share]);
  const listed = parts.reduce((sum, [, part]) => sum + part, 0), others = count - leading.length;
  if (others > 0) parts.push([counted(others, "other neighbour"), Math.max(share - listed, 0)]);
  parts.push([lead.rest, 1 - share]);
  return [element("h4", {}, `Where its ${lead.name} comes from`), lines(parts.map(([name, part]) => [name, formatShare(part), part]))];
}

function neighboursPanel(page, vertex) {
  const { measures: [lead], isDirected } = page.results;
  if (!vertex.neighbourhood) return [remark("It is not on the map, so the page does not hold its neighbours.")];
  if (lead.rest !== null) return inflowPanel(page, vertex);
  const { count, leading } = vertex.neighbourhood;
  return [
    element("h4", {}, isDirected ? `Linked from ${counted(count, "vertex", "vertices")}` : counted(count, "neighbour")),
    count > 0 ? remark(`${lead.isDistance ? "The nearest" : "The highest"}, by ${lead.name}:`) : [],
    lines(leading.map(({ vertex: other }) => [page.vertexButton(other), formatValue(other.values[0], lead)])),
  ].flat();
}

function vertexPanel(page, vertex) {
  const { measures, kinds, groupings, links, isDirected } = page.results, kind = kinds[vertex.kind];
  const place = vertex.positions[0] > 0 ? `Number ${formatNumber(vertex.positions[0])}` : "One";
  const targets = isDirected ? links.filter(link => link.from === vertex).map(link => link.to) : [];
  const valueOf = (measure, i) => formatValue(vertex.values[i], measure) +
    (i > 0 && vertex.positions[i] > 0 ? ` (#${formatNumber(vertex.positions[i])})` : "");
  return [
    element("h3", {}, isolated(vertex.label)),
    remark(`${place} of ${formatNumber(kind.count)} ${kind.name}, with ${counted(vertex.edges, "edge")}.`),
    lines(measures.map((measure, i) => [measure.name, valueOf(measure, i)])),
    groupings.map(({ name }, i) => element("p", { class: "membership" }, `${name} `, page.groupButton(vertex.groups[i]))),
    neighboursPanel(page, vertex),
    targets.length > 0 ? [element("h4", {}, "On the map, it links to"), lines(targets.map(to =>
      [page.vertexButton(to), formatValue(to.values[0], measures[0])]))] : [],
  ].flat();
}

function groupPanel({ results, vertexButton }, group) {
  const [lead] = results.measures, onMap = countMapped(group);
  const holds = lead.rest === null ? "" : ` They hold ${formatShare(group.sum / results.leadSum)} of all ${lead.name}.`;
  return [
    element("h3", {}, `The ${group.name} of `, isolated(group.members[0].label)),
    remark(`${counted(group.size, "vertex", "vertices")}, with ${formatNumber(onMap)} on the map.${holds}`),
    element("h4", {}, `Its leaders, by ${lead.name}`),
    lines(group.members.slice(0, ROWS_A_PAGE).map(member => [vertexButton(member), formatValue(member.values[0], lead)])),
  ];
}
