"""Places that are written as text, and the offer to compute their latitudes and longitudes.

Formulas do the reading, so Apply and SQL need nothing more, and the user can see and change it.
"""

import re
from dataclasses import dataclass

import numpy as np

from core.base.arrays import spaced
from core.base.formatting import quoted_listing
from core.base.names import unused_name
from core.base.text import Text
from core.prepare.offers.offer import Offer, option
from core.prepare.places.recognising import are_likely_places, find_places, named_pairs
from core.steps.references import reference
from core.steps.stepped_table import stepping_of
from core.steps.steps import Compute
from core.table.cells import take
from core.table.table import Column, Table

#: A column is judged by this many of its cells, of which this share of those that are filled must be in one form.
_SAMPLE = 200
_LEAST_SHARE = 0.8
#: Longer than any coordinate.
_TO_THE_END = 99

#: With fewer decimals than this, a pair of numbers is as likely to be something else.
_FINE = r"-?\d{1,3}\.\d{3,}"
_LATITUDE_FIRST = re.compile(rf"[(\[]?(?P<latitude>{_FINE}) *, *(?P<longitude>{_FINE})[)\]]?")
#: Well-known text, as databases of maps write it.
_LONGITUDE_FIRST = re.compile(rf"POINT ?\((?P<longitude>{_FINE}) (?P<latitude>{_FINE})\)")

_DEGREE = "°º"
_MINUTE = "'′’"
_SECOND = '"″”'
_NUMBER = r"\d+(?:\.\d+)? *"
_SIDE = "[NSEW]"
_DECIMAL = re.compile(rf"{_SIDE}? *-?{_NUMBER}[{_DEGREE}]? *{_SIDE}?")
_SEXAGESIMAL = re.compile(
    rf"{_SIDE}? *-?{_NUMBER}([{_DEGREE}]) *{_NUMBER}([{_MINUTE}]) *(?:{_NUMBER}([{_SECOND}]|''))? *{_SIDE}?"
)


@dataclass(frozen=True, kw_only=True)
class _Reading:
    columns: tuple[str, ...]
    #: The formulas.
    latitude: str
    longitude: str


def offer_to_read_places(table: Table) -> Offer | None:
    """None for a table that has a place as numbers, or in which one has been computed."""
    texts = [column for column in table.columns if column.kind in ("text", "category")]
    if not texts and not any(column.number_style.unit for column in table.columns):
        return None
    readings = [*map(_of_one_column, texts), *(_of_two_columns(*pair) for pair in named_pairs(table))]
    reading = next(filter(None, readings), None)
    if reading is None or find_places(table):
        return None
    formulas = {step.formula for step in stepping_of(table).steps if isinstance(step, Compute)}
    if reading.latitude in formulas:
        return None
    taken = set(table.named)
    steps = (
        Compute(unused_name("Latitude °", taken), reading.latitude),
        Compute(unused_name("Longitude °", taken), reading.longitude),
    )
    names = quoted_listing(reading.columns)
    return Offer(
        question=Text("Read the places?"),
        detail=Text("Places are written as text in {names}. Two new columns can hold them as degrees.", names=names),
        label=Text("Read the places"),
        running_label=Text("Read the places and run"),
        declining_label=Text("Leave them as text"),
        steps=steps,
        options=" ".join(option("--compute", f"{step.name} = {step.formula}") for step in steps),
        untaken=Text("The places in {names} are text, and were not measured on the globe.", names=names),
    )


def _of_one_column(column: Column) -> _Reading | None:
    cells = _some_cells(column)
    text = reference(column.name)
    if _are_mostly_pairs(cells, _LATITUDE_FIRST):
        latitude, longitude = _parts(_without(text, _among("()[]", cells)), ",")
    elif _are_mostly_pairs(cells, _LONGITUDE_FIRST):
        longitude, latitude = _parts(f"TRIM({_without(text, ['POINT', '(', ')'])})", " ")
    else:
        return None
    return _Reading(columns=(column.name,), latitude=latitude, longitude=longitude)


def _of_two_columns(latitude: Column, longitude: Column) -> _Reading | None:
    of_latitude = _degrees_in(latitude, sides=("N", "S"))
    of_longitude = _degrees_in(longitude, sides=("E", "W"))
    are_numbers = (of_latitude, of_longitude) == (reference(latitude.name), reference(longitude.name))
    if not of_latitude or not of_longitude or are_numbers:
        return None
    return _Reading(columns=(latitude.name, longitude.name), latitude=of_latitude, longitude=of_longitude)


def _degrees_in(column: Column, sides: tuple[str, str]) -> str | None:
    """A formula, if the column holds degrees."""
    _, negative_side = sides
    text = reference(column.name)
    if column.kind == "number":
        # Where every cell has the same side, the reader has taken that for a unit.
        return f"-{text}" if column.number_style.unit.endswith(negative_side) else text
    cells = _some_cells(column)
    # Every mark of a side is allowed for, since the sample may lack the rarer one.
    bare = _without(text, [*sides, "-"])
    if _mostly(cells, _DECIMAL):
        size = f"VALUE(TRIM({_without(bare, _among(_DEGREE, cells))}))"
    elif matches := _mostly(cells, _SEXAGESIMAL):
        size = _sexagesimal(bare, max(matches, key=lambda match: bool(match[3])))
    else:
        return None
    return f"IF(OR(CONTAINS({text}, '{negative_side}'), CONTAINS({text}, '-')), -1, 1) * {size}"


def _sexagesimal(text: str, example: re.Match[str]) -> str:
    """With the marks that the example has after its degrees, its minutes and any seconds."""
    degree, minute, second = example.groups()
    degree_at = f"SEARCH({_quoted(degree)}, {text})"
    minute_at = f"SEARCH({_quoted(minute)}, {text})"
    terms = [
        f"VALUE(TRIM(LEFT({text}, {degree_at} - 1)))",
        f"VALUE(TRIM(MID({text}, {degree_at} + 1, {minute_at} - {degree_at} - 1))) / 60",
    ]
    if second:
        rest = _without(f"MID({text}, {minute_at} + 1, {_TO_THE_END})", [second])
        terms.append(f"IFBLANK(VALUE(TRIM({rest})), 0) / 3600")
    return f"({' + '.join(terms)})"


def _parts(text: str, separator: str) -> tuple[str, str]:
    """The formulas of the numbers before and after it."""
    at = f"SEARCH('{separator}', {text})"
    return f"VALUE(TRIM(LEFT({text}, {at} - 1)))", f"VALUE(TRIM(MID({text}, {at} + 1, {_TO_THE_END})))"


def _without(text: str, marks: list[str]) -> str:
    for mark in marks:
        text = f"SUBSTITUTE({text}, {_quoted(mark)}, '')"
    return text


def _quoted(mark: str) -> str:
    return f'"{mark}"' if mark[0] in _MINUTE else f"'{mark}'"


def _among(marks: str, cells: list[str]) -> list[str]:
    return [mark for mark in marks if any(mark in cell for cell in cells)]


def _some_cells(column: Column) -> list[str]:
    cells = take(column.cells, spaced(len(column.cells), _SAMPLE)).to_pylist()
    return [cell.strip() for cell in cells if cell and cell.strip()]


def _mostly(cells: list[str], form: re.Pattern[str]) -> list[re.Match[str]]:
    """The matches, if enough of the cells are in this form."""
    matches = [match for cell in cells if (match := form.fullmatch(cell))]
    return matches if len(matches) >= _LEAST_SHARE * len(cells) else []


def _are_mostly_pairs(cells: list[str], form: re.Pattern[str]) -> bool:
    pairs = [(float(match["latitude"]), float(match["longitude"])) for match in _mostly(cells, form)]
    return bool(pairs) and are_likely_places(*np.array(pairs).T)
