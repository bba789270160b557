"""The typical rows of clusters that are made of pieces."""

import numpy as np
from scipy.spatial.distance import cdist
from support.clustered import labels_of_sizes, table_of_points
from support.rings import Rings, in_pieces

from core.analysis.findings import first_findings, more_findings
from core.base.tasks import finish


def typical_of(result):
    return finish(more_findings(finish(first_findings(result)), ["typical"])).typical


def test_they_have_the_nearest_fifth_of_their_cluster_closest():
    rings = Rings(sizes=(100, 50))
    outer = rings.points[:100]
    itself_and_twenty = np.sort(cdist(outer, outer, "sqeuclidean"))[:, :21]

    typical = typical_of(rings.result())

    assert typical[0].tolist() == itself_and_twenty.sum(axis=1).argsort()[:5].tolist()


def test_an_outlier_that_is_a_piece_of_its_own_is_not_typical():
    values = np.array([*np.linspace(-1, 1, 21), 9, 100])
    pieces = labels_of_sizes(21, 1, 1)

    large, single = typical_of(in_pieces(table_of_points(values[:, None]), labels_of_sizes(22, 1), pieces))

    assert np.abs(values[large]).max() < 1
    assert single.tolist() == [22]
