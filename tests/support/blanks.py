"""Tables of which cells are blank at random."""

import numpy as np

from support.tables import blobs

NAMES = [f"{first}{second}" for first in ("Bo", "Ka", "Mi", "Ru", "Te", "Zo") for second in "bdfgklmnpr"]


def with_blanks(columns, share, seed=0):
    """A header and rows, with an ID first. `columns` are arrays of cells."""
    rng = np.random.default_rng(seed)
    cells = np.column_stack([np.asarray(column, object) for column in columns])
    cells[rng.random(cells.shape) < share] = None
    return [["Customer ID", *NAMES[: len(columns)]], *([f"C{row}", *own] for row, own in enumerate(cells.tolist()))]


def groups_with_blanks(sizes, columns, share, seed=0):
    """The rows, and each one's group."""
    points, groups = blobs(sizes, columns, seed=seed)
    return with_blanks(points.round(3).T, share, seed), groups


def mixed_with_blanks(rows=120, share=0.3, seed=0):
    """Three groups, in amounts that vary together within them, a long tail, a flag and a category."""
    rng = np.random.default_rng(seed)
    points, groups = blobs([rows // 3] * 3, columns=8, seed=seed)
    points += 2 * rng.normal(size=(len(points), 2)) @ rng.normal(size=(2, 8))
    tail = np.exp(1.5 * rng.normal(size=len(points)))
    flag = np.where(groups == 1, "Yes", "No")
    town = np.array(["Leeds", "York", "Hull"])[groups]
    return with_blanks([*points.round(3).T, tail.round(3), flag, town], share, seed), groups
