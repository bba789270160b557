"""The dates of a stacked column. Each file has the order of day and month that it shows, or else the others'."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.notices import Notice
from core.base.text import Text
from core.readers.values.date_pattern import DATE_SHARE, is_date
from core.readers.values.kinds import COMPACT_DATE
from core.steps.stacks.pieces import Piece, Settled, parts_of
from core.table.dates import as_date, dates_in, days_of_serials
from core.table.number_style import PLAIN
from core.table.table import Column
from core.table.written_dates import read_date

#: So many of a piece's cells show how its dates are written.
_JUDGED_CELLS = 100
#: The time that a file covers settles its order only if, in the other order, it is so many times less like the rest.
_CLEARLY_LESS_LIKE = 3
#: Numbers are days if they lie this near to the other files' dates. A Mac's days, counted from 1904, are four off.
_MOST_YEARS_APART = 2


def as_dates(name: str, pieces: Sequence[Piece]) -> Settled | None:
    """None if too many rows are in files that hold something else."""
    filled = [piece for piece in pieces if len(piece.filled)]
    written = [piece for piece in filled if piece.column.kind == "date" or _reads_as_dates(piece)]
    counted = [piece for piece in filled if piece not in written and _counts_days(piece, written)]
    others = [piece for piece in filled if piece not in written and piece not in counted]
    if sum(piece.rows for piece in others) > (1 - DATE_SHARE) * sum(piece.rows for piece in filled):
        return None
    shown = {piece: dates_in(piece.column).day_first for piece in written if _has_day_and_month_first(piece)}
    orders = {piece: _order_of_others(piece, shown) if order is None else order for piece, order in shown.items()}
    sure = [piece for piece in written if shown.get(piece, True) is not None]

    notices = [_serial_notice(name, counted)] if counted else []
    if others:
        text = Text(
            "“{name}” holds dates, but not in {parts}: those cells count as blank.", name=name, parts=parts_of(others)
        )
        notices.append(Notice(text, warning=True))
    for piece in [piece for piece, order in orders.items() if order is None]:
        orders[piece] = _order_by_span(piece, sure)
        if orders[piece] is not None:
            notices.append(_guess_notice(name, piece, day_first=bool(orders[piece])))
    dated = [
        replace(piece, counts_days=piece in counted).changed(
            kind="date", values=None, is_code=False, number_style=PLAIN, day_first=orders.get(piece)
        )
        for piece in pieces
    ]
    return Settled(kind="date", pieces=dated, notices=notices)


def _judged(piece: Piece) -> list[str]:
    step = 1 + len(piece.filled) // _JUDGED_CELLS
    return piece.filled.to_pylist()[::step]


def _reads_as_dates(piece: Piece) -> bool:
    """Alone, a few cells such as 20240131 are numbers."""
    return bool(np.mean([bool(is_date(text) or re.match(COMPACT_DATE, text)) for text in _judged(piece)]) >= DATE_SHARE)


def _counts_days(piece: Piece, written: Sequence[Piece]) -> bool:
    """Whether its numbers are days of about the years that the other files have."""
    years = [date.full_year for other in written for date in map(read_date, _judged(other)) if date]
    days = days_of_serials(piece.filled)
    if not years or np.isnan(days).any():
        return False
    own_years = [datetime.date.fromisoformat(as_date(day)).year for day in (days.min(), days.max())]
    return all(min(years) - _MOST_YEARS_APART <= year <= max(years) + _MOST_YEARS_APART for year in own_years)


def _serial_notice(name: str, pieces: Sequence[Piece]) -> Notice:
    example = pieces[0].filled[:1]
    text = Text(
        "“{name}” in {parts} has lost its date format, and was read as a spreadsheet counts days: “{cell}” is {date}.",
        name=name,
        parts=parts_of(pieces),
        cell=example[0].as_py(),
        date=as_date(days_of_serials(example)[0]),
    )
    return Notice(text)


def _has_day_and_month_first(piece: Piece) -> bool:
    return any(date.may_be_swapped for date in map(read_date, _judged(piece)) if date)


def _order_of_others(piece: Piece, shown: dict[Piece, bool | None]) -> bool | None:
    """That of all the files that show one, or else of those among them that have its separator."""
    showing = [other for other, order in shown.items() if order is not None]
    for witnesses in (showing, [other for other in showing if other.separator == piece.separator]):
        orders = {shown[other] for other in witnesses}
        if len(orders) == 1:
            return orders.pop()
    return None


def _order_by_span(piece: Piece, sure: Sequence[Piece]) -> bool | None:
    """Beside files of a month each, 01/02 to 12/02 are twelve days of February rather than a day of every month."""
    spans = [span for other in sure if (span := _span(other.column))]
    own = {order: _span(replace(piece.column, day_first=order)) for order in (True, False)}
    if not spans or not all(own.values()):
        return None
    usual = float(np.median(spans))
    unlikeness = {order: max(span / usual, usual / span) for order, span in own.items()}
    best = min(unlikeness, key=unlikeness.__getitem__)
    return best if unlikeness[not best] >= _CLEARLY_LESS_LIKE * unlikeness[best] else None


def _span(column: Column) -> float:
    """How many days its dates cover, or 0 if there are none."""
    days = dates_in(column).days
    if isinstance(days, Text) or np.isnan(days).all():
        return 0
    return float(np.nanmax(days) - np.nanmin(days) + 1)


def _guess_notice(name: str, piece: Piece, day_first: bool) -> Notice:
    if day_first:
        text = Text(
            "“{name}” in “{part}” does not show which number is the day. The first was taken, "
            "since the dates then cover about as long a time as in the other files.",
            name=name,
            part=piece.part,
        )
    else:
        text = Text(
            "“{name}” in “{part}” does not show which number is the day. The second was taken, "
            "since the dates then cover about as long a time as in the other files.",
            name=name,
            part=piece.part,
        )
    return Notice(text, warning=True)
