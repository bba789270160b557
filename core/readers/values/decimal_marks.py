"""Whether a file's decimal mark is the point or the comma."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from core.base.formatting import shorten
from core.base.notices import Notice
from core.base.text import Text
from core.readers.values.numbers import are_plain, number_pattern, parse_numbers
from core.table.cells import flags, matches

#: Such as 1.234 or 1,234, whose mark may stand before decimals or before a group of three.
_PLAIN_AMBIGUOUS = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_THREE_DIGITS_AFTER_MARK = r"[0-9][.,][0-9]{3}"
_BELOW_A_THOUSAND = r"^-?[1-9][0-9]{0,2}$"


@dataclass(frozen=True)
class Evidence:
    """How many cells are numbers only with a decimal point, only with a comma, and different numbers with each."""

    point: int = 0
    comma: int = 0
    ambiguous: int = 0

    @property
    def mark(self) -> str | None:
        """The mark that more cells call for, or None in a tie."""
        if self.point == self.comma:
            return None
        return "." if self.point > self.comma else ","


def evidence_in(cells: pa.ChunkedArray) -> Evidence:
    for mark in ".,":
        if are_plain(cells, mark):
            return _evidence_in_plain_numbers(cells, mark)
    with_point = matches(cells, number_pattern("."))
    with_comma = matches(cells, number_pattern(","))
    ambiguous = with_point & with_comma & matches(cells, "[0-9][.,][0-9]")
    return Evidence(
        point=int((with_point & ~with_comma).sum()),
        comma=int((with_comma & ~with_point).sum()),
        ambiguous=int(ambiguous.sum()),
    )


def _evidence_in_plain_numbers(cells: pa.ChunkedArray, mark: str) -> Evidence:
    """For bare numbers that have no mark but this one, which need none of the long patterns."""
    marked = int(flags(pc.match_substring(cells, mark)).sum())
    ambiguous = int(matches(cells, _PLAIN_AMBIGUOUS).sum()) if marked else 0
    if mark == ".":
        return Evidence(point=marked - ambiguous, ambiguous=ambiguous)
    return Evidence(comma=marked - ambiguous, ambiguous=ambiguous)


def choose_decimal(
    samples: Sequence[pa.ChunkedArray], evidence: Sequence[Evidence], separator: str | None
) -> tuple[str, list[Notice]]:
    """A file's decimal mark, from each column's sample and the evidence in it, and a warning if it is a guess."""
    total = Evidence(point=sum(column.point for column in evidence), comma=sum(column.comma for column in evidence))
    if total.mark:
        return total.mark, []
    for sample, column in zip(samples, evidence, strict=True):
        if column.ambiguous:
            return _guess_decimal(sample, separator)
    return ".", []


def _guess_decimal(sample: pa.ChunkedArray, separator: str | None) -> tuple[str, list[Notice]]:
    """The mark for a column in which numbers such as 1,234 are the only clue."""
    example = sample.filter(matches(sample, _THREE_DIGITS_AFTER_MARK))[0].as_py()
    # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    has_semicolons = separator == ";"
    if not has_semicolons and "," not in example:
        return ".", []
    # Among 17 and 950, 1.234 is more likely a thousand and some than a number with three decimals.
    is_comma = has_semicolons and ("," in example or matches(sample, _BELOW_A_THOUSAND).any())
    decimal = "," if is_comma else "."
    warning = Text(
        "The file does not show whether its decimal mark is a point or a comma. “{example}” was read as {value:.15g}.",
        example=shorten(example),
        value=parse_numbers(pa.chunked_array([[example]]), decimal)[0],
    )
    return decimal, [Notice(warning, warning=True, preview=True)]
