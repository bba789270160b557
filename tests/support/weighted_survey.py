"""A small survey with weights, as an array for each column."""

import numpy as np


def survey(count=240, seed=0):
    """Three groups, of which the smallest weighs most."""
    rng = np.random.default_rng(seed)
    group = rng.choice(3, count, p=[0.55, 0.3, 0.15])
    weight = rng.uniform(0.3, 1, count) * np.array([1, 1.2, 6])[group]
    return {
        "Age": rng.normal(25 + 20 * group, 3).round(1),
        "Spend": rng.lognormal(3 + 1.5 * group, 0.3).round(2),
        "Region": np.where(rng.random(count) < 0.2 + 0.3 * group, "North", "South").astype(object),
        "weight": (weight / weight.mean()).round(4),
    }


def taken(columns, rows):
    return {name: values[rows] for name, values in columns.items()}


def rows_in(columns):
    """A header and rows. NaN is a blank."""
    cells = zip(*(values.tolist() for values in columns.values()), strict=True)
    return [list(columns), *([None if cell != cell else cell for cell in row] for row in cells)]
