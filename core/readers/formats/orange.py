"""Orange's .tab: delimited text whose header declares each column's kind.

The header has three lines (names, types and flags), or one in which names look like `C#Age` and `cD#Species`.
"""

import codecs
import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.raw import RawColumn, RawTable
from core.readers.text.delimited import read_delimited
from core.readers.values.cell_kinds import cell_kind, is_missing
from core.readers.values.numbers import parse_numbers
from core.table.cells import is_one_of
from core.table.meaning import Kind, Purpose
from core.table.table import ReadOptions

_KINDS: dict[str, Kind] = {
    "continuous": "number",
    "numeric": "number",
    "c": "number",
    "n": "number",
    "discrete": "category",
    "categorical": "category",
    "d": "category",
    "string": "text",
    "text": "text",
    "s": "text",
    "time": "date",
    "t": "date",
}
#: The types and flags that are hardly ever cells of another table.
_TELLING_WORDS = frozenset(["continuous", "discrete", "class", "meta", "ignore"])
_FLAG = re.compile(r"class|meta|ignore|weight|[cmiw]|.+=.*")
_PURPOSES: tuple[Purpose, ...] = ("class", "meta", "ignore", "weight")
#: Stands between flags, and between the values that a type may list. One inside a value has a backslash before it.
_SPACE = re.compile(r"(?<!\\) +")
#: How Orange writes a missing number, besides the ways that any file may.
_MISSING = ("~", ".")

#: The last match is an empty one at the end of the text.
_LINE = re.compile(rb"([^\r\n]*+)(?:\r\n|\r|\n|\Z)")
#: Under a title, the types are looked for in so many lines, and only by the words that mean nothing else.
_HEAD_LINES = 12
_SPELLED_TYPE = re.compile(rb"(?:^|[\t,;])(?:continuous|discrete)(?:[\t,;]|$)")
#: Orange's own two, and that of a spreadsheet that saved the file again.
_SEPARATORS = ("\t", ",", ";")
#: A capital is the type, and a small letter a flag.
_FLAGGED_NAME = re.compile(r"(?P<letters>[cmiw]?[CDST]|[CDST]?[cmiw])#(?P<name>(?!\d+$)\w.*)", re.DOTALL)


@dataclass(frozen=True)
class _Header:
    """One of three lines."""

    separator: str
    #: Each column's kind, or None where the cells are left to show it.
    kinds: list[Kind | None]
    #: What each column is for, where a flag says so.
    purposes: list[Purpose | None]
    #: The lines, from 1, of the names and of the flags.
    first_line: int
    last_line: int
    #: The text with the names in place of the flags, and nothing else of the header. Every row keeps its line.
    plain_text: bytes


def read_delimited_or_orange(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    header = _three_line_header(data, options)
    if header is None:
        raw = yield from read_delimited(data, options)
        _take_flags_from_names(raw)
        return raw

    plain_options = replace(options, separator=header.separator, header_row=header.last_line)
    raw = yield from read_delimited(header.plain_text, plain_options)
    raw.options = replace(raw.options, header_row=header.first_line, decimal=_decimal_mark(raw.options))
    places = [place for place, name in enumerate(raw.header) if name is not None]
    kind_at = dict(enumerate(header.kinds))
    purpose_at = dict(enumerate(header.purposes))
    for place, column in zip(places, raw.columns, strict=True):
        column.meaning = replace(column.meaning, purpose=purpose_at.get(place))
        _declare(column, kind_at.get(place), raw.options.decimal)
    return raw


def _three_line_header(data: Bytes, options: ReadOptions) -> _Header | None:
    lines = list(islice(_LINE.finditer(data), _HEAD_LINES))
    at_types = next((place for place, line in enumerate(lines) if place and _SPELLED_TYPE.search(line[1])), 1)
    at_names = max((place for place in range(at_types) if lines[place][1].strip()), default=None)
    if at_names is None or at_types + 2 >= len(lines) or options.header_row not in (None, at_names + 1):
        return None
    names_line = lines[at_names]
    separator = options.separator or max(_SEPARATORS, key=lambda each: names_line[1].count(each.encode()))
    if separator not in _SEPARATORS:
        return None
    width = len(_cells(names_line[1], separator))
    types, *below = (_cells(line[1], separator) for line in lines[at_types : at_types + 4])
    at_flags = at_types + 1
    # An empty line mostly says that there are no flags, but it may only stand before them.
    if len(below) == 3 and not any(below[0]) and _are_spelled_flags(below[1]):
        at_flags += 1
        del below[0]
    flags, first_row = below[:2]
    if width < 2 or any(types[width:]) or not _declare_columns(types, flags, first_row):
        return None

    names = names_line[1].removeprefix(codecs.BOM_UTF8)
    gap = b"\r\n" * (at_flags - at_names)
    return _Header(
        separator=separator,
        kinds=list(map(_kind_of, types)),
        purposes=[_purpose_of(_SPACE.split(cell)) for cell in flags],
        first_line=at_names + 1,
        last_line=at_flags + 1,
        plain_text=data[: names_line.start()] + gap + names + data[lines[at_flags].end(1) :],
    )


def _decimal_mark(options: ReadOptions) -> str | None:
    """Orange writes a point. Semicolons show that another program has been at the file."""
    return options.decimal or (None if options.separator == ";" else ".")


def _cells(line: bytes, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line.decode()], delimiter=separator))]


def _kind_of(declared_type: str) -> Kind | None:
    lists_values = bool(_SPACE.search(declared_type))
    return "category" if lists_values else _KINDS.get(declared_type)


def _purpose_of(flags: Iterable[str]) -> Purpose | None:
    """Each flag is a purpose, or its first letter."""
    given = set(flags)
    return next((purpose for purpose in _PURPOSES if purpose in given or purpose[0] in given), None)


def _are_spelled_flags(cells: list[str]) -> bool:
    return any(cells) and all(cell in _TELLING_WORDS and _FLAG.fullmatch(cell) for cell in cells if cell)


def _declare_columns(types: list[str], flags: list[str], first_row: list[str]) -> bool:
    """Whether these are Orange's types and flags. Rows of grades or units can be single letters too."""
    all_flags = [flag for cell in flags if cell for flag in _SPACE.split(cell)]
    if not all(_kind_of(cell) for cell in types if cell) or not all(map(_FLAG.fullmatch, all_flags)):
        return False
    if not _TELLING_WORDS.isdisjoint([*types, *all_flags]):
        return True
    if any(
        _kind_of(own) == "number" and cell_kind(cell) == "number" for own, cell in zip(types, first_row, strict=False)
    ):
        return True
    return not all_flags and len(types) > 1 and set(types) == {"d"}


def _take_flags_from_names(raw: RawTable) -> None:
    """Only where all the names with a "#" are of Orange's form, since "C#" is also a language and a note."""
    marked = [column for column in raw.columns if "#" in column.name]
    matches = [match for column in marked if (match := _FLAGGED_NAME.fullmatch(column.name.strip()))]
    if not matches or len(matches) < len(marked):
        return
    is_lone_letter = len(matches) == 1 and len(matches[0]["letters"]) == 1
    if is_lone_letter and raw.options.separator != "\t":
        return
    raw.options = replace(raw.options, decimal=_decimal_mark(raw.options))
    for column, match in zip(marked, matches, strict=True):
        column.name = match["name"]
        column.meaning = replace(column.meaning, purpose=_purpose_of(match["letters"]))
        declared_type = "".join(filter(str.isupper, match["letters"]))
        _declare(column, _KINDS.get(declared_type.lower()), raw.options.decimal)


def _declare(column: RawColumn, kind: Kind | None, decimal: str | None) -> None:
    if kind != "number":
        column.kind = kind
        return
    if decimal is None:
        return
    values = parse_numbers(column.cells, decimal)
    unread = column.cells.filter(np.isnan(values))
    # With stray text it is judged like any other column, so that a notice points to the strays.
    if (is_missing(unread) | is_one_of(unread, _MISSING)).all():
        column.kind = kind
        column.values = values
