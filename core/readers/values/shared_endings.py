"""Numbers that are all followed by one text, which the vocabulary need not know: 7 / 10, 35人关注, 12 comments.

The text then serves as their unit. Addresses, codes and levels look the same, so the column must show that it counts.
"""

import re
from collections import Counter
from collections.abc import Sequence

import pyarrow.compute as pc

from core.base import vocabulary
from core.base.formatting import display_width
from core.readers.values.endings import Parts, ending_key
from core.readers.values.units import factors_of, key_of, magnitudes, side_marks, unit_named_by
from core.table.number_style import NumberStyle

#: Without spaces, only the usual highest marks tell a score from a date or a fraction.
TERSE_SCORE = r"^ *[0-9.,]+/(?:5|[1-9][05]|100) *$"

#: "Nearly every" cell is this share of them. The rest are stray text.
_LEAST_SHARE = 0.9
#: A singular, a plural and their magnitudes make several endings, of which so many are tried as the unit.
_TRIED_ENDINGS = 3
#: Longer text is a sentence that starts with a number.
_LONGEST_ENDING = 40
#: So few values are levels, as in 2 Bedroom. So are a few more, if most of them repeat.
FEW_LEVELS = 6
FEW_REPEATED_LEVELS = 12
#: After a whole number, fewer Latin letters than this are part of a code.
_SHORTEST_WORD = 3
#: Whole numbers that all differ are IDs if they have one length, of at least so many digits, or leave few gaps.
_SHORTEST_ID = 4
_MOST_SPREAD_OF_IDS = 2


def style_of_shared_ending(parts: Parts) -> NumberStyle | None:
    """From a sample of a column's cells, whatever their decimal mark. Those that start with no number do not count."""
    is_figure = pc.not_equal(parts.numbers, "")
    numbers = parts.numbers.filter(is_figure).to_pylist()
    endings = parts.endings.filter(is_figure).to_pylist()
    spellings = Counter(endings)
    # Text of many different endings, such as the streets of a town, is spared the rest.
    if not endings or len(spellings) > max(_TRIED_ENDINGS, len(endings) / 2):
        return None
    keys = {ending: ending_key(ending) for ending in spellings}
    for ending, _ in spellings.most_common(_TRIED_ENDINGS):
        style = NumberStyle(form="units", unit=keys[ending])
        if not _may_be_a_unit(style.unit, set(keys.values())):
            continue
        factors = factors_of(style)
        read = [number for number, own in zip(numbers, endings, strict=True) if keys[own] in factors]
        if len(read) >= _LEAST_SHARE * len(numbers) and not _is_a_singular(style.unit, set(keys.values())):
            own_numbers = [number for number, own in zip(numbers, endings, strict=True) if own == ending]
            return style if _is_score(own_numbers, ending) or _are_amounts(read, own_numbers, ending) else None
    return None


def _may_be_a_unit(key: str, keys: set[str]) -> bool:
    """Known endings have rules of their own. Beside "sold", the unit of "K sold" is not the column's."""
    if not key or len(key) > _LONGEST_ENDING or unit_named_by(key) or key in magnitudes() or key in side_marks():
        return False
    rests = {key.removeprefix(word).lstrip("+") for word in magnitudes() if key.startswith(word)}
    return (key[0].isalpha() or key[0] in "/%") and rests.isdisjoint(keys)


def _is_a_singular(key: str, keys: set[str]) -> bool:
    longer = (other for other in keys if other != key and other.startswith(key[:-1]))
    return any(key in factors_of(NumberStyle(form="units", unit=other)) for other in longer)


def _is_score(numbers: Sequence[str], ending: str) -> bool:
    """Whether they are marks out of a highest one. However few they are, those are no mere levels."""
    out_of = vocabulary.any_of({key_of(word) for word in vocabulary.words("units.out_of")})
    highest = re.fullmatch(rf" *{out_of}([1-9][0-9]{{0,2}})(?:[.,]0+)?[^\W\d]*", ending.lower().replace(" ", ""))
    if not highest or not all(re.fullmatch(r" *(?:0|[1-9][0-9]*)(?:[.,][0-9]+)? *", number) for number in numbers):
        return False
    if ending[0] == "/" and " " not in numbers[0] + ending and not re.match(TERSE_SCORE, numbers[0] + ending):
        return False
    values = {float(number.replace(",", ".")) for number in numbers}
    return len(values) > 1 and max(values) <= int(highest[1])


def _are_amounts(numbers: Sequence[str], own_numbers: Sequence[str], ending: str) -> bool:
    """`own_numbers` are those that have exactly this ending, rather than its singular or a magnitude."""
    different = len({number.strip() for number in numbers})
    if different <= FEW_LEVELS or different <= min(FEW_REPEATED_LEVELS, len(numbers) / 2):
        return False
    # Such as the code 007, and the ordinal of "3. Platz".
    if any(re.search(r"^ *0[0-9]|[.,] *$", number) for number in numbers):
        return False
    letters = "".join(filter(str.isalpha, ending))
    if display_width(letters) <= 1:
        return False
    if any(re.search("[0-9][.,][0-9]", number) for number in numbers):
        return True
    is_joined = own_numbers[0][-1].isdigit() and ending[0].isalpha()
    return not _names_something(ending, is_joined) and not _are_ids(numbers, ending)


def _names_something(ending: str, is_joined: bool) -> bool:
    """Whether whole numbers with this ending are addresses, codes, ordinals or days."""
    if re.search(vocabulary.any_word_of(vocabulary.words("units.naming")), ending.lower()):
        return True
    if ending.lower().rstrip(". ").endswith(tuple(vocabulary.words("units.street_ending"))):
        return True
    if ending[0] in "/%" or display_width(ending[0]) > 1:
        return False
    words = ending.split()
    is_code = is_joined or len(ending_key(ending)) < _SHORTEST_WORD or ending.isupper()
    is_proper_name = sum(word[0].isupper() for word in words) > 1
    return is_code or is_proper_name or _is_month(words[0])


def _is_month(word: str) -> bool:
    months = {month.strip() for year in vocabulary.words("calendar.months") for month in year.split(",")}
    return word.lower().rstrip(".") in months


def _are_ids(numbers: Sequence[str], ending: str) -> bool:
    digits = [number.strip() for number in numbers]
    if len(set(digits)) < len(digits) or not all(map(str.isdecimal, digits)):
        return False
    lengths = set(map(len, digits))
    if ending[0].isupper() or (len(lengths) == 1 and min(lengths) >= _SHORTEST_ID):
        return True
    values = [float(number) for number in digits]
    return max(values) - min(values) < _MOST_SPREAD_OF_IDS * len(values)
