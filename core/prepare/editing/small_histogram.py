"""The few bars that stand beside a column's name, under the choice in force."""

import math
from dataclasses import replace

import numpy as np

from core.base.arrays import Indices
from core.prepare.facts import BARS, facts_of
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.prepare.value_titles import ValueTitles
from core.prepare.values import amounts_under, categories_of, kind_of
from core.table.table import Column

#: A bar is a dozen pixels high, so more rows would not change it, and the window draws it without a job.
SAMPLE = 3_000


def small_histogram(inspection: Inspection, recipe: Recipe, name: str) -> Indices | None:
    """A scale or an ordered category has a bar for each level, in their order."""
    column = inspection.table.named[name]
    choice = recipe.columns[name]
    default = inspection.recipe.columns[name]
    titles = ValueTitles(recipe.wording(name), choice)
    kind = kind_of(column, choice)
    is_as_inspected = replace(choice, role=default.role, weight=default.weight) == default
    if kind not in ("number", "category") or (is_as_inspected and not titles.order):
        return inspection.facts[name].histogram

    sample = _sample_of(column)
    if kind == "category":
        return _of_levels(sample, titles)
    values = amounts_under(sample, choice, recipe.preparation.limit_of(choice))
    if choice.points:
        return _merged(np.array([np.count_nonzero(values == step) for step in titles.steps]))
    return facts_of(replace(sample, kind="number", values=values)).histogram


def _sample_of(column: Column) -> Column:
    """Drawn at random, since even steps could fall in with a pattern in the rows."""
    rows = len(column.cells)
    if rows <= SAMPLE:
        return column
    return column.take(np.sort(np.random.default_rng(0).choice(rows, SAMPLE, replace=False)))


def _of_levels(column: Column, titles: ValueTitles) -> Indices:
    categories = categories_of(column, titles.choice.missing_codes)
    counts = categories.counts()
    if not titles.order:
        return np.sort(counts)[::-1][:BARS]
    return _merged(counts[np.argsort([titles.place(level) for level in categories.levels], kind="stable")])


def _merged(counts: Indices) -> Indices:
    """Where there are too many, as few neighbours as will do share each bar."""
    if len(counts) <= BARS:
        return counts
    return np.add.reduceat(counts, np.arange(0, len(counts), math.ceil(len(counts) / BARS)))
