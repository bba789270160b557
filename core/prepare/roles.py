"""The role that each column gets by default, and why. The words in names come from resources/vocabulary."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.base import vocabulary
from core.base.names import name_key
from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.recipe import ColumnChoice
from core.table.table import Column, Table

#: Categories are clustered on only when they outnumber the number columns, and there are fewer of those than this.
ENOUGH_NUMBERS = 8
#: A category with more levels than this is clustered on only if nothing else is left.
MOST_USED_LEVELS = 30
#: True labels have at most this many classes.
_MOST_CLASSES = 100

#: Numbers under a name such as "Region" are categories up to this many levels, with this many rows to a level.
_MOST_NUMBERED_LEVELS = 60
_ROWS_PER_NUMBERED_LEVEL = 3

#: Under a name that may be a count's, such as "Order no", an ID has more values than this, and than this share of rows.
_FEW_VALUES = 10
_ID_DISTINCT_SHARE = 0.4
#: A shorter run of different numbers may be chance.
_SHORTEST_COUNTER = 8
#: Numbers that never repeat are not amounts, if amounts in their range would make more equal pairs than this.
_TELLING_REPEATS = 15
#: Numbers of ten digits or more, such as those of telephones and accounts.
_LONG_NUMBER = 1e9

#: A spreadsheet counts days from 1900, so these are the years 1954 to 2064.
_EARLIEST_SERIAL_DAY = 20_000
_LATEST_SERIAL_DAY = 60_000
#: Unix time has been above this since 1985. In seconds or any smaller unit, one column's times stay within this ratio.
_EARLIEST_UNIX_TIME = 5e8
_UNIX_TIME_RATIO = 5

#: Remarks have more levels than this, and more than this share of their rows say "NA".
_FEW_LEVELS = 5
_UNANSWERED_SHARE = 0.6

_ID_NAME = re.compile(vocabulary.any_word_of(vocabulary.words("names.id")))
_MAYBE_ID_NAME = re.compile(vocabulary.any_word_of(vocabulary.words("names.maybe_id")) + "$")
_MAYBE_ID_ENDINGS = tuple(vocabulary.words("names.maybe_id_ending"))
_NOT_ID_ENDINGS = tuple(vocabulary.words("names.not_id_ending"))
_CATEGORY_NAME = re.compile(vocabulary.any_word_of(vocabulary.words("names.category")) + "$")
_DATE_NAME = re.compile(vocabulary.any_word_of(vocabulary.words("names.date")))
_TRUTH_NAMES = vocabulary.words("names.truth")
_UNANSWERED = vocabulary.words("cells.unanswered")

#: The columns that our own export adds. They are the same in every language, and so are not in the vocabulary.
_EXPORTED_NAME = re.compile(r"(cluster|cluster name|confidence|membership \d+|not clustered because)( \(\d+\))?")


@dataclass(frozen=True)
class Default:
    choice: ColumnChoice
    reason: Text


def default_truth(table: Table, facts: Mapping[str, ColumnFacts]) -> str | None:
    """The first visible column that is named like true labels and holds a few classes."""
    most_classes = min(_MOST_CLASSES, table.rows / 2)
    for column in table.columns:
        if column.hidden:
            continue
        column_facts = facts[column.name]
        can_be_classes = column.kind == "category" or column_facts.is_integer
        classes = column_facts.distinct or 0
        if _as_words(column.name) in _TRUTH_NAMES and can_be_classes and 1 < classes <= most_classes:
            return column.name
    return None


def default_roles(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, Default]:
    """Each column's default, in the table's order."""
    is_our_export = any(name_key(name) == "cluster name" for name in table.named)
    defaults = {}
    candidates = []
    for column in table.columns:
        default = _set_aside(column, facts[column.name], rows=table.rows, is_our_export=is_our_export)
        if default is None:
            candidates.append(column)
        else:
            defaults[column.name] = default
    defaults |= _choose_among(candidates, facts)
    return {name: defaults[name] for name in table.named}


def _choose_among(candidates: list[Column], facts: Mapping[str, ColumnFacts]) -> dict[str, Default]:
    """Of the columns that could be clustered on, every number column is, and the categories if they are needed."""
    distinct = {column.name: facts[column.name].distinct or 0 for column in candidates}
    numbers = sum(column.kind == "number" for column in candidates)
    categories = sum(column.kind == "category" and distinct[column.name] <= MOST_USED_LEVELS for column in candidates)
    needs_categories = numbers == 0 or numbers < min(categories, ENOUGH_NUMBERS)

    defaults = {}
    for column in candidates:
        if column.kind == "number":
            default = _use(Text("Two values") if distinct[column.name] == 2 else Text("Amounts that vary"))
        elif distinct[column.name] > MOST_USED_LEVELS and numbers + categories > 0:
            default = _describe(Text("Too many categories"))
        elif needs_categories:
            default = _use(Text("Few number columns"))
        else:
            default = _describe(Text("The numbers suffice"))
        defaults[column.name] = default
    return defaults


def _set_aside(column: Column, facts: ColumnFacts, rows: int, is_our_export: bool) -> Default | None:
    """Why a column should not be clustered on, whatever the other columns are. The first reason that holds is given."""
    name = _as_words(column.name)
    present = rows - facts.missing
    distinct = facts.distinct or 0
    if column.hidden:
        return _ignore(Text("Hidden in the workbook"))
    if not present:
        return _ignore(Text("Empty"))
    if distinct == 1:
        return _ignore(Text("The same in every row"))
    if is_our_export and _EXPORTED_NAME.fullmatch(name_key(column.name)):
        return _ignore(Text("From an earlier clustering"))
    if column.kind == "date" or (_could_count_time(facts) and _DATE_NAME.search(name)):
        return _ignore(Text("Dates or times"))
    if column.is_code:
        return _ignore(Text("Codes, not amounts"))
    if column.kind == "text":
        return _ignore(Text("IDs or free text"))
    if name in _TRUTH_NAMES:
        return _describe(Text("Looks like the true labels"), as_category=facts.is_integer and distinct <= _MOST_CLASSES)
    if facts.is_integer and (default := _set_aside_whole_numbers(name, facts, present)):
        return default
    if facts.missing > rows / 2 or (column.kind == "category" and _is_mostly_unanswered(column)):
        return _describe(Text("Mostly blank"))
    return None


def _set_aside_whole_numbers(name: str, facts: ColumnFacts, present: int) -> Default | None:
    """Whole numbers often name things rather than measure them."""
    distinct = facts.distinct or 0
    never_repeats = distinct == present
    seldom_repeats = distinct > max(_FEW_VALUES, _ID_DISTINCT_SHARE * present)
    if _ID_NAME.search(name) or (seldom_repeats and _may_name_an_id(name)):
        return _ignore(Text("Looks like an ID"))
    if never_repeats and _amounts_would_repeat(facts, present):
        return _ignore(Text("Looks like a row number or ID"))
    are_long_and_alike = facts.low >= _LONG_NUMBER and facts.high < 2 * facts.low
    if never_repeats and present > _SHORTEST_COUNTER and are_long_and_alike:
        return _ignore(Text("Looks like an ID"))
    if _CATEGORY_NAME.search(name) and distinct <= min(_MOST_NUMBERED_LEVELS, present / _ROWS_PER_NUMBERED_LEVEL):
        return _describe(Text("Numbers that stand for categories"), as_category=True)
    return None


def _as_words(name: str) -> str:
    """A name as lower-case words: "CustomerID" and "customer_id" both give "customer id"."""
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name))


def _may_name_an_id(name: str) -> bool:
    if name.endswith(_NOT_ID_ENDINGS):
        return False
    return name.endswith(_MAYBE_ID_ENDINGS) or bool(_MAYBE_ID_NAME.search(name))


def _amounts_would_repeat(facts: ColumnFacts, present: int) -> bool:
    """Whether this many amounts, in so narrow a range of whole numbers, could hardly all differ by chance."""
    span = facts.high - facts.low + 1
    has_no_gaps = span == present
    expected_equal_pairs = present**2 / 2 / span
    return (has_no_gaps and present >= _SHORTEST_COUNTER) or expected_equal_pairs > _TELLING_REPEATS


def _could_count_time(facts: ColumnFacts) -> bool:
    """Whether the numbers lie where a spreadsheet's count of days, or Unix time, would."""
    could_be_days = facts.low > _EARLIEST_SERIAL_DAY and facts.high < _LATEST_SERIAL_DAY
    could_be_unix_time = facts.low > _EARLIEST_UNIX_TIME and facts.high < _UNIX_TIME_RATIO * facts.low
    return could_be_days or could_be_unix_time


def _is_mostly_unanswered(column: Column) -> bool:
    """Whether most rows say "NA", beside many other values: remarks, rather than a category."""
    categories = column.categories
    unanswered = [code for code, level in enumerate(categories.levels) if level in _UNANSWERED]
    if len(categories.levels) <= _FEW_LEVELS or not unanswered:
        return False
    rows = sum(np.count_nonzero(categories.codes == code) for code in unanswered)
    return bool(rows / len(categories.codes) > _UNANSWERED_SHARE)


def _use(reason: Text) -> Default:
    return Default(ColumnChoice("use"), reason)


def _describe(reason: Text, as_category: bool = False) -> Default:
    return Default(ColumnChoice("describe", kind="category" if as_category else None), reason)


def _ignore(reason: Text) -> Default:
    return Default(ColumnChoice("ignore"), reason)
