"""Progress and tables on a terminal."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any, TypeVar

from core.base.tasks import Progress, Task, finish
from core.engine.methods.warming import COMPILING
from core.export.grids import Grid

T = TypeVar("T")


def drive(task: Task[T]) -> T:
    """Run a task, with a progress bar if somebody is watching."""
    if not sys.stderr.isatty():
        told = False

        def explain_wait(step: Progress) -> None:
            nonlocal told
            if step.phase == COMPILING and not told:
                print(COMPILING, file=sys.stderr)
                told = True

        return finish(task, explain_wait)
    from tqdm import tqdm

    with tqdm(total=1.0, bar_format="{desc} {bar} {percentage:3.0f}%", leave=False, delay=0.2, miniters=0) as bar:

        def show(step: Progress) -> None:
            bar.set_description_str(str(step.phase), refresh=False)
            bar.update(step.fraction - bar.n)

        return finish(task, show)


def say(*lines: object) -> None:
    """Print text that may quote a file, whose control characters must not reach the terminal."""
    for line in lines:
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(line)))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def show_grid(grid: Grid) -> None:
    rows = [[cell.splitlines() or [""] for cell in row] for row in grid.texts()]
    widths = [max(_width(line) for row in rows for line in row[c]) for c in range(len(grid.header))]
    right = [grid.is_numeric(c) for c in range(len(widths))]
    print()
    for row in rows:
        for line in range(max(map(len, row))):
            texts = [cell[line] if line < len(cell) else "" for cell in row]
            gaps = [" " * (width - _width(text)) for text, width in zip(texts, widths, strict=True)]
            cells = (gap + text if side else text + gap for text, gap, side in zip(texts, gaps, right, strict=True))
            say("  ".join(cells).rstrip())


def show_notices(notices: Iterable[object]) -> None:
    for place, notice in enumerate(notices):
        say(*[""] * (place == 0), f"• {notice}")


def show_json(content: dict[str, Any]) -> None:
    # A round trip turns NaN, which JSON does not have, into null.
    plain = json.loads(json.dumps(content, default=lambda value: value.tolist()), parse_constant=lambda _: None)
    print(json.dumps(plain, indent=1))
