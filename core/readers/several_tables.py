"""A file that holds several tables: the main one is read, and the others are offered as its sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.base.errors import UserError
from core.base.formatting import listing, shorten
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import MOST_LISTED_SHEETS, ChoiceNotice, NoRows, RawTable

#: Stands between the name of a workbook in an archive and that of one of its sheets.
_INSIDE = " > "
#: A file's name may have no space to break at, and a longer one would not fit across the notices.
_LONGEST_NAME = 24


def choose_table(sizes: Mapping[str, float], chosen: str | None) -> str:
    """The table that the user chose, or else the largest."""
    if chosen is None or len(sizes) == 1:
        return max(sizes, key=sizes.__getitem__)
    for name in sizes:
        if chosen == name or chosen.startswith(name + _INSIDE):
            return name
    names = listing(list(sizes), MOST_LISTED_SHEETS)
    error = UserError(Text("There is no table “{name}”, only {names}.", name=chosen, names=names))
    error.sheets = tuple(sizes)
    raise error


def sheet_inside(name: str, names: Sequence[str], chosen: str | None) -> str | None:
    """What is left of the user's choice for the table of this name, which may have sheets of its own."""
    if chosen is None or chosen == name:
        return None
    return chosen if len(names) == 1 else chosen.removeprefix(name + _INSIDE)


def offering(reader: Task[RawTable], name: str, *, names: Sequence[str], chosen: str | None) -> Task[RawTable]:
    """Read the table of this name. The result, or the refusal, lists them all."""
    if len(names) == 1:
        return (yield from reader)
    try:
        raw = yield from reader
    except UserError as error:
        kind = NoRows if isinstance(error, NoRows) else UserError
        refusal = kind(Text("“{name}”: {cause}", name=name, cause=error.text))
        refusal.sheets = _with_own_sheets(names, name, error.sheets)
        raise refusal from error
    raw.options = replace(raw.options, sheet=f"{name}{_INSIDE}{raw.options.sheet}" if len(raw.sheets) > 1 else name)
    raw.sheets = _with_own_sheets(names, name, raw.sheets)
    if chosen is None:
        others = listing([f"“{shorten(other, _LONGEST_NAME)}”" for other in names if other != name])
        shown = shorten(name, _LONGEST_NAME)
        text = Text("Read the table “{name}”. The file also holds {others}.", name=shown, others=others)
        raw.notices.insert(0, ChoiceNotice(text, preview=True))
    return raw


def _with_own_sheets(names: Sequence[str], name: str, own_sheets: Sequence[str]) -> tuple[str, ...]:
    if len(own_sheets) <= 1:
        return tuple(names)
    place = names.index(name)
    return (*names[:place], *(f"{name}{_INSIDE}{sheet}" for sheet in own_sheets), *names[place + 1 :])
