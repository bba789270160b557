"""Sorts the options that say what a column's values mean: those about the source's columns must precede the steps."""

import csv
import io
from argparse import Namespace
from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.base.names import find_name
from core.steps.stepped_table import lines_of
from core.table.table import Table
from rimegui.cli.entries import splits, typed_names

#: Each entry of these is a list of columns, and each of the others is A,B=VALUE.
_LISTS = ("numbers", "ordered", "reverse")
_VALUED = ("missing", "order", "points")
#: It says whether an order of the source's makes a scale, and may also name a measure that is called after its column.
_FOR_BOTH = "categories"
_ALL = (*_LISTS, *_VALUED, _FOR_BOTH)


class _Parted(NamedTuple):
    """An entry for some of its columns, and for the others. Either is None if it names none."""

    own: str | None
    other: str | None


def for_the_source(options: Namespace, lines: Table) -> Namespace:
    """What is chosen for one of its columns stays with it if it comes through the steps."""
    chosen = Namespace()
    for option in _ALL:
        parted = (_parted(entry, lines.named, option) for entry in getattr(options, option))
        setattr(chosen, option, [each.own for each in parted if each.own is not None])
    return chosen


def for_the_rest(options: Namespace, table: Table) -> Namespace:
    """All the options, but for what `for_the_source` has dealt with. `table` is what the steps made."""
    chosen = Namespace(**vars(options))
    source_names = lines_of(table).named.keys()
    for option in _ALL:
        names = source_names - table.named.keys() if option == _FOR_BOTH else source_names
        parted = (_parted(entry, names, option) for entry in getattr(options, option))
        setattr(chosen, option, [each.other for each in parted if each.other is not None])
    return chosen


def _parted(entry: str, names: Collection[str], option: str) -> _Parted:
    readings = [(entry, "")]
    if option in _VALUED:
        readings = [(listing, "=" + value) for listing, value in reversed(splits(entry))]
    for listing, ending in readings:
        typed = typed_names(names, listing)
        own = [name for name in typed if find_name(name, names)]
        others = [name for name in typed if name not in own]
        # A longer reading that takes in a part of the value, as "A,B=1" of "A,B=1=2" would, has an equals sign left.
        if own and not any("=" in name for name in others):
            return _Parted(_as_list(own) + ending, _as_list(others) + ending if others else None)
    return _Parted(None, entry)


def _as_list(names: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()
