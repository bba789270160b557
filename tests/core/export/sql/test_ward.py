"""A database gives the rows their clusters in Ward's tree."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from support.engine import cloud, groups_of
from support.models import model_from
from support.querying import labels_in
from support.tables import numbers


def test_a_query_follows_the_ragged_borders_of_a_cut(database):
    points = cloud(150, 3)
    rows = numbers(points)
    model = model_from(rows, method="ward", k=4)

    labels = np.array(labels_in(database, model, rows))

    assert model.assigner.has_pieces
    assert groups_of(labels) == groups_of(fcluster(linkage(points, method="ward"), 4, "maxclust"))
