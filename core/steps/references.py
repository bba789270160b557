"""How a column and a text are written in a formula."""

from collections.abc import Collection

from core.base.names import find_name


def reference(name: str) -> str:
    return "[" + name.replace("]", "]]") + "]"


def column_meant(written: str, names: Collection[str]) -> str | None:
    """By what stands in the brackets. A spreadsheet's table writes [@Sales] for this row's sales."""
    return find_name(written, names) or find_name(written.removeprefix("@"), names)


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
