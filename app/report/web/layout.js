// A force-directed layout: vertices repel, links pull, and a community holds together. It draws no random numbers, so a
// page always looks the same. A node has a `radius` and a `cluster`, and gets `x` and `y`.

const LAYOUT_ROUNDS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

// Chosen by eye, on a sparse graph of many small parts and on a dense social network.
const REPULSION = 60, GRAVITY = 0.045, COHESION = 0.06, LINK_LENGTH = 6;
const PULL_BETWEEN_CLUSTERS = 0.12;

const spiral = (i, pitch) => ({
  x: pitch * Math.sqrt(i + 0.5) * Math.cos(i * GOLDEN_ANGLE),
  y: pitch * Math.sqrt(i + 0.5) * Math.sin(i * GOLDEN_ANGLE),
});

// The largest start in the middle, and none starts inside another.
function startClusters(nodes) {
  const members = new Map(nodes.map(node => [node.cluster, []]));
  for (const node of nodes) members.get(node.cluster).push(node);
  const clusters = [...members.values()].sort((a, b) => b.length - a.length);
  let placed = 0;
  clusters.forEach((cluster, i) => {
    const distance = 22 * Math.sqrt(placed + cluster.length / 2);
    placed += cluster.length;
    cluster.forEach((node, j) => {
      const { x, y } = spiral(j, 8);
      node.x = x + distance * Math.cos(i * GOLDEN_ANGLE);
      node.y = y + distance * Math.sin(i * GOLDEN_ANGLE);
    });
  });
  return clusters;
}

// A vertex of many links gives way less to each.
function springsOf(nodes, links) {
  const degree = new Map(nodes.map(node => [node, 0]));
  for (const { from, to } of links) degree.set(from, degree.get(from) + 1).set(to, degree.get(to) + 1);
  return links.map(({ from, to, heft }) => ({
    from,
    to,
    stiffness: (0.5 + 0.5 * heft) * (from.cluster === to.cluster ? 1 : PULL_BETWEEN_CLUSTERS) /
      Math.min(degree.get(from), degree.get(to)),
    rest: LINK_LENGTH + 2.6 * (from.radius + to.radius) + 4 * Math.sqrt(Math.min(degree.get(from), degree.get(to))),
    bias: degree.get(from) / (degree.get(from) + degree.get(to)),
  }));
}

// A larger dot pushes harder, which leaves room for its label.
function repel(nodes, heat) {
  for (let i = 0; i < nodes.length; ++i) {
    const a = nodes[i];
    for (let j = 0; j < i; ++j) {
      const b = nodes[j], dx = a.x - b.x, dy = a.y - b.y;
      const push = heat * REPULSION / (dx * dx + dy * dy + 25);
      a.vx += dx * push * b.charge; a.vy += dy * push * b.charge;
      b.vx -= dx * push * a.charge; b.vy -= dy * push * a.charge;
    }
  }
}

function pull(springs, heat) {
  for (const { from, to, stiffness, rest, bias } of springs) {
    const dx = to.x - from.x, dy = to.y - from.y, length = Math.sqrt(dx * dx + dy * dy) || 1;
    const force = heat * stiffness * (length - rest) / length;
    to.vx -= dx * force * bias; to.vy -= dy * force * bias;
    from.vx += dx * force * (1 - bias); from.vy += dy * force * (1 - bias);
  }
}

// Gravity is weaker across than down, to fill a frame of that `aspect`.
function gather(clusters, heat, aspect) {
  for (const cluster of clusters) {
    const x = cluster.reduce((sum, node) => sum + node.x, 0) / cluster.length;
    const y = cluster.reduce((sum, node) => sum + node.y, 0) / cluster.length;
    for (const node of cluster) {
      node.vx += heat * (COHESION * (x - node.x) - GRAVITY * node.x / Math.sqrt(aspect));
      node.vy += heat * (COHESION * (y - node.y) - GRAVITY * node.y * Math.sqrt(aspect));
    }
  }
}

// Stretches the layout to the frame, but by no more than a third one way than the other.
function fit(nodes, width, height) {
  const MARGIN = 30, MOST_SCALE = 3;
  const [across, down] = [["x", width], ["y", height]].map(([axis, size]) => {
    const places = nodes.map(node => node[axis]), low = Math.min(...places), high = Math.max(...places);
    return { middle: (low + high) / 2, scale: Math.min((size - 2 * MARGIN) / (high - low), MOST_SCALE) };
  });
  for (const node of nodes) {
    node.x = width / 2 + (node.x - across.middle) * Math.min(across.scale, down.scale * 4 / 3);
    node.y = height / 2 + (node.y - down.middle) * Math.min(down.scale, across.scale * 4 / 3);
  }
}

// Moves dots off each other, within the frame. Returns whether any had to move.
function separate(nodes, width, height) {
  let hasMoved = false;
  for (let i = 0; i < nodes.length; ++i) {
    const a = nodes[i];
    for (let j = 0; j < i; ++j) {
      const b = nodes[j], dx = a.x - b.x || 0.01, dy = a.y - b.y, least = a.radius + b.radius + 1.5;
      if (dx * dx + dy * dy >= least * least) continue;
      const push = 0.5 * (least + 0.5) / Math.hypot(dx, dy) - 0.5;
      a.x += dx * push; a.y += dy * push;
      b.x -= dx * push; b.y -= dy * push;
      hasMoved = true;
    }
    a.x = Math.min(Math.max(a.x, a.radius), width - a.radius);
    a.y = Math.min(Math.max(a.y, a.radius), height - a.radius);
  }
  return hasMoved;
}

// A link has `from` and `to`, which are nodes, and a `heft` from 0 to 1.
function layOut(nodes, links, width, height) {
  const clusters = startClusters(nodes), springs = springsOf(nodes, links);
  const meanRadius = nodes.reduce((sum, node) => sum + node.radius, 0) / nodes.length;
  for (const node of nodes) node.charge = node.radius / meanRadius;
  for (let round = 0; round < LAYOUT_ROUNDS; ++round) {
    const heat = 0.01 ** (round / LAYOUT_ROUNDS);
    repel(nodes, heat);
    pull(springs, heat);
    gather(clusters, heat, width / height);
    for (const node of nodes) {
      node.x += node.vx *= 0.6;
      node.y += node.vy *= 0.6;
    }
  }
  fit(nodes, width, height);
  for (let round = 0; round < LAYOUT_ROUNDS && separate(nodes, width, height); ++round);
}
