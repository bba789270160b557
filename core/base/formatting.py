"""Lists, names and numbers as they read in a sentence."""

import math
import unicodedata
from collections.abc import Iterable, Sequence

from core.base.text import tr

#: Numbers outside this range get an exponent.
SMALLEST_PLAIN = 1e-4
LARGEST_PLAIN = 1e15
#: A share of a variance is rounded to this many decimals, so that all but rounding error reads as 100%.
SHARE_DECIMALS = 6


def listing(items: Sequence[object], most: int = 5) -> str:
    """Name the first few items and count the rest."""
    named = tr(", ").join(map(str, items[:most]))
    if len(items) <= most:
        return named
    return tr("{named} and {n:,} more", named=named, n=len(items) - most)


def quoted_listing(names: Iterable[str], most: int = 5) -> str:
    return listing([f"“{name}”" for name in names], most)


def paragraph(*sentences: object) -> str:
    """One after the other, but for the empty ones. Chinese has no space between them."""
    text = ""
    for sentence in filter(None, map(str, sentences)):
        text = tr("{sentence} {next}", sentence=text, next=sentence) if text else sentence
    return text


def one_line(text: str) -> str:
    """The text with each run of spaces and line breaks as one space."""
    return " ".join(text.split())


def display_width(text: str) -> int:
    """The places that a text takes in a terminal: two for Chinese characters and their like, and none for accents."""
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def shorten(text: str, most: int = 40) -> str:
    """A cell's text on one line, cut to fit in a sentence."""
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1] + "…"


def abridge(name: str, most: int = 40) -> str:
    """A column's name, cut in the middle: long names often differ only at their ends."""
    line = one_line(name)
    if len(line) <= most:
        return line
    half = most // 2
    return line[: half - 1] + "…" + line[-half:]


def readable(value: float, digits: int = 3) -> str:
    """A number for reading: grouped thousands, and decimals up to about `digits` significant digits."""
    if not math.isfinite(value):
        return "–"
    if value == 0:
        return "0"
    if not SMALLEST_PLAIN <= abs(value) < LARGEST_PLAIN:
        return f"{value:.{digits}g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float) -> str:
    """A share as a percentage that never rounds to none or all unless it is."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    if 0 < share < 0.01 or 0.99 < share < 1:
        return f"{share:.1%}"
    return f"{share:.0%}"
