"""The rows between the column names and the data. Each needs evidence: a row that only lacks its numbers is data."""

import re
import unicodedata

from core.base import vocabulary
from core.readers.layout.head import Head
from core.readers.layout.stand_ins import says_no_result

_UNITS = vocabulary.words("rows.unit") | {currency.lower() for currency in vocabulary.words("numbers.currency")}
_IMPORT_MARKS = tuple(vocabulary.words("rows.import_mark"))
_LABEL_HEADINGS = vocabulary.words("rows.label_heading")
_LABEL_HEADING_ENDINGS = tuple(vocabulary.words("rows.label_heading_ending"))
_TIME_HEADINGS = vocabulary.words("rows.time_heading")

_COMMENT_MARKS = ("#", "%", "!")
_BRACKETS = "([（【"
#: The dashes that underline a name, or that stand for no unit.
_RULE = re.compile(r"[-–—=_:+]+")
#: What stands between the parts of a unit, as in "mg/l" and "1000 t".
_BETWEEN_UNITS = re.compile(r"[\s/·*^\d²³]+")
#: A number with a flag or a unit, such as "71.2 p" or "$12.5 M".
_AMOUNT = re.compile(r"[^\w(\[（【]{0,2}\d")
#: A mark in a register, such as "AB".
_MARK = re.compile(r"[A-Za-z]{1,2}")
_NOT_LETTERS = re.compile(r"[\W_]+")
#: A row has at most so many different reasons for lacking its values, and one of them has at most so many words.
_MOST_REASONS = 3
_LONGEST_REASON = 2


def first_row_after_descriptions(head: Head, names: range) -> int:
    """The first row below the names that gives neither units, descriptions nor a survey's questions."""
    row = names.stop
    # Qualtrics writes the questions, and then a row for its own import.
    if row + 1 in head.used_rows and _is_for_import(head, row + 1):
        row += 2
    while row in head.used_rows[:-1] and _describes_columns(head, row, names):
        row += 1
    return row


def is_label_row(head: Head, row: int, names: range) -> bool:
    """Whether a row only names the columns of labels, as "GEO (Labels)" does under "TIME, 2022, 2023"."""
    if row not in head.used_rows[:-1] or not _has_only_labels(head, row):
        return False
    labels = head.labels(row)
    column = min(labels)
    label = labels[column].lower()
    corners = [head.text(above, column).lower() for above in range(names.start, row)]
    if label.endswith(_LABEL_HEADING_ENDINGS):
        return True
    if head.has_label_of_data(row):
        return False
    names_the_names = not any(corners) or corners[-1] in _TIME_HEADINGS
    if names_the_names and label in _LABEL_HEADINGS:
        return True
    # Where other rows lack their values too, this is likely one of them.
    if _later_rows_lack_values(head, row):
        return False
    # pandas gives its index a row under a header of several rows, whose corners are all blank or all named.
    is_from_pandas = len(corners) > 1 and (not any(corners) or (all(corners) and len(names) > 1))
    return is_from_pandas or corners[-1] in _TIME_HEADINGS


def is_doubtful(head: Head, row: int) -> bool:
    """Whether the first row of data has no values, and nothing shows if it is data or a part of the header."""
    if row not in head.used_rows or head.values(row) or row in head.year_rows:
        return False
    if head.is_data_without_values(row):
        return False
    if words := head.words(row):
        return not any(map(_AMOUNT.match, words.values()))
    return _has_only_labels(head, row) and not _later_rows_lack_values(head, row)


def _later_rows_lack_values(head: Head, row: int) -> bool:
    return any(_has_only_labels(head, later) for later in range(row + 1, max(head.rows_with_values, default=0)))


def _has_only_labels(head: Head, row: int) -> bool:
    if not head.value_columns or not head.labels(row):
        return False
    return all(head.kind(row, column) == "blank" for column in head.value_columns)


def _is_for_import(head: Head, row: int) -> bool:
    return any(cell.lower().startswith(_IMPORT_MARKS) for cell in head.cells[row])


def _describes_columns(head: Head, row: int, names: range) -> bool:
    if head.values(row) or row in head.year_rows:
        return False
    if _is_for_import(head, row) or _is_rule(head, row) or _spells_out_names(head, row, names) or _asks(head, row):
        return True
    if _repeats_one_heading(head, row):
        return True
    if not head.words(row) or head.has_label_of_data(row) or head.has_words_of_data(row):
        return False
    return _gives_units(head, row) or _is_commented_out(head, row, names) or _gives_long_names(head, row, names)


def _is_commented_out(head: Head, row: int, names: range) -> bool:
    """Whether a row of words starts with the same comment mark as the names, which no row of data does."""
    mark = head.text(row, 0)[:1]
    if mark not in _COMMENT_MARKS or not head.text(names[-1], 0).startswith(mark):
        return False
    words = head.words(row).values()
    if len(words) <= len(head.value_columns) / 2 or any(map(says_no_result, words)):
        return False
    return not any(head.text(later, 0).startswith(mark) for later in head.rows_with_values)


def _gives_units(head: Head, row: int) -> bool:
    words = head.words(row).values()
    labels = head.labels(row).values()
    if any(map(says_no_result, words)):
        return False
    if not labels and len(head.value_columns) < len(head.kinds[row]):
        return True
    # Beside a label of its own, "40 kg" is a value.
    if any(map(_AMOUNT.match, words)) and not any(map(_is_unit, labels)):
        return False
    return sum(word[0] in _BRACKETS or _is_unit(word) for word in words) > len(words) / 2


def _gives_long_names(head: Head, row: int, names: range) -> bool:
    """Whether a row names the columns again. Unlike reasons for having no values, names all differ and come once."""
    words = list(head.words(row).values())
    if len(words) <= max(1, len(head.value_columns) / 2) or len(set(words)) < len(words):
        return False
    if any(says_no_result(word) or _AMOUNT.match(word) or _MARK.fullmatch(word) for word in words):
        return False
    # Names are written alike, whereas "Gus" is followed by "ill" and "away".
    if any(label[0].isupper() for label in head.labels(row).values()) and all(word.islower() for word in words):
        return False
    if _may_be_reasons(head, row, names):
        return False
    following = row + 1
    return bool(head.values(following)) or not head.words(following) or _gives_units(head, following)


def _may_be_reasons(head: Head, row: int, names: range) -> bool:
    """Whether a row has a label like any other and a few short words, as in "Gus, Away, Ill" in an unknown language."""
    words = head.words(row)
    labels = head.labels(row)
    if not labels or len(words) > _MOST_REASONS or all(len(word.split()) > _LONGEST_REASON for word in words.values()):
        return False
    if any(_lengthens(head.text(names[-1], column), text) for column, text in (labels | words).items()):
        return False
    return all(
        label.lower() not in _LABEL_HEADINGS and _writing(label) in map(_writing, head.below(row, column))
        for column, label in labels.items()
    )


def _lengthens(name: str, text: str) -> bool:
    """Whether a column's name is short for a text, as "ht" is for "Height"."""
    letters = _letters(name)
    longer = _letters(text)
    # Each search goes on where the last one ended.
    remaining = iter(longer)
    return len(letters) > 1 and longer.startswith(letters[0]) and all(letter in remaining for letter in letters)


def _writing(label: str) -> tuple[bool, bool, bool]:
    """What the labels of a column tend to share: a first capital, digits, and an East Asian script."""
    return label[0].isupper(), any(map(str.isdigit, label)), unicodedata.east_asian_width(label[0]) == "W"


def _repeats_one_heading(head: Head, row: int) -> bool:
    """Whether a row without an ID has one word under every question, which is nobody's answer to any of them."""
    columns = [column for column in range(len(head.kinds[row])) if head.text(row, column)]
    words = {head.text(row, column) for column in columns}
    if len(words) > 1 or len(columns) < max(2, head.usual_width / 2) or not head.leaves_key_blank(row):
        return False
    if head.kind(row, columns[0]) != "text" or any(map(says_no_result, words)):
        return False
    return all(_differs_from_data(head, row, column) for column in columns)


def _is_unit(word: str) -> bool:
    parts = [part for part in _BETWEEN_UNITS.split(word.lower().strip("()[]（）")) if part]
    return bool(parts) and all(part in _UNITS for part in parts)


def _is_rule(head: Head, row: int) -> bool:
    """Whether a row has nothing but dashes."""
    cells = [cell.strip() for cell in head.cells[row]]
    if len(cells) == 1 or not all(_RULE.fullmatch(cell) for cell in cells if cell):
        return False
    # Among text, single dashes are somebody's blank answers.
    return bool(head.value_columns) or any(len(cell) > 1 for cell in cells)


def _spells_out_names(head: Head, row: int, names: range) -> bool:
    """Whether a row has "Start Date" under "StartDate" and the like, as one of a survey's questions does."""
    pairs = [(head.text(names[-1], column), head.text(row, column)) for column in range(len(head.kinds[row]))]
    if all(name.lower() == text.lower() for name, text in pairs):
        return False
    restated = [
        column
        for column, (name, text) in enumerate(pairs)
        # A ticked box holds its column's name, in other rows too.
        if _letters(name) and _letters(name) == _letters(text) and _differs_from_data(head, row, column)
    ]
    return len(restated) > 1


def _differs_from_data(head: Head, row: int, column: int) -> bool:
    below = head.below(row, column)
    return bool(below) and head.text(row, column) not in below


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def _asks(head: Head, row: int) -> bool:
    """Whether a row has questions in several columns that hold none further down."""
    asking = [column for column in range(len(head.kinds[row])) if _is_question(head.text(row, column))]
    if len(asking) < max(2, head.filled[row] / 3):
        return False
    return not any(_is_question(text) for column in asking for text in head.below(row, column))


def _is_question(text: str) -> bool:
    return text.rstrip("?？") not in ("", text)
