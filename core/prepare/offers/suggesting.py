"""The keys and measures that are suggested for a roll-up, of any table and by any keys."""

from collections.abc import Sequence
from dataclasses import replace

from core.prepare.offers.columns import Columns, Inspected
from core.prepare.offers.conditions import all_of, has_value
from core.prepare.offers.keys import by_likelihood, log_in
from core.prepare.offers.log_steps import Suggestion, steps_for
from core.prepare.offers.logs import Log
from core.prepare.offers.long_tables import LongTable, long_table_in
from core.prepare.offers.measures import measures_of, spread_measure_of
from core.prepare.offers.narrowing import Narrowing, narrowing_of
from core.prepare.offers.things import identities
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference
from core.steps.steps import Measure, RollUp


def likely_keys(inspection: Inspected) -> list[str]:
    """The columns that name things and may repeat, the likeliest first."""
    columns = Columns(inspection)
    known = identities(columns)
    keys = [column for column in by_likelihood(known) if column.distinct < column.present]
    if long_table := long_table_in(columns, known):
        keys.insert(0, long_table.key)
    elif log := log_in(columns, known):
        keys.insert(0, log.keys[0])
    return list(dict.fromkeys(column.name for column in keys))


def suggested_measures(inspection: Inspected, keys: Sequence[str], spread_by: str | None = None) -> tuple[Measure, ...]:
    """At least one. `spread_by` is a column's name or a formula. A key that the table lacks is passed over."""
    columns = Columns(inspection)
    known = identities(columns)
    key_columns = [columns.named[name] for name in keys if name in columns.named]
    if spread_by in columns.named:
        spread_by = reference(spread_by)
    long_table = long_table_in(columns, known) if key_columns else None
    if long_table and (measure := _of_long_table(long_table, columns, keys=key_columns, spread_by=spread_by)):
        return (measure,)
    log = Log(columns, known, key_columns)
    return measures_of(log) if spread_by is None else (replace(spread_measure_of(log), spread_by=spread_by),)


def suggested_steps(inspection: Inspected, keys: Sequence[str]) -> Suggestion:
    """A roll-up by these columns with its measures, and any steps that a log's lines need before it."""
    columns = Columns(inspection)
    known = identities(columns)
    key_columns = [columns.named[name] for name in keys]
    long_table = long_table_in(columns, known)
    if long_table and (measure := _of_long_table(long_table, columns, keys=key_columns, spread_by=None)):
        return Suggestion(roll_up=RollUp(keys=tuple(keys), measures=(measure,)))
    return steps_for(Log(columns, known, key_columns))


def figure_measure(value: Evidence, narrowing: Narrowing, spread_by: str, figure: str | None = None) -> Measure:
    """A long table's figures. `figure` is a formula that stands in for their column."""
    function = "avg" if narrowing.is_averaged else "only"
    return Measure(value.name, f"{function}({figure or reference(value.name)})", spread_by)


def _of_long_table(
    table: LongTable, columns: Columns, *, keys: Sequence[Evidence], spread_by: str | None
) -> Measure | None:
    """A mean of unlike indicators says nothing, so they are spread even if that was not asked for."""
    value = table.value
    if value in keys:
        return None
    if spread_by is not None:
        spread = next((column for column in columns.varying if reference(column.name) == spread_by), None)
        if spread is None:
            return figure_measure(value, table.narrowing, spread_by)
        return figure_measure(value, narrowing_of(columns, keys, indicator=spread, value=value), spread_by)

    narrowing = narrowing_of(columns, [table.key, *keys], indicator=table.indicator, value=value)
    own = narrowing_of(columns, keys, indicator=table.indicator, value=value)
    if own.cells <= own.keys:
        return None
    figure = None
    if narrowing.kept:
        is_kept = all_of(has_value(columns.named[kept.column].column, kept.values) for kept in narrowing.kept)
        figure = f"IF({is_kept}, {reference(value.name)}, BLANK)"
    is_averaged = narrowing.is_averaged or own.keys < narrowing.keys
    return figure_measure(value, replace(narrowing, is_averaged=is_averaged), reference(table.indicator.name), figure)
