"""The spreads that an editor starts from: by which column, and of what."""

from collections.abc import Sequence
from dataclasses import replace

from core.prepare.offers.columns import Columns, Inspected, is_called
from core.prepare.offers.logs import Log
from core.prepare.offers.measures import spread_measure_of
from core.prepare.offers.suggesting import suggested_measures
from core.prepare.offers.things import identities
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference
from core.steps.steps import Measure

#: Each value becomes a column, and a profile of many more cannot be read.
_MOST_VALUES = 60


def suggested_spreads(inspection: Inspected, keys: Sequence[str], measures: Sequence[Measure]) -> list[Measure]:
    """The likeliest first: a long table's indicators, or else a log's categories and then its months.

    `measures` are the suggested ones for these keys.
    """
    by_indicator = [measure.spread_by for measure in measures if measure.spread_by]
    if by_indicator:
        return list(suggested_measures(inspection, keys, spread_by=by_indicator[0]))

    columns = Columns(inspection)
    log = Log(columns, identities(columns), [columns.named[name] for name in keys if name in columns.named])
    few_valued = [column for column in columns.labels if 1 < column.distinct <= _MOST_VALUES]
    categories = [column for column in few_valued if column not in columns.amounts and log.varies(column)]
    ways = [reference(column.name) for column in sorted(categories, key=_unlikeliness)]
    if log.date and log.date in columns.dates:
        ways.append(f"MONTH({reference(log.date.name)})")
    measure = spread_measure_of(log)
    return [replace(measure, spread_by=way) for way in ways]


def _unlikeliness(column: Evidence) -> tuple[bool, bool, int]:
    """What was bought says more about a key than where it went, and a broad category fills more of its cells."""
    return not is_called(column, "names.category"), is_called(column, "long_tables.place"), column.distinct
