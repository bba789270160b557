"""Finds the tables in a JSON document: lists of records or of rows, and the other shapes that pandas writes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from core.base.notices import Notice
from core.base.text import Text
from core.readers.formats.json_values import as_cell, is_nested

#: Tables are looked for under this many keys, one inside the other.
_DEEPEST = 6
#: The keys under which programs list the names of the columns, beside rows that are lists.
_KEYS_OF_NAMES = ("columns", "fields", "headers", "header", "column_names", "feature_names")
#: Objects under keys are a table only if they fill more than this share of its cells. Settings have keys of their own.
_LEAST_FILLED_SHARE = 0.5
#: The name of the column of the rows' keys. It is pandas' word, and marks the column as one of IDs.
_KEY_COLUMN = "index"


@dataclass(frozen=True, eq=False)
class Rows:
    """A table in a document."""

    #: Each row as an object, or each as a list.
    rows: Iterable[Any]
    #: How many cells it has, roughly.
    size: int = 0
    #: The names of the columns, for rows that are lists.
    names: Sequence[str] | None = None
    notice: Notice | None = None


def find_tables(value: Any, path: tuple[str, ...] = ()) -> dict[str, Rows]:
    """The tables, by the keys that lead to them."""
    own = _listed_rows(value) if isinstance(value, list) else _keyed_table(value)
    if isinstance(value, list) and own:
        return {".".join(path): own}
    inner: dict[str, Rows] = {}
    if len(path) < _DEEPEST:
        for key, item in _parts_of(value):
            if is_nested(item):
                inner |= find_tables(item, (*path, as_cell(key)))
    if own and all(own.size >= table.size for table in inner.values()):
        return {".".join(path): own}
    return inner


def _parts_of(value: Any) -> Iterable[tuple[str, Any]]:
    if isinstance(value, list):
        # Such as a header and then the records, as the World Bank's service sends them.
        return [(str(place), item) for place, item in enumerate(value, 1) if isinstance(item, list)]
    # A Table Schema lists the fields as records too.
    return [(key, item) for key, item in value.items() if not (key == "schema" and "data" in value)]


def _listed_rows(items: list[Any]) -> Rows | None:
    """A few odd items among the rows leave it a table, so that its refusal can name them."""
    for row_type in (dict, list):
        rows = [item for item in items if isinstance(item, row_type)]
        if len(rows) > (len(items) - items.count(None)) / 2 and any(rows):
            return Rows(items, size=sum(map(len, rows)))
    return None


def _keyed_table(value: dict[str, Any]) -> Rows | None:
    return _named_rows(value) or _listed_columns(value) or _objects_under_keys(value)


def _named_rows(value: dict[str, Any]) -> Rows | None:
    """{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}, which pandas calls "split"."""
    names = next((value[key] for key in _KEYS_OF_NAMES if isinstance(value.get(key), list)), None)
    if not names:
        return None
    tables = [item for key, item in value.items() if item is not names and key != "index" and _are_rows(item, names)]
    if len(tables) != 1:
        return None
    (rows,) = tables
    names = [as_cell(name.get("name", name) if isinstance(name, dict) else name) for name in names]
    index = value.get("index")
    if isinstance(index, list) and len(index) == len(rows):
        return _with_keys(index, rows, names)
    return Rows(rows, size=len(rows) * len(names), names=names)


def _are_rows(value: Any, names: list[Any]) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(row, list) for row in value) and len(value[0]) == len(names)


def _listed_columns(value: dict[str, Any]) -> Rows | None:
    """{"a": [1, 3], "b": [2, 4]}."""
    columns = list(value.values())
    if not all(isinstance(column, list) for column in columns) or len(set(map(len, columns))) != 1:
        return None
    if len(columns[0]) < 2 or all(is_nested(column[0]) for column in columns):
        return None
    rows = map(list, zip(*columns, strict=True))
    return Rows(rows, size=len(columns) * len(columns[0]), names=list(map(as_cell, value)))


def _objects_under_keys(value: dict[str, Any]) -> Rows | None:
    """{"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}, which pandas calls "columns", or turned over, "index"."""
    objects = list(value.values())
    if len(objects) < 2 or not all(isinstance(each, dict) for each in objects):
        return None
    inner_keys = list(dict.fromkeys(key for each in objects for key in each))
    if sum(map(len, objects)) <= _LEAST_FILLED_SHARE * len(objects) * len(inner_keys):
        return None
    by_outer_key = [[each.get(key) for key in inner_keys] for each in objects]
    by_inner_key = list(map(list, zip(*by_outer_key, strict=True)))

    notice = None
    if _have_one_type_each(by_outer_key) != _have_one_type_each(by_inner_key):
        outer_keys_are_rows = _have_one_type_each(by_inner_key)
    elif _count_from_zero(value) != _count_from_zero(inner_keys):
        outer_keys_are_rows = _count_from_zero(value)
    else:
        outer_keys_are_rows = len(objects) >= len(inner_keys)
        example = as_cell(next(iter(value)) if outer_keys_are_rows else inner_keys[0])
        text = Text("The JSON does not say which keys are rows. Those such as “{key}” were read as rows.", key=example)
        notice = Notice(text)
    if outer_keys_are_rows:
        return _with_keys(list(value), by_outer_key, list(map(as_cell, inner_keys)), notice=notice)
    return _with_keys(inner_keys, by_inner_key, list(map(as_cell, value)), notice=notice)


def _have_one_type_each(lists: list[list[Any]]) -> bool:
    """As columns have, but not the rows of a table with both text and numbers."""
    return all(len(set(map(type, values)) - {type(None)}) <= 1 for values in lists)


def _count_from_zero(keys: Collection[Any]) -> bool:
    return all(as_cell(key) == str(place) for place, key in enumerate(keys))


def _with_keys(keys: list[Any], rows: list[list[Any]], names: list[str], *, notice: Notice | None = None) -> Rows:
    """The rows' keys become the first column, unless they only count the rows."""
    size = len(rows) * len(names)
    if _count_from_zero(keys):
        return Rows(rows, size=size, names=names, notice=notice)
    keyed_rows = ([key, *row] for key, row in zip(keys, rows, strict=True))
    return Rows(keyed_rows, size=size, names=[_KEY_COLUMN, *names], notice=notice)
