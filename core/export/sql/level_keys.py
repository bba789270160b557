"""Works out the `level_key` of a cell of any type, as far as it takes to tell a category's levels apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.folding import folded, full_width
from core.export.sql.numbers import truth_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.table.codes import number_or_none
from core.table.table import level_key

#: What importers store as booleans. PostgreSQL's takes all of these, and the others some.
_TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on"), 1.0),
    **dict.fromkeys(("false", "f", "no", "n", "off"), 0.0),
}
#: A whole number of more digits may be stored exactly, yet share a double with others.
_LONG_NUMBER = re.compile(r"\s*[-+]?[0-9]{16,}\s*")
_THREE_NUMBERS = re.compile(r"\s*([0-9]{1,4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,4})\s*")


def key_in(cell: Node, known: Sequence[str], notation: Notation, stages: Stages) -> Node:
    """A cell that has the key of one of the `known` texts gives that key. Any other gives some other text."""
    dialect = stages.dialect
    keys = list(dict.fromkeys(map(level_key, known)))
    # From the commonest, which wins where an importer has stored two levels alike.
    spellings = list(dict.fromkeys([*notation.spellings, *filter(None, known)]))
    text = dialect.text(cell)

    exact: dict[str, list[str]] = defaultdict(list)
    for spelling in notation.spellings:
        exact[level_key(spelling)].append(spelling)
    branches = [(sql.is_null(cell), dialect.string(""))]
    for key, written in exact.items():
        branches.append((sql.is_among(text, [dialect.string(spelling) for spelling in written]), dialect.string(key)))

    unseen = [*stored_keys(cell, spellings, dialect), folded(text, keys, spellings=spellings, dialect=dialect)]
    found = stages.define("key", sql.case(branches, sql.first_present(*unseen)))
    capitals = sorted({key.upper() for key in keys if len(key) == 1 and key.lower() != key.upper()})
    if not capitals:
        return found
    return stages.define("key", _with_capitals(found, capitals, text=text, dialect=dialect))


def _with_capitals(key: Node, capitals: Iterable[str], text: Node, dialect: Dialect) -> Node:
    """A single letter keeps its case."""
    branches = []
    for capital in capitals:
        without_it = dialect.replaced(text, dict.fromkeys([capital, full_width(capital)], ""))
        was_capital = sql.all_of(sql.equal(key, dialect.string(capital.lower())), sql.unequal(text, without_it))
        branches.append((was_capital, dialect.string(capital)))
    return sql.case(branches, key)


def stored_keys(
    cell: Node, spellings: Sequence[str], dialect: Dialect, key_of: Callable[[str], str] = level_key
) -> list[Node]:
    """Readings of a cell that an importer has stored as a boolean, a number or a date, and so spells another way."""
    numbers: dict[float, str] = {}
    long_numbers: dict[str, str] = {}
    for spelling in spellings:
        value = _TRUTHS.get(spelling.strip().lower(), number_or_none(spelling))
        if _LONG_NUMBER.fullmatch(spelling):
            long_numbers.setdefault(str(int(spelling)), key_of(spelling))
        if value is not None:
            numbers.setdefault(value, key_of(spelling))

    def look_up(subject: Node, keys: dict[str, str]) -> Node:
        return sql.lookup(subject, [(dialect.string(stored), dialect.string(key)) for stored, key in keys.items()])

    readings = []
    if long_numbers:
        readings.append(look_up(dialect.text(cell), long_numbers))
    if numbers:
        stored = dialect.plain_number(cell)
        if dialect.has_booleans:
            stored = sql.first_present(stored, truth_in(cell, dialect))
        readings.append(
            sql.lookup(stored, [(sql.number(value), dialect.string(key)) for value, key in numbers.items()])
        )
    if dates := _stored_dates(spellings, key_of):
        readings.append(look_up(sql.part_of(dialect.text(cell), 1, len("2024-01-31")), dates))
    return [sql.when(dialect.is_typed(cell), sql.first_present(*readings))] if readings else []


def _stored_dates(spellings: Iterable[str], key_of: Callable[[str], str]) -> dict[str, str]:
    """The key for each date as which one of these may be stored: with the year, the day or the month first."""
    found = {key_of(spelling): match for spelling in spellings if (match := _THREE_NUMBERS.fullmatch(spelling))}
    keys: dict[str, str] = {}
    for order in ((1, 2, 3), (3, 2, 1), (3, 1, 2)):
        dates = {key: [int(match[place]) for place in order] for key, match in found.items()}
        # An importer reads a whole column in one order.
        if any(month > 12 or day > 31 for _, month, day in dates.values()):
            continue
        for key, (year, month, day) in dates.items():
            for century in (0, 1900, 2000) if year < 100 else (0,):
                keys.setdefault(f"{century + year:04}-{month:02}-{day:02}", key)
    return keys
