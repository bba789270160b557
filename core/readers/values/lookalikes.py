"""Text that reads as a number and is none: phone numbers, lot codes such as 12E3, and lists such as 1,2.

One such cell could be a number after all, so the other cells of its column decide.
"""

import re

import pyarrow as pa

from core.table.cells import matches

#: A plus and at least seven digits, which the shortest international numbers have, perhaps in groups.
PHONE = r"^\s*\+(?:[0-9] ?){7,}\s*$"
#: An exponent with neither a decimal mark before it nor a sign, as no program writes it.
BARE_EXPONENT = r"^\s*[0-9]+[eE][0-9]+\s*$"
#: As people write a round amount: 1e5.
_ROUND_AMOUNT = r"^\s*[1-9]e[1-9][0-9]?\s*$"
_SCIENTIFIC = r"[.,][0-9]*[eE][-+]?[0-9]|[0-9][eE][-+][0-9]"
_LARGE_LOSS = r"^\s*[-−–](?:[0-9] ?){7,}"
#: The options that were ticked in a survey: one or more, and so many that they are no number with a decimal comma.
_LIST = r"^\s*[0-9]{1,2}(?:,[0-9]{1,2})*\s*$"
_LONG_LIST = r"^\s*[0-9]{1,2}(?:,[0-9]{1,2}){2,}\s*$"

#: A column is of codes if this share of its cells are. Fewer may be slips among amounts.
_CODE_SHARE = 0.2
#: Halves, as in 1,5 and 2,5, ascend too. So lists must end in at least this many different ways.
_FEWEST_LIST_ENDINGS = 2
#: So do prices, as in 1,25 and 2,99. A question has fewer options than this.
_MOST_OPTIONS = 20


def has_signed_amounts(cells: pa.ChunkedArray) -> bool:
    """Whether the cells that match `PHONE` are gains, since there are losses of their size too."""
    return bool(matches(cells, _LARGE_LOSS).any())


def has_exponents(cells: pa.ChunkedArray) -> bool:
    """Whether the cells that match `BARE_EXPONENT` are meant as numbers."""
    bare = cells.filter(matches(cells, BARE_EXPONENT))
    return bool(matches(bare, _ROUND_AMOUNT).all() or matches(cells, _SCIENTIFIC).sum() >= len(bare))


def are_codes(filled: pa.ChunkedArray) -> bool:
    """Whether a column with these cells holds phone numbers or lot codes."""
    fewest = _CODE_SHARE * len(filled)
    if matches(filled, PHONE).sum() > fewest and not has_signed_amounts(filled):
        return True
    return bool(matches(filled, BARE_EXPONENT).sum() > fewest) and not has_exponents(filled)


def are_lists(filled: pa.ChunkedArray, expects_point: bool) -> bool:
    """Whether a column with these cells holds lists. `expects_point` is about the file's decimal mark."""
    if not matches(filled, _LIST).all():
        return False
    if matches(filled, _LONG_LIST).sum() > 1:
        return True
    lists = [_items(cell) for cell in filled.filter(matches(filled, ",")).unique().to_pylist()]
    all_ascend = all(items == sorted(set(items)) and max(items) < _MOST_OPTIONS for items in lists)
    has_a_long_one = any(len(items) > 2 for items in lists)
    end_differently = len({items[-1] for items in lists}) >= _FEWEST_LIST_ENDINGS
    return all_ascend and (has_a_long_one or (expects_point and end_differently))


def _items(cell: str) -> list[int]:
    return [int(item) for item in re.findall("[0-9]+", cell)]
