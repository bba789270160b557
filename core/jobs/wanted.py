"""Which files are to be read, and which of their sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.table.table import ReadOptions, Source


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """A file, and what to read of it."""

    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    #: Several of its sheets, in place of that of the options.
    sheets: tuple[str, ...] = ()
    #: Whether to add the sheets that have the columns of the one that the options give.
    all_sheets: bool = False

    @property
    def has_several_sheets(self) -> bool:
        return bool(self.sheets) or self.all_sheets


def wanted_again(source: Source) -> list[Wanted]:
    """One for each of the files or sheets that a table was read from, as it was read then."""
    return [
        Wanted(path=each.path, options=replace(each.given, sheet=each.options.sheet if len(each.sheets) > 1 else None))
        for each in source.each_read
        if each.path
    ]


def by_file(wanted: Sequence[Wanted]) -> list[Wanted]:
    """With the sheets of one workbook that follow one another as one."""
    files: list[Wanted] = []
    for each in wanted:
        if files and _named_sheets(files[-1]) and _named_sheets(each) and _sheetless(files[-1]) == _sheetless(each):
            files[-1] = replace(_sheetless(each), sheets=(*_named_sheets(files[-1]), *_named_sheets(each)))
        else:
            files.append(each)
    return files


def _named_sheets(wanted: Wanted) -> tuple[str, ...]:
    if wanted.all_sheets:
        return ()
    return wanted.sheets or tuple(filter(None, [wanted.options.sheet]))


def _sheetless(wanted: Wanted) -> Wanted:
    return replace(wanted, options=replace(wanted.options, sheet=None), sheets=())
