"""CSV, TSV, TXT, DAT and pasted text."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.formatting import listing
from core.base.limits import check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.readers.grid import columns_from, describe_head, trim
from core.readers.header import HEAD_ROWS, find_layout
from core.readers.numbers import cell_kind
from core.readers.raw import RawTable, no_rows, reading
from core.readers.records import Dialect, Record, read_body, records
from core.table.table import ReadOptions

SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)


def read_delimited(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """`data` is UTF-8."""
    offset, line, separator = 3 * (data[:3] == codecs.BOM_UTF8), 1, options.separator
    if declared := _SEP_LINE.match(data, offset):
        offset, line, separator = declared.end(), 2, separator or declared[1].decode()
    end = data.find(b"\n", offset + 20_000)
    for _ in range(4):
        # A wide table needs a few whole lines, however long.
        end = end if end < 0 or data[offset:end].count(b"\n") > 4 else data.find(b"\n", end + 1)
    sample = data[offset : min(len(data) if end < 0 else end, offset + 400_000)].decode(errors="ignore")
    separator = separator or _find_separator(sample)
    if len(separator) != 1 or separator in '"\r\n':
        raise UserError(Text("The separator must be one character, such as a comma, or the word tab or space."))
    dialect = Dialect(separator, padded=f'{separator} "' in sample)
    if separator == " ":
        data, dialect = (yield from _spaces_to_tabs(data[offset:], sample)), Dialect("\t")
        offset = 0

    head = list(islice(records(data, dialect, offset, line), HEAD_ROWS + (options.header_row or 0)))
    cells = [record.cells for record in head]
    layout = find_layout(cells, _position(head, options.header_row))
    if layout.first >= len(head):
        raise no_rows()
    usual = Counter(len(row) for row in cells[layout.first :] if row).most_common(1) or [(0, 0)]
    names = [] if layout.header is None else cells[layout.header]
    if (
        separator in " \t"
        and usual[0][0] == len(names) + 1
        and names
        and all(row[-1] for row in cells[layout.first :] if row)
    ):
        names = ["", *names]  # R leaves out the name of its column of row names.
    width = len(names) or usual[0][0]
    check_shape(0, width)
    if layout.first:
        offset, line = head[layout.first - 1].end, head[layout.first].line
    body = yield from read_body(data, dialect, offset, line, width, max(0, usual[0][0] - width))

    header_row = 0 if layout.header is None else head[layout.header].line
    raw = RawTable(columns_from(names, body.columns), replace(options, separator=separator, header_row=header_row))
    raw.lines, raw.notices = body.lines, describe_head(cells, layout)
    yield from trim(raw)
    short = np.intersect1d(body.short, raw.lines).tolist() if body.short and len(raw.columns) == width else []
    if short and separator == " ":
        raise UserError(
            Text("Line {line:,} has too few cells, and spaces do not show which is missing: fill it in.", line=short[0])
        )
    if short:
        places = listing([f"{line:,}" for line in short])
        text = Text("Some lines end early, and their last cells count as blank: {lines}.", lines=places)
        raw.notices.append(Notice(text, warning=True, preview=True))
    return raw


def _position(head: list[Record], header_row: int | None) -> int | None:
    if not header_row:
        return None if header_row is None else -1
    for position, record in enumerate(head):
        if record.line == header_row:
            return position
    raise UserError(Text("No row starts on line {line:,}, so it cannot be the header.", line=header_row))


def _find_separator(sample: str) -> str:
    lines = [line for line in sample.splitlines() if line.strip() and not line.startswith("#")]
    lower = lines[len(lines) // 3 :]
    # One that most lines lack is in a title or in somebody's text.
    candidates = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in lower) > len(lower)]
    if not candidates and lines:
        candidates = [mark for mark in SEPARATORS if mark in lines[0] and mark in "".join(lower) and '"' in sample]
    if len(candidates) > 1:
        # A header of words holds the true separator, and none of the commas of 1,5.
        most = {mark: Counter(line.count(mark) for line in lower).most_common(1)[0][0] for mark in candidates}
        words = [line for line in lines[:20] if not re.search(r"\d[,.]\d", line) and re.search(r"[^\W\d]", line)]
        named = [mark for mark in candidates if any(line.count(mark) >= most[mark] for line in words)]
        candidates = named or candidates
    if len(candidates) > 1:
        import clevercsv  # A fifth of a second, which most files can be spared.

        with suppress(clevercsv.Error):
            found = clevercsv.Detector().detect(sample[:20_000], delimiters=candidates)
            if found and found.delimiter:
                return str(found.delimiter)
        return candidates[-1]
    if candidates == [","] and _one_number_to_a_line(lines, lower):
        return ";"
    if candidates in ([], [","]) and _aligned(lower, with_commas=bool(candidates)):
        return " "
    return candidates[0] if candidates else ","


def _one_number_to_a_line(lines: list[str], lower: list[str]) -> bool:
    """Whether the commas are all inside numbers, under a name that has none."""
    words = [line for line in lines if cell_kind(line) == "text"]
    return bool(words) and not any("," in line for line in words) and any("," in line for line in lower)


def _aligned(lines: list[str], with_commas: bool) -> bool:
    """Whether runs of spaces part the cells, rather than being in the text of a single column."""
    rows = [line.split() for line in lines]
    if with_commas and any("," in cell and cell_kind(cell) != "number" for row in rows for cell in row):
        return False
    parted = [
        len(row) > 1
        and any(cell_kind(cell) == "number" for cell in row[:50])
        and (cell_kind(line) == "text" or line.isascii())
        for row, line in zip(rows, lines, strict=True)
    ]
    return 2 * sum(parted) > len(rows) and not all(cell_kind(line) == "date" for line in lines)


def _spaces_to_tabs(data: Bytes, sample: str) -> Task[bytes]:
    """Put one tab between cells. Where columns stand two or more spaces apart, single spaces are in the cells."""
    lines = [line.strip() for line in sample.splitlines() if line.strip()]
    lines = lines[len(lines) // 3 :]

    def regularity(gap: str) -> int:
        count, lines_with_it = Counter(len(re.findall(gap, line)) for line in lines).most_common(1)[0]
        return lines_with_it if count else 0

    wide, narrow = r"[ \t]{2,}|\t", r"[ \t]+"
    pieces = [piece for line in lines for piece in re.split(wide, line) if " " in piece]
    crowded = any(all(cell_kind(word) == "number" for word in piece.split()) for piece in pieces)
    gap = (wide if lines and regularity(wide) >= max(1, regularity(narrow)) and not crowded else narrow).encode()
    parts, start = [], 0
    while start < len(data):
        end = data.find(b"\n", start + (1 << 20)) + 1 or len(data)
        text = b"\n".join(line.strip() for line in data[start:end].splitlines()) + b"\n"
        # Even pieces lie outside quotes.
        outside = text.split(b'"')
        outside[::2] = [re.sub(gap, b"\t", piece) for piece in outside[::2]]
        parts.append(b'"'.join(outside))
        start = end
        yield reading(0.0)
    return b"".join(parts)
