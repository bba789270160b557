"""Labels another table with a saved model, and says how that table differs from the one that was clustered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, spaced
from core.base.errors import UserError
from core.base.formatting import listing, percent, readable, shorten
from core.base.names import name_key
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.engine.assigners.assigner import LABELLING, Assignment
from core.engine.methods.warming import wait_for_kernels
from core.model.model import Model, shares
from core.prepare.features import CAP, Amount, Category, Feature
from core.prepare.values import shown
from core.table.table import Column, Table


class MissingColumns(UserError):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            plural(
                "The table has no column {names}, which the clusters depend on.",
                "The table lacks {n:,} columns that the clusters depend on: {names}.",
                len(names),
                names=listing([f"“{name}”" for name in names], 12),
            )
        )
        self.names = list(names)


@dataclass(frozen=True, eq=False)
class Applied:
    table: Table
    model: Model
    #: The table's name for each of the model's columns.
    matches: Mapping[str, str]
    rows: Indices
    assignment: Assignment
    sizes: Indices
    notices: list[Notice]


def match_columns(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> list[Column]:
    """The table's column for each of the model's, whatever its place, case or outer spaces."""
    found, missing = [], []
    for feature in model.transform.features:
        name = (mapping or {}).get(feature.name, feature.name)
        alike = (
            [table.named[name]]
            if name in table.named
            else [x for x in table.columns if name_key(x.name) == name_key(name)]
        )
        if len(alike) == 1:
            found.append(alike[0])
        else:
            missing.append(feature.name)
    if missing:
        raise MissingColumns(missing)
    for feature, column in zip(model.transform.features, found, strict=True):
        if not isinstance(feature, Amount):
            continue
        if feature.style == "date" and column.kind != "date":
            raise UserError(
                Text(
                    "“{name}” holds no dates in this table, but the clusters were made from its dates.",
                    name=column.name,
                )
            )
        if feature.style != "date" and column.kind != "number":
            raise UserError(
                Text(
                    "“{name}” is empty or not numbers in this table, but the clusters were made from its numbers.",
                    name=column.name,
                )
            )
    return found


def matrix_for(model: Model, table: Table, rows: Indices, mapping: Mapping[str, str] | None = None) -> Task[Matrix]:
    sources = yield from model.transform.sources(match_columns(model, table, mapping))
    return (yield from model.transform.matrix(sources, rows))


def apply_model(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> Task[Applied]:
    columns, features = match_columns(model, table, mapping), model.transform.features
    sources = yield from model.transform.sources(columns)
    blanks = [feature.blank(source) for feature, source in zip(features, sources, strict=True)]
    kept = ~np.any(blanks, axis=0) if model.recipe.preparation.blanks == "drop" else np.ones(table.rows, bool)
    rows = np.flatnonzero(kept)
    if not len(rows):
        raise UserError(Text("Every row has a blank, and these clusters leave such rows out."))
    points = yield from model.transform.matrix(sources, rows)
    yield from wait_for_kernels(model.recipe.search.method)

    assignment = yield from model.assigner.assign(points)
    sizes = np.bincount(assignment.labels, minlength=model.k)
    notices = [*table.notices, *_blank_notice(model, columns, blanks)]
    far = assignment.distance > model.reach
    for feature, column, source in zip(features, columns, sources, strict=True):
        if isinstance(feature, Category):
            notices += _new_levels(feature, column, source)
        else:
            notices += _shift(feature, column, source)
            far |= _wild(feature, source)[rows]
        yield LABELLING
    if far.any():
        notices.append(
            Notice(
                plural(
                    "{n:,} row is far from every cluster, and its label is a guess.",
                    "{n:,} rows are far from every cluster, and their labels are guesses.",
                    int(far.sum()),
                ),
                warning=True,
                rows=tuple(rows[far][:10_000].tolist()),
            )
        )
    notices.append(_shares_notice(model, sizes))
    matches = {feature.name: column.name for feature, column in zip(features, columns, strict=True)}
    return Applied(table, model, matches, rows, assignment, sizes, notices)


def _blank_notice(model: Model, columns: Sequence[Column], blanks: Sequence[Mask]) -> list[Notice]:
    where = [f"“{column.name}” ({blank.sum():,})" for column, blank in zip(columns, blanks, strict=True) if blank.any()]
    if not where:
        return []
    if model.recipe.preparation.blanks == "drop":
        return [Notice(Text("Rows with a blank are left out: {where}.", where=listing(where)))]
    text = Text("Blanks are treated as in the original table, with its medians: {where}.", where=listing(where))
    return [Notice(text, warning=any(blank.mean() > 0.2 for blank in blanks))]


def _new_levels(feature: Category, column: Column, source: np.ndarray) -> list[Notice]:
    unknown = source == -1
    if not unknown.any():
        return []
    found = column.categories
    text = plural(
        "“{name}” has a category that the clusters do not know in {n:,} row: {levels}.",
        "“{name}” has categories that the clusters do not know in {n:,} rows: {levels}.",
        int(unknown.sum()),
        name=column.name,
        levels=listing([f"“{shorten(found.levels[code])}”" for code in np.unique(found.codes[unknown])]),
    )
    return [Notice(text, warning=True)]


def _shift(feature: Amount, column: Column, source: np.ndarray) -> list[Notice]:
    """Compare the middle of the column, and its spread, with what they were."""
    values = source[spaced(len(source), 100_000)]
    values = values[~np.isnan(values)]
    if len(values) < 5:
        return []
    then, now = np.array(feature.quantiles), np.percentile(values, [5, 25, 50, 75, 95])
    facts = {"name": column.name, "then": shown(then[2], feature.style), "now": shown(now[2], feature.style)}
    spread, new_spread = then[4] - then[0], now[4] - now[0]
    size, new_size = np.abs(then[1:]).mean(), np.abs(now[1:]).mean()
    if spread and new_spread and size and len(values) >= 10:
        factor = new_size / size
        if not 0.5 < factor < 2 and 0.5 < new_spread / spread / factor < 2 and feature.style != "date":
            text = Text(
                "“{name}” may be in other units: its values are about {factor} times what they were.",
                **facts,
                factor=readable(factor, 2),
            )
            return [Notice(text, warning=True)]
    outside = now[3] < then[1] or now[1] > then[3]
    if outside or (not feature.discrete and abs(now[2] - then[2]) > spread * (0.2 + 1 / len(values) ** 0.5) > 0):
        return [Notice(Text("“{name}” has shifted: its median was {then} and is now {now}.", **facts), warning=True)]
    return []


def _wild(feature: Feature, source: np.ndarray) -> Mask:
    """Values so extreme that the cap, which hides them from the distance, should not."""
    if not (isinstance(feature, Amount) and feature.cap):
        return np.zeros(len(source), bool)
    low, high = replace(feature, factor=1.0).original(np.array([-3 * CAP, 3 * CAP]))
    return (source < low) | (source > high)


def _shares_notice(model: Model, sizes: Indices) -> Notice:
    then, now = shares(model.sizes), shares(sizes)
    changes = [f"{j + 1}: {percent(then[j])} → {percent(now[j])}" for j in range(len(sizes))]
    beyond_chance = np.abs(now - then) > 0.1 + 3 * np.sqrt(then * (1 - then) / sizes.sum())
    return Notice(
        Text("Cluster shares, then and now: {changes}.", changes=listing(changes, 12)),
        warning=bool(beyond_chance.any()),
    )
