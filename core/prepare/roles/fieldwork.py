"""The columns that a survey tool or an interviewer adds: when, where and how each response was collected."""

from collections.abc import Sequence
from itertools import pairwise

from core.prepare.roles.evidence import Evidence, neighbours
from core.prepare.roles.questions import has_questions
from core.prepare.roles.survey_tools import find_display_orders

#: A table is a survey's export if its evidence comes to this. A name that only such tools use counts for two, and so do
#: questions. A common one, such as "Duration", counts for one.
_ENOUGH_EVIDENCE = 5
_TELLING = 2
#: Fieldwork columns stand together, with at most one other between two of them.
_REACH = 2


def find_fieldwork(columns: Sequence[Evidence]) -> list[Evidence]:
    """`columns` are all of the table's."""
    certain = {column for column in columns if _is_certain(column)}
    common = {
        column for column in columns if column.is_named("names.maybe_fieldwork") and not column.is_scale
    } - certain
    if not (certain or common) or not _is_export(columns, certain, common):
        found = certain.union(find_display_orders(columns, is_export=False))
        return [column for column in columns if column in found]

    named = certain | common
    # A lone "Language" or "Status" among the questions is one of them.
    found = certain | {column for column in common if not named.isdisjoint(neighbours(column, columns, _REACH))}
    found.update(_timers(columns, found))
    found.update(find_display_orders(columns, is_export=True))
    return [column for column in columns if column in found]


def find_design(columns: Sequence[Evidence], weights: Sequence[Evidence]) -> list[Evidence]:
    """How the sample was drawn and split. Only a survey's weight shows that a "form" or a "cluster" is about that."""
    if not weights:
        return []
    could_be_codes = [column for column in columns if column.is_category or (column.is_whole and not column.is_scale)]
    return [column for column in could_be_codes if column.is_named("surveys.design")]


def _is_certain(column: Evidence) -> bool:
    return any(
        name.unnumbered.is_one_of("names.fieldwork") or name.ends_with("names.page_timer") for name in column.names
    )


def _is_export(columns: Sequence[Evidence], certain: set[Evidence], common: set[Evidence]) -> bool:
    """A table of projects also has a start, an end, a status and a duration, but nothing else of a survey."""
    if not certain and len(common) < _ENOUGH_EVIDENCE - _TELLING:
        return False
    telling = len(certain) + has_questions(columns)
    return telling > 0 and _TELLING * telling + len(common) >= _ENOUGH_EVIDENCE


def _timers(columns: Sequence[Evidence], fieldwork: set[Evidence]) -> list[Evidence]:
    """LimeSurvey times each question in a column named after it, "Q1Time", and puts these after the total time."""
    timers: list[Evidence] = []
    questions: set[tuple[str, ...]] = set()
    for before, column in pairwise(columns):
        questions.add(before.own_name.words[:1])
        stem = column.own_name.before("surveys.time")
        is_of_question = stem is not None and stem.words[:1] in questions and before in fieldwork
        is_in_run = stem is not None and before in timers[-1:]
        is_named = any(name.ends_with("surveys.timer") or name.starts_with("surveys.timer") for name in column.names)
        if is_named or ((is_of_question or is_in_run) and not column.is_scale):
            timers.append(column)
    return timers
