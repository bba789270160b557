"""Decides which of the suspects are plainly codes for "missing", by the column's name and by the other columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from core.base import vocabulary
from core.base.names import as_words
from core.prepare.facts import ColumnFacts
from core.prepare.meaning.coded_columns import answer_labels, are_in_order
from core.prepare.meaning.questions import is_named_as_a_question
from core.prepare.meaning.scales import FEWEST_IN_A_BATTERY
from core.prepare.suspects import Suspect
from core.table.table import Column, Table, number_as_level

#: A doubtful code is plain where this many columns have it, or the next many questions.
_COLUMNS_THAT_AGREE = 3
_QUESTIONS_THAT_AGREE = 2
#: Below these, a price and an age or percentage can be real however far they lie from the others.
_DEAREST_PRICE = 99_999
_OLDEST_AGE = 100
#: A code no farther from zero than this may be a real count, or a real point of another scale.
_LONGEST_SCALE = 10


def plain_codes(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, set[float]]:
    """By column, for those that have any suspects. `facts` are of the columns as they were read."""
    suspects = {name: each.suspects.found for name, each in facts.items() if each.suspects.found}
    if not suspects:
        return {}
    questions = _questions(table, facts)
    agreed = _agreed([*suspects.values()], _COLUMNS_THAT_AGREE)
    agreed_by_questions = _agreed([suspects[name] for name in suspects if name in questions], _QUESTIONS_THAT_AGREE)

    plain: dict[str, set[float]] = {}
    for name, found in suspects.items():
        column = table.named[name]
        is_scale = facts[name].suspects.scale is not None
        plain[name] = set()
        for suspect in found:
            if 0 < suspect.value < _LONGEST_SCALE:
                # Outside a survey, 8 and 9 beside 1 to 5 are big families as often as they are codes.
                is_plain = name in questions and suspect.value in agreed_by_questions
            else:
                is_plain = suspect.value in agreed and (is_scale or not _may_be_real(suspect, column))
            if is_plain and not _names_a_category(suspect, column, facts[name]):
                plain[name].add(suspect.value)
    return _shared_within_scales(plain, facts)


def _agreed(suspects_by_column: list[tuple[Suspect, ...]], fewest_columns: int) -> set[float]:
    """The values that are plain in any of these columns, or doubtful in enough of them. Zeros never are."""
    every = [suspect for found in suspects_by_column for suspect in found if suspect.value]
    columns_with = Counter(suspect.value for suspect in every)
    return {suspect.value for suspect in every if suspect.is_plain or columns_with[suspect.value] >= fewest_columns}


def _questions(table: Table, facts: Mapping[str, ColumnFacts]) -> set[str]:
    """Of the columns with suspects beside a scale, those that the file, a name or their like show to be asked."""
    ends = {name: each.suspects.scale or (each.low, each.high) for name, each in facts.items() if each.is_integer}
    columns_with = Counter(ends.values())
    questions = set()
    for column in table.columns:
        scale = facts[column.name].suspects.scale
        if scale is None:
            continue
        is_declared = column.meaning.measure == "ordinal" or bool(column.meaning.wording.value_labels)
        if is_declared or is_named_as_a_question(column) or columns_with[scale] >= FEWEST_IN_A_BATTERY:
            questions.add(column.name)
    return questions


def _names_a_category(suspect: Suspect, column: Column, facts: ColumnFacts) -> bool:
    """Any number may do that, and 99 is often "Other"."""
    if column.meaning.measure in ("ordinal", "scale"):
        return False
    labels = answer_labels(column, [each.value for each in facts.suspects.found])
    has_a_label = number_as_level(suspect.value) in column.meaning.wording.value_labels
    labels_all_others = len(labels) >= (facts.distinct or 0) - len(facts.suspects.found)
    return has_a_label and labels_all_others and not are_in_order(list(labels.values()))


def _may_be_real(suspect: Suspect, column: Column) -> bool:
    """Whether the column's name says that it holds amounts among which this one is no stranger."""
    words = as_words(f"{column.name} {column.meaning.wording.label}")
    has_currency = column.meaning.wording.unit in vocabulary.words("numbers.currency")
    is_price = has_currency or _name_pattern("codes.price").search(words)
    if is_price and suspect.value < 0:
        # A refund may be a round amount.
        return suspect.value % 100 == 0
    if is_price:
        return suspect.value < _DEAREST_PRICE
    return 0 < suspect.value < _OLDEST_AGE and bool(_name_pattern("codes.age").search(words))


@cache
def _name_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(vocabulary.any_word_of(vocabulary.words(kind)))


def _shared_within_scales(plain: dict[str, set[float]], facts: Mapping[str, ColumnFacts]) -> dict[str, set[float]]:
    """Questions on one scale have the same codes, also where nobody has given one of them yet."""
    scales = {name: scale for name, codes in plain.items() if codes and (scale := facts[name].suspects.scale)}
    codes_of_scale: dict[tuple[float, float], set[float]] = defaultdict(set)
    for name, scale in scales.items():
        codes_of_scale[scale].update(code for code in plain[name] if abs(code) > _LONGEST_SCALE)
    shared = {}
    for name, scale in scales.items():
        kept_as_real = {suspect.value for suspect in facts[name].suspects.found} - plain[name]
        shared[name] = plain[name] | (codes_of_scale[scale] - kept_as_real)
    return plain | shared
