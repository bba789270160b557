"""The columns that survey tools add to each question or form: Qualtrics' order of display and REDCap's status."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core.base import vocabulary
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.questions import has_questions

#: The order of a question's choices ("Q1_DO_2"), of a block's questions ("Block1_DO_Q4") and of a flow's blocks
#: ("FL_6_DO_Prices"). These names are the same in every language, and so are not in the vocabulary.
_DISPLAY_ORDER = re.compile(r"(.+)_DO(?:_Q?\d[\d_.]*)?|(FL_\d+)_DO_.+")
#: REDCap's forms are 0 (incomplete), 1 (unverified) or 2 (complete).
_COMPLETE = 2
#: REDCap names a tick box after its question and its choice, as in "symptoms___1".
_BEFORE_A_CHOICE = "___"


def find_display_orders(columns: Sequence[Evidence], *, is_export: bool) -> list[Evidence]:
    """`columns` are all of the table's. Outside a survey's export, "DO" may be dissolved oxygen."""
    groups = defaultdict(list)
    for column in columns:
        named = _DISPLAY_ORDER.fullmatch(column.name)
        if named and (column.is_category or (column.is_whole and column.facts.low >= 1)):
            groups[named[1] or named[2]].append(column)
    found = [column for group in groups.values() if is_export or _are_places(group) for column in group]
    if is_export:
        found += [column for column in columns if column.mentions("surveys.order")]
    return found


def _are_places(group: Sequence[Evidence]) -> bool:
    """Whether the columns give each row's places in an order, of which no two are the same."""
    if len(group) < 2 or not all(column.is_whole and column.facts.high <= len(group) for column in group):
        return False
    places = np.sort([column.sample for column in group], axis=0)
    return not np.any(places[1:] == places[:-1])


def find_form_statuses(columns: Sequence[Evidence]) -> list[Evidence]:
    """`columns` are all of the table's."""
    named = [column for column in columns if column.own_name.ends_with("names.form_status")]
    statuses = [column for column in named if _has_states_of_a_form(column)]
    if statuses and (any(map(_is_of_redcap, columns)) or has_questions(columns)):
        return statuses
    return []


def _has_states_of_a_form(column: Evidence) -> bool:
    if column.is_category:
        states = vocabulary.words("surveys.form_state")
        return all(level.casefold() in states for level in column.column.categories.levels)
    return column.is_whole and column.facts.low >= 0 and column.facts.high == _COMPLETE


def _is_of_redcap(column: Evidence) -> bool:
    return _BEFORE_A_CHOICE in column.name or column.own_name.starts_with("surveys.redcap")
