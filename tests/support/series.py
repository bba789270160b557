"""Made-up products whose monthly sales have known shapes."""

import numpy as np

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]

SHAPES = {
    "rising": [4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16],
    "falling": [16, 15, 14, 13, 12, 11, 9, 8, 7, 6, 5, 4],
    "summer": [5, 5, 6, 8, 12, 18, 24, 17, 9, 6, 5, 5],
    "holiday": [11, 11, 11, 11, 11, 11, 10, 1, 10, 11, 11, 11],
    "flat": [10] * 12,
    "zero": [0] * 12,
}


def sales(shapes, each=12, sizes=(1, 100, 10_000), noise=0.03, seed=0):
    """Rows × months, with `each` rows of every shape in turn. The sizes take turns too."""
    rng = np.random.default_rng(seed)
    lines = np.repeat([SHAPES[shape] for shape in shapes], each, axis=0)
    sized = lines * np.resize(sizes, len(lines))[:, None]
    return (sized * rng.normal(1, noise, sized.shape)).round(2)


def rows_with(values, names=MONTHS, **others):
    """A header and the rows, in which NaN is blank. Each keyword is one more column."""
    cells = [["" if np.isnan(value) else value for value in row] for row in np.asarray(values, float).tolist()]
    extras = zip(*others.values(), strict=True) if others else [()] * len(cells)
    return [[*names, *others], *([*row, *extra] for row, extra in zip(cells, extras, strict=True))]


def groups_in(labels):
    """The rows of each cluster, whatever its number."""
    labels = np.asarray(labels)
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels.tolist()))


def in_turn(groups, each=12):
    """What `groups_in` gives if every shape of `sales` is a cluster."""
    return groups_in(np.repeat(range(groups), each))
