"""Finds known levels in a column, which may write them another way: as 1 for "Yes", or as a label for its code."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from core.base import vocabulary
from core.base.arrays import Labels
from core.table.codes import are_coded_levels, code_text
from core.table.meaning import MissingCode
from core.table.table import Column, level_key

#: The place of a row that has none of the levels: a value that is not listed, or a blank.
UNKNOWN_LEVEL = -1
UNKNOWN_BLANK = -2


def places_among(
    levels: Sequence[str], column: Column, missing_codes: Sequence[MissingCode], value_labels: Mapping[str, str]
) -> Labels:
    """Each row's place among the levels, of which "" is that of blanks, or else UNKNOWN_LEVEL or UNKNOWN_BLANK.

    `value_labels` are those of the table that the levels come from.
    """
    categories = column.categories
    place_of_key = {level_key(level): place for place, level in enumerate(levels)}
    place_of_blanks = place_of_key.get("", UNKNOWN_BLANK)
    known = {*place_of_key, *(level_key(code_text(code)) for code in missing_codes)}
    level_of_synonym = synonyms(levels, value_labels)
    own_labels = column.meaning.wording.value_labels

    def as_known(level: str) -> str:
        for spelling in filter(None, (level, own_labels.get(level))):
            if level_key(spelling) in known:
                return spelling
            if level_key(spelling) in level_of_synonym:
                return level_of_synonym[level_key(spelling)]
        return level

    found = [as_known(level) for level in categories.levels]
    places = np.array([place_of_key.get(level_key(level), UNKNOWN_LEVEL) for level in found], np.int32)
    places[are_coded_levels(found, missing_codes)] = place_of_blanks
    # A blank's code is -1, which picks this last entry.
    return np.append(places, np.int32(place_of_blanks))[categories.codes]


def synonyms(levels: Sequence[str], value_labels: Mapping[str, str]) -> dict[str, str]:
    """The level for each other way to write one, by `level_key`. A level's own spelling goes before these."""
    codes_of_label: dict[str, list[str]] = {}
    for code, label in value_labels.items():
        codes_of_label.setdefault(level_key(label), []).append(code)
    # A label that several codes share, such as "." between the ends of a scale, tells none of them.
    labelled = {label: codes[0] for label, codes in codes_of_label.items() if label and len(codes) == 1}
    return _truth_synonyms(levels, value_labels) | labelled


def truth_of(text: str) -> bool | None:
    """Whether a cell says yes or no, if it says either."""
    return _truths("answers.yes", "answers.no").get(level_key(text))


def _truth_synonyms(levels: Sequence[str], value_labels: Mapping[str, str]) -> dict[str, str]:
    """Only for a tick box, or a column of nothing but yes and no. Where 1 is labelled "No", the label counts."""
    saved = _truths("answers.saved_yes", "answers.saved_no")
    if len(levels) == 2 and not levels[0] and truth_of(levels[1]) is not False:
        return {word: levels[truth] for word, truth in saved.items()}
    truths = {level: truth_of(value_labels.get(level, level)) for level in levels if level}
    level_of_truth = {truth: level for level, truth in truths.items()}
    if None in level_of_truth or len(level_of_truth) < len(truths):
        return {}
    # Where 1 is No and 2 is Yes, another table's 1 and 0 cannot be told from codes.
    has_codes = any(level.isdecimal() for level in truths)
    words = {word: truth for word, truth in saved.items() if not (has_codes and word.isdecimal())}
    return {word: level_of_truth[truth] for word, truth in words.items() if truth in level_of_truth}


@cache
def _truths(yes: str, no: str) -> dict[str, bool]:
    """By `level_key`, from these two lists of the vocabulary."""
    words = dict.fromkeys(["1", *sorted(vocabulary.words(yes))], True)
    words |= dict.fromkeys(["0", *sorted(vocabulary.words(no))], False)
    # The key of a single letter keeps its case.
    return words | {word.upper(): truth for word, truth in words.items() if len(word) == 1}
