"""Results whose clusters are chosen by the test, so that what is said of them can be worked out by hand."""

import numpy as np
import pyarrow as pa

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.prepare.preparing import prepare
from core.prepare.recipe import ColumnChoice, Recipe
from core.run.result import Result
from core.table.table import Column, ReadOptions, Source, Table

#: The label of a row that is left out.
LEFT_OUT = -1


def table_of_points(points):
    """Number columns c0, c1 and so on. No text is written or read, so it is quick at any size."""
    cells = pa.chunked_array([pa.repeat("", len(points))])
    columns = [
        Column(name=f"c{place}", kind="number", cells=cells, values=np.array(values, float))
        for place, values in enumerate(np.transpose(points))
    ]
    return Table(tuple(columns), Source("generated", None, ReadOptions()))


def recipe_for(table, *, describe=(), **settings):
    """All the other columns are used, and unscaled unless the settings say otherwise."""
    choices = {name: ColumnChoice("describe" if name in describe else "use") for name in table.named}
    return Recipe().with_all_columns(choices).with_settings(**{"scale": "none", **settings})


def clustered(table, labels, recipe=None, **settings):
    """A result in which the source's rows have these labels, and each cluster's centre is its mean."""
    labels = np.asarray(labels, np.int32)
    assert len(labels) == table.rows
    k = int(labels.max()) + 1
    excluded = tuple(np.flatnonzero(labels == LEFT_OUT).tolist())
    recipe = (recipe or recipe_for(table, **settings)).with_settings(k=k, excluded=excluded)
    prepared = finish(prepare(table, recipe.preparation))
    labels = labels[prepared.rows]
    centres = np.array([prepared.points[labels == cluster].mean(axis=0) for cluster in range(k)])
    sse = float(((prepared.points - centres[labels]) ** 2).sum())
    return Result(table=table, recipe=recipe, prepared=prepared, fit=Fit(labels, NearestCentre(centres), sse=sse))


def labels_of_sizes(*sizes):
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
