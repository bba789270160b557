"""Margins of error, standard errors and confidence bounds, which say how sure an estimate is and are not traits."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from core.prepare.roles.evidence import Evidence, neighbours
from core.prepare.roles.names import PLUS_OR_MINUS, Name, entries

#: The US Census Bureau's letters for an estimate and its margin, as in "B01_001E" and "B01_001M". P is for percent.
_ESTIMATE_OF_LETTERS = {"m": "e", "pm": "pe", "mp": "ep"}
#: Bounds enclose their estimate in this share of rows. Rounding and codes for "missing" spoil the others.
_ENCLOSED_SHARE = 0.95
#: If this many errors each have a further statistic beside the estimate, they are the table's features.
_FEWEST_FAMILIES = 3

#: For each stem, the columns that are named after it, by the word that they add. The stem alone adds "".
Families = dict[str, dict[str, Evidence]]


def find_margins(columns: Sequence[Evidence]) -> list[Evidence]:
    """`columns` are all of the table's."""
    numbers = [column for column in columns if column.is_number and not column.is_scale and column.distinct > 2]
    found = {column for column in numbers if column.mentions("names.margin")}
    marked = [column for column in numbers if column not in found and _is_marked(_name_of(column))]
    if marked:
        families = _families(numbers)
        found.update(column for column in marked if _has_lettered_estimate(column, families))
        found.update(_errors(marked, families, columns))
        found.update(_bounds(marked, columns))
    # With no estimate in the table, they are what it is about.
    return [column for column in numbers if column in found] if len(found) < len(numbers) else []


def _name_of(column: Evidence) -> Name:
    """Brackets that hold only an error's word are a part of the name: "Homes (±)" is "Homes ±"."""
    name = column.own_name
    if not name.aside:
        return name
    aside = Name(name.aside)
    if aside.is_one_of("names.error") or aside.is_one_of("margins.direction"):
        return Name(name.words + name.aside)
    return name


def _is_marked(name: Name) -> bool:
    has_letters = not _ESTIMATE_OF_LETTERS.keys().isdisjoint(name.words[:1] + name.words[-1:])
    return has_letters or _stem(name, "names.error") is not None or _side_of(name) is not None


def _stem(name: Name, kind: str) -> str | None:
    """The rest of a name that starts or ends with a phrase of the list."""
    rest = name.before(kind) or name.after(kind)
    return None if rest is None else rest.joined


def _families(numbers: Sequence[Evidence]) -> Families:
    families: Families = defaultdict(dict)
    for column in numbers:
        words = _name_of(column).words
        families[_name_of(column).joined][""] = column
        if len(words) > 1:
            families["".join(words[:-1])][words[-1]] = column
            families["".join(words[1:])][words[0]] = column
    return families


def _has_lettered_estimate(column: Evidence, families: Families) -> bool:
    words = _name_of(column).words
    for letters, stem in ((words[-1], words[:-1]), (words[0], words[1:])):
        family = families.get("".join(stem), {})
        # The parts of a question, "Q1a" to "Q1m", have an e and an m too.
        has_other_letters = any(len(word) == 1 and word.isalpha() and word not in "em" for word in family)
        if _ESTIMATE_OF_LETTERS.get(letters) in family and not has_other_letters:
            return True
    return False


def _errors(marked: Sequence[Evidence], families: Families, columns: Sequence[Evidence]) -> list[Evidence]:
    """Those named as "x_se" is, beside an "x" or an "x_mean".

    In a table of "radius_mean", "radius_se", "radius_worst" and the like, the error is one of several statistics that
    were taken of each thing to describe it: how much it varies. Those stay.
    """
    further_statistics = {}
    for column in marked:
        stem = _stem(_name_of(column), "names.error")
        if stem is None or _is_a_difference(column):
            continue
        family = families.get(stem, {})
        if stem:
            estimates = [other for word, other in family.items() if not word or word in entries("margins.estimate")]
        else:
            estimates = [other for other in neighbours(column, columns) if other.mentions("margins.estimate")]
        is_a_direction = not entries("margins.direction").isdisjoint(family)
        if not is_a_direction and any(_is_smaller(column, estimate) for estimate in estimates):
            further_statistics[column] = [word for word, other in family.items() if _is_further_statistic(word, other)]
    counts = Counter(word for words in further_statistics.values() for word in words)
    return [
        column for column, words in further_statistics.items() if all(counts[word] < _FEWEST_FAMILIES for word in words)
    ]


def _is_a_difference(column: Evidence) -> bool:
    """No error is negative, but for a code for "missing". A team's "Goals +/-" is as often as not."""
    if PLUS_OR_MINUS in _name_of(column).words:
        return column.facts.low < 0
    return bool(np.median(column.sampled_values) < 0)


def _is_further_statistic(word: str, column: Evidence) -> bool:
    belongs_to_estimate = word in entries("margins.estimate") or word in entries("margins.sample_size")
    return bool(word) and not belongs_to_estimate and not _is_marked(_name_of(column))


def _is_smaller(error: Evidence, estimate: Evidence) -> bool:
    return estimate.is_number and bool(np.median(error.sampled_values) < np.abs(estimate.sampled_values).max())


def _side_of(name: Name) -> str | None:
    """The list of the side that a name such as "rate_lower" or "ci_high" gives."""
    for side in ("names.lower", "names.upper"):
        if name.is_short and name.mentions(side):
            return side
    return None


def _bounds(marked: Sequence[Evidence], columns: Sequence[Evidence]) -> list[Evidence]:
    """A lower and an upper bound side by side, with a column next to them that they enclose."""
    sides = {column: _side_of(_name_of(column)) for column in marked}
    found = []
    for lower in (column for column in marked if sides[column] == "names.lower"):
        for upper in neighbours(lower, columns, reach=2):
            if sides.get(upper) != "names.upper":
                continue
            nearby = {*neighbours(lower, columns, reach=2), *neighbours(upper, columns, reach=2)}
            if any(_enclose(lower, upper, other) for other in nearby if other.is_number and not sides.get(other)):
                found += [lower, upper]
    return found


def _enclose(lower: Evidence, upper: Evidence, estimate: Evidence) -> bool:
    rows = np.count_nonzero(~np.isnan(lower.sample + upper.sample + estimate.sample))
    enclosed = np.count_nonzero((lower.sample <= estimate.sample) & (estimate.sample <= upper.sample))
    return bool(rows and enclosed >= _ENCLOSED_SHARE * rows)
