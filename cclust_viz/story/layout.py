"""Where each node rests in a picture: near those similar to it, and never on top of another."""

import math

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from cclust_viz.algorithms.events import sealed
from cclust_viz.arrays import Bools, Floats, Ints, members_by_label
from cclust_viz.cache import remember
from cclust_viz.graphs.graph import Graph

ASPECT = 1.3
_GAP_BETWEEN_PARTS = 1.3
_LANDMARKS = 40
_MOST_FOR_FORCES = 400
_MOST_IN_RING = 16


def positions(graph: Graph) -> Floats:
    """Return each node's (x, y) in the unit square, which depends on the graph alone.

    The layout suits a box that is about 1.3 times as wide as it is high.
    """
    return remember(("layout", graph.fingerprint), lambda: _laid_out(graph.adjacency()))


def matrix_order(graph: Graph) -> list[int]:
    """Order the nodes so that clusters show as blocks in a matrix, without giving a run's outcome away.

    It walks to the nearest unvisited node of the layout, and prefers one that is similar to the last few.
    """
    adjacency = graph.adjacency()
    xs, ys = positions(graph).T
    order = [0]
    pull = np.zeros(graph.n)
    for _ in range(graph.n - 1):
        here = order[-1]
        pull = 0.8 * pull + adjacency[here]
        pull[here] = -np.inf
        distance = abs(xs - xs[here]) + abs(ys - ys[here])
        preference = pull - 0.1 * distance
        order.append(int(preference.argmax()))
    return order


def on_circle(turns: Floats) -> Floats:
    """Return points of the unit circle, clockwise from its top in a picture whose y grows downward."""
    return np.column_stack([np.sin(2 * np.pi * turns), -np.cos(2 * np.pi * turns)])


def ring(count: int) -> Floats:
    """Return so many points, evenly spaced on the unit circle."""
    return on_circle(np.arange(count) / count)


def _laid_out(adjacency: Bools) -> Floats:
    """Lay out each connected component, and put the components side by side in the unit square."""
    parts = _components(adjacency)
    shapes = [_connected_shape(adjacency[np.ix_(part, part)]) for part in parts]
    return sealed(_to_unit_square(_side_by_side(parts, shapes)))


def _components(adjacency: Bools) -> list[Ints]:
    """Return the nodes of each connected component, with the largest component first."""
    _, component = connected_components(csr_array(adjacency), directed=False)
    return sorted(members_by_label(component), key=len, reverse=True)


def _side_by_side(parts: list[Ints], shapes: list[Floats]) -> Floats:
    """Move the shapes so that they do not overlap. `shapes[i]` holds the points of the nodes `parts[i]`."""
    points = np.zeros((sum(map(len, parts)), 2))
    boxes = [np.ptp(shape, axis=0) + _GAP_BETWEEN_PARTS for shape in shapes]
    corners = _shelves(boxes)
    for part, shape, corner in zip(parts, shapes, corners, strict=True):
        points[part] = shape - shape.min(axis=0) + corner
    return points


def _shared_neighbours(adjacency: Bools) -> Floats:
    """Return, for each edge, the share of its ends' neighbours that they have in common."""
    closed = (adjacency | np.eye(len(adjacency), dtype=bool)).astype(np.float32)
    shared = closed @ closed
    degrees = closed.sum(axis=1)
    in_either = degrees[:, None] + degrees - shared
    return np.asarray(adjacency * shared / in_either, dtype=np.float64)


def _to_unit_square(points: Floats) -> Floats:
    """Stretch the points to fill the unit square. On an axis where they all agree, they go to the middle."""
    low = points.min(axis=0)
    extent = np.ptp(points, axis=0)
    return np.where(extent > 1e-6, (points - low) / np.maximum(extent, 1e-6), 0.5)


def _shelves(boxes: list[Floats]) -> Floats:
    """Lay boxes in rows, at the width that best fills the picture, and return their corners."""
    sizes = np.array(boxes)
    least_width = math.sqrt(sizes.prod(axis=1).sum() * ASPECT)
    trials = []
    for width in np.maximum(sizes[:, 0].max(), least_width * np.linspace(0.7, 1.6, 10)):
        corners = np.zeros_like(sizes)
        x = 0.0
        top = 0.0
        bottom = 0.0
        for index, (box_width, box_height) in enumerate(sizes.tolist()):
            if x + box_width > width:
                x = 0.0
                top = bottom
            corners[index] = x, top
            x = x + box_width
            bottom = max(bottom, top + box_height)
        right = (corners + sizes)[:, 0].max()
        picture_height = max(right / ASPECT, bottom)
        trials.append((picture_height, corners))
    return min(trials, key=lambda trial: trial[0])[1]


def _disc(count: int) -> Floats:
    """Return points about 1 apart: a ring, or a sunflower pattern if a ring would be too wide."""
    index = np.arange(count)
    if count > _MOST_IN_RING:
        radii = 0.6 * np.sqrt(index + 0.5)
        turns = 0.25 + index * (3 - math.sqrt(5)) / 2  # Each point is one golden angle after the last.
        return radii[:, None] * on_circle(turns)
    # A ring is a little wider than it needs to be, so that its edges show. A ring of two nodes is tilted.
    half_gap = 0.65 if count <= 8 else 0.58
    radius = half_gap / math.sin(math.pi / count) if count > 1 else 0.0
    tilt = 0.25 + 0.2 / math.pi if count == 2 else 0.0
    return radius * on_circle(index / count + tilt)


def _connected_shape(adjacency: Bools) -> Floats:
    """Lay out one connected component, with its nodes about 1 apart."""
    n = len(adjacency)
    is_clique = adjacency.sum() == n * (n - 1)
    if is_clique or n == 3:
        return _disc(n)
    if n > _MOST_FOR_FORCES:
        # Forces would take too long. If most nodes lie in tight groups, those make the picture.
        groups = _components(_shared_neighbours(adjacency) > 0.4)
        nodes_in_groups = sum(len(group) for group in groups if len(group) > 2)
        if nodes_in_groups > n / 2:
            return _side_by_side(groups, [_disc(len(group)) for group in groups])
    points = _by_distances(adjacency)
    if n <= _MOST_FOR_FORCES:
        points = _settled(points, adjacency)
    points -= points.mean(axis=0)
    _, principal_axes = np.linalg.eigh(points.T @ points)
    points = points @ principal_axes[:, ::-1]  # The longest axis becomes the horizontal one.
    points *= np.where(points[0] > 0, -1, 1)  # An eigenvector's sign is arbitrary; the picture's must not be.
    box = math.sqrt(n * 1.7) * np.array([math.sqrt(ASPECT), 1 / math.sqrt(ASPECT)])
    points = _to_unit_square(points) * box
    return _pushed_apart(points, box) if n <= _MOST_FOR_FORCES else _on_grid(points)


def _by_distances(adjacency: Bools) -> Floats:
    """Place the nodes by their distances to a few landmarks (pivot multidimensional scaling).

    A little noise separates nodes that have the same distances.
    """
    n = len(adjacency)
    landmarks = np.unique(np.linspace(0, n - 1, _LANDMARKS).astype(int))
    squared = shortest_path(csr_array(adjacency), unweighted=True, indices=landmarks).T ** 2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1)[:, None] + squared.mean()
    singular_vectors, _, _ = np.linalg.svd(centred, full_matrices=False)
    points = singular_vectors[:, :2]
    # A singular vector's sign is arbitrary, so the point farthest along each axis is made positive.
    farthest = np.abs(points).round(6).argmax(axis=0)
    points *= np.sign(points[farthest, [0, 1]])
    noise = np.random.default_rng(0).normal(0, 0.02, (n, 2))
    return _to_unit_square(points) + noise


def _settled(points: Floats, adjacency: Bools) -> Floats:
    """Move the points by springs and repulsion. An edge whose ends share neighbours pulls harder."""
    n = len(points)
    pull = 0.25 * adjacency + 2 * _shared_neighbours(adjacency) ** 2
    ideal = 1 / math.sqrt(n)
    for longest_move in np.linspace(0.1, 0.002, 120):
        distance = np.maximum(cdist(points, points), 0.01)
        push = (ideal / distance) ** 2 - pull * distance / ideal
        from_other_nodes = push.sum(axis=1)[:, None] * points - push @ points
        from_centre = points - points.mean(axis=0)
        force = from_other_nodes - 0.6 * from_centre
        scale = longest_move / np.maximum(np.linalg.norm(force, axis=1), longest_move)
        points = points + force * scale[:, None]
    return points


def _pushed_apart(points: Floats, box: Floats) -> Floats:
    """Move points that are closer than about 1 away from each other, within the box."""
    for _ in range(300):
        close = KDTree(points).query_pairs(0.97, output_type="ndarray")
        if not len(close):
            break
        us, vs = close.T
        gap = points[us] - points[vs] + 1e-6
        length = np.linalg.norm(gap, axis=1)[:, None]
        shove = 0.4 * gap / length * (1.02 - length)
        np.add.at(points, us, shove)
        np.add.at(points, vs, -shove)
        points = points.clip(0, box)
    return points


def _on_grid(points: Floats) -> Floats:
    """Give each node a cell of a grid, keeping the order from left to right and within each column."""
    rows = math.ceil(math.sqrt(len(points) / ASPECT))
    rank_from_left = np.argsort(np.argsort(points[:, 0]))
    columns = rank_from_left // rows
    cells = np.zeros_like(points)
    cells[:, 0] = columns
    column_by_column = np.lexsort((points[:, 1], columns))
    cells[column_by_column, 1] = np.arange(len(points)) % rows
    cells[:, 1] += 0.5 * (columns % 2)
    return cells
