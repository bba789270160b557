"""The signs that a row without numbers is still a row of data, such as that of a student who was absent."""

import re
from collections.abc import Sequence

from core.base import vocabulary

_NO_RESULT = vocabulary.words("cells.no_result")
_DIGITS = re.compile(r"\d+")
#: A measurement at the limit of what can be measured or told, such as "<0.5".
_BOUND = re.compile(r"[<>≤≥~≈]=? ?\d")


def says_no_result(cell: str) -> bool:
    """Whether a cell stands in for a number, as "absent" does."""
    text = cell.strip().lower()
    return text.strip("()[]（）*.") in _NO_RESULT or bool(_BOUND.match(text))


def is_label_like(label: str, others: Sequence[str]) -> bool:
    """Whether a label is one of the others in its column, or is numbered like most of them, as S103 is among S1, S2."""
    label = label.strip()
    others = [other.strip() for other in others if other.strip()]
    if label in others:
        return True
    if not _DIGITS.search(label):
        return False
    pattern = _DIGITS.sub("0", label)
    return sum(_DIGITS.sub("0", other) == pattern for other in others) > len(others) / 2
