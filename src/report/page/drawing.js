// Draws an input that is a tree, a graph, ranges or a grid.
/* exported drawingView */

const SPACING = 64;
const RADIUS = 16;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const result = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => result.setAttribute(name, String(value)));
  result.append(...children);
  return result;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Node[]} shapes
 */
function canvas(width, height, shapes) {
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img" }, ...shapes);
}

/** @typedef {Map<string, {x: number, y: number}>} Places In units of the spacing. */

/**
 * The leaves stand side by side, and each parent above the middle of its children.
 * @param {string[]} vertices
 * @param {string[][]} edges
 */
function treePlaces(vertices, edges) {
  /** @type {Places} */
  const places = new Map();
  let leaves = 0;
  /** @type {(vertex: string, y: number) => number} */
  const place = (vertex, y) => {
    places.set(vertex, { x: 0, y });
    const xs = edges.flatMap(([from, to]) => {
      const other = from === vertex ? to : from;
      return [from, to].includes(vertex) && !places.has(other) ? [place(other, y + 1)] : [];
    });
    const x = xs.length > 0 ? (xs[0] + xs[xs.length - 1]) / 2 : leaves++;
    places.set(vertex, { x, y });
    return x;
  };
  vertices.forEach((vertex) => places.has(vertex) || place(vertex, 0));
  return places;
}

/**
 * @param {string[]} vertices
 * @returns {Places}
 */
function circlePlaces(vertices) {
  const radius = Math.max(1, vertices.length / 5);
  return new Map(
    vertices.map((vertex, index) => {
      const angle = (2 * Math.PI * index) / vertices.length;
      return [vertex, { x: radius * (1 - Math.cos(angle)), y: radius * (1 - Math.sin(angle)) }];
    }),
  );
}

/** @param {Drawing} drawing */
function graphView({ kind, rows, vertices }) {
  const all = [...new Set([...vertices, ...rows.flatMap((edge) => edge.slice(0, 2))])];
  const places = kind === "tree" ? treePlaces(all, rows) : circlePlaces(all);
  /** @param {string} vertex */
  const at = (vertex) => {
    const { x, y } = places.get(vertex) ?? { x: 0, y: 0 };
    return { x: (x + 0.6) * SPACING, y: (y + 0.6) * SPACING };
  };
  const edges = rows.flatMap(([from, to, ...values]) => {
    const [start, end] = [at(from), at(to)];
    const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    const turn = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const transform = `translate(${end.x} ${end.y}) rotate(${turn}) translate(${-RADIUS} 0)`;
    return [
      shape("line", { x1: start.x, y1: start.y, x2: end.x, y2: end.y }),
      ...(kind === "directed graph" ? [shape("path", { d: "M0 0l-9 -4v8z", transform })] : []),
      shape("text", { ...middle, class: "value" }, values.join(" ")),
    ];
  });
  const nodes = all.flatMap((vertex) => {
    const { x, y } = at(vertex);
    return [shape("circle", { cx: x, cy: y, r: RADIUS }), shape("text", { x, y }, vertex)];
  });
  /** @param {"x" | "y"} axis */
  const extent = (axis) => Math.max(...all.map((one) => at(one)[axis])) + 0.6 * SPACING;
  return canvas(extent("x"), extent("y"), [...edges, ...nodes]);
}

/**
 * The ends are evenly spaced, since their order matters more than their distance.
 * @param {Drawing} drawing
 */
function rangesView({ rows }) {
  const ends = [...new Set(rows.flatMap((range) => range.slice(0, 2)))];
  ends.sort((one, other) => Number(one) - Number(other));
  const step = Math.max(SPACING, ...ends.map((end) => 10 * end.length));
  /** @param {string} end */
  const xOf = (end) => (ends.indexOf(end) + 0.5) * step;
  const height = 26 * (rows.length + 1);
  const ticks = ends.flatMap((end) => [
    shape("line", { x1: xOf(end), x2: xOf(end), y1: 22, y2: height, class: "tick" }),
    shape("text", { x: xOf(end), y: 10 }, end),
  ]);
  const bars = rows.flatMap(([from, to, ...values], index) => {
    const y = 26 * (index + 1.5);
    return [
      shape("line", { x1: xOf(from), x2: xOf(to), y1: y, y2: y, class: "range" }),
      shape("text", { x: (xOf(from) + xOf(to)) / 2, y, class: "value" }, values.join(" ")),
    ];
  });
  return canvas(ends.length * step, height, [...ticks, ...bars]);
}

/**
 * Each kind of cell has a shade, if the kinds are few.
 * @param {Drawing} drawing
 */
function gridView({ rows }) {
  const kinds = [...new Set([".", "0", ...rows.flat()])];
  const width = Math.max(30, ...kinds.map((cell) => 10 * cell.length));
  const cells = rows.flatMap((row, top) =>
    row.flatMap((cell, left) => {
      const [x, y] = [left * width + 1, top * 30 + 1];
      const shade = kinds.length > 7 ? 0 : Math.max(0, kinds.indexOf(cell) - 1) * 0.12;
      return [
        shape("rect", { x, y, width, height: 30, "fill-opacity": shade }),
        shape("text", { x: x + width / 2, y: y + 15 }, cell),
      ];
    }),
  );
  return canvas(rows[0].length * width + 2, rows.length * 30 + 2, cells);
}

/** @param {Drawing} drawing */
function drawingView(drawing) {
  const view = { ranges: rangesView, grid: gridView }[drawing.kind] ?? graphView;
  const picture = view(drawing);
  picture.setAttribute("aria-label", `The input's ${drawing.kind}`);
  return element("div", "card drawing", picture);
}
