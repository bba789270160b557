"""How a table is read, so that it can be read again with other options or other files."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.base.tasks import Task
from core.jobs.sources import read_wanted
from core.jobs.wanted import Wanted, by_file, wanted_again
from core.readers.reading import read_pasted
from core.table.table import ReadOptions, Source, Table, shared_options


@dataclass(frozen=True, kw_only=True)
class Pasted:
    text: str
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """Of some files, or else of pasted text. Where `file` is None, a method is about all the files."""

    files: tuple[Wanted, ...] = ()
    pasted: Pasted | None = None
    #: What all the readings that were made from one share.
    origin: object = field(default_factory=object, compare=False)

    @staticmethod
    def of_files(paths: Sequence[Path]) -> "Reading":
        return Reading(files=tuple(Wanted(path=path.absolute()) for path in paths))

    @staticmethod
    def of_source(source: Source) -> "Reading | None":
        """None for a table that came from no file."""
        return Reading().with_files(wanted_again(source)) if source.paths else None

    @property
    def has_options(self) -> bool:
        if self.pasted:
            return self.pasted.options != ReadOptions()
        return any(file != Wanted(path=file.path) for file in self.files)

    def read(self) -> Task[Table]:
        if self.pasted:
            return read_pasted(self.pasted.text, self.pasted.options)
        return read_wanted(self.files)

    def chosen(self, file: int | None) -> tuple[Wanted, ...]:
        return self.files if file is None else (self.files[file],)

    def options(self, file: int | None = None) -> ReadOptions:
        """Those that the files share."""
        return self.pasted.options if self.pasted else shared_options([each.options for each in self.chosen(file)])

    def with_files(self, files: Sequence[Wanted]) -> "Reading":
        return replace(self, files=tuple(by_file(files)))

    def with_options(self, file: int | None = None, **changes: Any) -> "Reading":
        """One sheet takes the place of several."""
        if self.pasted:
            return replace(self, pasted=replace(self.pasted, options=replace(self.pasted.options, **changes)))
        reading = self.with_sheets((), file) if "sheet" in changes else self
        changed = [replace(each, options=replace(each.options, **changes)) for each in reading.chosen(file)]
        return self._with_chosen(changed, file)

    def with_sheets(self, sheets: Sequence[str] | None, file: int | None = None) -> "Reading":
        """These sheets stacked. None stands for all that are like the one that is read now."""
        changed = [replace(each, sheets=tuple(sheets or ()), all_sheets=sheets is None) for each in self.chosen(file)]
        return self._with_chosen(changed, file)

    def _with_chosen(self, changed: Sequence[Wanted], file: int | None) -> "Reading":
        if file is None:
            return replace(self, files=tuple(changed))
        return replace(self, files=(*self.files[:file], *changed, *self.files[file + 1 :]))
