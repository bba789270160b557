"""Finds where a table starts, in the first rows of a text file or a sheet."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.base.errors import UserError
from core.base.text import Text
from core.readers.numbers import cell_kind

#: How many rows are looked at, and how many of their cells.
HEAD_ROWS = 80
_HEAD_COLUMNS = 100


@dataclass(frozen=True)
class Layout:
    #: Positions in the grid. Rows between the header and the first data row hold units or descriptions.
    header: int | None
    first: int


def find_layout(head: list[list[str]], header: int | None = None) -> Layout:
    """`header` is the user's choice: a position in `head`, or -1 for none."""
    kinds = [[cell_kind(cell) for cell in row[:_HEAD_COLUMNS]] for row in head]
    filled = [sum(kind != "blank" for kind in row) for row in kinds]
    used = [i for i, count in enumerate(filled) if count]
    if not used:
        raise UserError(Text("The file is empty."))
    if header is not None:
        return Layout(None, used[0]) if header < 0 else Layout(header, header + 1)

    usual = sorted(filled[i] for i in used)[len(used) * 3 // 4]
    wide = [i for i in used if filled[i] > usual / 2]
    expected = _value_columns([kinds[i] for i in wide[1:] or wide])

    def values(i: int) -> int:
        return sum(kinds[i][c] == kind for c, kind in expected.items() if c < len(kinds[i]))

    def words(i: int) -> int:
        return sum(kinds[i][c] not in (kind, "blank", "missing") for c, kind in expected.items() if c < len(kinds[i]))

    if not expected:
        top = next(i for i in wide if filled[i] >= usual - 1 and (filled[i] > 1 or usual == 1))
        return Layout(top, top + 1)

    first = next((i for i in wide if values(i)), wide[-1] + 1)
    if not any(filled[i] >= usual for i in wide if i < first):
        # Lines such as "Year:, 2024" look like data, but names follow them, set apart or wider.
        for i in (i for i in wide if first < i <= first + 15 and not values(i) and words(i) == len(expected)):
            before = [j for j in used if j < i]
            if not filled[i - 1] or all(filled[j] < filled[i] or head[j][0].strip().endswith(":") for j in before):
                first = next((j for j in wide if j > i and values(j)), i + 1)
                break
    above = [i for i in wide if i < first and not values(i)]
    above = [i for i in above if words(i)] or above
    if first < len(head) and not any(filled[i] >= filled[first] - 1 for i in above):
        following = [head[i] for i in wide if i > first][:5]
        if words(first) or _names_are_numbers(head[first], following, list(expected)):
            return Layout(first, first + 1)
    if not above:
        narrow = [i for i in used if i == first - 1 and words(i) and filled[i] > 1]
        if narrow:
            return Layout(narrow[0], first)
        return Layout(None, next(i for i in used if i >= first or (values(i) and not words(i))))

    # Of the block of text just above the data, the first of the fullest rows holds the names.
    block = above[-1:]
    while usual > 1 and block[0] - 1 in above:
        block.insert(0, block[0] - 1)
    top = max(block, key=lambda i: filled[i] + (kinds[i][0] == "blank" and i < block[-1]))
    first = top + 1
    while first in used[:-1] and not values(first) and _describes(head[first], kinds[first], expected):
        first += 1
    return Layout(top, first)


def _value_columns(rows: list[list[str]]) -> dict[int, str]:
    """The columns that mostly hold numbers or dates, and which of the two."""
    found = {}
    for c in range(max(map(len, rows))):
        counts = Counter(row[c] for row in rows if c < len(row))
        kind = "number" if counts["number"] >= counts["date"] else "date"
        if counts[kind] and counts[kind] >= counts["text"]:
            found[c] = kind
    return found


def _describes(row: list[str], kinds: list[str], expected: dict[int, str]) -> bool:
    """Whether a row under the names gives units or descriptions, rather than being data with a stray word."""
    cells = [(row[c].strip(), kinds[c]) for c in expected if c < len(row) and kinds[c] != "blank"]
    words = [cell for cell, kind in cells if kind == "text"]
    unlabelled = len(row) > 1 and all(kind in ("blank", "missing") for c, kind in enumerate(kinds) if c not in expected)
    if unlabelled and cells and all(kind == "text" or set(cell) <= set("-–—") for cell, kind in cells):
        return True
    return len(words) > 1 or any(word[0] in "([（" for word in words)


def _names_are_numbers(row: list[str], following: list[list[str]], columns: list[int]) -> bool:
    """Whether a first row of numbers is years, or an even series such as 0, 1, 2, that no later row resembles."""

    def series(cells: list[str]) -> bool:
        try:
            numbers = [int(cells[c]) for c in columns]
        except (ValueError, IndexError):
            return False
        if cells[0].strip() and cell_kind(cells[0]) == "number" and len(numbers) > 3 and numbers[0] == 1:
            return False  # A row counter and small whole numbers.
        steps = {b - a for a, b in pairwise(numbers)}
        if all(1900 <= number <= 2100 for number in numbers):
            return all(step > 0 for step in steps) or all(step < 0 for step in steps)
        labelled = cell_kind(cells[0]) != "number"
        return len(numbers) >= 3 and len(steps) == 1 and min(steps) > 0 and (labelled or numbers[:2] == [0, 1])

    def small_whole_numbers(cells: list[str]) -> bool:
        return all(c < len(cells) and cells[c].strip().isdigit() and len(cells[c].strip()) == 1 for c in columns)

    def year_like(cells: list[str]) -> bool:
        return all(
            c < len(cells) and cells[c].strip()[:2] in ("19", "20") and len(cells[c].strip()) == 4 for c in columns
        )

    resembles = any(series(other) for other in following)
    alike = any(all(map(like, [row, *following])) for like in (small_whole_numbers, year_like))
    return series(row) and not resembles and not alike
