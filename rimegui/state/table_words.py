"""What the window says of a table that steps have made: what a row is, and where the rows came from."""

import numpy as np

from core.base.formatting import abridge, listing
from core.base.text import Text, plural
from core.export.captions import run_title
from core.run.result import Result
from core.steps.stepped_table import NOWHERE, SteppedTable, row_keys_of
from core.table.dates import as_date
from core.table.table import Table


def keys_text(table: Table) -> str:
    """What a rolled-up table has one row for."""
    return listing([abridge(key) for key in row_keys_of(table)])


def rows_export_text(table: SteppedTable) -> Text:
    """What the export of its own rows is called."""
    if keys := keys_text(table):
        return Text("A row for each {keys}…", keys=keys)
    return Text("The rows after the steps…")


def lines_export_text(table: SteppedTable) -> Text:
    if row_keys_of(table):
        return Text("The source's lines with their cluster…")
    return Text("All the source's rows with their cluster…")


def origin_text(table: Table) -> Text | None:
    """To follow the number of its rows. None if those are just the source's."""
    if not isinstance(table, SteppedTable):
        return None
    total = table.lines.rows
    if not row_keys_of(table):
        return Text("filtered from {n:,}", n=total) if table.rows < total else None
    keys = keys_text(table)
    used = int(np.count_nonzero(table.row_of_line != NOWHERE))
    if used < total:
        return Text("one for each {keys}, from {used:,} of {n:,} lines", keys=keys, used=used, n=total)
    return plural("one for each {keys}, from {n:,} line", "one for each {keys}, from {n:,} lines", total, keys=keys)


def counted_to_texts(table: Table) -> list[Text]:
    """The date that recency is counted to. Only where there are several does it say which column has which."""
    if not isinstance(table, SteppedTable):
        return []
    dates = {column: as_date(day) for column, day in table.counted_to}
    if len(set(dates.values())) == 1:
        return [Text("Days are counted to {date}", date=next(iter(dates.values())))]
    return [
        Text("Days since “{column}” are counted to {date}", column=abridge(column), date=day)
        for column, day in dates.items()
    ]


def history_title(place: int, result: Result, *, says_rows: bool) -> str:
    """Runs on different tables are told apart by their rows."""
    title = run_title(place, result)
    if not says_rows:
        return title
    rows = plural("{n:,} row", "{n:,} rows", result.table.rows)
    if keys := keys_text(result.table):
        rows = Text("{rows}, one for each {keys}", rows=rows, keys=keys)
    return f"{title} · {rows}"
