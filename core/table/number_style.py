"""How a column writes its numbers, where digits, a sign and a currency are not all there is to it."""

from dataclasses import dataclass
from typing import Literal

#: What may follow the digits. Footnote signs may follow in all but "plain".
#:
#: - "plain": a currency or a percent sign at most
#: - "flags": a statistical office's letters, as in 71.2 p
#: - "magnitudes": multiples, as in $1.2 M
#: - "units": the column's unit or one that converts to it, as in 900 g. Any text that all cells share is a unit too.
#: - "sides": the side of an account, as in 257.30 CR
#: - "duration": further parts, as in 6:18 or 1h 30m. The values are seconds.
#: - "height": inches after feet, as in 5'11". The values are inches.
Form = Literal["plain", "flags", "magnitudes", "units", "sides", "duration", "height"]

Side = Literal["debit", "credit"]

#: Why a column has its decimal mark.
#:
#: - "shown": the user or a model gave it, or the file has numbers that can be read in one way only
#: - "sizes": the column's other numbers show that those like 5.100 are thousands
#: - "guessed": it may well be the other
#: - "assumed": nothing speaks for the other
DecimalBasis = Literal["shown", "sizes", "guessed", "assumed"]


@dataclass(frozen=True, kw_only=True)
class NumberStyle:
    """With the decimal mark, this is all that it takes to read a cell. It holds no cell and no figure."""

    form: Form = "plain"
    #: The unit or the currency that the values are in, as `units.key_of` writes it.
    unit: str = ""
    #: Whether a dash alone is zero, as an accounting format shows it.
    dash_is_zero: bool = False
    #: Whether 2,500- means "or less" rather than minus.
    minus_is_bound: bool = False
    #: The side of an account whose amounts are negative. None if they have signs of their own, or no sides.
    negative_side: Side | None = None
    #: Whether Cr is ten million rather than a credit.
    has_crores: bool = False
    #: Whether 7:30 is hours and minutes rather than minutes and seconds.
    clock_has_hours: bool = False
    #: Whether some words have values: TRUE among ones and zeros, or the labels that a model knows.
    has_words: bool = False

    @property
    def is_ordinary(self) -> bool:
        """Whether each cell that has a value is that number as a spreadsheet would read it, or else a dash."""
        return self.form == "plain" and not self.minus_is_bound and not self.has_words


PLAIN = NumberStyle()
