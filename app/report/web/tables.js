// Elements and tables. Text only ever enters the page as a text node, so no label is parsed as markup.

const ROWS_A_PAGE = 12;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat());
  return node;
}

const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const isolated = text => element("bdi", {}, text);
const iconButton = (icon, name, onclick) => element("button", { "aria-label": name, title: name, onclick }, icon);

const wholeFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

function formatNumber(number) {
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-6 || size >= 1e15)) return number.toExponential();
  return size < 1 ? String(number) : wholeFormat.format(number);
}

const formatShare = share => (share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const counted = (count, one, many = `${one}s`) => `${formatNumber(count)} ${count === 1 ? one : many}`;
const barStyle = share => `--bar:${(100 * Math.min(share, 1)).toFixed(1)}%`;

// Pads a column's cells on the right, so that their decimal points are in line.
function alignPoints(cells) {
  const tails = cells.map(({ textContent }) => /\.\d+$/.exec(textContent)?.[0].length - 0.5 || 0);
  const longest = Math.max(...tails);
  cells.forEach((cell, i) => cell.append(element("span", { style: `margin-left:${longest - tails[i]}ch` })));
}

const collator = new Intl.Collator("en", { numeric: true });

// A row with no key comes last either way.
function sortedRows(rows, { key, isNumber }, sign) {
  const compare = isNumber ? (a, b) => a - b : collator.compare;
  return rows
    .map(row => [key(row), row])
    .sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : sign * compare(a, b)))
    .map(([, row]) => row);
}

// Those with the very text come first.
function matchingRows(rows, textsOf, wanted) {
  const exact = [], partial = [];
  for (const row of rows) {
    const texts = textsOf(row).map(text => text.toLowerCase());
    if (texts.some(text => text.includes(wanted))) (texts.includes(wanted) ? exact : partial).push(row);
  }
  return exact.concat(partial);
}

// A column has a `heading`, `key(row)` to sort by and `cell(row)` to show; and perhaps `isNumber`, `hasBars`, and
// `startsLow` if its numbers sort upwards first. `textsOf(row)` is what a search reads.
function makeTable(columns, rows, { textsOf, noMatch = "Nothing matches.", searchName = "Search this table" }) {
  let sorted = rows, shown = rows, first = 0;
  const largest = columns.map(({ hasBars, key }) =>
    hasBars ? rows.reduce((most, row) => Math.max(most, Math.abs(key(row))), 0) : 0);
  const body = element("tbody"), status = element("output");
  const search = element("input", { type: "search", placeholder: searchName, "aria-label": searchName, oninput: filter });
  const back = iconButton("‹", "Previous rows", () => turnTo(first - ROWS_A_PAGE));
  const on = iconButton("›", "Next rows", () => turnTo(first + ROWS_A_PAGE));
  const classOf = column => ({ class: column.isNumber ? "number" : "text" });
  const headings = columns.map((column, i) =>
    element("th", { scope: "col", ...classOf(column) }, element("button", { onclick: () => sortBy(i) }, column.heading)));

  function cellOf(row, column, i) {
    const bar = largest[i] > 0 ? { style: barStyle(Math.abs(column.key(row)) / largest[i]) } : {};
    return element("td", { ...classOf(column), ...bar }, column.cell(row));
  }

  function turnTo(start) {
    if (start < 0 || (start > 0 && start >= shown.length)) return;
    first = start;
    const page = shown.slice(first, first + ROWS_A_PAGE), end = first + page.length;
    body.replaceChildren(...page.map(row => element("tr", {}, columns.map((column, i) => cellOf(row, column, i)))));
    columns.forEach((column, i) => column.isNumber && alignPoints([...body.rows].map(row => row.cells[i])));
    if (page.length === 0) {
      body.append(element("tr", {}, element("td", { colspan: columns.length }, rows.length > 0 ? noMatch : "None.")));
    }
    status.value = end > 0 ? `${formatNumber(first + 1)}–${formatNumber(end)} of ${formatNumber(shown.length)}` : "0 rows";
    back.ariaDisabled = first === 0;
    on.ariaDisabled = end === shown.length;
  }

  function filter() {
    const wanted = search.value.trim().toLowerCase();
    shown = wanted === "" ? sorted : matchingRows(sorted, textsOf, wanted);
    turnTo(0);
  }

  function sortBy(i) {
    const before = headings[i].ariaSort;
    const ascends = before ? before === "descending" : !columns[i].isNumber || columns[i].startsLow;
    for (const heading of headings) heading.ariaSort = null;
    headings[i].ariaSort = ascends ? "ascending" : "descending";
    sorted = sortedRows(rows, columns[i], ascends ? 1 : -1);
    filter();
  }

  turnTo(0);
  const table = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  const tools = rows.length > ROWS_A_PAGE ? element("div", { class: "tools" }, search, status, back, on) : [];
  return element("div", { class: "table" }, tools, element("div", { class: "rows" }, table));
}

// The tables of page.cpp, in which a cell is its text and its number.
for (const source of document.querySelectorAll("script.table")) {
  const { columns, rows } = JSON.parse(source.textContent);
  const described = columns.map((column, i) =>
    ({ ...column, key: row => row[i][column.isNumber ? 1 : 0], cell: row => isolated(row[i][0]) }));
  const textsOf = row => row.filter((_, i) => !columns[i].isNumber).map(([text]) => text);
  const searchable = columns.some(column => !column.isNumber) ? textsOf : row => [row[0][0]];
  source.replaceWith(makeTable(described, rows, { textsOf: searchable }));
}
