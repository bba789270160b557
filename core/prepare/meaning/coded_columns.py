"""Whether the codes of a statistical file's column are the points of a scale, or the names of categories."""

from collections.abc import Sequence
from itertools import pairwise

from core.prepare.facts import ColumnFacts
from core.prepare.meaning.bands import band_order
from core.prepare.meaning.scales import FEWEST_STEPS, ranking_of
from core.table.codes import are_coded_levels, number_or_none
from core.table.levels import truth_of
from core.table.meaning import MissingCode
from core.table.table import Column

#: SPSS itself calls any column of fewer different values than this nominal, and leaves the others to the user.
_MOST_UNLABELLED_LEVELS = 24


def answer_labels(column: Column, codes: Sequence[MissingCode]) -> dict[str, str]:
    """The labels of a number column's values, without those that count as blank, in the order of the values."""
    labels = column.meaning.wording.value_labels
    numbers = {level: number for level in labels if (number := number_or_none(level)) is not None}
    levels = sorted(numbers, key=numbers.__getitem__)
    is_coded = are_coded_levels(levels, codes)
    return {level: labels[level] for level, coded in zip(levels, is_coded, strict=True) if not coded}


def are_in_order(labels: Sequence[str]) -> bool:
    """Whether these labels rise or fall along a scale, or are bands that do."""
    if len(labels) < FEWEST_STEPS:
        return False
    ranking = ranking_of(tuple(labels))
    if ranking and not ranking.no_answers and len(ranking.heights) == len(labels):
        steps = [high - low for low, high in pairwise(ranking.heights[label] for label in labels)]
        return all(step > 0 for step in steps) or all(step < 0 for step in steps)
    # Often only a scale's ends are in words.
    has_bare_middle = not any(character.isalpha() for label in labels[1:-1] for character in label)
    return has_bare_middle or band_order(labels) in (tuple(labels), tuple(reversed(labels)))


def is_nominal(column: Column, facts: ColumnFacts, codes: Sequence[MissingCode], is_in_a_battery: bool) -> bool:
    """`facts` are of the column without its `codes`. The file decides, unless it only has SPSS's own guess."""
    measure = column.meaning.measure
    labels = answer_labels(column, codes)
    if measure in ("ordinal", "scale") or not facts.is_integer or are_in_order(list(labels.values())):
        return False
    is_flag = (facts.low, facts.high) == (0, 1)
    if is_flag and truth_of(labels.get("0", "0")) is False:
        return False
    if len(labels) < (facts.distinct or 0):
        has_few_values = (facts.distinct or 0) < _MOST_UNLABELLED_LEVELS
        # Labels on a few of many values mark the ends of a scale, or special amounts.
        return measure == "nominal" and has_few_values and not is_in_a_battery and len(labels) != 2
    return bool(labels)
