"""Uses only the latest stretch of a log, as long as the first log's was. It is done by a filter on the dates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.base.errors import UserError
from core.base.notices import Notice
from core.base.text import Text, plural
from core.model.filter_facts import FilterFacts
from core.model.periods import Period, latest_in, times_of
from core.model.replay import Replay
from core.steps.plan import Field, Plan
from core.steps.steps import Compute, RangeFilter, RollUp, Step
from core.table.dates import as_date
from core.table.table import Column, Table


@dataclass(frozen=True, kw_only=True)
class LatestPeriodNotice(Notice):
    """One that using the latest period would answer, or that says that it is used."""

    #: For its button.
    label: Text
    #: Whether the button turns the latest period on, or else off.
    turns_on: bool = True


class OutOfPeriod(UserError):
    """A range of dates keeps none of the lines. The latest period would."""

    def __init__(self, text: Text, label: Text) -> None:
        super().__init__(text)
        self.label = label


def on_latest_period(replay: Replay, lines: Table) -> tuple[Replay, list[Notice]]:
    """Each range of dates is moved to end with these lines. Where there is none, one is put among the first steps."""
    moved = {facts.place: period for facts in replay.filters if (period := moved_range(facts, lines))}
    if moved:
        return _with_ranges(replay, moved), [_notice(period) for period in dict.fromkeys(moved.values())]
    column = _dates_like(replay.period, lines) if replay.period else None
    if replay.period and column and (period := _ending_with(column, replay.period.days)):
        return _with_first_range(replay, period), [_notice(period)]
    text = Text("There is no latest period to use: that needs a roll-up of lines with dates, or a filter on dates.")
    return replay, [Notice(text, warning=True)]


def moved_range(facts: FilterFacts, lines: Table) -> Period | None:
    """None for a filter that is no range of dates."""
    column = lines.named.get(facts.column or "")
    return _ending_with(column, facts.days) if column and facts.days else None


def moving_label(period: Period) -> Text:
    return Text("Move the dates to {first} – {last}", first=as_date(period.first), last=as_date(period.last))


def _dates_like(period: Period, lines: Table) -> Column | None:
    """A column that no step reads may have another name. Then it must be the only one of dates."""
    dates = {column.name: column for column in lines.columns if column.kind == "date"}
    if len(dates) == 1:
        return next(iter(dates.values()))
    return dates.get(period.column)


def _ending_with(column: Column, days: int) -> Period | None:
    latest = latest_in(times_of(column))
    return None if latest is None else Period(column.name, latest - days + 1, latest)


def _as_filter(period: Period) -> RangeFilter:
    low = date.fromisoformat(as_date(period.first))
    high = date.fromisoformat(as_date(period.last))
    return RangeFilter(column=period.column, low=low, high=high)


def _with_ranges(replay: Replay, periods: Mapping[int, Period]) -> Replay:
    """They take the places of filters, whose facts then no longer hold."""
    stepping = replay.plan.stepping
    steps = tuple(_as_filter(periods[place]) if place in periods else step for place, step in enumerate(stepping.steps))
    plan = replace(replay.plan, stepping=replace(stepping, steps=steps))
    return replace(replay, plan=plan, filters=tuple(facts for facts in replay.filters if facts.place not in periods))


def _with_first_range(replay: Replay, period: Period) -> Replay:
    place = _first_place_with_all_dates(replay.plan.stepping.steps, period.column)
    filters = tuple(replace(facts, place=_shifted(facts.place, place)) for facts in replay.filters)
    return replace(replay, plan=_with_step_at(place, _as_filter(period), replay.plan), filters=filters)


def _first_place_with_all_dates(steps: Sequence[Step], column: str) -> int:
    """Only an order's first line may be dated, until the date is filled down or the lines are rolled up to orders."""
    last_roll_up = max((place for place, step in enumerate(steps) if isinstance(step, RollUp)), default=0)
    for place, step in enumerate(steps[:last_roll_up]):
        is_filled = isinstance(step, Compute) and step.name == column and "FILLDOWN" in step.formula.upper()
        is_measured = isinstance(step, RollUp) and any(measure.name == column for measure in step.measures)
        if is_filled or is_measured:
            return place + 1
    return 0


def _with_step_at(place: int, step: RangeFilter, plan: Plan) -> Plan:
    steps = plan.stepping.steps
    return replace(
        plan,
        stepping=replace(plan.stepping, steps=(*steps[:place], step, *steps[place:])),
        inputs={**plan.inputs, step.column: plan.inputs.get(step.column) or Field(name=step.column, type="date")},
        layouts={_shifted(own, place): layout for own, layout in plan.layouts.items()},
    )


def _shifted(place: int, inserted: int) -> int:
    return place + 1 if place >= inserted else place


def _notice(period: Period) -> Notice:
    text = plural(
        "Only the latest day of “{column}” is used ({last}).",
        "Only the latest {n:,} days of “{column}” are used ({first} to {last}).",
        period.days,
        column=period.column,
        first=as_date(period.first),
        last=as_date(period.last),
    )
    return LatestPeriodNotice(text, label=Text("Take the steps as they were"), turns_on=False)
