"""Columns that their own cells rule out, whatever the other columns are."""

import re

import numpy as np

from core.base import vocabulary
from core.base.names import name_key
from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.roles.default import Default, ignore
from core.prepare.roles.evidence import Evidence

#: A spreadsheet counts days from 1900, so these are the years 1954 to 2064.
_EARLIEST_SERIAL_DAY = 20_000
_LATEST_SERIAL_DAY = 60_000
#: Unix time has been above this since 1985. In seconds or any smaller unit, one column's times stay within this ratio.
_EARLIEST_UNIX_TIME = 5e8
_UNIX_TIME_RATIO = 5

#: Remarks have more levels than this, and more than this share of their rows say "NA".
_FEW_LEVELS = 5
_UNANSWERED_SHARE = 0.6

#: The columns that our own export adds. They are the same in every language, and so are not in the vocabulary.
_EXPORTED_NAME = re.compile(r"(cluster|cluster name|confidence|membership \d+|not clustered because)( \(\d+\))?")


def unusable_default(column: Evidence, is_our_export: bool) -> Default | None:
    """The first reason that holds is given."""
    if column.column.hidden:
        return ignore(Text("Hidden in the workbook"))
    if column.column.meaning.purpose == "ignore":
        return ignore(Text("The file says to ignore it"))
    if column.column.meaning.purpose == "flags":
        return ignore(Text("Notes on the figures"))
    if default := constant_default(column):
        return default
    if is_our_export and _EXPORTED_NAME.fullmatch(name_key(column.name)):
        return ignore(Text("From an earlier clustering"))
    if column.column.kind == "date" or (_could_count_time(column.facts) and column.mentions("names.date")):
        return ignore(Text("Dates or times"))
    if column.column.is_code:
        return ignore(Text("Codes, not amounts"))
    if column.column.kind == "text":
        return ignore(Text("IDs or free text"))
    return None


def constant_default(column: Evidence) -> Default | None:
    if not column.present:
        return ignore(Text("Empty"))
    return ignore(Text("The same in every row")) if column.distinct == 1 else None


def is_mostly_blank(column: Evidence) -> bool:
    return column.present < column.rows / 2 or (column.is_category and _is_mostly_unanswered(column))


def _could_count_time(facts: ColumnFacts) -> bool:
    """Whether the numbers lie where a spreadsheet's count of days, or Unix time, would."""
    could_be_days = facts.low > _EARLIEST_SERIAL_DAY and facts.high < _LATEST_SERIAL_DAY
    could_be_unix_time = facts.low > _EARLIEST_UNIX_TIME and facts.high < _UNIX_TIME_RATIO * facts.low
    return could_be_days or could_be_unix_time


def _is_mostly_unanswered(column: Evidence) -> bool:
    """Whether most rows say "NA", beside many other values: remarks, rather than a category."""
    categories = column.column.categories
    words = vocabulary.words("cells.unanswered")
    unanswered = [code for code, level in enumerate(categories.levels) if level in words]
    if len(categories.levels) <= _FEW_LEVELS or not unanswered:
        return False
    rows = sum(np.count_nonzero(categories.codes == code) for code in unanswered)
    return bool(rows / len(categories.codes) > _UNANSWERED_SHARE)
