"""Edits of some columns that have been tried and not yet entered, and all that there is to show of them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.prepare.editing.distribution import Distribution, distribution_of
from core.prepare.editing.edits import ColumnEdits
from core.prepare.editing.kinds import ChosenKind
from core.prepare.editing.offers import kinds_offered
from core.prepare.editing.short_scales import own_points
from core.prepare.editing.tallies import Pool, tally_of
from core.prepare.recipe import Recipe
from core.table.meaning import MissingCode
from core.table.table import Column

T = TypeVar("T")

COUNTING = Text("Counting the values")
#: Progress is reported after so many cells or columns. A report for each of thousands would flood the window.
_CELLS_BETWEEN_REPORTS = 200_000
_COLUMNS_BETWEEN_REPORTS = 200


@dataclass(frozen=True, eq=False)
class Step:
    """One use of a control."""

    #: What it sets, such as "codes".
    subject: Hashable
    change: Callable[[Recipe], Recipe]
    #: Whether it takes the place of the step before it, if that had the same subject. So neither typing 977 by way
    #: of 97, nor trying one kind after another, leaves anything behind.
    replaces: bool = True
    #: Whether it overwrites every field, and so any bad entry too.
    starts_afresh: bool = False


@dataclass(frozen=True, eq=False)
class Draft:
    recipe: Recipe
    #: The subject of the last step, and the recipe before the steps of that subject began.
    last: tuple[Hashable, Recipe] | None = None
    #: Why the last step of each of these subjects was not taken.
    problems: Mapping[Hashable, Text] = field(default_factory=dict)

    def after(self, step: Step) -> "Draft":
        before = self.recipe
        if step.replaces and self.last and self.last[0] == step.subject:
            _, before = self.last
        try:
            recipe = step.change(before)
        except UserError as error:
            return replace(self, problems={**self.problems, step.subject: error.text})
        problems = {subject: text for subject, text in self.problems.items() if subject != step.subject}
        return Draft(recipe, (step.subject, before), {} if step.starts_afresh else problems)


@dataclass(frozen=True, eq=False, kw_only=True)
class Preview:
    """A draft, and what the columns look like under it."""

    draft: Draft
    pool: Pool
    distribution: Distribution
    offers: Mapping[ChosenKind, Text]
    shared_codes: tuple[MissingCode, ...]
    unshared_codes: tuple[MissingCode, ...]
    is_default: bool


def preview(edits: ColumnEdits, draft: Draft, steps: Sequence[Step] = (), pool: Pool | None = None) -> Task[Preview]:
    """Take the steps. `pool` is that of an earlier preview of the same columns."""
    pool = pool or Pool((yield from for_each_column(edits, tally_of)))
    for step in steps:
        draft = draft.after(step)
        yield Progress(COUNTING, 1.0)
    recipe = draft.recipe
    distribution = distribution_of(pool, recipe)
    offers = kinds_offered(pool, recipe)
    if all(own_points(edits.inspection, recipe, name) for name in edits.names):
        offers["number"] = Text("A scale whose values count as they are.")
    yield Progress(COUNTING, 1.0)
    return Preview(
        draft=draft,
        pool=pool,
        distribution=distribution,
        offers=offers,
        shared_codes=edits.shared_codes(recipe),
        unshared_codes=edits.unshared_codes(recipe),
        is_default=edits.with_defaults(recipe) == recipe,
    )


def for_each_column(edits: ColumnEdits, work: Callable[[Column], T]) -> Task[list[T]]:
    between_reports = min(_COLUMNS_BETWEEN_REPORTS, 1 + _CELLS_BETWEEN_REPORTS // edits.inspection.table.rows)
    results = []
    for column in edits.columns:
        results.append(work(column))
        if len(results) % between_reports == 0:
            yield Progress(COUNTING, len(results) / len(edits.columns))
    return results
