"""Columns that say how another column's figures were measured or checked, as "TEMP_ATTRIBUTES" does of "TEMP"."""

from collections.abc import Sequence

from core.prepare.roles.evidence import Evidence

#: Notes take few values. The most are for the number of hourly readings behind a day's figure, from 0 to 24.
_MOST_CODES = 25


def find_notes(columns: Sequence[Evidence]) -> list[Evidence]:
    """`columns` are all of the table's."""
    figures = {column.own_name.joined for column in columns if column.is_number}
    return [column for column in columns if _could_be_codes(column) and _annotated_by(column) in figures]


def _could_be_codes(column: Evidence) -> bool:
    """An "Income imputed" may be the income itself, with its gaps filled."""
    return column.is_category or (column.is_whole and column.distinct <= _MOST_CODES)


def _annotated_by(column: Evidence) -> str | None:
    stem = column.own_name.before("names.note")
    return stem.joined if stem and stem.words else None
