"""What the map shows for one iteration of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Matrix, spaced
from core.engine.assigners.assigner import Assigner
from core.engine.iteration import Iteration

#: A trail has at most this many positions, and all trails together at most this many, to stay legible.
LONGEST_TRAIL = 24
MOST_TRAIL_POSITIONS = 1_000


@dataclass(frozen=True, eq=False)
class Moment:
    #: The best clusters so far.
    assigner: Assigner
    #: Earlier positions of the assigner's centres, oldest first.
    trail: Sequence[Matrix] = ()
    #: The centres of the population's other particles.
    particles: Sequence[Matrix] = ()


def moment_at(frames: Sequence[Iteration], index: int, reference: Assigner | None) -> Moment:
    """Particles number their clusters in any order. Matching them to a reference keeps each cluster's colour."""
    frame = frames[index]
    assigner = frame.assigner
    if reference and _are_comparable(assigner, reference):
        assigner = assigner.renumbered(_matching_clusters(assigner, reference))
    return Moment(assigner, trail=trail_of(frames[:index], assigner), particles=frame.particles)


def trail_of(frames: Sequence[Iteration], assigner: Assigner) -> list[Matrix]:
    """Where the best centres have been on their way to this assigner's, each time in the order of its centres.

    Pieces are not drawn, and so have none.
    """
    if assigner.has_pieces:
        return []
    shape = assigner.centres.shape
    earlier = [frame.assigner.centres for frame in frames if frame.assigner.centres.shape == shape]
    length = min(LONGEST_TRAIL, MOST_TRAIL_POSITIONS // len(assigner.centres))
    # Going back in time, each position is matched with the one after it, so that a centre is followed however far.
    newest_first = []
    later = assigner.centres
    for place in spaced(len(earlier), length)[::-1]:
        matched = earlier[place][_matching_order(earlier[place], later)]
        newest_first.append(matched)
        later = matched
    return newest_first[::-1]


def _are_comparable(assigner: Assigner, reference: Assigner) -> bool:
    """The reference may be from a run with another K, or on other columns."""
    return reference.k == assigner.k and reference.centres.shape[1] == assigner.centres.shape[1]


def _matching_clusters(assigner: Assigner, reference: Assigner) -> Indices:
    """Which of the assigner's clusters goes with each of the reference's, so that their centres are closest overall."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    between_centres = cdist(reference.centres, assigner.centres, "sqeuclidean")
    to_nearest_of_cluster = np.full((reference.k, len(assigner.centres)), np.inf)
    np.minimum.at(to_nearest_of_cluster, reference.clusters, between_centres)
    belongs = assigner.clusters[:, None] == np.arange(assigner.k)
    _, order = linear_sum_assignment(to_nearest_of_cluster @ belongs)
    return order


def _matching_order(points: Matrix, reference: Matrix) -> Indices:
    """Which of the points goes with each point of the reference, so that the pairs are closest overall."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    _, order = linear_sum_assignment(cdist(reference, points, "sqeuclidean"))
    return order
