"""A report as HTML or as a workbook. The PDF is printed from the same HTML."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from core.base.files import replacing
from core.base.tasks import Task
from core.base.text import tr
from core.export.grids import Grid
from core.export.report import Report
from core.export.xlsx import Book

#: Wider tables are split, so that they fit on a page.
MOST_COLUMNS = 9
MOST_ROWS = 100


def _table(grid: Grid) -> str:
    header, *rows = replace(grid, rows=grid.rows[:MOST_ROWS]).texts()
    parts = []
    for first in range(1, max(2, len(header)), MOST_COLUMNS - 1):
        shown = [0, *range(first, min(len(header), first + MOST_COLUMNS - 1))]
        sides = {c: "right" if grid.is_numeric(c) else "left" for c in shown}

        def line(row: list[str], tag: str, sides: dict[int, str] = sides) -> str:
            cells = (
                f'<{tag} align="{side}">{"<br>".join(map(escape, row[c].splitlines()))}</{tag}>'
                for c, side in sides.items()
            )
            return f"<tr>{''.join(cells)}</tr>\n"

        body = "".join(line(row, "td") for row in rows)
        parts.append(f'<table width="100%" cellspacing="0">\n<thead>{line(header, "th")}</thead>\n{body}</table>')
    if len(grid.rows) > MOST_ROWS:
        more = tr("The report as a workbook has all {n:,} lines of this table.", n=len(grid.rows))
        parts.append(f"<p>{escape(more)}</p>")
    return "\n".join(parts)


def as_html(report: Report, images: Mapping[str, str], widths: Mapping[str, int] | None = None) -> str:
    """`images` gives the address of each chart's picture. Everything of the user's is escaped."""
    parts = []
    for place, section in enumerate(report.sections):
        parts.append(f"<h2{' class=new-page' if place in (1, 2) else ''}>{escape(section.title)}</h2>")
        parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
        parts += [
            f'<p><img src="{images[name]}" width="{widths[name] if widths else 660}" alt="{escape(section.title)}"></p>'
            for name in section.figures
            if name in images
        ]
        if section.grid:
            parts.append(_table(section.grid))
    page = Template((files("resources") / "report.html").read_text("utf-8"))
    return page.substitute(title=escape(report.title), body="\n".join(parts))


def write_workbook(report: Report, path: Path) -> Task[None]:
    with replacing(path) as file, Book(file) as book:
        lines = [[line] for section in report.sections for line in ("", section.title, *section.paragraphs)]
        book.add_sheet(tr("Summary"), [[report.title], *lines])
        for section in report.sections:
            if section.grid:
                section.grid.add_to(book)
        yield from book.save()
