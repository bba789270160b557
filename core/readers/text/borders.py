"""Tables that are drawn with bars and rules: Markdown, and what database clients print."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.base.formatting import one_line
from core.readers.text.lines import RULED_OUT, is_rule

#: Markdown writes a bar within a cell after a backslash.
_BAR = re.compile(r"(?<!\\)\|")
_DRAWN_BAR = re.compile("[│┃║┆]")
#: Under Markdown's names, one dash to a column is enough.
_MARKDOWN_RULE = re.compile(r"\s*\|(?: *:?-+:? *\|)+\s*")
#: A rule is looked for in this many of the first lines.
_FIRST_LINES = 30


@dataclass(frozen=True)
class Borders:
    bar: re.Pattern[str]
    #: Whether there are bars before the first cell and after the last.
    is_framed: bool
    #: Where the bars stand among the names.
    places: tuple[int, ...]
    markdown_rule: str | None

    def cut(self, line: str) -> list[str]:
        """A line's cells, without their padding."""
        if line == self.markdown_rule:
            return [RULED_OUT]
        pieces = self.bar.split(line)
        if len(pieces) > len(self.places) + 1 and all(self.bar.match(line, place) for place in self.places):
            # Database clients print the bars in a cell as they are.
            bounds = zip((-1, *self.places), (*self.places, len(line)), strict=True)
            pieces = [line[before + 1 : after] for before, after in bounds]
        cells = [piece.strip().replace("\\|", "|") for piece in pieces]
        if self.is_framed and len(cells) > 1:
            cells = cells[0 if cells[0] else 1 : None if cells[-1] else -1]
        # A note may be spread over the whole frame.
        return [one_line(cells[0])] if len(cells) == 1 else cells


def find_borders(sample: str) -> Borders | None:
    """How the table at the start of a file is drawn, if it is."""
    lines = sample.splitlines()[:_FIRST_LINES]
    bar = _DRAWN_BAR if any(map(_DRAWN_BAR.search, lines)) else _BAR
    for place, (line, below) in enumerate(pairwise(lines)):
        if not bar.search(line) or is_rule(line):
            continue
        markdown_rule = below if _MARKDOWN_RULE.fullmatch(below) else None
        is_ruled = markdown_rule or is_rule(below) or (place > 0 and is_rule(lines[place - 1]))
        if is_ruled and _has_rows(lines[place + 1 :], bar):
            return _borders_of(line, bar, markdown_rule)
        if bar.search(below):
            break  # The rows have begun, and a later rule only sets their total apart.
    return None


def _has_rows(lines: list[str], bar: re.Pattern[str]) -> bool:
    """Whether the next line that is not a rule has bars too, unlike what follows an underlined title."""
    return bool(bar.search(next((line for line in lines if not is_rule(line)), "")))


def _borders_of(names: str, bar: re.Pattern[str], markdown_rule: str | None) -> Borders:
    return Borders(
        bar=bar,
        is_framed=bool(bar.match(names.strip()) and bar.match(names.strip()[-1])),
        places=tuple(match.start() for match in bar.finditer(names)),
        markdown_rule=markdown_rule,
    )
