"""Finds the groups of near-copies among a table's columns.

Columns that agree only because groups of rows differ in them all are no copies, but the very evidence for those groups.
So copies must also agree within the groups, whether these show as gaps along the columns themselves, or in the others.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Mask, Vector, spaced
from core.prepare.copies.likeness import Likeness
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.roles.names import Name
from core.prepare.row_order import shuffled_by_value
from core.prepare.series.finding import find_series
from core.table.table import Table

#: So close an agreement shows in a small sample.
SAMPLE_ROWS = 1_000
#: Roughly the processor cycles that comparing two columns takes.
CYCLES_FOR_A_PAIR = 500


class _Bar(NamedTuple):
    """What it takes for at least so many columns to be copies: agreement with one of them."""

    columns: int
    overall: float
    within_groups: float


#: The more columns there are, the more harm they do, and the less likely is their agreement to be a fact worth its
#: weight. Copies that each correlate at 0.9 with their original do so at 0.81 with each other.
BARS = (_Bar(5, 0.75, 0.55), _Bar(3, 0.9, 0.85), _Bar(2, 0.95, 0.9))
#: Where most columns of a group have a near twin, one that agrees less than this is merely related to them.
CLOSE = 0.88
#: Columns that agree more than this with a group cannot tell which rows are neighbours apart from it.
RELATED = 0.7
#: So many of the other columns are enough to tell that.
MOST_OTHERS = 50
#: Two samples of the rows differ by less than this in so close an agreement.
CHANCE = 0.06
#: Agreements that are the same to this many decimals do not decide which column stands for its group.
TELLING_DECIMALS = 2


def find_copies(table: Table, recipe: Recipe) -> tuple[tuple[str, ...], ...]:
    """Groups of names, each with the most telling first. `table` has its columns as the default `recipe` means them."""
    numbers = {
        column.name: column.values
        for column in table.columns
        if column.values is not None and _could_be_clustered_on(column.name, recipe)
    }
    in_a_series = {name for series in find_series(table, recipe.columns) for name in series.columns}
    could_be_copy = np.array([name not in in_a_series and _is_measured(recipe.columns[name]) for name in numbers])
    if could_be_copy.sum() < 2:
        return ()
    columns = list(numbers.values())
    if table.rows > SAMPLE_ROWS and not _seem_related(columns, could_be_copy):
        return ()

    # The rows' order must not decide a close case.
    rows = shuffled_by_value(columns, np.arange(table.rows))[:SAMPLE_ROWS]
    likeness = Likeness(np.array([values[rows] for values in columns]))
    is_used = np.array([recipe.role(name) == "use" for name in numbers])
    names = list(numbers)
    groups = sorted(_groups(likeness, could_be_copy, is_used), key=min)
    return tuple(_most_telling_first(group, names, likeness) for group in groups)


def with_copy_groups(recipe: Recipe, groups: Sequence[Sequence[str]]) -> Recipe:
    """Each group is numbered by the place of its most telling column."""
    choices = dict(recipe.columns)
    for names in groups:
        number = recipe.column_order.index(names[0])
        choices |= {name: replace(choices[name], copy_group=number) for name in names}
    return recipe.with_all_columns(choices, recipe.truth)


def _could_be_clustered_on(name: str, recipe: Recipe) -> bool:
    choice = recipe.columns[name]
    return choice.role != "ignore" and choice.kind != "category" and name != recipe.truth


def _is_measured(choice: ColumnChoice) -> bool:
    """A survey asks much the same in several ways on purpose, and a spread's columns share a weight already.

    Half of a place cannot give up its weight without squashing the globe.
    """
    return not (choice.is_question or choice.points or choice.coordinate) and choice.weight == 1


def _seem_related(columns: Sequence[Vector], could_be_copy: Mask) -> bool:
    """A quick look, which spares most large tables the shuffling of their rows."""
    rows = spaced(len(columns[0]), SAMPLE_ROWS)
    sample = np.array([values[rows] for values in compress(columns, could_be_copy)])
    agreements = Likeness(sample).overall
    np.fill_diagonal(agreements, 0)
    return any(((agreements > bar.overall - CHANCE).sum(axis=1) + 1 >= bar.columns).any() for bar in BARS)


def _groups(likeness: Likeness, could_be_copy: Mask, is_used: Mask) -> list[Indices]:
    """Each is gathered round the column that agrees with most others."""
    groups = []
    is_free = could_be_copy.copy()
    for bar in BARS:
        links = np.where((likeness.overall >= bar.overall) & is_free & is_free[:, None], likeness.overall, 0)
        may_lead = is_free.copy()
        for leader in np.argsort(-links.sum(axis=1, dtype=float), kind="stable"):
            if not (may_lead[leader] and is_free[leader]):
                continue
            columns = _gathered(leader, np.flatnonzero(links[leader] * is_free), likeness)
            if len(columns) < bar.columns:
                continue
            agrees = likeness.between_gaps(columns) >= bar.within_groups
            # What was learnt of the others spares a wide table a trial for each column.
            may_lead[columns[agrees[0] | (agrees.sum(axis=1) < bar.columns)]] = False
            if agrees[0].sum() < bar.columns:
                continue
            copies = _agreeing_among_neighbours(columns[agrees[0]], bar, likeness, is_used)
            if len(copies) >= bar.columns:
                groups.append(copies)
                is_free[copies] = False
    return groups


def _gathered(leader: int, linked: Indices, likeness: Likeness) -> Indices:
    """The leader, and those of the linked columns that are more than related to it."""
    columns = np.append(leader, linked[linked != leader])
    has_a_twin = (likeness.overall[np.ix_(columns, columns)] >= BARS[-1].overall).sum(axis=1) > 1
    return columns[likeness.overall[leader, columns] >= CLOSE] if has_a_twin.mean() > 0.5 else columns


def _agreeing_among_neighbours(columns: Indices, bar: _Bar, likeness: Likeness, is_used: Mask) -> Indices:
    """The leader comes first."""
    others = np.flatnonzero(is_used & (likeness.overall[columns[0]] < RELATED))
    if not len(others):
        return columns
    agreements = likeness.among_neighbours(columns, others[spaced(len(others), MOST_OTHERS)])
    return columns[agreements >= bar.within_groups]


def _most_telling_first(group: Indices, names: Sequence[str], likeness: Likeness) -> tuple[str, ...]:
    """That is a total, or else the one that agrees best with the rest, or else the first."""

    def rank(column: int) -> tuple[bool, float, int]:
        agreement = round(float(likeness.overall[column, group].mean()), TELLING_DECIMALS)
        return not Name.of(names[column]).mentions("rows.total"), -agreement, column

    first = min(group, key=rank)
    return names[first], *(names[column] for column in sorted(group) if column != first)
