"""Tells a single column whose cells have spaces, such as "1 - North", from a table that spaces part."""

import re
from itertools import pairwise, takewhile

from core.readers.text.spaces import GROUPED_NUMBER, WIDE_GAP, commonest, has_even_words
from core.readers.values.cell_kinds import cell_kind, kinds_of_rows

#: So many lines are looked at word by word, and so many words of each.
_JUDGED_LINES = 20
_JUDGED_WORDS = 20
#: Among cells such as "1 - North", the rest may be such as "Other".
_NEARLY_ALL = 0.9
#: A code and what it stands for.
_CODE_AND_LABEL = r"\S+ [-–—=:] [^\W\d]"


def is_one_column(lines: list[str], body: list[str]) -> bool:
    """For text without a separator. `body` is the lines that lie below any titles."""
    return bool(lines) and (_has_units(lines, body) or _has_phrases(lines, body))


def _has_units(lines: list[str], body: list[str]) -> bool:
    """Whether figures such as 40 kg stand under a single name. Under two, the letters are a column."""
    if len(lines[0].split()) > 1:
        return False
    judged = body[:_JUDGED_LINES]
    kinds = {kind for (kind,) in kinds_of_rows([[line] for line in judged])}
    has_two_figures = any(_has_adjacent_values(line) and not GROUPED_NUMBER.search(line) for line in judged)
    return kinds <= {"number", "missing"} and not has_two_figures


def _has_phrases(lines: list[str], body: list[str]) -> bool:
    """Whether words and numbers stand under a single name, rather than under a title or beside row names."""
    judged = [line.strip() for line in body[:_JUDGED_LINES]]
    is_laid_out = sum(bool(re.search(f'{WIDE_GAP}|^"', line)) for line in judged) > len(judged) / 2
    if is_laid_out or _has_names_below_a_title(lines, judged):
        return False
    name_words = len(lines[0].split())
    if sum(bool(re.match(_CODE_AND_LABEL, line.strip())) for line in body) >= _NEARLY_ALL * len(body):
        return name_words != commonest(len(line.split()) for line in judged)[0]
    if name_words > 1 or _has_row_names(lines[1:]):
        return False
    return not _are_records(judged)


def _are_records(lines: list[str]) -> bool:
    """Whether most lines have several values, and are no phrases such as "3 to 5" or addresses of any length."""
    values = [_are_values(line) for line in lines]
    if sum(sum(own) > 1 for own in values) <= len(lines) / 2:
        return False
    width, _ = commonest(map(len, values))
    usual = [line for line, own in zip(lines, values, strict=True) if len(own) == width]
    places = zip(*(line.split() for line in usual), strict=False)
    has_fixed_word = any(len(set(words)) == 1 and cell_kind(words[0]) != "number" for words in places)
    if has_fixed_word and not all(map(_has_adjacent_values, usual)):
        return False
    return has_even_words(lines) or sum(map(sum, values)) > sum(map(len, values)) / 2


def _has_names_below_a_title(lines: list[str], judged: list[str]) -> bool:
    """Whether a line above the first value has a word for each of the rows' words, and is none of the rows."""
    width, _ = commonest(len(line.split()) for line in judged)
    above_values = takewhile(lambda line: not any(_are_values(line)), lines[1:_JUDGED_LINES])
    return any(len(line.split()) >= max(2, width) and lines.count(line) == 1 for line in above_values)


def _has_row_names(rows: list[str]) -> bool:
    """Whether each row is a name of its own and one value, as R writes a single column."""
    if any(len(row.split()) != 2 for row in rows):
        return False
    names = [row.split()[0] for row in rows]
    are_counted = names == [str(number) for number in range(1, len(names) + 1)]
    have_values = all(cell_kind(row.split()[1]) != "text" for row in rows[:_JUDGED_LINES])
    return are_counted or (have_values and len(set(names)) == len(names))


def _has_adjacent_values(line: str) -> bool:
    return any(first and second for first, second in pairwise(_are_values(line)))


def _are_values(line: str) -> list[bool]:
    return [cell_kind(word) in ("number", "date") for word in line.split()[:_JUDGED_WORDS]]
