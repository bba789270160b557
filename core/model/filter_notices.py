"""Warns where a model's filter leaves out the newest lines of another log, or far more than it did of the first."""

import math

import numpy as np

from core.base.arrays import Labels, Mask, Vector
from core.base.errors import UserError
from core.base.formatting import percent
from core.base.notices import Notice
from core.base.text import Text, plural
from core.model.filter_facts import FilterFacts, entering
from core.model.latest_period import LatestPeriodNotice, OutOfPeriod, moved_range, moving_label
from core.model.periods import latest_in, times_of
from core.model.replay import Replay
from core.steps.describing import step_text
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Step, StepError
from core.table.dates import as_date
from core.table.table import Column, Table

#: A filter that keeps none of the newer lines is warned of, unless its old share would do that more often than this.
LEAST_CHANCE = 0.01
#: The share that is left out is far larger once its odds are so many times the old ones: 10% → 25%, or 50% → 75%.
MOST_ODDS = 3
#: It must also have grown by this much and by so many standard errors, so that a few lines raise no warning.
SHARE_TOLERANCE = 0.05
SHARE_STANDARD_ERRORS = 3

_MOVE = Text("Its dates end too early.")
_CHANGE = Text("To use them, change that step and cluster again.")


def filter_notices(replay: Replay, table: SteppedTable) -> list[Notice]:
    """At most one for each filter. Those about the newest lines come first."""
    about_newest = []
    about_shares = []
    for facts in replay.filters:
        if notice := _newest_lines_notice(facts, table):
            about_newest.append(notice)
        elif notice := _share_notice(facts, table):
            about_shares.append(notice)
    return [*about_newest, *about_shares]


def refusal_of(replay: Replay, place: int, *, lines: Table, leaving_step: Labels) -> UserError | None:
    """For the filter at this place, which keeps nothing. None unless there are dates to tell of."""
    facts = next((facts for facts in replay.filters if facts.place == place), None)
    column = lines.named.get(facts.column or "") if facts else None
    if facts is None or column is None:
        return None
    times = times_of(column)[entering(leaving_step, place)]
    if np.isnan(times).all():
        return None
    moved = moved_range(facts, lines)
    text = plural(
        "The filter “{filter}” leaves out the only line ({dates}). {advice}",
        "The filter “{filter}” leaves out all {n:,} lines ({dates}). {advice}",
        len(times),
        filter=step_text(replay.plan.stepping.steps[place]),
        dates=_span_text(times, column),
        advice=Text("They all lie outside its dates.") if moved else _CHANGE,
    )
    return OutOfPeriod(text, moving_label(moved)) if moved else StepError(text, place)


def _newest_lines_notice(facts: FilterFacts, table: SteppedTable) -> Notice | None:
    column = table.lines.named.get(facts.column or "")
    if column is None:
        return None
    times = times_of(column)
    latest = latest_in(times)
    if latest is None:
        return None
    counts = entering(table.leaving_step, facts.place) & (times <= latest)
    missed = _missed_times(facts, times[counts], is_kept=table.leaving_step[counts] != facts.place)
    if not len(missed):
        return None
    moved = moved_range(facts, table.lines)
    text = plural(
        "The newest line ({dates}) is not used: the filter “{filter}” leaves it out. {advice}",
        "The {n:,} newest lines ({dates}) are not used: the filter “{filter}” leaves them out. {advice}",
        len(missed),
        dates=_span_text(missed, column),
        filter=step_text(_step_of(facts, table)),
        advice=_MOVE if moved else _CHANGE,
    )
    return LatestPeriodNotice(text, warning=True, label=moving_label(moved)) if moved else Notice(text, warning=True)


def _missed_times(facts: FilterFacts, times: Vector, is_kept: Mask) -> Vector:
    """Of the lines that are later than the first log's and than any that is kept.

    It is empty if they are just such lines as the filter leaves out all along: cancelled ones, or a Sunday's.
    """
    assert facts.latest is not None
    last_kept = times[is_kept].max(initial=-math.inf)
    missed = times[times > max(last_kept, facts.latest)]
    if facts.days or not len(missed):
        return missed
    keeps_nothing_newer = last_kept <= facts.latest and facts.share_left_out ** len(missed) < LEAST_CHANCE
    if keeps_nothing_newer or len(np.unique(missed)) > _longest_pause(times, is_kept):
        return missed
    return missed[:0]


def _longest_pause(times: Vector, is_kept: Mask) -> int:
    """The most dates in a row of which no line is kept, between two of which one is."""
    places = np.searchsorted(np.unique(times), np.unique(times[is_kept]))
    return int(np.diff(places).max(initial=1)) - 1


def _share_notice(facts: FilterFacts, table: SteppedTable) -> Notice | None:
    count = table.counts[facts.place]
    then = facts.share_left_out
    now = 1 - count.after / count.before
    standard_error = math.sqrt(max(then * (1 - then), now * (1 - now)) / count.before)
    has_grown = now - then > SHARE_TOLERANCE + SHARE_STANDARD_ERRORS * standard_error
    if not has_grown or now * (1 - then) < MOST_ODDS * then * (1 - now):
        return None
    text = Text(
        "The filter “{filter}” leaves out {now} here, but left out {then} when the clusters were made. "
        "Check that it still suits these files.",
        filter=step_text(_step_of(facts, table)),
        now=percent(now),
        then=percent(then),
    )
    return Notice(text, warning=True)


def _step_of(facts: FilterFacts, table: SteppedTable) -> Step:
    return table.plan.stepping.steps[facts.place]


def _span_text(times: Vector, column: Column) -> Text | str:
    first = _time_text(np.nanmin(times), column)
    last = _time_text(np.nanmax(times), column)
    return first if first == last else Text("{first} to {last}", first=first, last=last)


def _time_text(time: float, column: Column) -> str:
    return as_date(time) if column.kind == "date" else f"{time:.0f}"
