"""The vocabulary's units and magnitudes, and what each ending of a number multiplies it by."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeVar

from core.base import vocabulary
from core.readers.values.numbers import CURRENCIES
from core.table.number_style import NumberStyle, Side

T = TypeVar("T")

#: Endings are compared without these, so that "sq. ft." is "sqft" and "(e)" is "e".
UNCOMPARED = " \u00a0\u202f.()"
_WITHOUT_UNCOMPARED = str.maketrans("", "", UNCOMPARED)
_PERCENT = Fraction(1, 100)
#: Before a unit, any other single letter may be a prefix of its own: mW is no million watts, and TEUR no trillion.
_LETTERS_BEFORE_A_UNIT = "kK"
_LETTERS_BEFORE_A_WORD = "kKMB"
_LONGEST_SYMBOL = 3
_LETTERS_BEFORE_A_CURRENCY = "kKmMbB"


class Unit(NamedTuple):
    #: Units convert to each other if they have the same base.
    base: str
    size: Fraction


def key_of(ending: str) -> str:
    return ending.translate(_WITHOUT_UNCOMPARED)


def unit_of(key: str) -> Unit | None:
    """A rate of known units, such as mg/dl or the /hr of $12/hr, is known too, but converts to no other."""
    if key in _units():
        return _units()[key]
    above, slash, below = key.partition("/")
    is_rate = slash and (not above or above in _units()) and (below in _units() or below in _rate_words())
    return Unit(key, Fraction(1)) if is_rate else None


def is_same_unit(first: str, second: str) -> bool:
    unit = unit_of(key_of(first))
    return unit is not None and unit == unit_of(key_of(second))


def is_currency(key: str) -> bool:
    unit = unit_of(key)
    return unit is not None and unit.base in _currency_bases()


def plain_currency(key: str) -> str:
    """The currency that a unit counts, as € for TEUR. Empty for any other unit."""
    unit = unit_of(key)
    if unit is None or not is_currency(key):
        return ""
    return key if unit.size == 1 else unit.base


def unit_named_by(key: str) -> str:
    """The unit in an ending, perhaps after a magnitude, as in 万人. Empty if there is none."""
    rests = (key[place:] for place in range(len(key)) if not place or key[:place] in magnitudes())
    return next((rest for rest in rests if unit_of(rest)), "")


@cache
def magnitudes() -> Mapping[str, Fraction]:
    return _in_any_case({key: Fraction(size) for key, size in _definitions(vocabulary.words("units.magnitude"))})


@cache
def side_marks() -> Mapping[str, Side]:
    """The side of an account that each mark stands for."""
    marks: dict[Side, frozenset[str]] = {
        "debit": vocabulary.words("units.debit"),
        "credit": vocabulary.words("units.credit"),
    }
    return {mark: side for side in marks for mark in marks[side]}


@cache
def factors_of(style: NumberStyle) -> Mapping[str, float]:
    """Every ending that a column of this style may have, as its key, and what it multiplies the digits by."""
    own = _spellings_of(style.unit)
    if style.form == "flags":
        endings = {unit + flag: size for unit, size in own.items() for flag in vocabulary.words("units.flag")}
    elif style.form == "sides":
        signs = {mark: -1 if side == style.negative_side else 1 for mark, side in side_marks().items()}
        endings = {unit + mark: size * sign for unit, size in own.items() for mark, sign in signs.items()}
    else:
        endings = _multiples(style, own)
    if style.form == "units" or is_currency(style.unit):
        endings |= _conversions_to(style.unit)
    endings |= own | {"%": _PERCENT}
    return {key: float(size) for key, size in sorted(endings.items())}


def seconds_by_word() -> Mapping[str, float]:
    """The words for the parts of a duration. There "m" is a minute, and the capitals are those of ISO 8601."""
    second = _units()["s"]
    words = {key: unit.size / second.size for key, unit in _units().items() if unit.base == second.base}
    further = {"m": "min", "M": "min", "S": "s", "H": "h", "D": "d", "DT": "d"}
    further |= dict.fromkeys(vocabulary.words("units.pace"), "min")
    words |= {word: words[meaning] for word, meaning in further.items()}
    return {key: float(seconds) for key, seconds in sorted(words.items())}


def _spellings_of(key: str) -> dict[str, Fraction]:
    """No unit at all, and the column's own. A currency is written in several ways, even within one column."""
    spellings = {"": Fraction(1), key: _PERCENT if key.startswith("%") else Fraction(1)}
    if is_currency(key):
        spellings |= {other: size for other, size in _conversions_to(key).items() if other in CURRENCIES}
    if key and not unit_of(key):
        spellings |= dict.fromkeys(_singulars_of(key), spellings[key])
    return spellings


def _singulars_of(key: str) -> list[str]:
    """What a word that the vocabulary lacks may be after a 1."""
    endings = (entry.partition(" = ") for entry in sorted(vocabulary.words("units.plural")))
    return [key.removesuffix(plural) + singular for plural, _, singular in endings if key.endswith(plural)]


def _multiples(style: NumberStyle, own: Mapping[str, Fraction]) -> dict[str, Fraction]:
    # Shops write "2K+ sold".
    joints = ("", "+") if style.form == "units" and not unit_of(style.unit) else ("",)
    return {
        word + joint + unit: magnitude * size
        for unit, size in own.items()
        for word, magnitude in magnitudes().items()
        for joint in joints
        if _may_stand_before(word, unit, style)
    }


def _may_stand_before(magnitude: str, unit: str, style: NumberStyle) -> bool:
    if magnitude in side_marks() and (not unit or is_currency(unit)):
        return style.has_crores
    is_a_letter = magnitude.isascii() and len(set(magnitude.lower())) == 1
    if not is_a_letter:
        return True
    if style.form == "units":
        letters = _LETTERS_BEFORE_A_WORD if len(unit) > _LONGEST_SYMBOL else _LETTERS_BEFORE_A_UNIT
        return bool(unit) and magnitude in letters
    return not unit or magnitude in _LETTERS_BEFORE_A_CURRENCY


def _conversions_to(key: str) -> dict[str, Fraction]:
    own = unit_of(key)
    if own is None:
        return {}
    return {other: unit.size / own.size for other, unit in _units().items() if unit.base == own.base}


@cache
def _currency_bases() -> frozenset[str]:
    return frozenset(_units()[key_of(currency)].base for currency in CURRENCIES)


@cache
def _rate_words() -> frozenset[str]:
    return vocabulary.words("units.per")


@cache
def _units() -> Mapping[str, Unit]:
    sizes = {key_of(currency): "" for currency in CURRENCIES} | dict(_definitions(vocabulary.words("units.unit")))

    def resolved(key: str) -> Unit:
        if not sizes[key]:
            return Unit(key, Fraction(1))
        count, _, other = sizes[key].partition(" ")
        unit = resolved(key_of(other))
        return Unit(unit.base, Fraction(count) * unit.size)

    return _in_any_case({key: resolved(key) for key in sizes})


def _definitions(entries: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Each spelling's key and its size, from entries such as "lb | lbs = 453.59237 g". A base unit has no size."""
    for entry in sorted(entries):
        spellings, _, size = entry.partition(" = ")
        first, *others = map(key_of, spellings.split(" | "))
        yield first, size
        yield from ((other, size or f"1 {first}") for other in others)


def _in_any_case(by_key: dict[str, T]) -> dict[str, T]:
    """With "KG" and "Kg" beside "kg". A single letter keeps its case, and a listed spelling its meaning."""
    longer = [key for key in by_key if len(key) > 1]
    return {recased(key): by_key[key] for key in longer for recased in (str.capitalize, str.upper)} | by_key
