// Computes where nodes and clusters stand in the graph picture, in pixels.
//
// During a run, the picture has two parts: the residual graph, and the shelf, where the finished clusters stand in
// rows. When the run ends, the clusters spread over the whole picture.
// The gap is the distance between neighbouring nodes of a cluster. It sets the scale of all the clusters.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @import {Disc, Point} from "./drawing.js" */
/**
 * @typedef {object} Placement
 * @property {Disc[]} nodes
 * @property {Map<number, Disc>} clusters The disc around each cluster, by label. A singleton has none.
 * @property {number} [singletonsTop] The top of the heading above the shelf's singletons.
 */

/** The height of a heading, in pixels. */
export const HEADING = 26;
/** The share of the picture that the residual graph takes. */
const RESIDUAL_SHARE = 0.66;
/** In a box of fewer pixels across, a layout needs all the room. */
const NARROW_BOX = 280;
/** More clusters than this take too long to push apart, so they stay in rows at the end. */
const MOST_TO_RELAX = 300;
const MOST_RELAXING_PASSES = 120;
/** Nodes that take the room of others push each other apart, until discs around them fill this share of it. */
const FILLED_SHARE = 0.55;
/** Nodes that are nearer than this share of the picture move together when the layout is evened out. */
const RANK_BLUR = 0.2;
/** A cluster of up to this many nodes is a ring. A larger one is filled in, like the seeds of a sunflower. */
const LARGEST_RING = 9;
/** The golden angle, in turns. A sunflower puts each seed this much further round than the one before. */
const GOLDEN_TURN = 0.38197;
/** Seed i of a sunflower lies this many gaps times √i from the centre, which keeps the seeds about one gap apart. */
const SEED_SPREAD = 0.62;
/** The space around the outer nodes of a cluster, in gaps. */
const CLUSTER_MARGIN = 0.62;

/**
 * Divide the picture between the residual graph and the shelf.
 * The shelf is at the right of a wide picture, and at the bottom of any other.
 * @param {number} width
 * @param {number} height
 * @returns {{residual: Box, shelf: Box, whole: Box}}
 */
export function regions(width, height) {
  const whole = { x: 0, y: 0, width, height };
  if (width > 1.2 * height) {
    const shelf = { ...whole, x: width * RESIDUAL_SHARE, width: width * (1 - RESIDUAL_SHARE) };
    return { whole, shelf, residual: { ...whole, width: width * RESIDUAL_SHARE } };
  }
  const shelf = { ...whole, y: height * RESIDUAL_SHARE, height: height * (1 - RESIDUAL_SHARE) };
  return { whole, shelf, residual: { ...whole, height: height * RESIDUAL_SHARE } };
}

/**
 * Return what is left of a box without these margins.
 * @param {Box} box
 * @param {number} side
 * @param {number} top
 * @param {number} bottom
 * @returns {Box}
 */
const inset = (box, side, top, bottom) => ({
  x: box.x + side,
  y: box.y + top,
  width: Math.max(1, box.width - 2 * side),
  height: Math.max(1, box.height - top - bottom),
});

/**
 * Return the radius at which nodes that are `gap` apart do not quite touch. It is never too small to be seen.
 * @param {number} gap
 * @param {number} largestRadius
 */
const radiusFor = (gap, largestRadius) => Math.max(1.2, Math.min(largestRadius, 0.42 * gap));

/**
 * Return the distance between the two points that are closest together.
 * @param {Point[]} points
 */
function leastDistance(points) {
  let leastSquare = Infinity;
  points.forEach(({ x, y }, i) => {
    for (let j = 0; j < i; j++) leastSquare = Math.min(leastSquare, (x - points[j].x) ** 2 + (y - points[j].y) ** 2);
  });
  return Math.sqrt(leastSquare);
}

/**
 * Fit the graph's layout into a box, and return the nodes. These are their places before they join a cluster.
 * @param {[number, number][]} positions The layout, with x and y between 0 and 1.
 * @param {Box} box
 * @param {number} largestRadius
 * @returns {Disc[]}
 */
export function atRest(positions, box, largestRadius) {
  // The margins need a radius before the true one is known, so it is estimated from evenly spread nodes.
  const evenGap = Math.sqrt((box.width * box.height) / positions.length);
  const roughRadius = radiusFor(evenGap, largestRadius);
  const inner = inset(box, roughRadius + 16, HEADING + roughRadius + 6, roughRadius + 14);
  // A handful of nodes should not sit in the far corners, so their layout shrinks towards the centre, if it can.
  const usedShare = box.width < NARROW_BOX ? 1 : Math.min(1, 0.45 + positions.length / 18);
  const points = positions.map(([x, y]) => ({
    x: inner.x + inner.width * (0.5 + (x - 0.5) * usedShare),
    y: inner.y + inner.height * (0.5 + (y - 0.5) * usedShare),
  }));
  const radius = radiusFor(0.95 * leastDistance(points), largestRadius);
  return points.map((point) => ({ ...point, radius }));
}

/**
 * Return a point on a circle whose centre is at (`centre`, `centre`).
 * @param {number} turns How far round the point is, clockwise from the top. One turn is the whole circle.
 * @param {number} radius
 * @returns {[number, number]}
 */
export const onCircle = (turns, radius, centre = 0) => [
  centre + radius * Math.sin(2 * Math.PI * turns),
  centre - radius * Math.cos(2 * Math.PI * turns),
];

/**
 * Return the shape of a cluster of `count` nodes, measured in gaps.
 * `offset(i)` is the place of node i as seen from the cluster's centre, and `radius` includes a margin.
 * @param {number} count
 * @returns {{radius: number, offset: (i: number) => [number, number]}}
 */
function clusterShape(count) {
  if (count === 1) return { radius: 0.5, offset: () => [0, 0] };
  if (count <= LARGEST_RING) {
    // This is the radius of a regular polygon whose sides have length 1.
    const ringRadius = 0.5 / Math.sin(Math.PI / count);
    // Two nodes stand at a slant, and not one above the other.
    const tilt = count === 2 ? 0.17 : 0;
    return { radius: ringRadius + CLUSTER_MARGIN, offset: (i) => onCircle(i / count + tilt, ringRadius) };
  }
  return {
    radius: SEED_SPREAD * Math.sqrt(count) + CLUSTER_MARGIN,
    offset: (i) => onCircle(0.25 + i * GOLDEN_TURN, SEED_SPREAD * Math.sqrt(i + 0.5)),
  };
}

/**
 * Place the members of each cluster around that cluster's centre.
 * @param {number[][]} clusters
 * @param {Point[]} centres
 * @param {number} gap
 * @param {number} radius The radius of a node.
 * @returns {Placement}
 */
function placeAround(clusters, centres, gap, radius) {
  /** @type {Placement} */
  const placement = { nodes: [], clusters: new Map() };
  clusters.forEach((members, label) => {
    const { x, y } = centres[label];
    const shape = clusterShape(members.length);
    if (members.length > 1) {
      const toOuterNodes = (shape.radius - CLUSTER_MARGIN) * gap;
      placement.clusters.set(label, { x, y, radius: toOuterNodes + radius * 1.4 });
    }
    members.forEach((node, i) => {
      const [dx, dy] = shape.offset(i);
      placement.nodes[node] = { x: x + dx * gap, y: y + dy * gap, radius };
    });
  });
  return placement;
}

/**
 * Put clusters in rows, like words on a page, and say whether they fit in the box. The singletons come last.
 * @param {{groups: number[], singletons: number[]}} labels The labels of the larger clusters, and of the singletons.
 * @param {number[]} radii The radius of each cluster, in gaps.
 * @param {Box} box
 * @param {number} gap
 */
function fillRows({ groups, singletons }, radii, box, gap) {
  /** @type {Point[]} */
  const centres = [];
  let bottom = box.y;
  let widestCluster = 0;

  /**
   * Start a new row, and add these clusters.
   * @param {number[]} labels
   */
  function addRows(labels) {
    let x = 0;
    let top = bottom;
    for (const label of labels) {
      const size = 2 * gap * (radii[label] + 0.04);
      if (x + size > box.width) {
        x = 0;
        top = bottom;
      }
      centres[label] = { x: box.x + x + size / 2, y: top + size / 2 };
      x += size;
      bottom = Math.max(bottom, top + size);
      widestCluster = Math.max(widestCluster, size);
    }
  }

  addRows(groups);
  // Singletons beneath other clusters need room for a heading of their own.
  if (singletons.length && bottom > box.y) bottom += HEADING;
  const singletonsTop = bottom - HEADING;
  addRows(singletons);
  const fits = bottom <= box.y + box.height && widestCluster <= box.width;
  return { centres, singletonsTop, fits };
}

/**
 * Place clusters in rows, in the order in which they were finished, with the singletons beneath.
 * The gap starts at `widestGap`, and shrinks until they all fit.
 * @param {number[][]} clusters
 * @param {Box} box
 * @param {number} largestRadius
 * @param {number} widestGap
 * @returns {Placement & {gap: number}}
 */
export function onShelf(clusters, box, largestRadius, widestGap) {
  const inner = inset(box, 8, HEADING, 10);
  const radii = clusters.map((members) => clusterShape(members.length).radius);
  const labels = {
    groups: [...clusters.keys()].filter((label) => clusters[label].length !== 1),
    singletons: [...clusters.keys()].filter((label) => clusters[label].length === 1),
  };
  for (let gap = widestGap; ; gap *= 0.94) {
    const { centres, singletonsTop, fits } = fillRows(labels, radii, inner, gap);
    if (fits || gap < 0.5) {
      return { ...placeAround(clusters, centres, gap, radiusFor(gap, largestRadius)), singletonsTop, gap };
    }
  }
}

/**
 * Move two discs apart until they only touch, and return by how many pixels they overlapped.
 * @param {Disc} a
 * @param {Disc} b
 */
function separate(a, b) {
  // The tiny offsets give a direction to two discs that have the same centre.
  const dx = a.x - b.x + 0.01;
  const dy = a.y - b.y + 0.02;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const overlap = a.radius + b.radius - distance;
  if (overlap <= 0) return 0;
  // The disc with the smaller area moves further.
  const shareOfA = b.radius ** 2 / (a.radius ** 2 + b.radius ** 2);
  const pushX = (dx / distance) * overlap;
  const pushY = (dy / distance) * overlap;
  a.x += pushX * shareOfA;
  a.y += pushY * shareOfA;
  b.x -= pushX * (1 - shareOfA);
  b.y -= pushY * (1 - shareOfA);
  return overlap;
}

/**
 * Push discs apart within a box, and say whether they then fit. The discs are changed in place.
 * @param {Disc[]} discs
 * @param {Box} box
 */
function relax(discs, box) {
  for (let pass = 0; pass < MOST_RELAXING_PASSES; pass++) {
    for (const disc of discs) {
      disc.x = Math.min(Math.max(disc.x, box.x + disc.radius), box.x + box.width - disc.radius);
      disc.y = Math.min(Math.max(disc.y, box.y + disc.radius), box.y + box.height - disc.radius);
    }
    let worstOverlap = 0;
    for (let i = 0; i < discs.length; i++) {
      for (let j = 0; j < i; j++) worstOverlap = Math.max(worstOverlap, separate(discs[i], discs[j]));
    }
    if (worstOverlap < 1) return true;
  }
  return false;
}

/**
 * Spread numbers between 0 and 1 more evenly, in the same order: crowded stretches widen, and empty ones narrow.
 * @param {number[]} values
 */
function evenOut(values) {
  // This is each value's rank, from −1 to 1, but blurred, so that close values stay close.
  const ranks = values.map((a) => values.reduce((sum, b) => sum + Math.tanh((a - b) / RANK_BLUR), 0) / values.length);
  const low = Math.min(...ranks);
  const high = Math.max(...ranks);
  // Nodes that stand nearly in one line must not be pulled far out of it.
  return ranks.map((rank) => 0.5 + (rank - (low + high) / 2) / Math.max(1, high - low));
}

/**
 * Return the places of only some nodes of a layout, spread over the room that the whole layout had.
 * @param {Disc[]} homes The places that `atRest` gives all the nodes in the box.
 * @param {number[]} nodes
 * @param {Box} box
 * @param {number} largestRadius
 * @returns {Disc[]}
 */
export function fillRoom(homes, nodes, box, largestRadius) {
  if (nodes.length > MOST_TO_RELAX) return nodes.map((node) => homes[node]);
  const { width, height } = box;
  const xs = evenOut(nodes.map((node) => homes[node].x / width));
  const ys = evenOut(nodes.map((node) => homes[node].y / height));
  // Each node then pushes the others out of a disc around it.
  const radius = Math.min(2 * largestRadius, Math.sqrt((FILLED_SHARE * width * height) / (Math.PI * nodes.length)));
  const discs = xs.map((x, i) => ({ x: x * width, y: ys[i] * height, radius }));
  relax(discs, { x: -radius, y: -radius, width: width + 2 * radius, height: height + 2 * radius });
  const positions = discs.map(({ x, y }) => /** @type {[number, number]} */ ([x / width, y / height]));
  // The nodes may grow, but half of that disc stays free for their edges.
  return atRest(positions, box, Math.min(largestRadius, Math.max(homes[0].radius, radius / 2)));
}

/**
 * Spread the final clusters over a box. The gap shrinks until they fit.
 * Each cluster gathers where its members stood, so that the mistakes between clusters stay short.
 * @param {number[][]} clusters
 * @param {Disc[]} homes The places that `atRest` gives the nodes in the same box.
 * @param {Box} box
 * @param {number} largestRadius
 * @returns {Placement}
 */
export function spreadOut(clusters, homes, box, largestRadius) {
  if (clusters.length > MOST_TO_RELAX) return onShelf(clusters, inset(box, 0, 12, 0), largestRadius, 60);
  const inner = inset(box, 10, HEADING + 12, 8);
  const radii = clusters.map((members) => {
    const spacing = members.length > 1 ? 0.2 : 0.06;
    return clusterShape(members.length).radius + spacing;
  });
  const area = radii.reduce((sum, radius) => sum + Math.PI * radius ** 2, 0);
  const gapThatFitsLargest = Math.min(inner.width, inner.height) / (2 * Math.max(...radii));
  const gapThatFillsHalf = Math.sqrt((0.5 * inner.width * inner.height) / area);
  for (let gap = Math.min(90, gapThatFitsLargest, gapThatFillsHalf); ; gap *= 0.88) {
    const discs = clusters.map((members, label) => ({
      x: members.reduce((sum, node) => sum + homes[node].x, 0) / members.length,
      y: members.reduce((sum, node) => sum + homes[node].y, 0) / members.length,
      radius: radii[label] * gap,
    }));
    const fits = relax(discs, inner);
    if (fits || gap < 1) return placeAround(clusters, discs, gap, radiusFor(gap * 0.85, largestRadius));
  }
}
