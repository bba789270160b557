"""A first look at a whole table: the facts, the default recipe, and what to tell the user about a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.arrays import spaced
from core.base.formatting import listing
from core.base.notices import Fix, Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.base.workers import Workers
from core.prepare.facts import ColumnFacts, facts_of
from core.prepare.recipe import Recipe
from core.prepare.roles import Default, default_roles, default_truth
from core.table.table import Table

_MOST_NOTICES = 8


@dataclass(frozen=True, eq=False)
class Inspection:
    table: Table
    facts: Mapping[str, ColumnFacts]
    defaults: Mapping[str, Default]
    recipe: Recipe
    #: Groups of number columns that say nearly the same thing.
    near_duplicates: tuple[tuple[str, ...], ...]

    def reason(self, recipe: Recipe, name: str) -> Text:
        """Why a column has its role."""
        if name == recipe.truth:
            return Text("The true labels")
        default = self.defaults[name]
        return default.reason if recipe.role(name) == default.choice.role else Text("Your choice")

    def notices(self, recipe: Recipe) -> list[Notice]:
        """Everything that can be said before a run."""
        return [
            *self.table.notices,
            *self._blanks(recipe),
            *self._codes(recipe)[:_MOST_NOTICES],
            *self._near_duplicates(recipe)[:_MOST_NOTICES],
            *self._numbered_categories(recipe),
            *_excluded(recipe),
        ]

    def blanks(self, recipe: Recipe) -> dict[str, int]:
        """How many cells of each used column have no value."""
        counts = {}
        for name in recipe.names("use"):
            facts = self.facts[name]
            counts[name] = facts.missing + (facts.code_count if recipe.columns[name].missing_code is not None else 0)
        return {name: count for name, count in counts.items() if count}

    def _blanks(self, recipe: Recipe) -> list[Notice]:
        counts = self.blanks(recipe)
        if not counts:
            return []
        where = listing([f"“{name}”" + f" ({count:,})" * (len(counts) > 1) for name, count in counts.items()], 4)
        if recipe.preparation.blanks == "drop":
            text = Text("Rows with a blank are left out: {where}.", where=where)
            return [Notice(text, fix=Fix(Text("Fill the blanks"), partial(Recipe.with_settings, blanks="fill")))]
        if all(self.table.named[name].kind == "number" for name in counts):
            text = plural(
                "{n:,} blank is filled with the median: {where}.",
                "{n:,} blanks are filled with the median: {where}.",
                sum(counts.values()),
                where=where,
            )
        else:
            text = Text(
                "Blank numbers are filled with the median, and blank categories are a category: {where}.", where=where
            )
        return [Notice(text, fix=Fix(Text("Leave those rows out"), partial(Recipe.with_settings, blanks="drop")))]

    def _codes(self, recipe: Recipe) -> list[Notice]:
        notices = []
        for name in recipe.names("use", "describe"):
            code, count, choice = self.facts[name].code, self.facts[name].code_count, recipe.columns[name]
            if code is not None and choice.missing_code is None and not choice.as_category:
                text = plural(
                    "“{name}” is {code:.15g} in {n:,} row, which looks like a code for “missing”.",
                    "“{name}” is {code:.15g} in {n:,} rows, which looks like a code for “missing”.",
                    count,
                    name=name,
                    code=code,
                )
                fix = Fix(Text("Treat as blank"), partial(Recipe.with_columns, names=[name], missing_code=code))
                notices.append(Notice(text, warning=True, fix=fix))
        return notices

    def _near_duplicates(self, recipe: Recipe) -> list[Notice]:
        notices = []
        for group in self.near_duplicates:
            used = [name for name in group if recipe.role(name) == "use"]
            if len(used) > 1:
                text = Text(
                    "{names} are near-duplicates, so the same thing counts {n:,} times.",
                    names=_named(used),
                    n=len(used),
                )
                change = partial(Recipe.with_columns, names=used[1:], role="describe")
                notices.append(Notice(text, warning=True, fix=Fix(Text("Use only “{name}”", name=used[0]), change)))
        return notices

    def _numbered_categories(self, recipe: Recipe) -> list[Notice]:
        notices = []
        choices = {name: recipe.columns[name] for name in recipe.names("use", "describe") if name != recipe.truth}
        if decided := [name for name, choice in choices.items() if choice.as_category and choice.role == "describe"]:
            text = Text(
                "Whole numbers that look like categories only describe the clusters: {names}.", names=_named(decided)
            )
            change = partial(Recipe.with_columns, names=decided, role="use")
            notices.append(Notice(text, fix=Fix(Text("Cluster on them too"), change)))
        doubtful = [
            name
            for name, choice in choices.items()
            if choice.role == "use" and not choice.as_category and self._looks_numbered(self.facts[name])
        ]
        if doubtful:
            text = Text(
                "These hold a few whole numbers, which may be categories but count as amounts: {names}.",
                names=_named(doubtful),
            )
            change = partial(Recipe.with_columns, names=doubtful, as_category=True)
            notices.append(Notice(text, fix=Fix(Text("Treat as categories"), change)))
        return notices

    def _looks_numbered(self, facts: ColumnFacts) -> bool:
        distinct = facts.distinct or 0
        return (
            facts.is_integer
            and facts.low == 1
            and facts.high == distinct
            and 3 <= distinct <= min(8, self.table.rows / 5)
        )


def _named(names: list[str]) -> str:
    return listing([f"“{name}”" for name in names])


def _excluded(recipe: Recipe) -> list[Notice]:
    if not recipe.preparation.excluded:
        return []
    text = plural("{n:,} outlier is left out.", "{n:,} outliers are left out.", len(recipe.preparation.excluded))
    return [
        Notice(
            text,
            fix=Fix(Text("Bring them back"), partial(Recipe.with_settings, excluded=())),
            rows=recipe.preparation.excluded,
        )
    ]


def inspect_table(table: Table) -> Task[Inspection]:
    step = Progress(Text("Looking at the columns"), 1.0)
    with Workers() as workers:
        found = yield from workers.map(2e5 + 40 * table.rows, facts_of, table.columns, step)
        facts = dict(zip(table.named, found, strict=True))
        near_duplicates = yield from workers.collect(
            workers.start(500 * len(facts) ** 2, _find_near_duplicates, table, facts), step
        )
    defaults = default_roles(table, facts)
    recipe = Recipe().with_all_columns(
        {name: default.choice for name, default in defaults.items()}, default_truth(table, facts)
    )
    return Inspection(table, facts, defaults, recipe, near_duplicates)


def _find_near_duplicates(table: Table, facts: Mapping[str, ColumnFacts]) -> tuple[tuple[str, ...], ...]:
    """Columns whose ranks correlate above 0.98 in a sample. Ranks keep one shared outlier from deciding."""
    rows = spaced(table.rows, 2_000)
    samples = {
        x.name: x.values[rows] for x in table.columns if x.values is not None and (facts[x.name].distinct or 0) > 1
    }
    if len(rows) < 10 or len(samples) < 2:
        return ()
    ranks = np.empty((len(samples), len(rows)), np.float32)
    for rank, values in zip(ranks, samples.values(), strict=True):
        ordered, blank = np.sort(values), np.isnan(values)
        rank[:] = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
        rank[:] = np.where(blank, 0, rank - (~blank).sum())
        rank /= np.linalg.norm(rank) or 1
    close = np.abs(ranks @ ranks.T) > 0.98
    names, free, groups = list(samples), np.ones(len(samples), bool), []
    for i in range(len(names)):
        members = np.flatnonzero(close[i] & free)
        if free[i] and len(members) > 1:
            groups.append(tuple(names[j] for j in members))
            free[members] = False
    return tuple(groups)
