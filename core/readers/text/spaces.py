"""Text whose cells are parted by runs of spaces, or of spaces and tabs."""

import re
from collections import Counter
from collections.abc import Iterable

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.text.lines import RULED_OUT, is_rule, may_hold_a_rule, rewrite_stretches, written_lines
from core.readers.values.cell_kinds import cell_kind

WIDE_GAP = r"[ \t]{2,}|\t"
ANY_GAP = r"[ \t]+"
#: One number with its thousands set apart.
GROUPED_NUMBER = re.compile(r"[-+]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?")

#: A number is looked for in this many cells of a line.
_FIRST_CELLS = 50
#: Two numbers that are likely not the halves of one code.
_TWO_MEASURES = re.compile(r"\d[.,]\d+ +[-+\d]|\d  +[-+\d]")
_NUMBERS_SIDE_BY_SIDE = re.compile(r"\d +[-+\d]")


def below_titles(lines: list[str]) -> list[str]:
    """The last two thirds of the lines."""
    return lines[len(lines) // 3 :]


def commonest(counts: Iterable[int]) -> tuple[int, int]:
    """The count that occurs most often, and how often it does."""
    return Counter(counts).most_common(1)[0]


def split_at(gap: str, line: str) -> list[str]:
    """A line's cells, for telling how it is laid out. A quoted one has lost its text."""
    if '"' in line:
        line = re.sub(r'"[^"]*"', '""', line)
    return re.split(gap, line.strip(" \t"))


def is_crowded(cell: str) -> bool:
    """Whether a supposed cell is several numbers, rather than one or anything else."""
    return _are_numbers(cell) and not GROUPED_NUMBER.fullmatch(cell)


def _are_numbers(text: str) -> bool:
    words = text.split()
    return len(words) > 1 and all(cell_kind(word) == "number" for word in words)


def has_even_words(lines: list[str]) -> bool:
    """Whether every line has the same number of words."""
    return len({len(line.split()) for line in lines}) == 1


def is_spaced(lines: list[str]) -> bool:
    """Whether runs of spaces part the cells, rather than being in the text of a single column."""
    most_have_cells = sum(map(_has_spaced_cells, lines)) > len(lines) / 2
    return most_have_cells and not all(cell_kind(line) == "date" for line in lines)


def _has_spaced_cells(line: str) -> bool:
    words = line.split()
    if len(words) < 2 or not any(cell_kind(word) == "number" for word in words[:_FIRST_CELLS]):
        return False
    # "12 €" is one number, and so is "1 234" with a no-break space. With a plain space that is two.
    return line.isascii() or cell_kind(line) == "text"


def tabs_are_spacing(lines: list[str]) -> bool:
    """Whether tabs only make room, as spaces do, rather than each one ending a cell."""
    rows = [line for line in lines[1:] if "\t" in line or _has_spaced_cells(line)]
    unindented = [row for row in rows if not row.startswith("\t")]
    if len(unindented) > len(rows) / 2:
        rows = unindented  # The others start with a blank cell.
    if not rows:
        return False
    _, agreeing = commonest(row.count("\t") for row in rows)
    if agreeing == len(rows):
        return _tabs_miss_columns(lines[0], rows) or _only_names_lack_tabs(lines[0], rows)
    # Tabs at the ends of lines may come and go in any file.
    _, agreeing_without_ends = commonest(row.rstrip().count("\t") for row in rows)
    agreeing = max(agreeing, agreeing_without_ends)
    most_filled = max(len(split_at(r"[ \t]*\t[ \t]*", line)) for line in lines)
    return any(_rows_that_line_up(rows, gap, fewest_cells=most_filled) > agreeing for gap in (ANY_GAP, WIDE_GAP))


def _tabs_miss_columns(first_line: str, rows: list[str]) -> bool:
    """Whether every row has the same tabs, but several numbers between two of them."""
    if not _NUMBERS_SIDE_BY_SIDE.search(rows[0]):
        return False
    cells = [cell.strip() for cell in rows[0].split("\t")]
    crowded = [cell for cell in cells if is_crowded(cell)]
    if not crowded or _rows_that_line_up(rows, ANY_GAP, len(split_at(ANY_GAP, first_line))) < len(rows):
        return False
    if not _has_spaced_cells(first_line):
        # The names must be as many as the numbers, and "114 55" under "Postal code" is still one cell.
        has_names = len(split_at(ANY_GAP, first_line)) == len(split_at(ANY_GAP, rows[0]))
        return has_names and any(map(_TWO_MEASURES.search, crowded))
    return True


def _only_names_lack_tabs(first_line: str, rows: list[str]) -> bool:
    """Whether the first line has a word for each column, and the rows lose nothing by being split like it."""
    if "\t" in first_line or not _has_spaced_cells(rows[0]):
        return False
    width = len(first_line.split())
    return all(len(row.split()) == row.count("\t") + 1 == width for row in rows)


def _rows_that_line_up(rows: list[str], gap: str, fewest_cells: int) -> int:
    """How many rows such gaps part into the usual number of cells. It is 0 if text then comes under numbers."""
    split_rows = [split_at(gap, row) for row in rows]
    width, agreeing = commonest(map(len, split_rows))
    if width < fewest_cells:
        return 0
    # The first may be the names, below a title.
    full_rows = [cells[:_FIRST_CELLS] for cells in split_rows[1:] if len(cells) == width]
    for column in zip(*full_rows, strict=True):
        if {"number", "text"} <= set(map(cell_kind, column)):
            return 0
    return agreeing


def spaces_to_tabs(data: Bytes, sample: str) -> Task[bytes]:
    """Put one tab in the place of each gap between cells."""
    gap = re.compile(gap_between_cells(sample))
    width, _ = commonest(len(split_at(gap.pattern, line)) for line in below_titles(written_lines(sample)) or [""])

    def as_row(line: str) -> str:
        if line.startswith("# "):
            return _comment_or_names(line, cells=len(gap.split(line)), width=width)
        return RULED_OUT if is_rule(line) else line

    def rewrite(lines: list[str]) -> str:
        lines = [line.strip(" \t") for line in lines]
        text = "\n".join(lines)
        if "#" in text or may_hold_a_rule(text):
            text = "\n".join(map(as_row, lines))
        # Even pieces lie outside quotes.
        pieces = text.split('"')
        pieces[::2] = [gap.sub("\t", piece) for piece in pieces[::2]]
        return '"'.join(pieces)

    return rewrite_stretches(data, rewrite)


def _comment_or_names(line: str, *, cells: int, width: int) -> str:
    """A line that starts with "#" may name the columns, as NumPy's do. Any other is kept in one cell."""
    if cells == width + 1:
        return line.removeprefix("#").lstrip()
    return line if cells == width else '"' + line.replace('"', '""') + '"'


def gap_between_cells(sample: str) -> str:
    """The pattern of a gap. Where columns stand two or more spaces apart, single spaces are in the cells."""
    all_lines = written_lines(sample)
    lines = below_titles(all_lines)
    if not lines:
        return ANY_GAP
    spaced_cells = [cell for line in lines for cell in split_at(WIDE_GAP, line) if " " in cell]
    if not spaced_cells:
        # The names may stand closer together than the rows' cells.
        width, _ = commonest(len(line.split()) for line in lines)
        names_are_closer = len(split_at(WIDE_GAP, all_lines[0])) < width and has_even_words(all_lines)
        return ANY_GAP if names_are_closer or width == 1 else WIDE_GAP
    # Long numbers fill their columns, and leave only one space between them.
    if any(map(_are_numbers, spaced_cells)):
        return ANY_GAP
    is_as_regular = _agreeing_lines(lines, WIDE_GAP) >= max(1, _agreeing_lines(lines, ANY_GAP))
    return WIDE_GAP if is_as_regular else ANY_GAP


def _agreeing_lines(lines: list[str], gap: str) -> int:
    """How many lines have the usual number of such gaps, or 0 if they usually have none."""
    usual_width, agreeing = commonest(len(split_at(gap, line)) for line in lines)
    return agreeing if usual_width > 1 else 0
