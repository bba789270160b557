"""Finds the pieces of clusters whose centres give rows away, and joins them to their neighbours."""

from dataclasses import dataclass

import numpy as np

from core.analysis.findings import Findings
from core.base.arrays import Indices, Labels, Mask
from core.base.tasks import Progress, Task
from core.engine.assigners.nearest_centre import NearestCentre
from core.model.small_groups import FEWEST, are_few, are_same, rows_near_a_centre
from core.prepare.features import Amount
from core.run.result import Result


@dataclass(frozen=True, eq=False)
class Pieces:
    assigner: NearestCentre
    #: For each row of the matrix, the place among the assigner's centres of the piece that it counts in.
    of_rows: Labels


def thin_pieces(findings: Findings) -> Mask:
    """For each centre, whether it is a piece that is one of its rows, or the mean of only one or two values.

    A centre that was fitted to more rows than it ended up with tells nothing of those that it has.
    """
    result = findings.result
    centres = result.fit.assigner.centres
    is_thin = np.zeros(len(centres), bool)
    if findings.members:
        # Merging a handful of rows into a large cluster leaves their centre in the model.
        counts = _value_counts(result, findings.members.centres, findings.members.rows)
        return np.asarray(are_few(counts).any(axis=1))
    pieces = findings.pieces
    if pieces is None:
        return is_thin

    def is_its_rows_mean(piece: int) -> bool:
        return bool(are_same(result.mean_of(pieces == piece), centres[piece]))

    for piece in np.flatnonzero(are_few(_value_counts(result, pieces)).any(axis=1)).tolist():
        is_thin[piece] = is_its_rows_mean(piece)
    near = rows_near_a_centre(findings.assignment.distance)
    for piece in np.unique(pieces[near]).tolist():
        rows_on_it = are_same(result.points[near[pieces[near] == piece]], centres[piece]).sum()
        # A mean may be a row by chance.
        is_thin[piece] |= 0 < rows_on_it < FEWEST and not is_its_rows_mean(piece)
    return is_thin


def without_thin_pieces(findings: Findings, waiting: Progress) -> Task[Pieces]:
    """A thin piece joins the nearest ones of its cluster until they have enough values, and moves to their mean.

    Each cluster as a whole must have enough. A piece without rows is dropped, and the others stay where they are.
    """
    result = findings.result
    assert findings.pieces is not None
    clusters = result.fit.assigner.clusters
    centres = result.fit.assigner.centres.copy()
    counts = _value_counts(result, findings.pieces)
    must_move = thin_pieces(findings)
    is_kept = counts[:, 0] > 0
    # The piece that each has become part of.
    owners = np.arange(len(centres))

    while len(lacking := np.flatnonzero(must_move & is_kept & are_few(counts).any(axis=1))):
        piece = lacking[0]
        is_kept[piece] = False
        others = np.flatnonzero(is_kept & (clusters == clusters[piece]))
        nearest = others[np.linalg.norm(centres[others] - centres[piece], axis=1).argmin()]
        pair = [piece, nearest]
        centres[nearest] = np.average(centres[pair], axis=0, weights=counts[pair, 0])
        counts[nearest] += counts[piece]
        owners[owners == piece] = nearest
        must_move[nearest] = True
        yield waiting

    owner_of_rows = owners[findings.pieces]
    for piece in np.flatnonzero(must_move & is_kept):
        centres[piece] = result.mean_of(owner_of_rows == piece)
        yield waiting
    new_places = np.cumsum(is_kept, dtype=np.int32) - 1
    return Pieces(NearestCentre(centres[is_kept], clusters[is_kept]), new_places[owner_of_rows])


def _value_counts(result: Result, pieces: Indices, rows: Indices | slice = slice(None)) -> Indices:
    """For each piece, its rows, and then its values of each amount that has blanks. `pieces` are of these `rows`."""
    count = len(result.fit.assigner.centres)
    counts = [np.bincount(pieces, minlength=count)]
    for feature in result.transform.features:
        if isinstance(feature, Amount):
            is_blank = feature.blank(feature.source(result.table.named[feature.name]))
            if is_blank.any():
                counts.append(np.bincount(pieces[~is_blank[result.rows[rows]]], minlength=count))
    return np.column_stack(counts)
