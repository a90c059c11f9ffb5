// The data of vertex_data.cpp, as objects. A row is a label, a kind and a count of edges; then a value and a position
// for each measure; and then a group for each grouping. The first rows are on the map, and have neighbourhoods.

const COLOURS = 12;

const colourOf = vertex => vertex.groups[0]?.colour ?? "plain";

// Orders vertices by the lead measure. Values are rounded, so positions settle ties.
function byLead(isDistance) {
  const merit = ({ values: [value] }) => (value === null ? -Infinity : isDistance ? -value : value);
  return (a, b) => merit(b) - merit(a) || (a.positions[0] || Infinity) - (b.positions[0] || Infinity) || 0;
}

// The groups that have most of the map get a colour each, where a vertex nearer the top counts for more. The others
// share pale ones, and a group of one vertex gets none.
function colourGroups(mapped) {
  const presence = new Map();
  for (const { groups: [group], number } of mapped) {
    presence.set(group, (presence.get(group) ?? 0) + 1 / Math.sqrt(number + 1));
  }
  const coloured = [...presence.keys()].filter(({ size }) => size > 1).sort((a, b) => presence.get(b) - presence.get(a));
  coloured.forEach((group, i) => (group.colour = `c${i % COLOURS}${i < COLOURS ? "" : " pale"}`));
  return coloured;
}

// A link's heft is from 0 to 1: the share of the others that are weaker, or longer if the weights are lengths.
function readLinks(data, vertices) {
  const weights = data.links.map(link => link[2]).sort((a, b) => (data.measures[0].isDistance ? b - a : a - b));
  const hefts = new Map(weights.map((weight, i) => [weight, i / weights.length]).reverse());
  return data.links
    .filter(([from, to]) => Math.max(from, to) < vertices.length)
    .map(([from, to, weight]) => ({ from: vertices[from], to: vertices[to], weight, heft: hefts.get(weight) }));
}

function readResults(data) {
  const { measures } = data;
  const groupings = data.groupings.map((grouping, i) => ({
    ...grouping,
    groups: data.groups[i].map(([size, sum]) => ({ name: grouping.name, size, sum, members: [], colour: i === 0 && "plain" })),
  }));
  const vertices = data.rows.map(([label, kind, edges, ...cells], number) => ({
    number, label, kind, edges,
    values: measures.map((_, i) => cells[2 * i]),
    positions: measures.map((_, i) => cells[2 * i + 1]),
    groups: groupings.map(({ groups }, i) => groups[cells[2 * measures.length + i]]),
  }));
  const ranked = [...vertices].sort(byLead(measures[0].isDistance));
  for (const vertex of ranked) vertex.groups.forEach(group => group.members.push(vertex));

  const mapped = vertices.slice(0, data.neighbourhoods.length);
  for (const vertex of mapped) {
    const [count, share, listed] = data.neighbourhoods[vertex.number];
    const leading = listed.map(([row, weight, part]) => ({ vertex: vertices[row], weight, share: part }));
    vertex.neighbourhood = { count, share, leading: leading.filter(neighbour => neighbour.vertex) };
  }
  const coloured = groupings.length > 0 ? colourGroups(mapped) : [];
  return { ...data, groupings, ranked, mapped, coloured, links: readLinks(data, vertices) };
}
