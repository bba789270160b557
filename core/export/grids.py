"""Small tables of figures, as the window shows them and as CSV, XLSX, Markdown and LaTeX."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.base.files import replacing
from core.base.formatting import percent, readable
from core.base.tasks import Task
from core.export.delimited import write_rows
from core.table.sheet_cells import GENERAL

if TYPE_CHECKING:
    from core.export.xlsx import Book

#: Stands in for a figure that there is not.
NO_FIGURE = "–"

_MARKDOWN_SPECIAL = re.compile(r"[\\|*_`<\[]")
_LATEX_ESCAPES = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": "$<$",
        ">": "$>$",
        "–": "--",
        **{character: "\\" + character for character in "&%$#_{}"},
    }
)


class Figure(NamedTuple):
    """A number, and how it reads."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Figure


def count(value: int) -> Figure:
    return Figure(int(value), f"{value:,}")


def share(value: float) -> Figure:
    return Figure(float(value), percent(value))


def amount(value: float | None, digits: int = 3) -> Cell:
    if value is None or not math.isfinite(value):
        return NO_FIGURE
    return Figure(float(value), readable(value, digits))


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def texts(self) -> list[list[str]]:
        """The header and the rows, as they read."""
        return [[str(cell) for cell in row] for row in (self.header, *self.rows)]

    def values(self) -> list[list[str | float]]:
        """The header and the rows, with each figure unrounded."""
        return [[cell.value if isinstance(cell, Figure) else cell for cell in row] for row in (self.header, *self.rows)]

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], Figure) for row in self.rows)

    def add_to(self, book: "Book") -> None:
        formats = ["0.0%" if self._is_percentages(column) else GENERAL for column in range(len(self.header))]
        book.add_sheet(self.title, self.values(), formats)

    def tabbed(self) -> str:
        """For pasting into a spreadsheet."""
        file = io.BytesIO()
        write_rows(self.texts(), file, "\t")
        return file.getvalue().decode("utf-8-sig")

    def markdown(self) -> str:
        header, *rows = (_markdown_line(row) for row in self.texts())
        alignments = ["---:" if self.is_numeric(column) else "---" for column in range(len(self.header))]
        return "".join([header, _markdown_line(alignments), *rows])

    def latex(self) -> str:
        header, *rows = (_latex_line(row) for row in self.texts())
        alignments = "".join("r" if self.is_numeric(column) else "l" for column in range(len(self.header)))
        lines = [
            r"\begin{tabular}{" + alignments + "}",
            r"\hline",
            header,
            r"\hline",
            *rows,
            r"\hline",
            r"\end{tabular}",
        ]
        return "\n".join(lines) + "\n"

    def _is_percentages(self, column: int) -> bool:
        return all(str(row[column]).endswith("%") for row in self.rows)


def _markdown_line(cells: Sequence[str]) -> str:
    escaped = (_MARKDOWN_SPECIAL.sub(r"\\\g<0>", cell) for cell in cells)
    return "| " + " | ".join(escaped) + " |\n"


def _latex_line(cells: Sequence[str]) -> str:
    return " & ".join(cell.translate(_LATEX_ESCAPES) for cell in cells) + r" \\"


def write_grid(grid: Grid, path: Path) -> Task[None]:
    """As a workbook if the name asks for one, and otherwise as CSV. Either holds the figures unrounded."""
    # `inspect` prints a grid, and starts sooner without the writer of workbooks.
    from core.export.xlsx import Book

    with replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            with Book(file) as book:
                grid.add_to(book)
                yield from book.save()
        else:
            rows = [[cell if isinstance(cell, str) else f"{cell:.15g}" for cell in row] for row in grid.values()]
            write_rows(rows, file)
