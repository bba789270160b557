"""The columns by which the rows of two tables are recognised, and those that are taken unless the user chooses."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from core.base.names import find_name
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.prepare.recipe import Recipe
from core.prepare.roles.identifiers import names_an_id
from core.prepare.roles.names import Name
from core.steps.stepped_table import row_keys_of
from core.table.table import Column, Table

MATCHING = Progress(Text("Matching the rows"), 0.0)

#: A column is judged by its first rows, since a log's IDs repeat in neighbouring lines.
_JUDGED_ROWS = 20_000
#: A column that is named as an ID may repeat a few values, of which the user is then warned. With fewer different
#: values than this share of its rows, it names something else than the row, such as its shop.
_NAMED_DISTINCT_SHARE = 0.7


class IdColumns(NamedTuple):
    """By their names in each table. Several make an ID together, as the keys of a roll-up may."""

    before: tuple[str, ...]
    after: tuple[str, ...]


def namesakes(names: tuple[str, ...], table: Table, renamed: Mapping[str, str]) -> tuple[str, ...] | None:
    """What the table calls these columns of another, or None unless it has them all."""
    found = [find_name(renamed.get(name, name), table.named) for name in names]
    return None if None in found else tuple(filter(None, found))


def default_ids(before: Table, after: Table, recipe: Recipe, renamed: Mapping[str, str]) -> Task[IdColumns | None]:
    """A roll-up's keys, or a column that is named as an ID, or one that names each row. `recipe` is the first's."""
    keys = row_keys_of(before)
    if keys and (own_keys := namesakes(keys, after, renamed)):
        return IdColumns(keys, own_keys)
    merits: dict[IdColumns, tuple[bool, float]] = {}
    for name in recipe.names("describe", "ignore"):
        own_names = namesakes((name,), after, renamed)
        if not own_names:
            continue
        yield MATCHING
        columns = (before.named[name], after.named[own_names[0]])
        is_named = names_an_id(Name.of(name))
        if not is_named and not _could_name_rows(columns[0], is_ignored=recipe.role(name) == "ignore"):
            continue
        distinct = min(map(_distinct_share, columns))
        if distinct >= (_NAMED_DISTINCT_SHARE if is_named else 1):
            merits[IdColumns((name,), own_names)] = (is_named, distinct)
    return max(merits, key=merits.__getitem__, default=None)


def _could_name_rows(column: Column, *, is_ignored: bool) -> bool:
    """Amounts and times may all differ too, and a row's number is another row's in the next file."""
    if column.is_code or column.values is None:
        return column.kind != "date"
    values = column.values[:_JUDGED_ROWS]
    counts_rows = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return is_ignored and not counts_rows and bool((values == np.floor(values)).all())


def _distinct_share(column: Column) -> float:
    cells = column.cells[:_JUDGED_ROWS]
    return float(pc.count_distinct(cells).as_py() / len(cells))
