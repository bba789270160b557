"""Notices a long table: one column of figures, and another that says what each is of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Vector
from core.prepare.offers import groups
from core.prepare.offers.columns import Columns, is_called
from core.prepare.offers.narrowing import Narrowing, is_coarse, is_total, most_readable, narrowing_of
from core.prepare.offers.sampling import Sample, sample_by
from core.prepare.offers.things import Form, Identity, Thing
from core.prepare.roles.evidence import Evidence
from core.steps.spreading import MOST_VALUES

_FEWEST_KEYS = 4
#: The share of the grid of keys and indicators that has figures: under telling names, and otherwise.
_FILLED_SHARE_IF_NAMED = 0.2
_FILLED_SHARE = 0.7
#: Figures in different units: the indicator explains this share of the variance of their logarithms, and the
#: largest indicator is this many times the smallest.
_EXPLAINED_SHARE = 0.8
_SCALE_RATIO = 30
#: Without telling names, it takes so many indicators to show that.
_FEWEST_UNNAMED_INDICATORS = 3
#: A series with more periods is summed up, and not spread.
_MOST_PERIODS = 80
#: A table with more columns of labels is wide, whatever they are called.
_MOST_LABELS = 60


@dataclass(frozen=True, kw_only=True)
class LongTable:
    key: Evidence
    indicator: Evidence
    value: Evidence
    narrowing: Narrowing


def long_table_in(columns: Columns, identities: Mapping[Evidence, Identity]) -> LongTable | None:
    value = value_column(columns)
    labels = [column for column in columns.labels if column not in columns.amounts or column in identities]
    dimensions = [column for column in labels if column is not value and not _is_about_the_figures(column)]
    if value is None or not 0 < len(dimensions) <= _MOST_LABELS:
        return None
    named = [column for column in dimensions if _is_named_indicator(column)]
    if _is_log_of_purchases(columns, identities):
        is_money = is_called(value, "logs.amount") and not _is_named(value, "long_tables.value")
        if not named or is_money or _is_sales(value):
            return None
    elif not named and _is_named(value, "long_tables.value"):
        named = [column for column in dimensions if _may_be_named_indicator(column)]
    if not named and (_is_sales(value) or _has_other_amounts(columns, identities, value)):
        return None

    lines = sample_by(columns, [value], then_by=dimensions)
    dimensions = [column for column in dimensions if groups.count(lines.codes(column)) > 1]
    for indicator in _indicators(dimensions, named, value=value, lines=lines, columns=columns):
        key = _key(dimensions, indicator, lines=lines, identities=identities)
        if key is None:
            continue
        narrowing = narrowing_of(columns, [key], indicator=indicator, value=value)
        found = LongTable(key=key, indicator=indicator, value=value, narrowing=narrowing)
        # Without dates or IDs, several figures in a cell are those of different people, each with a row already.
        is_of_readings = bool(columns.times) or _names_a_thing(key, identities)
        if narrowing.is_averaged and not is_of_readings:
            continue
        if _is_convincing(found, is_named=any(_are_twins(indicator, column, lines) for column in named)):
            return found
    return None


def value_column(columns: Columns) -> Evidence | None:
    """The one that is named as a long table's figures, or else the table's only column of amounts."""
    numbers = [column for column in columns.varying if column.is_number]
    for kind in ("long_tables.value", "long_tables.maybe_value"):
        if named := [column for column in numbers if _is_named(column, kind)]:
            return named[0]
    amounts = [column for column in columns.amounts if column.is_number]
    return amounts[0] if len(amounts) == 1 else None


def _is_named(column: Evidence, kind: str) -> bool:
    """SDMX writes "OBS_VALUE: Observation value"."""
    has_no_other_words = not column.own_name.without(kind).words
    return column.is_named(kind) or (has_no_other_words and column.own_name.mentions(kind))


def _is_about_the_figures(column: Evidence) -> bool:
    return is_called(column, "long_tables.unit") or is_called(column, "long_tables.remark")


def _is_named_indicator(column: Evidence) -> bool:
    is_an_amount = column.is_number and column.mentions("names.amount")
    return is_called(column, "long_tables.indicator") and not is_an_amount


def _may_be_named_indicator(column: Evidence) -> bool:
    names = (*column.names, *(name.without("logs.naming") for name in column.names))
    return any(name.is_one_of("long_tables.maybe_indicator") for name in names)


def _is_log_of_purchases(columns: Columns, identities: Mapping[Evidence, Identity]) -> bool:
    things = {identity.thing for identity in identities.values()}
    return Thing.ORDER in things or (Thing.CUSTOMER in things and bool(columns.dates))


def _is_sales(value: Evidence) -> bool:
    return is_called(value, "logs.sales") or is_called(value, "logs.price")


def _has_other_amounts(columns: Columns, identities: Mapping[Evidence, Identity], value: Evidence) -> bool:
    return any(column is not value and column not in identities for column in columns.amounts)


def _indicators(
    dimensions: Sequence[Evidence], named: Sequence[Evidence], *, value: Evidence, lines: Sample, columns: Columns
) -> list[Evidence]:
    """The columns that could be spread, the likeliest first."""

    def likelihood(column: Evidence) -> tuple[bool, int]:
        return not is_called(column, "long_tables.indicator"), -groups.count(lines.codes(column))

    found = sorted((column for column in named if column in dimensions), key=likelihood)
    figures = lines.numbers(value)
    unnamed = [column for column in dimensions if column not in named and not _is_place_or_breakdown(column)]
    found += [column for column in unnamed if _differ_in_scale(figures, lines.codes(column))]
    fewest_first = sorted(unnamed, key=lambda column: groups.count(lines.codes(column)))
    if _is_named(value, "long_tables.value"):
        found += [column for column in columns.times if _is_short_series(column, lines)]
        found += fewest_first[:1]
    elif _is_named(value, "long_tables.maybe_value"):
        # A "Subject" may as well be the person, of whom there are more than of anything else.
        most = max((groups.count(lines.codes(column)) for column in dimensions), default=0)
        fewer = [column for column in unnamed if groups.count(lines.codes(column)) < most]
        found += filter(_may_be_named_indicator, fewer)
    found = [column for column in found if groups.count(lines.codes(column)) <= MOST_VALUES]
    twins = ([column, *(other for other in dimensions if _are_twins(column, other, lines))] for column in found)
    return list(dict.fromkeys(most_readable(alike, lines) for alike in twins))


def _is_place_or_breakdown(column: Evidence) -> bool:
    """Ages and sexes have their total, and indicators have none."""
    levels = column.column.categories.levels if column.is_category else ()
    return is_called(column, "long_tables.place") or any(map(is_total, levels))


def _are_twins(first: Evidence, second: Evidence, lines: Sample) -> bool:
    return groups.are_twins(lines.codes(first), lines.codes(second))


def _is_short_series(time: Evidence, lines: Sample) -> bool:
    return is_coarse(time, lines) and groups.count(lines.codes(time)) <= _MOST_PERIODS


def _differ_in_scale(figures: Vector, codes: Indices) -> bool:
    is_known = (np.abs(figures) > 0) & (codes >= 0)
    sizes = np.log(np.abs(figures[is_known]))
    codes = groups.codes_of(codes[is_known].astype(float))
    if groups.count(codes) < _FEWEST_UNNAMED_INDICATORS or groups.mean_size(codes) < _FEWEST_KEYS:
        return False
    means = groups.means(codes, sizes)
    return bool(means[codes].var() > _EXPLAINED_SHARE * sizes.var() and np.ptp(means) > np.log(_SCALE_RATIO))


def _key(
    dimensions: Sequence[Evidence], indicator: Evidence, *, lines: Sample, identities: Mapping[Evidence, Identity]
) -> Evidence | None:
    """The finest of the columns that are named as places or things, or else of all."""

    def is_named(column: Evidence) -> bool:
        return _names_a_thing(column, identities) or is_called(column, "long_tables.place")

    def could_be_key(column: Evidence) -> bool:
        codes = lines.codes(column)
        is_line = column in identities and identities[column].thing == Thing.LINE
        repeats = len(lines.rows) < column.rows or groups.mean_size(codes) > 1
        is_enough = groups.count(codes) >= _FEWEST_KEYS
        return is_enough and repeats and not is_line and not groups.follows(codes, lines.codes(indicator))

    candidates = [column for column in dimensions if could_be_key(column)]
    if not candidates:
        return None
    key = max(candidates, key=lambda column: (is_named(column), groups.count(lines.codes(column))))
    twins = [column for column in candidates if _are_twins(key, column, lines)]
    ids = [column for column in twins if identities.get(column) == (Thing.CUSTOMER, Form.MARKED)]
    return ids[0] if ids else most_readable(twins, lines)


def _names_a_thing(column: Evidence, identities: Mapping[Evidence, Identity]) -> bool:
    return column in identities and identities[column].form != Form.SILENT


def _is_convincing(found: LongTable, *, is_named: bool) -> bool:
    narrowing = found.narrowing
    if narrowing.keys < _FEWEST_KEYS or narrowing.cells < 2 * narrowing.keys:
        return False
    filled_share = narrowing.cells / (narrowing.keys * narrowing.indicators)
    is_value_named = _is_named(found.value, "long_tables.value") or _is_named(found.value, "long_tables.maybe_value")
    if is_named and is_value_named:
        return filled_share >= _FILLED_SHARE_IF_NAMED
    is_plain = is_named or is_value_named or not narrowing.kept
    return is_plain and filled_share >= _FILLED_SHARE and not narrowing.is_averaged
