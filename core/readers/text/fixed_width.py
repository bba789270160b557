"""Text whose columns each keep to their own places in the line, so that cells may be blank or hold spaces.

A gutter is a run of places at which no row has a character. It is firm if it cannot be the space within a name such as
"New York": it is wider in some row, or has numbers on both sides. The column names decide about the others.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from core.base.formatting import display_width
from core.readers.text.lines import is_rule, written_lines
from core.readers.text.spaces import ANY_GAP, GROUPED_NUMBER, WIDE_GAP, is_crowded
from core.readers.values.cell_kinds import CellKind, cell_kind

#: The columns are found from this many lines.
_SAMPLE_LINES = 300
#: So many of them are tried as the table's first.
_MOST_TITLES = 5
#: Chinese is also padded with the ideographic space. Web pages use the no-break space, as do "1 234" and "12 €".
_WORD = re.compile(r"(?:[^ \u3000\u00a0]|(?<=\d)\u00a0(?=\d{3}(?![\d.])|[^\w\s+-]))+")
_PADDING = re.compile(r"^[ \u00a0]|[ \u00a0]{2}|\u3000")

#: Gives the number of places that a text takes.
Measure = Callable[[str], int]


class _Span(NamedTuple):
    """Places in a line, from 0 and without the end."""

    start: int
    end: int


class _Word(NamedTuple):
    start: int
    end: int
    text: str
    #: Where it starts among the line's characters.
    offset: int


_Row = list[_Word]


@dataclass(frozen=True)
class FixedColumns:
    spans: tuple[_Span, ...]
    measure: Measure
    #: Whether a rule has a run of dashes for each column, which leaves no doubt about them.
    is_underlined: bool
    #: The sampled lines that they were found from: that of the names, if there is one, and those of the data.
    header: str | None
    rows: tuple[str, ...]

    def cut(self, line: str) -> list[str]:
        """A line's cells. One that does not keep to the columns, such as a title, is a single cell."""
        line = line.expandtabs().rstrip()
        if line.isascii() and (match := self._plain_line.fullmatch(line.ljust(self.spans[-1].start))):
            cells: list[str] | None = [cell.strip() for cell in match.groups()]
        else:
            cells = self._cut_by_words(line)
        if line == self.header and not (cells and any(cells[1:])):
            cells = None
        if cells is None:
            return self._cut_at(WIDE_GAP, line) or self._cut_at(ANY_GAP, line) or [line.strip()]
        if "  " in "\t".join(cells):
            return self._cut_at(WIDE_GAP, line) or cells
        is_sentence = self._is_roomy and not all(cells) and not _PADDING.search(line)
        return [line] if is_sentence and any(cells[1:]) else cells

    @property
    def has_blanks(self) -> bool:
        return not all(all(self.cut(row)) for row in self.rows)

    @property
    def has_spaces_in_cells(self) -> bool:
        return any(" " in cell for row in self.rows for cell in self.cut(row))

    @property
    def is_doubtful(self) -> bool:
        """Whether a single space parts two columns here and two words there, so that it could be otherwise."""
        if self.is_underlined or all(right.start - left.end > 1 for left, right in pairwise(self.spans)):
            return False
        names = self.cut(self.header) if self.header else []
        return self.has_spaces_in_cells or any(" " in name for name in names)

    @cached_property
    def _plain_line(self) -> re.Pattern[str]:
        """Matches a line that leaves every gutter empty."""
        pattern = f"(.{{{self.spans[0].end}}})"
        for left, right in pairwise(self.spans):
            pattern += " " * (right.start - left.end)
            pattern += "(.*)" if right == self.spans[-1] else f"(.{{{right.end - right.start}}})"
        return re.compile(pattern)

    @cached_property
    def _is_roomy(self) -> bool:
        """Whether all the rows are padded, which tells them from a sentence whose spaces fall on the gutters."""
        return all(map(_PADDING.search, self.rows))

    def _cut_by_words(self, line: str) -> list[str] | None:
        """A cell may reach into a gutter, but no word across one."""
        columns: list[_Row] = [[] for _ in self.spans]
        column = 0
        for word in _words(line, self.measure):
            touched = _touched(self.spans, word)
            if len(touched) > 1:
                return None
            goes_on = bool(columns[column]) and word.start == columns[column][-1].end + 1
            if touched or not goes_on:
                column = min(touched.start, len(self.spans) - 1)
            columns[column].append(word)
        return [line[words[0].offset : words[-1].offset + len(words[-1].text)] if words else "" for words in columns]

    def _cut_at(self, gap: str, line: str) -> list[str] | None:
        """A value that is too long for its column pushes the later ones aside. Then the gaps must show every cell."""
        cells = re.split(gap, line.strip())
        is_sentence = line != self.header and not _PADDING.search(line)
        return None if is_sentence or len(cells) != len(self.spans) else cells


def find_columns(sample: str) -> FixedColumns | None:
    """The columns of the table at the start of a file, if its rows keep to any."""
    lines = [line.expandtabs().rstrip() for line in written_lines(sample)[:_SAMPLE_LINES]]
    if len(lines) < 2:
        return None
    all_lines = [line.expandtabs().rstrip() for line in sample.splitlines()]
    rules = [line for line in all_lines if is_rule(line)]
    set_apart = {line for line, below in pairwise(all_lines) if not below}
    # Some programs align Chinese text by the room that it takes, and others by counting its characters.
    measures: list[Measure] = [len] if sample.isascii() else [display_width, len]
    found = [
        columns for measure in measures if (columns := _find_with(measure, lines, rules=rules, set_apart=set_apart))
    ]
    return max(found, key=lambda columns: (len(columns.rows), len(columns.spans)), default=None)


def is_padded(sample: str) -> bool:
    """Whether any line has more spaces than it takes to part its words."""
    return any(_PADDING.search(line) for line in written_lines(sample))


@dataclass(frozen=True, eq=False)
class _Sample:
    """The first lines, and the columns as far as those in the middle show them."""

    lines: list[str]
    rules: list[str]
    measure: Measure
    rows: list[_Row]
    pieces: list["_Piece"]
    #: What lies between the firm gutters.
    blocks: tuple[_Span, ...]


def _find_with(measure: Measure, lines: list[str], *, rules: list[str], set_apart: set[str]) -> FixedColumns | None:
    """`set_apart` holds the lines that have an empty one below them, as titles do."""
    rows = [_words(line, measure) for line in lines]
    # The lines in the middle are neither titles nor closing notes.
    middle = max(1, len(rows) // 3)
    pieces = _pieces(rows[middle : len(rows) - len(rows) // 5])
    blocks = tuple(block.span for block in _joined(pieces, lambda left, right: not _is_firm(left, right)))
    if len(blocks) == 1 and len(pieces) > 1 and pieces[0].holds_numbers:
        # Numbers and then text, with nothing but one space between them.
        blocks = (pieces[0].span, _Span(pieces[1].span.start, blocks[0].end))
    if len(blocks) < 2:
        return None
    sample = _Sample(lines=lines, rules=rules, measure=measure, rows=rows, pieces=pieces, blocks=blocks)

    above = takewhile(lambda place: _fits(rows[place], blocks), reversed(range(middle)))
    tops = sorted(place for place in above if _reaches_across(rows[place], blocks))
    if len(tops) > 1 and lines[tops[0]] in set_apart and _could_be_names(rows[tops[1]], pieces):
        del tops[0]
    # A title may keep to the gutters by chance, but then it joins columns.
    for top in [*tops[:_MOST_TITLES], middle]:
        if columns := _columns_from(sample, top):
            return columns
    return None


def _columns_from(sample: _Sample, top: int) -> FixedColumns | None:
    """The columns, if the table starts at this line."""
    rows = sample.rows
    piece_spans = tuple(piece.span for piece in sample.pieces)

    def belongs(row: _Row) -> bool:
        # A note that does not reach the last column may not close any gutter.
        return _fits(row, sample.blocks if row[-1].end > sample.blocks[-1].start else piece_spans)

    places = [top, *(place for place in range(top + 1, len(rows)) if belongs(rows[place]))]
    header = places.pop(0) if _could_be_names(rows[top], sample.pieces) else None
    if not places:
        return None
    data = [rows[place] for place in places]
    names = [] if header is None else rows[header]
    underlined_spans = _underlined_spans(sample.rules, [names, *data])
    spans = underlined_spans or _spans(data, names)
    if len(spans) < 2:
        return None
    if header is None and top and len(rows[top - 1]) == len(spans) and _could_be_names(rows[top - 1], sample.pieces):
        header = top - 1  # A word for each column, though not over it.
    columns = FixedColumns(
        spans=spans,
        measure=sample.measure,
        is_underlined=bool(underlined_spans),
        header=None if header is None else sample.lines[header],
        rows=tuple(sample.lines[place] for place in places),
    )
    return None if _hides_columns(columns) else columns


def _words(line: str, measure: Measure) -> _Row:
    words = []
    place = 0
    index = 0
    for match in _WORD.finditer(line):
        start = place + measure(line[index : match.start()])
        place = start + measure(match[0])
        index = match.end()
        words.append(_Word(start, place, match[0], match.start()))
    return words


def _touched(spans: tuple[_Span, ...], word: _Word) -> range:
    """The spans that a word lies in. For one in a gutter, the empty range starts at the next span."""
    first = bisect_right(spans, word.start, key=lambda span: span.end)
    return range(first, bisect_right(spans, word.end - 1, key=lambda span: span.start))


def _fits(row: _Row, spans: tuple[_Span, ...]) -> bool:
    return all(len(_touched(spans, word)) < 2 for word in row)


def _reaches_across(row: _Row, spans: tuple[_Span, ...]) -> bool:
    """Whether a line gets beyond the middle column, unlike a short title."""
    return row[-1].end > spans[len(spans) // 2].start


@dataclass(frozen=True, eq=False)
class _Piece:
    """What lies between two gutters: a column, or a part of one."""

    span: _Span
    #: The words of each data row that has any here, by the row's number, and those of the name.
    cells: dict[int, _Row]
    name: _Row

    @cached_property
    def kind(self) -> CellKind:
        """What most of its cells end in."""
        counts = Counter(cell_kind(words[-1].text) for words in self.cells.values())
        kinds: list[CellKind] = ["text", "date", "number"]
        return max(kinds, key=counts.__getitem__)

    @property
    def holds_numbers(self) -> bool:
        return self.kind == "number"


def _pieces(rows: list[_Row], names: Iterable[_Word] = ()) -> list[_Piece]:
    names = list(names)
    spans: list[_Span] = []
    for start, end in sorted({(word.start, word.end) for row in [names, *rows] for word in row}):
        if spans and start <= spans[-1].end:
            spans[-1] = _Span(spans[-1].start, max(end, spans[-1].end))
        else:
            spans.append(_Span(start, end))
    pieces = [_Piece(span, cells={}, name=[]) for span in spans]
    starts = [span.start for span in spans]
    for number, row in enumerate(rows):
        for word in row:
            pieces[bisect_right(starts, word.start) - 1].cells.setdefault(number, []).append(word)
    for word in names:
        pieces[bisect_right(starts, word.start) - 1].name.append(word)
    return pieces


def _joined(pieces: list[_Piece], belong_together: Callable[[_Piece, _Piece], bool]) -> list[_Piece]:
    """The pieces that remain when some gutters are closed, from left to right."""
    joined = pieces[:1]
    for right in pieces[1:]:
        if belong_together(joined[-1], right):
            left = joined.pop()
            cells = {row: left.cells.get(row, []) + right.cells.get(row, []) for row in left.cells | right.cells}
            joined.append(_Piece(_Span(left.span.start, right.span.end), cells, left.name + right.name))
        else:
            joined.append(right)
    return joined


def _gaps(left: _Piece, right: _Piece) -> list[int]:
    """The spaces between two pieces, in each row that has both."""
    return [right.cells[row][0].start - words[-1].end for row, words in left.cells.items() if row in right.cells]


def _is_firm(left: _Piece, right: _Piece) -> bool:
    if set(_gaps(left, right)) != {1}:
        return True
    if not left.holds_numbers or not right.holds_numbers:
        return False
    # A space may also set thousands apart.
    pairs = ((words[-1], right.cells[row][0]) for row, words in left.cells.items() if row in right.cells)
    return not all(GROUPED_NUMBER.fullmatch(f"{first.text} {second.text}") for first, second in pairs)


def _could_be_names(row: _Row, pieces: list[_Piece]) -> bool:
    """Whether a line has words where the rows have numbers. In a table of text alone, any line could."""
    number_spans = tuple(piece.span for piece in pieces if piece.holds_numbers)
    kinds = [cell_kind(word.text) for word in row if _touched(number_spans, word)]
    return "text" in kinds or "number" not in kinds


def _underlined_spans(rules: list[str], rows: list[_Row]) -> tuple[_Span, ...]:
    """The columns as a rule with a run of dashes for each shows them, if the rows keep to it."""
    for rule in rules:
        spans = tuple(_Span(word.start, word.end) for word in _words(rule, len))
        if len(spans) > 1 and all(len(_touched(spans, word)) == 1 for row in rows for word in row):
            return spans
    return ()


def _spans(rows: list[_Row], names: _Row) -> tuple[_Span, ...]:
    pieces = _joined(_pieces(rows, names), _are_one_name)
    firm = [(left, right) for left, right in pairwise(pieces) if left.cells and right.cells and _is_firm(left, right)]
    # Where the columns stand well apart, a single space is not what parts two of them.
    is_roomy = bool(firm) and not any(1 in _gaps(left, right) or _names_run_on(left, right) for left, right in firm)
    gutters = [_gutter_to_close(pieces, place) for place, piece in enumerate(pieces) if not piece.cells]
    after_closed_gutters = [pieces[gutter + 1] for gutter in gutters if gutter is not None]
    pieces = _joined(pieces, lambda _, right: right in after_closed_gutters)

    def is_one_column(left: _Piece, right: _Piece) -> bool:
        return _is_one_column(left, right, has_names=bool(names), is_roomy=is_roomy, is_first=left is pieces[0])

    return tuple(piece.span for piece in _joined(pieces, is_one_column))


def _are_one_name(left: _Piece, right: _Piece) -> bool:
    """Whether two words of the names, with nothing under them, are only a space apart."""
    return not left.cells and not right.cells and _names_run_on(left, right)


def _is_one_column(left: _Piece, right: _Piece, *, has_names: bool, is_roomy: bool, is_first: bool) -> bool:
    """Whether the gutter between two pieces is only a space that every cell has at the same place."""
    if _is_firm(left, right):
        return False
    are_words = not left.holds_numbers and not right.holds_numbers
    if not has_names:
        return are_words
    if not right.name:
        return True
    if not left.name:
        # Row numbers have no name.
        return not (is_first and left.holds_numbers)
    if not _names_run_on(left, right):
        return False
    return (is_roomy and left.kind == "text") or (are_words and len(right.cells) != len(left.cells))


def _names_run_on(left: _Piece, right: _Piece) -> bool:
    return bool(left.name and right.name) and right.name[0].start == left.name[-1].end + 1


def _gutter_to_close(pieces: list[_Piece], place: int) -> int | None:
    """Which neighbour a word of the names belongs to that has nothing under it. None if its column is just empty."""
    piece = pieces[place]
    left = pieces[place - 1] if place else None
    right = pieces[place + 1] if place + 1 < len(pieces) else None
    runs_left = left is not None and _names_run_on(left, piece)
    if right and _names_run_on(piece, right):
        return place - 1 if left and runs_left and _sticks_out_from(left, right) else place
    if right and not right.name:
        return place
    if runs_left or (place > 1 and left and not left.name):
        return place - 1
    return None


def _sticks_out_from(left: _Piece, right: _Piece) -> bool:
    """Whether words between two names end the left one. A name sticks out on the side where its cells are ragged."""
    if right.holds_numbers and left.kind != "text":
        return False
    right_starts = {words[0].start for words in right.cells.values()}
    if right_starts == {right.name[0].start}:
        return True
    left_starts = {words[0].start for words in left.cells.values()}
    return left_starts == {left.name[0].start} and any(start <= right.name[0].start for start in right_starts)


def _hides_columns(columns: FixedColumns) -> bool:
    """Whether a supposed column is several that are not aligned."""
    rows = [cells for cells in map(columns.cut, columns.rows) if len(cells) > 1]
    for cells in zip(*rows, strict=True):
        if sum("  " in cell or is_crowded(cell) for cell in cells) > len(cells) / 2:
            return True
    return not rows
