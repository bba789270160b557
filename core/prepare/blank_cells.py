"""Which of a table's cells count as blank under a choice.

The window asks after every edit, and would wait for a pass over each column's rows. So the answers are remembered.
"""

from collections.abc import Hashable

import numpy as np

from core.base.arrays import Indices
from core.prepare.recipe import ColumnChoice
from core.prepare.values import blank_rows, kind_of
from core.table.codes import are_coded, are_coded_levels
from core.table.meaning import MissingCode
from core.table.table import Table

#: For each column. Undo and Redo go back and forth between the last few.
_REMEMBERED_CHOICES = 4

_NO_ROWS: Indices = np.empty(0, np.int32)


class BlankCells:
    def __init__(self, table: Table) -> None:
        self.table = table
        #: By column, the latest questions and their answers, from the oldest.
        self._rows: dict[str, dict[Hashable, Indices]] = {}
        self._coded: dict[tuple[str, MissingCode], int] = {}

    def count(self, name: str, choice: ColumnChoice, limit: float | None = None) -> int:
        if self._is_as_read(name, choice, limit):
            return self.table.named[name].missing
        return len(self.rows(name, choice, limit))

    def rows(self, name: str, choice: ColumnChoice, limit: float | None = None) -> Indices:
        column = self.table.named[name]
        if self._is_as_read(name, choice, limit) and not column.missing:
            return _NO_ROWS
        asked = (choice.kind, choice.missing_codes, choice.points, limit)
        answers = self._rows.get(name, {})
        if asked not in answers:
            rows = np.flatnonzero(blank_rows(column, choice, limit)).astype(np.int32)
            # A new dictionary, since a job may ask while the window reads the old one.
            answers = dict([*answers.items(), (asked, rows)][-_REMEMBERED_CHOICES:])
            self._rows[name] = answers
        return answers[asked]

    def coded(self, name: str, code: MissingCode) -> int:
        """How many of a column's cells hold a code."""
        if (name, code) not in self._coded:
            column = self.table.named[name]
            if column.values is None:
                categories = column.categories
                # A blank's code is -1, which picks this last entry.
                is_coded = np.append(are_coded_levels(categories.levels, [code]), False)[categories.codes]
            else:
                is_coded = are_coded(column.values, [code])
            self._coded[name, code] = int(np.count_nonzero(is_coded))
        return self._coded[name, code]

    def remember(self, name: str, choice: ColumnChoice) -> None:
        """Work out now all that will be asked about this choice."""
        self.rows(name, choice, choice.limit)
        for code in choice.missing_codes:
            self.coded(name, code)

    def _is_as_read(self, name: str, choice: ColumnChoice, limit: float | None) -> bool:
        column = self.table.named[name]
        is_read_again = kind_of(column, choice) == "number" and column.values is None
        return limit is None and not (choice.missing_codes or choice.points or is_read_again)
