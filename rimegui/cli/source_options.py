"""Sorts the options that say what a column's values mean: those about the source's columns must precede the steps."""

import csv
import io
from argparse import Namespace
from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.base.names import find_name
from rimegui.cli.entries import splits, typed_names

#: Each entry of these is a list of columns, and each of the others is A,B=VALUE.
_LISTS = ("numbers", "ordered", "reverse")
_VALUED = ("missing", "order", "points")


class Sorted(NamedTuple):
    for_source: Namespace
    for_the_rest: Namespace


def sorted_options(options: Namespace, names: Collection[str]) -> Sorted:
    """`names` are those of the source's columns. What is chosen for one stays with it if it comes through the steps."""
    for_source = Namespace()
    for_the_rest = Namespace(**vars(options))
    for option in (*_LISTS, *_VALUED):
        parted = [_parted(entry, names, is_valued=option in _VALUED) for entry in getattr(options, option)]
        setattr(for_source, option, [own for own, _ in parted if own is not None])
        setattr(for_the_rest, option, [other for _, other in parted if other is not None])
    # It says whether an order makes a scale, and holds for the table that comes out too.
    categories = (_parted(entry, names, is_valued=False) for entry in options.categories)
    for_source.categories = [own for own, _ in categories if own is not None]
    return Sorted(for_source, for_the_rest)


def _parted(entry: str, names: Collection[str], *, is_valued: bool) -> tuple[str | None, str | None]:
    """The entry for the source's columns, and for the others. Either is None if it names none."""
    readings = [(listing, "=" + value) for listing, value in reversed(splits(entry))] if is_valued else [(entry, "")]
    for listing, ending in readings:
        typed = typed_names(names, listing)
        own = [name for name in typed if find_name(name, names)]
        others = [name for name in typed if name not in own]
        # A longer reading that takes in a part of the value, as "A,B=1" of "A,B=1=2" would, has an equals sign left.
        if own and not any("=" in name for name in others):
            return _as_list(own) + ending, _as_list(others) + ending if others else None
    return None, entry


def _as_list(names: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()
