"""A first look at a whole table: each column's facts, the default recipe, and what to tell the user about a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import CYCLES_WORTH_A_THREAD, Workers
from core.prepare import advice
from core.prepare.facts import ColumnFacts, facts_of
from core.prepare.near_duplicates import CYCLES_FOR_A_PAIR, near_duplicates
from core.prepare.recipe import Preparation, Recipe
from core.prepare.roles import Default, default_roles, default_truth
from core.prepare.values import blank_used_rows
from core.table.table import Table

INSPECTING = Progress(Text("Looking at the columns"), 1.0)

#: Roughly the processor cycles that a column's facts take for each row.
CYCLES_FOR_FACTS = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class Inspection:
    table: Table
    facts: Mapping[str, ColumnFacts]
    defaults: Mapping[str, Default]
    #: The default for this table.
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
        """Everything that can be said before a run. Those about reading the file come first."""
        return [
            *self.table.notices,
            *advice.hidden_row_notices(self.table, recipe),
            *advice.typing_error_notices(self.table, recipe),
            *advice.real_extreme_notices(self.facts, recipe),
            *advice.blanks_notices(self.table, self.blanks(recipe), recipe),
            *advice.missing_code_notices(self.facts, recipe),
            *advice.near_duplicate_notices(self.near_duplicates, recipe),
            *advice.described_category_notices(recipe),
            *advice.doubtful_amount_notices(self.facts, self.table.rows, recipe),
            *advice.excluded_notices(recipe),
        ]

    def blanks(self, recipe: Recipe) -> dict[str, int]:
        """How many cells have no value, in each used column that has any such."""
        counts = {name: self._count_blanks(name, recipe.preparation) for name in recipe.preparation.columns}
        return {name: count for name, count in counts.items() if count}

    def _count_blanks(self, name: str, preparation: Preparation) -> int:
        """The facts spare nearly every column a pass over its rows, which the window would wait for."""
        facts = self.facts[name]
        choice = preparation.columns[name]
        if preparation.limit_of(choice) is None:
            if not choice.missing_codes:
                return facts.missing
            if choice.missing_codes == (facts.code,):
                return facts.missing + facts.code_count
        return int(blank_used_rows(self.table.named[name], preparation).sum())


def inspect_table(table: Table) -> Task[Inspection]:
    with Workers() as workers:
        cost = CYCLES_WORTH_A_THREAD + CYCLES_FOR_FACTS * table.rows
        in_order = yield from workers.map(cost, facts_of, table.columns, waiting=INSPECTING)
        facts = dict(zip(table.named, in_order, strict=True))
        comparing = workers.start(CYCLES_FOR_A_PAIR * len(facts) ** 2, near_duplicates, table, facts)
        groups = yield from workers.collect(comparing, INSPECTING)
    defaults = default_roles(table, facts)
    choices = {name: replace(default.choice, limit=facts[name].limit) for name, default in defaults.items()}
    recipe = Recipe().with_all_columns(choices, truth=default_truth(table, facts))
    recipe = recipe.with_wordings({column.name: column.meaning.wording for column in table.columns})
    return Inspection(table=table, facts=facts, defaults=defaults, recipe=recipe, near_duplicates=groups)
