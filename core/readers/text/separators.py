"""What parts the cells of a text file: a comma, a semicolon, a tab, a bar, runs of spaces, or their places."""

import re
from contextlib import suppress

from core.readers.text.borders import find_borders
from core.readers.text.fixed_width import FixedColumns, find_columns, is_padded
from core.readers.text.lines import may_hold_a_rule, written_lines
from core.readers.text.one_column import is_one_column
from core.readers.text.spaces import (
    below_titles,
    commonest,
    gap_between_cells,
    has_even_words,
    is_spaced,
    split_at,
    tabs_are_spacing,
)
from core.readers.values.cell_kinds import cell_kind

#: Where nothing else decides, a later one is preferred: cells often hold commas.
SEPARATORS = ",;\t|"
#: As separators, these stand for any run of spaces and tabs, and for columns that are laid out by place or drawn.
SPACES = " "
FIXED_WIDTH = "fixed"

#: The header is looked for in this many lines.
_HEADER_LINES = 20
#: CleverCSV is slow, so it gets only this many characters.
_CLEVERCSV_SAMPLE = 20_000


def find_separator(sample: str) -> str:
    """The separator of a file that starts with this text."""
    if find_borders(sample):
        return FIXED_WIDTH
    lines = written_lines(sample)
    body = below_titles(lines)
    # One that most lines lack is in a title or in somebody's text.
    candidates = [mark for mark in SEPARATORS if sum(mark in line for line in body) > len(body) / 2]
    if not candidates and lines and '"' in sample:
        # Unless quoted cells run over many lines.
        candidates = [mark for mark in SEPARATORS if mark in lines[0] and mark in "".join(body)]
    in_header = _those_in_header(candidates, lines, body)
    candidates = in_header or candidates
    if "\t" in candidates and tabs_are_spacing(lines):
        return SPACES
    if len(candidates) > 1:
        return _ask_clevercsv(sample, candidates)
    if in_header or candidates == ["\t"]:
        return candidates[0]
    return _without_names_to_go_by(sample, body, mark=candidates[0] if candidates else None)


def _those_in_header(candidates: list[str], lines: list[str], body: list[str]) -> list[str]:
    """A header of words holds the true separator as the data does, and none of the commas of 1,5."""
    headers = [
        line for line in lines[:_HEADER_LINES] if re.search(r"[^\W\d]", line) and not re.search(r"\d[,.]\d", line)
    ]
    in_header = []
    for mark in candidates:
        usual_count, _ = commonest(line.count(mark) for line in body)
        # A title's punctuation has a space after it, so it counts only if the data's has too.
        usual_spaced, _ = commonest(line.count(mark + " ") for line in body)
        counts = (line.count(mark) - (0 if usual_spaced else line.count(mark + " ")) for line in headers)
        if any(count >= usual_count for count in counts):
            in_header.append(mark)
    return in_header


def _ask_clevercsv(sample: str, candidates: list[str]) -> str:
    import clevercsv  # A fifth of a second, which most files can be spared.

    with suppress(clevercsv.Error):
        dialect = clevercsv.Detector().detect(sample[:_CLEVERCSV_SAMPLE], delimiters=candidates)
        if dialect and dialect.delimiter:
            return str(dialect.delimiter)
    return candidates[-1]


def _without_names_to_go_by(sample: str, body: list[str], mark: str | None) -> str:
    """The separator where no header shows one. The `mark` that most lines have may then be within their cells."""
    if mark == "," and _is_one_column_of_numbers(written_lines(sample), body):
        return ";"
    if mark is None and is_one_column(written_lines(sample), body):
        return ","
    may_be_spaced = mark is None or (mark == "," and _commas_are_within_numbers(body))
    is_parted_by_spaces = may_be_spaced and is_spaced(body)
    if is_parted_by_spaces and _is_plain_matrix(sample, body):
        return SPACES
    columns = find_columns(sample) if is_padded(sample) else None
    if columns and is_parted_by_spaces:
        return SPACES if _spaces_suffice(sample, columns) else FIXED_WIDTH
    if columns and _is_plainly_aligned(columns, body, mark):
        return FIXED_WIDTH
    return SPACES if is_parted_by_spaces else mark or ","


def _is_one_column_of_numbers(lines: list[str], body: list[str]) -> bool:
    """Whether the commas are all inside numbers, under a name that has none."""
    texts = [line for line in lines if cell_kind(line) == "text"]
    if not texts or any("," in line for line in texts):
        return False
    return any("," in line for line in body)


def _commas_are_within_numbers(lines: list[str]) -> bool:
    return all(cell_kind(word) == "number" for line in lines for word in line.split() if "," in word)


def _is_plain_matrix(sample: str, body: list[str]) -> bool:
    """Whether each word is plainly a cell, which spares the search for columns."""
    has_only_figures = not re.search(r"[^-+.,\deE\s]", "".join(body))
    return has_only_figures and not may_hold_a_rule(sample) and has_even_words(written_lines(sample))


def _spaces_suffice(sample: str, columns: FixedColumns) -> bool:
    """Whether the gaps alone give each row and the names the same cells. Later rows need then not be aligned."""
    gap = gap_between_cells(sample)
    widths = {len(split_at(gap, row)) for row in columns.rows}
    if len(widths) > 1 or columns.has_blanks:
        return False
    (width,) = widths
    if width < len(columns.spans) or (width > len(columns.spans) and columns.is_underlined):
        return False
    if columns.header is None:
        return True
    names = len(split_at(gap, columns.header))
    has_row_names = not columns.cut(columns.header)[0] and width == len(columns.spans)
    return width == (names + 1 if has_row_names else names)


def _is_plainly_aligned(columns: FixedColumns, body: list[str], mark: str | None) -> bool:
    """Whether text that could also be one column, or be parted by the mark, has a name over each of its columns."""
    if columns.header is None or len(columns.rows) < 2 or all(cell_kind(line) == "date" for line in body):
        return False
    names = columns.cut(columns.header)
    if len(names) < 2 or not all(names[1:]):
        return False
    return mark is None or mark not in columns.header
