"""A report as HTML or as a workbook. The PDF is printed from the same HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from core.base.files import replacing
from core.base.formatting import display_width
from core.base.tasks import Task
from core.base.text import tr
from core.export.grids import NO_FIGURE, Grid
from core.export.report import Report, Section
from core.export.xlsx import Book

#: A wider table is split, so that it fits on a page. Each part repeats the first column.
MOST_COLUMNS = 9
#: A longer table is cut short, and points to the workbook.
MOST_ROWS = 100
#: In pixels, for a chart that is given no width.
IMAGE_WIDTH = 660
#: A column of titles of which any is longer than this gets this share of its table's width, or the larger
#: share in a table of only a few columns.
LONG_TITLE = 30
TITLES_SHARE = 0.22
TITLES_SHARE_AMONG_FEW = 0.36
FEW_COLUMNS = 4


def as_html(report: Report, images: Mapping[str, str], widths: Mapping[str, int] | None = None) -> str:
    """`images` gives the address of each chart's picture, and `widths` its width. All the user's text is escaped."""
    widths = widths or dict.fromkeys(images, IMAGE_WIDTH)
    body = [element for section in report.sections for element in _section_elements(section, images, widths)]
    page = Template((files("resources") / "report.html").read_text("utf-8"))
    return page.substitute(title=escape(report.title), body="\n".join(body))


def _section_elements(section: Section, images: Mapping[str, str], widths: Mapping[str, int]) -> list[str]:
    title = escape(section.title)
    attributes = " class=new-page" if section.new_page else ""
    elements = [f"<h2{attributes}>{title}</h2>"]
    elements += [_paragraph(text) for text in section.paragraphs]
    for name in section.figures:
        if name in images:
            elements.append(f'<p><img src="{images[name]}" width="{widths[name]}" alt="{title}"></p>')
    if section.grid:
        elements += _grid_elements(section.grid)
    return elements


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _grid_elements(grid: Grid) -> list[str]:
    header, *rows = replace(grid, rows=grid.rows[:MOST_ROWS]).texts()
    elements = []
    for columns in _parts_that_fit(len(header)):
        alignments = {column: _alignment(grid, column) for column in columns}
        head = _table_row(header, "th", alignments, wide=_column_of_titles(grid))
        body = "".join(_table_row(row, "td", alignments) for row in rows)
        elements.append(f'<table width="100%" cellspacing="0">\n<thead>{head}</thead>\n{body}</table>')
    if len(grid.rows) > MOST_ROWS:
        pointer = tr("The report as a workbook has all {n:,} lines of this table.", n=len(grid.rows))
        elements.append(_paragraph(pointer))
    return elements


def _column_of_titles(grid: Grid) -> int | None:
    """The first of the two leading columns that has long texts. A page would wrap those after every word."""
    for column in range(min(2, len(grid.header))):
        if any(display_width(str(row[column])) > LONG_TITLE for row in grid.rows[:MOST_ROWS]):
            return column
    return None


def _alignment(grid: Grid, column: int) -> str:
    """A column whose figures are all withheld still stands with the figures."""
    is_withheld = all(row[column] == NO_FIGURE for row in grid.rows)
    return "right" if is_withheld or grid.is_numeric(column) else "left"


def _parts_that_fit(column_count: int) -> list[list[int]]:
    """The columns of each part of a table."""
    first, *others = range(column_count)
    room = MOST_COLUMNS - 1
    parts = [[first, *others[start : start + room]] for start in range(0, len(others), room)]
    return parts or [[first]]


def _table_row(texts: Sequence[str], tag: str, alignments: Mapping[int, str], wide: int | None = None) -> str:
    """Only the columns that have an alignment are shown."""
    share = TITLES_SHARE if len(alignments) > FEW_COLUMNS else TITLES_SHARE_AMONG_FEW
    cells = []
    for column, alignment in alignments.items():
        content = "<br>".join(escape(line) for line in texts[column].splitlines())
        width = f' width="{share:.0%}"' if column == wide else ""
        cells.append(f'<{tag} align="{alignment}"{width}>{content}</{tag}>')
    return f"<tr>{''.join(cells)}</tr>\n"


def write_workbook(report: Report, path: Path) -> Task[None]:
    """A sheet with all the text, and then one for each table."""
    lines = [report.title]
    for section in report.sections:
        lines += ["", section.title, *section.paragraphs]
    with replacing(path) as file, Book(file) as book:
        book.add_sheet(tr("Summary"), [[line] for line in lines])
        for section in report.sections:
            if section.grid:
                section.grid.add_to(book)
        yield from book.save()
