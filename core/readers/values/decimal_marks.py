"""Whether a file's decimal mark is the point or the comma."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from core.readers.values.ending_styles import may_have_endings, without_known_endings
from core.readers.values.group_sizes import Sizes, sizes_in
from core.readers.values.numbers import are_plain, number_pattern, other_mark
from core.table.cells import flags, holds_any_of, matches
from core.table.number_style import DecimalBasis

#: Such as 1.234 or 1,234, whose mark may stand before decimals or before a group of three.
_PLAIN_AMBIGUOUS = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
THREE_DIGITS_AFTER_MARK = r"[0-9][.,][0-9]{3}"
_BELOW_A_THOUSAND = r"^-?[1-9][0-9]{0,2}$"
#: Such as 250,000+ or <1,000. Among whole numbers of some size, nobody gives a round limit three decimals.
_ROUND_BOUND = r"^ *(?:[<>≤≥]=? ?[^0-9]?[0-9]{1,3}[.,][0-9]00|[^0-9]?[0-9]{1,3}[.,][0-9]00 ?[-+]) *$"
_HUNDREDS = r"[0-9]{3}"
#: With fewer cells that may have endings, the rest show the mark well enough, or else the column is text.
_TELLING_SHARE_OF_ENDINGS = 0.05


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


class Mark(NamedTuple):
    decimal: str
    basis: DecimalBasis


@dataclass(frozen=True, eq=False)
class _Ambiguous:
    """A column in which numbers such as 1,234 are the only clue."""

    numbers: pa.ChunkedArray
    #: The one that they have.
    mark: str
    sizes: Sizes


def evidence_in(cells: pa.ChunkedArray) -> Evidence:
    if not holds_any_of(cells, b".,"):
        return Evidence()
    for mark in ".,":
        if are_plain(cells, mark):
            return _evidence_in_plain_numbers(cells, mark)
    if not matches(cells, "[0-9][.,]|[.,][0-9]").any():
        return Evidence()
    if of_bounds := _evidence_in_bounds(cells):
        return of_bounds
    cells = _without_endings(cells)
    with_point = matches(cells, number_pattern("."))
    with_comma = matches(cells, number_pattern(","))
    ambiguous = with_point & with_comma & matches(cells, "[0-9][.,][0-9]")
    return Evidence(
        point=int((with_point & ~with_comma).sum()),
        comma=int((with_comma & ~with_point).sum()),
        ambiguous=int(ambiguous.sum()),
    )


def _evidence_in_bounds(cells: pa.ChunkedArray) -> Evidence | None:
    """None unless the only cells with a mark are the limits of a column of whole numbers."""
    has_mark = matches(cells, "[0-9][.,]|[.,][0-9]")
    if has_mark.all() or not matches(cells.filter(~has_mark), _HUNDREDS).any():
        return None
    marked = cells.filter(has_mark)
    if not matches(marked, _ROUND_BOUND).all():
        return None
    return Evidence(point=int(matches(marked, ",").sum()), comma=int(matches(marked, r"\.").sum()))


def _evidence_in_plain_numbers(cells: pa.ChunkedArray, mark: str) -> Evidence:
    """For bare numbers that have no mark but this one, which need none of the long patterns."""
    marked = int(flags(pc.match_substring(cells, mark)).sum())
    ambiguous = int(matches(cells, _PLAIN_AMBIGUOUS).sum()) if marked else 0
    if mark == ".":
        return Evidence(point=marked - ambiguous, ambiguous=ambiguous)
    return Evidence(comma=marked - ambiguous, ambiguous=ambiguous)


def _without_endings(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """So that 2,5 kg shows its mark as 2,5 does."""
    return without_known_endings(cells) if may_have_endings(cells) > _TELLING_SHARE_OF_ENDINGS else cells


def choose_marks(
    samples: Sequence[pa.ChunkedArray], evidence: Sequence[Evidence], separator: str | None
) -> tuple[str, list[Mark]]:
    """A file's decimal mark and that of each column, from each column's sample and the evidence in it."""
    ambiguous = [
        _ambiguous(sample) if own.ambiguous and not own.mark else None
        for sample, own in zip(samples, evidence, strict=True)
    ]
    total = Evidence(point=sum(own.point for own in evidence), comma=sum(own.comma for own in evidence))
    of_file = Mark(total.mark, "shown") if total.mark else _guess(list(filter(None, ambiguous)), separator)
    # A column that plainly has the other mark keeps it: files do get pasted together.
    marks = [
        Mark(own.mark, "shown") if own.mark else _mark_of(column, of_file)
        for own, column in zip(evidence, ambiguous, strict=True)
    ]
    return of_file.decimal, marks


def _ambiguous(sample: pa.ChunkedArray) -> _Ambiguous:
    numbers = sample if are_plain(sample, ".") else _without_endings(sample)
    example = numbers.filter(matches(numbers, THREE_DIGITS_AFTER_MARK))[0].as_py()
    mark = "," if "," in example else "."
    return _Ambiguous(numbers, mark, sizes_in(numbers, mark))


def _guess(columns: Sequence[_Ambiguous], separator: str | None) -> Mark:
    """The mark of a file that has no number which shows it."""
    for column in columns:
        if column.sizes in ("thousands", "surely thousands"):
            return Mark(other_mark(column.mark), "sizes")
    guesses = [_guess_for(column, separator) for column in columns]
    # Decimals that show themselves as such outweigh a doubt.
    plain = [guess for guess, column in zip(guesses, columns, strict=True) if column.sizes == "decimals"]
    return next(iter(plain + guesses), Mark(".", "assumed"))


def _guess_for(column: _Ambiguous, separator: str | None) -> Mark:
    # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    if column.mark == ",":
        return Mark("," if separator == ";" and column.sizes != "likely thousands" else ".", "guessed")
    if column.sizes == "decimals":
        return Mark(".", "guessed" if separator == ";" else "assumed")
    if separator == ",":
        return Mark(".", "guessed" if column.sizes == "likely thousands" else "assumed")
    # Among 17 and 950, 1.234 is more likely a thousand and some than a number with three decimals.
    suits_semicolons = separator == ";" and matches(column.numbers, _BELOW_A_THOUSAND).any()
    return Mark("," if suits_semicolons or column.sizes == "likely thousands" else ".", "guessed")


def _mark_of(column: _Ambiguous | None, of_file: Mark) -> Mark:
    """That of the file, unless the sizes of the column's own numbers speak against it."""
    if column is None:
        return of_file if of_file.basis in ("shown", "sizes") else Mark(of_file.decimal, "assumed")
    has_decimals = of_file.decimal == column.mark
    if has_decimals and column.sizes == "surely thousands":
        return Mark(other_mark(column.mark), "guessed")
    if has_decimals and column.sizes == "thousands":
        return Mark(column.mark, "guessed")
    if not has_decimals and column.sizes == "decimals" and of_file.basis != "shown" and column.mark == ".":
        return Mark(".", "guessed")
    return of_file
