"""Rings around one centre, and results whose clusters are made of pieces that the test chooses."""

from dataclasses import replace

import numpy as np

from core.engine.assigners.nearest_centre import NearestCentre
from support.clustered import clustered, table_of_points
from support.tables import write_csv

#: The deviation of a ring's rows from its radius.
THICKNESS = 0.15


class Rings:
    """Each ring's rows are evenly spread round it. `labels` count from the first radius."""

    def __init__(self, radii=(6, 2), sizes=(300, 150), centre=(0, 0), seed=0):
        rng = np.random.default_rng(seed)
        self.labels = np.repeat(np.arange(len(sizes)), sizes)
        self.turns = np.concatenate([(np.arange(size) + 0.5) / size for size in sizes])
        distances = np.take(radii, self.labels) + rng.normal(0, THICKNESS, len(self.labels))
        directions = np.column_stack([np.cos(2 * np.pi * self.turns), np.sin(2 * np.pi * self.turns)])
        self.points = (centre + distances[:, None] * directions).round(3)

    def arcs(self, count=12):
        """Each row's piece, where every ring is cut into so many."""
        return self.labels * count + (self.turns * count).astype(int)

    def result(self):
        return in_pieces(table_of_points(self.points), self.labels, self.arcs())

    def write(self, path):
        return write_csv(path, [["x", "y"], *self.points.tolist()])


def in_pieces(table, labels, pieces, **settings):
    """As `clustered`, but with a centre at the mean of each piece. `pieces` has each source row's."""
    result = clustered(table, labels, **settings)
    pieces = np.asarray(pieces)[result.rows]
    members = [pieces == piece for piece in np.unique(pieces)]
    centres = np.array([result.points[is_member].mean(axis=0) for is_member in members])
    clusters = np.array([result.fit.labels[is_member][0] for is_member in members])
    return replace(result, fit=replace(result.fit, assigner=NearestCentre(centres, clusters)))
