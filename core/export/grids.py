"""Small tables of figures, as the window shows them and as CSV, XLSX, Markdown and LaTeX."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from core.base.files import replacing
from core.base.tasks import Task
from core.export.delimited import write_rows
from core.export.xlsx import Book


class Figure(NamedTuple):
    """A number, and how it reads."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Figure


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def texts(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in (self.header, *self.rows)]

    def values(self) -> list[list[str | float | None]]:
        return [[cell.value if isinstance(cell, Figure) else cell for cell in row] for row in (self.header, *self.rows)]

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], Figure) for row in self.rows)

    def add_to(self, book: Book) -> None:
        percents = [all(str(row[c]).endswith("%") for row in self.rows) for c in range(len(self.header))]
        book.add_sheet(self.title, self.values(), ["0.0%" if each else "General" for each in percents])

    def tabbed(self) -> str:
        """For pasting into a spreadsheet."""
        file = io.BytesIO()
        write_rows(self.texts(), file, "\t")
        return file.getvalue().decode("utf-8-sig")

    def markdown(self) -> str:
        header, *rows = [[re.sub(r"[\\|*_`<\[]", r"\\\g<0>", cell) for cell in row] for row in self.texts()]
        rule = ["---:" if self.is_numeric(c) else "---" for c in range(len(header))]
        return "".join("| " + " | ".join(row) + " |\n" for row in (header, rule, *rows))

    def latex(self) -> str:
        special = {
            "\\": r"\textbackslash{}",
            "~": r"\textasciitilde{}",
            "^": r"\textasciicircum{}",
            "<": "$<$",
            ">": "$>$",
            "–": "--",
        }

        def line(row: list[str]) -> str:
            return (
                " & ".join(re.sub(r"[\\~^<>–&%$#_{}]", lambda x: special.get(x[0], "\\" + x[0]), cell) for cell in row)
                + r" \\"
            )

        header, *rows = map(line, self.texts())
        columns = "".join("r" if self.is_numeric(c) else "l" for c in range(len(self.header)))
        return "\n".join(
            [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""]
        )


def write_grid(grid: Grid, path: Path) -> Task[None]:
    with replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            with Book(file) as book:
                grid.add_to(book)
                yield from book.save()
        else:
            write_rows(
                [[cell if isinstance(cell, str) else f"{cell:.15g}" for cell in row] for row in grid.values()], file
            )
