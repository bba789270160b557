"""Which values count as blank by default: those that are declared or labelled so, and those that are plain codes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from core.base import vocabulary
from core.base.names import name_key
from core.prepare.codes import are_coded_levels, number_or_none
from core.prepare.facts import ColumnFacts
from core.prepare.levels import truth_of
from core.prepare.meaning.answers import as_answer, is_no_answer, may_be_no_answer, words_of
from core.prepare.meaning.scales import ranking_of
from core.prepare.suspects import Suspect
from core.table.meaning import MissingCode
from core.table.table import Column, Table

#: A doubtful code is plain where this many columns have it.
_COLUMNS_THAT_AGREE = 3
#: Below these, a price and an age or percentage can be real however far they lie from the others.
_DEAREST_PRICE = 99_999
_OLDEST_AGE = 100
#: A code no farther from zero than this may be a real point of another scale.
_LONGEST_SCALE = 10


def default_codes(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, tuple[MissingCode, ...]]:
    """By column, for those that have any. `facts` are of the columns as they were read."""
    columns_with = Counter(suspect.value for each in facts.values() for suspect in each.suspects.found)
    plain_somewhere = {suspect.value for each in facts.values() for suspect in each.suspects.found if suspect.is_plain}
    shared = {value for value, count in columns_with.items() if value and count >= _COLUMNS_THAT_AGREE}
    plain = {name: _plain_codes(table.named[name], each, shared | plain_somewhere) for name, each in facts.items()}
    of_scales = _codes_of_scales(plain, facts)

    codes = {}
    for column in table.columns:
        stated = [*column.meaning.missing_codes, *_labelled_codes(column), *_worded_codes(column)]
        found = [*plain[column.name], *of_scales.get(column.name, ())]
        if every_code := _without_repeats(stated, found):
            codes[column.name] = every_code
    return codes


def _without_repeats(stated: Iterable[MissingCode], found: Iterable[float]) -> tuple[MissingCode, ...]:
    codes: list[MissingCode] = []
    for code in [*stated, *sorted(found)]:
        is_covered = isinstance(code, float) and are_coded_levels([f"{code:.15g}"], codes)[0]
        if not is_covered and code not in codes:
            codes.append(code)
    return tuple(codes)


# By the values


def _plain_codes(column: Column, facts: ColumnFacts, codes_of_the_table: set[float]) -> list[float]:
    suspects = [each for each in facts.suspects.found if each.is_plain or each.value in codes_of_the_table]
    # Any number may name a category, and 99 is often "Other".
    if column.meaning.measure == "nominal" and column.meaning.wording.value_labels:
        return []
    if not facts.suspects.beside_a_scale:
        suspects = [suspect for suspect in suspects if not _may_be_real(suspect, column)]
    return [suspect.value for suspect in suspects]


def _may_be_real(suspect: Suspect, column: Column) -> bool:
    """Whether the column's name says that it holds amounts among which this one is no stranger."""
    words = name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", f"{column.name} {column.meaning.wording.label}"))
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


def _codes_of_scales(plain: Mapping[str, list[float]], facts: Mapping[str, ColumnFacts]) -> dict[str, set[float]]:
    """Questions on one scale have the same codes, also where nobody has given one of them yet."""
    on_a_scale = {name: each for name, each in facts.items() if each.suspects.beside_a_scale and plain[name]}
    codes_by_points: dict[int, set[float]] = defaultdict(set)
    points = {name: (each.distinct or 0) - len(each.suspects.found) for name, each in on_a_scale.items()}
    for name, count in points.items():
        codes_by_points[count].update(code for code in plain[name] if abs(code) > _LONGEST_SCALE)
    return {name: codes_by_points[count] for name, count in points.items()}


# By words


def _labelled_codes(column: Column) -> list[MissingCode]:
    labels = column.meaning.wording.value_labels
    doubtful = [level for level, label in labels.items() if may_be_no_answer(label)]
    if not doubtful:
        return []
    answers = {level: label for level, label in labels.items() if level not in doubtful}
    levels = [level for level in doubtful if is_no_answer(labels[level]) or _is_off_the_scale(level, answers, column)]
    if column.values is None:
        return list(levels)
    return [number for number in map(number_or_none, levels) if number is not None]


def _is_off_the_scale(level: str, answers: Mapping[str, str], column: Column) -> bool:
    """For a level whose label, such as "Declined" or "Not sure", could also be a real answer."""
    number = number_or_none(level)
    others = [other for other in map(number_or_none, answers) if other is not None]
    if number is None or not others:
        return column.values is not None or _are_yes_and_no(answers.values())
    if min(others) < number < max(others):
        return False
    is_apart = number < 0 or number > max(others) + 1
    is_scale = column.meaning.measure in ("ordinal", "scale") or ranking_of(tuple(answers.values())) is not None
    return is_apart or is_scale or _are_yes_and_no(answers.values())


def _worded_codes(column: Column) -> list[MissingCode]:
    if column.kind != "category":
        return []
    levels = column.categories.levels
    doubtful = [level for level in levels if may_be_no_answer(level)]
    answers = [level for level in levels if level not in doubtful]
    if not doubtful or not answers:
        return []
    return [level for level in doubtful if is_no_answer(level) or (_are_yes_and_no(answers) and _is_refusal(level))]


def _is_refusal(level: str) -> bool:
    """Beside yes and no, "Not sure" is a third answer, and "Refused" is none."""
    return as_answer(level) not in words_of("scales.middle")


def _are_yes_and_no(answers: Iterable[str]) -> bool:
    return {truth_of(answer) for answer in answers} == {True, False}
