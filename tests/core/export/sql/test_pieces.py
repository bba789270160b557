"""Clusters that are made of many pieces, in each database."""

import numpy as np
from scipy.spatial.distance import cdist
from support.models import model_from
from support.querying import labels_in, with_centres
from support.tables import as_csv, numbers

from core.engine.search.pieces import MOST_PIECES


def test_a_row_gets_the_cluster_of_the_nearest_among_the_most_pieces(database):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(120, 5)).round(3)
    centres = rng.normal(size=(MOST_PIECES, 5))
    clusters = np.arange(MOST_PIECES) % 3
    model = with_centres(model_from(as_csv(numbers(points)), scale="none"), centres, clusters)

    labels = labels_in(database, model, numbers(points))

    assert labels == clusters[cdist(points, centres).argmin(axis=1)].tolist()
