"""Finds few pieces whose centres tell the shapes apart, for labelling all the rows and any later ones."""

import numpy as np

from core.base.arrays import Indices, Labels, Matrix
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.kernels.rows import Rows
from core.engine.passes.loading import load_rows
from core.engine.passes.nearest import margins_of, nearest_centres
from core.engine.search.pieces import MOST_PIECES, means_by

OUTLINING = Progress(Text("Outlining the shapes"), 0.0)

#: The mean of fewer rows would give them away in a model-only file.
FEWEST_ROWS_IN_A_PIECE = 3
#: A row with a smaller margin than this asks for finer pieces, though less than a misplaced row does. Otherwise the
#: borders would only just clear the rows in hand, and cut through the next ones.
AMPLE_MARGIN = 0.4
WEIGHT_OF_A_NARROW_MARGIN = 0.1
#: In each round, up to this share of the pieces is halved. Smaller steps spend the pieces better, and take longer.
HALVED_IN_A_ROUND = 0.25
#: Power iterations, to find the direction in which a piece is longest.
STEPS_TO_A_DIRECTION = 4


def outline(points: Matrix, labels: Labels, workers: Workers) -> Task[NearestCentre]:
    """Each cluster starts as one piece, and those that are to blame for misplaced rows are halved."""
    rows = yield from load_rows(points, workers)
    pieces = labels.copy()
    clusters = np.arange(labels.max() + 1, dtype=np.int32)
    while True:
        centres = yield from means_by(pieces, len(clusters), rows, workers, OUTLINING)
        nearest = yield from nearest_centres(rows, centres, workers, OUTLINING)
        margins = yield from margins_of(rows, centres, clusters, workers, OUTLINING)
        is_misplaced = clusters[nearest] != labels
        faults = np.where(is_misplaced, 1.0, WEIGHT_OF_A_NARROW_MARGIN * (margins.margin < AMPLE_MARGIN))
        blame = np.bincount(pieces, faults, len(clusters)) + np.bincount(nearest, is_misplaced, len(clusters))
        to_halve = _worst_pieces(blame, np.bincount(pieces))
        if not len(to_halve):
            return (yield from _without_idle_pieces(NearestCentre(centres, clusters), rows, workers))
        for new_piece, piece in enumerate(to_halve, len(clusters)):
            members = np.flatnonzero(pieces == piece)
            pieces[members[_far_half(points[members] - centres[piece])]] = new_piece
        clusters = np.append(clusters, clusters[to_halve])
        yield OUTLINING


def _worst_pieces(blame: np.ndarray, sizes: Indices) -> Indices:
    candidates = np.flatnonzero((blame > 0) & (sizes >= 2 * FEWEST_ROWS_IN_A_PIECE))
    most = min(MOST_PIECES - len(sizes), 1 + int(HALVED_IN_A_ROUND * len(sizes)))
    return candidates[np.argsort(-blame[candidates], kind="stable")][: max(most, 0)]


def _far_half(offsets: Matrix) -> Indices:
    """The rows on one side of the mean, along the direction in which they spread most."""
    scaled = offsets / (np.abs(offsets).max() or 1)
    along = scaled @ scaled[np.einsum("ij,ij->i", scaled, scaled).argmax()]
    for _ in range(STEPS_TO_A_DIRECTION):
        along = scaled @ (along / (np.abs(along).max() or 1) @ scaled)
    near_rows = np.clip(np.count_nonzero(along <= 0), FEWEST_ROWS_IN_A_PIECE, len(along) - FEWEST_ROWS_IN_A_PIECE)
    return np.argsort(along, kind="stable")[near_rows:]


def _without_idle_pieces(pieces: NearestCentre, rows: Rows, workers: Workers) -> Task[NearestCentre]:
    """A piece that is the nearest to too few rows goes, unless it is the fullest of its cluster."""
    nearest = yield from nearest_centres(rows, pieces.centres, workers, OUTLINING)
    sizes = np.bincount(nearest, minlength=len(pieces.clusters))
    is_kept = sizes >= FEWEST_ROWS_IN_A_PIECE
    fullest_first = np.argsort(-sizes, kind="stable")
    _, fullest_of_each = np.unique(pieces.clusters[fullest_first], return_index=True)
    is_kept[fullest_first[fullest_of_each]] = True
    return NearestCentre(pieces.centres[is_kept], pieces.clusters[is_kept])
