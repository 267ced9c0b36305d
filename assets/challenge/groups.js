// A grouping is one label a node, each below the number of nodes. Changes return a new one.

/**
 * The groups of two or more, in the order of their first nodes.
 * @param {number[]} labels
 */
export function groupsOf(labels) {
  const members = (/** @type {number} */ label) => [...labels.keys()].filter((node) => labels[node] === label);
  return [...new Set(labels)].map(members).filter((group) => group.length > 1);
}

/**
 * Put `node` in the group of `host`, or take it out if it is there.
 * @param {number[]} labels
 * @param {number} host
 * @param {number} node
 */
export function toggled(labels, host, node) {
  const unused = labels.findIndex((_, label) => !labels.includes(label));
  return labels.with(node, labels[node] === labels[host] ? unused : labels[host]);
}

/**
 * Nodes share a group where a chain of these pairs links them.
 * @param {number} count
 * @param {[number, number][]} pairs
 */
export function chained(count, pairs) {
  const alone = Array.from({ length: count }, (_, node) => node);
  return pairs.reduce((labels, [u, v]) => labels.map((label) => (label === labels[v] ? labels[u] : label)), alone);
}
