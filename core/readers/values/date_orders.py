"""Settles whether 01/02/2024 is in February, for the columns whose cells do not show it."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.formatting import shorten
from core.base.notices import Notice
from core.base.text import Text
from core.table.cells import take
from core.table.dates import as_date, dates_in, leave_order_open
from core.table.table import Column, DateOrder, Table
from core.table.written_dates import read_date

#: So many cells are looked at before any column is read in full.
_SAMPLE = 100
#: Dates are monthly if they fall in so many months, which are more than this share of those that they span.
_FEWEST_MONTHS = 6
_SHARE_OF_MONTHS = 0.5

_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def with_date_order(table: Table, given: DateOrder | None) -> Table:
    """With the order that the user has given, or else one that leaves no real doubt."""
    order = given
    has_open_dates = False
    columns = dict(table.named)
    notices = []
    for column in [column for column in table.columns if column.kind == "date"]:
        is_open = _seems_open(column)
        has_open_dates |= is_open
        if given:
            columns[column.name] = _in_order(column, given)
        elif is_open and (monthly := _as_months(column)):
            columns[column.name] = monthly
            order = "dmy" if monthly.day_first else "mdy"
            notices.append(_about_months(monthly))
    source = table.source
    source = replace(source, options=replace(source.options, date_order=order), has_open_dates=has_open_dates)
    return replace(table, columns=tuple(columns.values()), source=source, notices=(*table.notices, *notices))


def _in_order(column: Column, order: DateOrder) -> Column:
    return replace(column, day_first=order == "dmy")


def _sample_of(column: Column) -> Column:
    return Column(column.name, "date", take(column.cells, spaced(len(column.cells), _SAMPLE)))


def _seems_open(column: Column) -> bool:
    texts = set(_sample_of(column).cells.to_pylist())
    return leave_order_open([date for date in map(read_date, texts) if date])


def _as_months(column: Column) -> Column | None:
    """In the order that makes each date the first of a month, if the other makes them 1 to 12 January of some years."""
    for order in _ORDERS:
        if _months_begun(_in_order(_sample_of(column), order)) is None:
            continue
        in_order = _in_order(column, order)
        months = _months_begun(in_order)
        if months is not None and _are_a_series(months):
            return in_order
    return None


def _months_begun(column: Column) -> np.ndarray | None:
    """The different months, in order, if every date is the first of one."""
    days = dates_in(column).days
    if isinstance(days, Text) or dates_in(column).day_first != column.day_first:
        return None
    dates = _different_dates(days)
    months = dates.astype("datetime64[M]")
    return months if (months == dates).all() else None


def _different_dates(days: Vector) -> np.ndarray:
    return np.unique(days[~np.isnan(days)]).astype(np.int64).astype("datetime64[D]")


def _are_a_series(months: np.ndarray) -> bool:
    """Within one year, they could as well be a log of the first days of January."""
    if len(months) < _FEWEST_MONTHS or len(np.unique(months.astype("datetime64[Y]"))) == 1:
        return False
    spanned = int((months[-1] - months[0]).astype(np.int64)) + 1
    return len(months) > _SHARE_OF_MONTHS * spanned


def _about_months(column: Column) -> Notice:
    days = dates_in(column).days
    assert not isinstance(days, Text)
    # 01/01 would show nothing.
    dates = _different_dates(days)
    day = dates[dates != dates.astype("datetime64[Y]")][0].astype(np.int64)
    text = Text(
        "“{column}” was read as the first days of months, so “{cell}” is {date}. "
        "The other way, all its dates would be in early January.",
        column=column.name,
        cell=shorten(column.cells[int(np.argmax(days == day))].as_py()),
        date=as_date(float(day)),
    )
    return Notice(text, preview=True)
