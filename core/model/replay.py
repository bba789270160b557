"""What a model needs to take its steps again, on another log or in a database. It holds no line and no key."""

from dataclasses import dataclass

from core.model.filter_facts import FilterFacts, filter_facts_of
from core.model.notations import Notations, notations_of_inputs
from core.model.periods import Period, period_of
from core.steps.plan import Plan
from core.steps.stepped_table import SteppedTable
from core.table.table import Table


@dataclass(frozen=True, kw_only=True)
class Replay:
    plan: Plan
    #: Of the source's columns in `plan.inputs`, with the source's `positions`. Plain text has no spellings.
    notations: Notations
    #: The names of all the source's columns, in order.
    columns: tuple[str, ...]
    #: The time that the lines of a roll-up covered, if they had dates.
    period: Period | None = None
    filters: tuple[FilterFacts, ...] = ()


def replay_of(table: Table) -> Replay | None:
    """None for a table that no step made."""
    if not isinstance(table, SteppedTable):
        return None
    return Replay(
        plan=table.plan,
        notations=notations_of_inputs(table.lines, table.plan),
        columns=tuple(table.lines.named),
        period=period_of(table),
        filters=filter_facts_of(table),
    )
