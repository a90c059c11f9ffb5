// Chooses the map's labels, and a side for each, so that none covers another or leaves the frame.

const LABEL_HEIGHT = 15, LABEL_LETTERS = 30, MOST_RADIUS_HIDDEN = 9;

const ZOOM_BUTTONS = { left: 0, top: 0, right: 38, bottom: 102 };

const graphemes = text => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

function shortened(label) {
  const letters = label.length > LABEL_LETTERS ? graphemes(label) : [];
  return letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS - 1).join("")}…` : label;
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const boxAt = (x, y, width, height) =>
  ({ left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 });

// Where the middle of a dot's label may go, from the dot's own middle.
function sidesOf({ radius, textWidth }) {
  const across = radius + 3 + textWidth / 2, down = radius + LABEL_HEIGHT / 2;
  const shift = Math.max(textWidth / 2 - radius - 6, 0);
  return [[across, 0], [-across, 0], ...[0, shift, -shift].flatMap(dx => [[dx, -down], [dx, down]])];
}

// Each of `dots` has `x`, `y`, `radius` and `textWidth`, and they come in order of importance. Returns a map from up to
// `most` of them to the middle of their labels. A label takes the free side where it hides least, and unless its dot
// `isLeader` it is left out if it would hide more than a small dot.
function placeLabels(dots, most, width, height) {
  const boxes = dots.map(({ x, y, radius }) => boxAt(x, y, 1.8 * radius, 1.8 * radius));
  const taken = [ZOOM_BUTTONS], places = new Map();
  const hiddenBy = box => dots.reduce((sum, dot, i) => sum + (overlap(box, boxes[i]) ? dot.radius : 0), 0);
  const isFree = box =>
    box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height &&
    !taken.some(other => overlap(box, other));
  dots.forEach(dot => {
    const { isLeader } = dot;
    if (places.size === most || (!isLeader && !isFree(boxAt(dot.x, dot.y, 1, 1)))) return;
    let best = null;
    for (const [dx, dy] of sidesOf(dot)) {
      const x = dot.x + dx, y = dot.y + dy, box = boxAt(x, y, dot.textWidth + 4, LABEL_HEIGHT);
      const hidden = isFree(box) ? hiddenBy(box) : Infinity;
      if (hidden < (best?.hidden ?? (isLeader ? Infinity : MOST_RADIUS_HIDDEN))) best = { x, y, box, hidden };
    }
    if (best === null) return;
    places.set(dot, best);
    taken.push(best.box);
  });
  return places;
}
