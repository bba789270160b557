"""The steps that roll a log up: those that make its lines fit for it, and then the roll-up with its measures."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.base.formatting import abridge
from core.base.text import Text
from core.prepare.offers.columns import Columns
from core.prepare.offers.continued_lines import filling_of
from core.prepare.offers.counted_times import counting_of
from core.prepare.offers.logs import Log
from core.prepare.offers.measures import is_measured, measures_of, would_have_recency
from core.prepare.offers.orders import ByOrder, roll_ups_by_order
from core.prepare.roles.evidence import Evidence
from core.steps.steps import Compute, RollUp, Step
from core.table.dates import dates_in


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    #: Those that come before the roll-up.
    preparing: tuple[Step, ...] = ()
    roll_up: RollUp
    #: Why a measure is missing that the user would expect.
    caveat: Text | None = None
    #: What a roll-up would get wrong without the steps before it.
    pitfall: Text | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.preparing, self.roll_up)


def steps_for(log: Log) -> Suggestion:
    log = _with_counted_dates(log)
    computes = [Compute(name, counting.formula(name)) for name, counting in log.columns.as_dates.items()]
    pitfall = None
    if filling := filling_of(log):
        log = filling.log
        computes += filling.steps
        pitfall = _about_first_lines(log.keys[0])
    roll_ups: Sequence[RollUp]
    if by_order := roll_ups_by_order(log):
        roll_ups = by_order.roll_ups
        pitfall = pitfall or _about_orders(by_order)
    else:
        roll_ups = [RollUp(keys=tuple(key.name for key in log.keys), measures=measures_of(log))]
    needed = [step for step in computes if _is_needed(step.name, roll_ups)]
    return Suggestion(
        preparing=(*needed, *roll_ups[:-1]), roll_up=roll_ups[-1], caveat=_why_no_recency(log), pitfall=pitfall
    )


def _about_first_lines(column: Evidence) -> Text:
    return Text(
        "“{name}” stands only on each order’s first line, so this roll-up takes it for blank on the others.",
        name=abridge(column.name),
    )


def _about_orders(by_order: ByOrder) -> Text:
    if by_order.of_first_lines:
        return _about_first_lines(by_order.of_first_lines)
    return Text(
        "Each of an order’s lines repeats “{name}”, so a sum or a mean of it here counts an order several times.",
        name=abridge(by_order.money.name),
    )


def _with_counted_dates(log: Log) -> Log:
    """The log as it is once its times are dates, if they are numbers."""
    countings = {column.name: counting for column in log.columns.periods if (counting := counting_of(column))}
    if log.date or log.is_panel or not countings or any(key.name in countings for key in log.keys):
        return log
    return log.with_columns(Columns(log.columns.inspection, as_dates=countings))


def _is_needed(name: str, roll_ups: Sequence[RollUp]) -> bool:
    return any(name in step.keys or is_measured(name, step.measures) for step in roll_ups)


def _why_no_recency(log: Log) -> Text | None:
    if log.date or not log.event_dates or not would_have_recency(log):
        return None
    reason = dates_in(log.sample.column(log.event_dates[0])).days
    return Text("There is no recency. {reason}", reason=reason) if isinstance(reason, Text) else None
