"""A survey's questions, as against the columns that say who answered them."""

from collections import Counter
from collections.abc import Sequence

from core.prepare.meaning.questions import is_question
from core.prepare.roles.evidence import Evidence

#: The widest usual scale runs from 0 to 10.
TOP_OF_SCALE = 10
#: So many numbered columns on one scale, such as "A1" to "A3", are a battery of questions.
_SMALLEST_BATTERY = 3
#: A table is a survey of attitudes if it has this many scales, and they are this share of all that could be used.
_MANY_SCALES = 10
_SHARE_OF_SCALES = 0.5


def _find_scales(columns: Sequence[Evidence]) -> list[Evidence]:
    """The ordered scales, and the batteries of small whole numbers that are scales in all but their labels.

    These must have numbered names: a doctor's ratings of twenty symptoms share a scale too, and are not a survey.
    """
    stems = {column: _stem(column) for column in columns if _could_be_scale(column)}
    sizes = Counter(stems.values())
    in_batteries = {column for column, stem in stems.items() if stem and sizes[stem] >= _SMALLEST_BATTERY}
    return [column for column in columns if column.is_scale or column in in_batteries]


def find_questions(columns: Sequence[Evidence]) -> list[Evidence]:
    """None, unless there are enough of them for a survey."""
    scales = set(_find_scales(columns))
    questions = [
        column
        for column in columns
        if column in scales or is_question(column.column, column.facts, is_in_a_battery=False)
    ]
    return questions if len(questions) >= _SMALLEST_BATTERY else []


def has_questions(columns: Sequence[Evidence]) -> bool:
    return bool(find_questions(columns))


def find_background(candidates: Sequence[Evidence]) -> list[Evidence]:
    """Age, sex and the like, in a survey of attitudes. They describe the segments that the answers make."""
    scales = len(_find_scales(candidates))
    if scales < max(_MANY_SCALES, _SHARE_OF_SCALES * len(candidates)):
        return []
    return [column for column in candidates if is_background(column)]


def is_background(column: Evidence) -> bool:
    return any(name.without("surveys.asking").is_one_of("surveys.background") for name in column.names)


def _could_be_scale(column: Evidence) -> bool:
    return column.is_whole and column.distinct > 2 and column.facts.low >= 0 and column.facts.high <= TOP_OF_SCALE


def _stem(column: Evidence) -> str | None:
    """The first word of a numbered name."""
    words = column.own_name.words
    return words[0] if any(word.isdigit() for word in words[1:]) else None
