"""What parts the cells of a text file: a comma, a semicolon, a tab, a bar, or runs of spaces."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.cell_kinds import cell_kind
from core.readers.lines import line_end
from core.readers.raw import reading

#: Where nothing else decides, a later one is preferred: cells often hold commas.
SEPARATORS = ",;\t|"
#: As a separator, this stands for any run of spaces.
SPACES = " "

#: The header is looked for in this many lines, and a number in this many cells of a line.
_HEADER_LINES = 20
_FIRST_CELLS = 50
#: CleverCSV is slow, so it gets only this many characters.
_CLEVERCSV_SAMPLE = 20_000
#: Bytes whose spaces are replaced between two reports of progress.
_STRETCH = 2**20

_WIDE_GAP = r"[ \t]{2,}|\t"
_ANY_GAP = r"[ \t]+"


def find_separator(sample: str) -> str:
    """The separator of a file that starts with this text."""
    lines = [line for line in sample.splitlines() if line.strip() and not line.startswith("#")]
    body = _below_titles(lines)
    # One that most lines lack is in a title or in somebody's text.
    candidates = [mark for mark in SEPARATORS if sum(mark in line for line in body) > len(body) / 2]
    if not candidates and lines and '"' in sample:
        # Unless quoted cells run over many lines.
        candidates = [mark for mark in SEPARATORS if mark in lines[0] and mark in "".join(body)]
    if len(candidates) > 1:
        candidates = _those_in_header(candidates, lines, body) or candidates
    if len(candidates) > 1:
        return _ask_clevercsv(sample, candidates)
    if not candidates:
        return SPACES if _is_aligned(body) else ","
    if candidates == [","]:
        # These may all be decimal commas.
        if _is_one_column_of_numbers(lines, body):
            return ";"
        if _commas_are_within_numbers(body) and _is_aligned(body) and not _commas_part_names(lines, body):
            return SPACES
    return candidates[0]


def _below_titles(lines: list[str]) -> list[str]:
    """The last two thirds of the lines."""
    return lines[len(lines) // 3 :]


def _commonest(counts: Iterable[int]) -> tuple[int, int]:
    """The count that occurs most often, and how often it does."""
    return Counter(counts).most_common(1)[0]


def _those_in_header(candidates: list[str], lines: list[str], body: list[str]) -> list[str]:
    """A header of words holds the true separator as often as the data does, and none of the commas of 1,5."""
    headers = [
        line for line in lines[:_HEADER_LINES] if re.search(r"[^\W\d]", line) and not re.search(r"\d[,.]\d", line)
    ]
    in_header = []
    for mark in candidates:
        usual_count, _ = _commonest(line.count(mark) for line in body)
        if any(line.count(mark) >= usual_count for line in headers):
            in_header.append(mark)
    return in_header


def _ask_clevercsv(sample: str, candidates: list[str]) -> str:
    import clevercsv  # A fifth of a second, which most files can be spared.

    with suppress(clevercsv.Error):
        dialect = clevercsv.Detector().detect(sample[:_CLEVERCSV_SAMPLE], delimiters=candidates)
        if dialect and dialect.delimiter:
            return str(dialect.delimiter)
    return candidates[-1]


def _is_one_column_of_numbers(lines: list[str], body: list[str]) -> bool:
    """Whether the commas are all inside numbers, under a name that has none."""
    texts = [line for line in lines if cell_kind(line) == "text"]
    if not texts or any("," in line for line in texts):
        return False
    return any("," in line for line in body)


def _commas_are_within_numbers(lines: list[str]) -> bool:
    return all(cell_kind(word) == "number" for line in lines for word in line.split() if "," in word)


def _commas_part_names(lines: list[str], body: list[str]) -> bool:
    """Whether a header has as many commas as the data. A title's commas have a space after them."""
    without_titles = [line for line in lines[:_HEADER_LINES] if ", " not in line]
    return bool(_those_in_header([","], without_titles, body))


def _is_aligned(lines: list[str]) -> bool:
    """Whether runs of spaces part the cells, rather than being in the text of a single column."""
    most_have_cells = sum(map(_has_spaced_cells, lines)) > len(lines) / 2
    return most_have_cells and not all(cell_kind(line) == "date" for line in lines)


def _has_spaced_cells(line: str) -> bool:
    words = line.split()
    if len(words) < 2 or not any(cell_kind(word) == "number" for word in words[:_FIRST_CELLS]):
        return False
    # "12 €" is one number, and so is "1 234" with a no-break space. With a plain space that is two.
    return line.isascii() or cell_kind(line) == "text"


def spaces_to_tabs(data: Bytes, sample: str) -> Task[bytes]:
    """Put one tab between the cells of a file that is aligned with spaces."""
    gap = _gap_between_cells(sample).encode()
    parts = []
    start = 0
    while start < len(data):
        end = line_end(data, start + _STRETCH)
        text = b"\n".join(line.strip() for line in data[start:end].splitlines()) + b"\n"
        # Even pieces lie outside quotes.
        pieces = text.split(b'"')
        pieces[::2] = [re.sub(gap, b"\t", piece) for piece in pieces[::2]]
        parts.append(b'"'.join(pieces))
        start = end
        yield reading(0.0)
    return b"".join(parts)


def _gap_between_cells(sample: str) -> str:
    """The pattern of a gap. Where columns stand two or more spaces apart, single spaces are in the cells."""
    lines = _below_titles([line.strip() for line in sample.splitlines() if line.strip()])
    if not lines:
        return _ANY_GAP
    spaced_cells = [cell for line in lines for cell in re.split(_WIDE_GAP, line) if " " in cell]
    # Long numbers fill their columns, and leave only one space between them.
    if any(all(cell_kind(word) == "number" for word in cell.split()) for cell in spaced_cells):
        return _ANY_GAP
    is_as_regular = _agreeing_lines(lines, _WIDE_GAP) >= max(1, _agreeing_lines(lines, _ANY_GAP))
    return _WIDE_GAP if is_as_regular else _ANY_GAP


def _agreeing_lines(lines: list[str], gap: str) -> int:
    """How many lines have the usual number of such gaps, or 0 if they usually have none."""
    usual_count, agreeing = _commonest(len(re.findall(gap, line)) for line in lines)
    return agreeing if usual_count else 0
