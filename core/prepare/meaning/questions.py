"""Tells a survey's questions from other columns, so that those who did not answer them can be left out."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from core.prepare.facts import ColumnFacts
from core.prepare.meaning.scales import FEWEST_IN_A_BATTERY
from core.table.table import Column, level_key

#: A question has at most the answers of a scale from 0 to 10.
_MOST_ANSWERS = 11
#: "Q12", "q3_a", "Item 4", "7、您的…", or a sentence that asks.
_QUESTION = re.compile(r"^(?:q|question|item|frage|第)[ _]?\d|^\d+[.、] ?\D|[?？]")


def batteries(columns: Iterable[Column], facts: Mapping[str, ColumnFacts]) -> set[str]:
    """The columns that share their few answers with several others."""
    alike: dict[Hashable, list[str]] = defaultdict(list)
    for column in columns:
        own = facts[column.name]
        if not _has_few_answers(column, own):
            continue
        answers = (own.low, own.high) if column.kind == "number" else tuple(map(level_key, column.categories.levels))
        alike[answers].append(column.name)
    return {name for names in alike.values() if len(names) >= FEWEST_IN_A_BATTERY for name in names}


def is_question(column: Column, facts: ColumnFacts, is_in_a_battery: bool) -> bool:
    if column.meaning.measure == "ordinal" or is_in_a_battery:
        return True
    return _has_few_answers(column, facts) and is_named_as_a_question(column)


def is_named_as_a_question(column: Column) -> bool:
    titles = (column.name, column.meaning.wording.label)
    return any(_QUESTION.search(title.casefold()) for title in titles)


def _has_few_answers(column: Column, facts: ColumnFacts) -> bool:
    is_short_scale = facts.is_integer and bool(facts.high - facts.low < _MOST_ANSWERS)
    return 1 < (facts.distinct or 0) <= _MOST_ANSWERS and (column.kind == "category" or is_short_scale)
