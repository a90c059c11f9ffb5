// The map: draws the leading vertices and their links, and zooms, pans and selects by pointer or keyboard.

const MOST_ZOOM = 12, LABELS_AT_FIRST = 36, LEADERS_LABELLED = 12, LEADERS_LABELLED_IN_A_GROUP = 4;

// Areas grow with the lead measure, from the last of the leaders to the first, or with nearness.
function radiiOf({ mapped, mappedLeaders, measures: [{ isDistance }] }, scale) {
  const merits = mapped.map(vertex => (isDistance ? -0.5 : 0.5) * vertex.values[0]);  // halved, lest the span overflow
  const low = Math.min(...merits.slice(0, mappedLeaders)), span = Math.max(...merits) - low;
  const growth = merit => (Math.max(merit - low, 0) / span) ** (isDistance ? 2 : 0.6);
  return merits.map(merit => scale * (span > 0 ? 3.2 + 11 * growth(merit) : 5));
}

// The first few are labelled at any cost, as is whoever names a community in the key.
function isLandmark(vertex, { coloured }) {
  const [group] = vertex.groups, place = group?.members.indexOf(vertex) ?? 0;
  if (place === 0 && coloured.slice(0, COLOURS).includes(group)) return true;
  return vertex.number < LEADERS_LABELLED && place < LEADERS_LABELLED_IN_A_GROUP;
}

// Links of one colour and width are one path, as there may be thousands.
function linkPaths(links, classOf) {
  const paths = new Map();
  for (const link of links) {
    const { from, to, heft } = link, name = `link w${Math.min(Math.floor(3 * heft), 2)} ${classOf(link)}`;
    const line = `M${from.x.toFixed(1)} ${from.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}`;
    paths.set(name, (paths.get(name) ?? "") + line);
  }
  return [...paths].map(([name, d]) => shape("path", { class: name, d }));
}

// Tells `view` of drags, pinches, the wheel and keys. The wheel alone scrolls the page, until the map has the focus.
function steer(picture, width, view) {
  const pointers = new Map();
  let dragged = 0;
  const pointOf = event => {
    const box = picture.getBoundingClientRect(), scale = width / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  };
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  picture.addEventListener("pointerdown", event => {
    pointers.set(event.pointerId, pointOf(event));
    dragged = 0;
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, event => pointers.delete(event.pointerId));
  addEventListener("pointermove", event => {
    if (!pointers.has(event.pointerId)) return;
    const before = pointers.get(event.pointerId), now = pointOf(event);
    const other = [...pointers.values()].find(point => point !== before);
    pointers.set(event.pointerId, now);
    dragged += apart(before, now);
    if (other) view.zoom(apart(now, other) / apart(before, other) || 1, other);
    else view.pan(now.x - before.x, now.y - before.y);
  });
  picture.addEventListener("click", event => dragged > 4 && event.stopPropagation(), true);
  picture.addEventListener("dblclick", event => view.zoom(2, pointOf(event)));
  picture.addEventListener("wheel", event => {
    if (!event.ctrlKey && document.activeElement !== picture) return;
    event.preventDefault();
    view.zoom(2 ** (-Math.min(Math.max(event.deltaY, -100), 100) / 200), pointOf(event));
  }, { passive: false });
  const keys = {
    ArrowLeft: () => view.pan(60, 0), ArrowRight: () => view.pan(-60, 0),
    ArrowUp: () => view.pan(0, 60), ArrowDown: () => view.pan(0, -60),
    "+": () => view.zoom(1.5), "=": () => view.zoom(1.5), "-": () => view.zoom(1 / 1.5), 0: () => view.zoom(0),
    n: () => view.step(1), p: () => view.step(-1), N: () => view.step(1), P: () => view.step(-1),
  };
  picture.addEventListener("keydown", event => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}

// Fills `box`. `choose` is called with the vertex that the reader picks, or null. Returns `highlight(vertices, chosen)`,
// which dims all others unless it is given null.
function makeMap(box, results, choose) {
  const width = box.clientWidth || 800, height = Math.round(Math.min(Math.max(0.8 * width, 380), 660));
  const radii = radiiOf(results, Math.min(1, Math.sqrt(width * height) / 700));
  const nodes = results.mapped.map((vertex, i) =>
    ({ vertex, radius: radii[i], cluster: vertex.groups[0] ?? vertex, x: 0, y: 0, vx: 0, vy: 0 }));
  const links = results.links.map(({ from, to, heft }) => ({ from: nodes[from.number], to: nodes[to.number], heft }));
  layOut(nodes, links, width, height);

  const dots = nodes.map(({ vertex }) => {
    const onclick = () => choose(vertex);
    const title = shape("title", {}, `${vertex.label}: ${formatNumber(vertex.values[0])}`);
    const attributes = { class: `vertex ${colourOf(vertex)} kind${vertex.kind}`, onclick };
    const text = shape("text", { onclick }, shortened(vertex.label));
    return { vertex, mark: shape("rect", attributes, title), text, isLandmark: isLandmark(vertex, results) };
  });
  const allLinks = shape("g", { class: "links", style: `--ink-of-links:${Math.min(1.2, 22 / Math.sqrt(links.length))}` },
    linkPaths(links, ({ from, to }) => (from.cluster === to.cluster ? colourOf(from.vertex) : "between")));
  const nearLinks = shape("g", { class: "near-links" });
  const picture = shape("svg", {
    class: "map", viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "application",
    "aria-label": "Map. N and P step through the vertices, plus and minus zoom, and the arrow keys pan.",
    onclick: event => event.target === picture && choose(null),
  }, allLinks, nearLinks, dots.map(dot => dot.mark).reverse(), dots.map(dot => dot.text));
  box.append(picture);
  for (const dot of dots) dot.textWidth = dot.text.getComputedTextLength();

  let zoom = 1, left = 0, top = 0, lit = null, chosen = null;

  function draw() {
    left = Math.min(Math.max(left, width * (1 - zoom)), 0);
    top = Math.min(Math.max(top, height * (1 - zoom)), 0);
    for (const layer of [allLinks, nearLinks]) layer.setAttribute("transform", `translate(${left} ${top}) scale(${zoom})`);
    dots.forEach((dot, i) => {
      const x = left + zoom * nodes[i].x, y = top + zoom * nodes[i].y, radius = nodes[i].radius * zoom ** 0.3;
      Object.assign(dot, { x, y, radius, isLeader: dot.isLandmark || dot.vertex === chosen });
      const isSquare = results.kinds.length > 1 && dot.vertex.kind % 2 === 1, half = isSquare ? 0.85 * radius : radius;
      filled(dot.mark, { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: isSquare ? 1 : half }, []);
      dot.mark.classList.toggle("dim", lit !== null && !lit.has(dot.vertex));
      dot.mark.classList.toggle("chosen", dot.vertex === chosen);
    });
    const candidates = dots.filter(dot => isInView(dot) && (lit?.has(dot.vertex) ?? true));
    candidates.sort((a, b) => (b.vertex === chosen) - (a.vertex === chosen) || b.isLeader - a.isLeader);
    const places = placeLabels(candidates, Math.round(LABELS_AT_FIRST * zoom * width / 780), width, height);
    for (const dot of dots) {
      dot.text.style.display = places.has(dot) ? "" : "none";
      if (places.has(dot)) filled(dot.text, { x: places.get(dot).x, y: places.get(dot).y }, []);
    }
  }

  const isInView = ({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height;
  const view = {
    pan(dx, dy) {
      left += dx;
      top += dy;
      draw();
    },
    zoom(factor, { x, y } = dots[chosen?.number] ?? { x: width / 2, y: height / 2 }) {
      const before = zoom;
      zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
      view.pan((left - x) * (zoom / before - 1), (top - y) * (zoom / before - 1));
    },
    step(by) {
      const from = dots[chosen?.number] ? chosen.number : Math.min(-by, 0);
      choose(dots.at((from + by) % dots.length).vertex);
    },
  };
  steer(picture, width, view);
  box.append(element("div", { class: "zoom" }, iconButton("+", "Zoom in", () => view.zoom(1.5)),
    iconButton("−", "Zoom out", () => view.zoom(1 / 1.5)), iconButton("□", "Show all", () => view.zoom(0))));
  draw();

  return (vertices, vertex) => {
    lit = vertices && new Set(vertices);
    chosen = vertex;
    const isNear = ({ from, to }) =>
      chosen ? from.vertex === chosen || to.vertex === chosen : lit?.has(from.vertex) && lit.has(to.vertex);
    nearLinks.replaceChildren(...linkPaths(links.filter(isNear), link => colourOf(chosen ?? link.from.vertex)));
    picture.classList.toggle("lit", lit !== null);
    const dot = dots[chosen?.number];
    if (dot && !isInView(dot)) view.pan(width / 2 - dot.x, height / 2 - dot.y);
    else draw();
  };
}
