"""Which values count as blank by default: those that are declared or labelled so, and those that are plain codes."""

from collections.abc import Iterable, Mapping

from core.prepare.facts import ColumnFacts
from core.prepare.meaning.answers import as_answer, is_no_answer, may_be_no_answer, words_of
from core.prepare.meaning.plain_codes import plain_codes
from core.prepare.meaning.scales import ranking_of
from core.table.codes import are_coded_levels, number_or_none
from core.table.levels import truth_of
from core.table.meaning import MissingCode
from core.table.table import Column, Table


def default_codes(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, tuple[MissingCode, ...]]:
    """By column, for those that have any. `facts` are of the columns as they were read."""
    plain = plain_codes(table, facts)
    codes = {}
    for column in table.columns:
        stated = [*column.meaning.missing_codes, *_labelled_codes(column), *_worded_codes(column)]
        if every_code := _without_repeats(stated, plain.get(column.name, ())):
            codes[column.name] = every_code
    return codes


def _without_repeats(stated: Iterable[MissingCode], found: Iterable[float]) -> tuple[MissingCode, ...]:
    codes: list[MissingCode] = []
    for code in [*stated, *sorted(found)]:
        is_covered = isinstance(code, float) and are_coded_levels([f"{code:.15g}"], codes)[0]
        if not is_covered and code not in codes:
            codes.append(code)
    return tuple(codes)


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
    # Real answers are numbered one after another, though "Other" may stand among the codes.
    is_apart = number <= 0 or number > min(others) + len(others)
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
