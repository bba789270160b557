"""The day that `days_since` counts to, as in `core.steps.counting_days`."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.export.sql.stages import Stages
from core.steps.plan import Plan
from core.table.dates import as_date, day_number


class DayCounter:
    """For one query."""

    def __init__(self, plan: Plan) -> None:
        as_of = plan.stepping.as_of
        self._given = None if as_of is None else day_number(as_of)
        self._lapses_after = plan.as_of_lapses_after
        self._has_counted = False

    def day_for(self, days: Node, stages: Stages) -> Node:
        """`days` are those of each row, and NULL for one that does not enter the step."""
        self._has_counted = True
        if self._given is not None and self._lapses_after is None:
            return sql.number(self._given)
        latest = stages.define_over_all_rows("latest", exp.Max(this=days))
        if self._given is None or self._lapses_after is None:
            return latest
        return sql.when(sql.below(sql.number(self._lapses_after), latest), latest, sql.number(self._given))

    def notes(self) -> list[Text]:
        if not self._has_counted:
            return []
        if self._given is None:
            return [Text("“Days since” is counted to the latest date in its column, whenever the query is run.")]
        if self._lapses_after is None:
            return [Text("“Days since” is counted to {date}.", date=as_date(self._given))]
        text = Text(
            "“Days since” is counted to {date}, or to the latest date in its column once that is after {last}.",
            date=as_date(self._given),
            last=as_date(self._lapses_after),
        )
        return [text]
