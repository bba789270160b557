"""Progress and tables on a terminal."""

import json
import re
import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from core.base.formatting import display_width
from core.base.tasks import Progress, Task, finish
from core.engine.methods.warming import COMPILING
from core.export.grids import Grid

T = TypeVar("T")

#: A task that ends sooner gets no bar, which would only flicker.
SECONDS_BEFORE_A_BAR = 0.2


def drive(task: Task[T]) -> T:
    """Run a task, with a progress bar if somebody is watching."""
    return _drive_with_bar(task) if sys.stderr.isatty() else _drive_for_a_log(task)


def _drive_with_bar(task: Task[T]) -> T:
    from tqdm import tqdm

    layout = "{desc} {bar} {percentage:3.0f}%"
    with tqdm(total=1.0, bar_format=layout, leave=False, delay=SECONDS_BEFORE_A_BAR, miniters=0) as bar:

        def show(progress: Progress) -> None:
            bar.set_description_str(str(progress.phase), refresh=False)
            bar.update(progress.fraction - bar.n)

        return finish(task, show)


def _drive_for_a_log(task: Task[T]) -> T:
    """Silently, but for one line if the long wait for the compiler comes."""
    told = False

    def explain_wait(progress: Progress) -> None:
        nonlocal told
        if progress.phase == COMPILING and not told:
            print(COMPILING, file=sys.stderr)
            told = True

    return finish(task, explain_wait)


def say(line: object) -> None:
    """Print text that may quote a file, whose control characters must not reach the terminal."""
    print(printable(str(line)))


def printable(text: str) -> str:
    """With a space for each control character, so that the others keep their places."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def show_grid(grid: Grid) -> None:
    """In aligned columns, with figures to the right. A cell may have several lines."""
    lines: list[tuple[str, ...]] = []
    for row in grid.texts():
        lines += zip_longest(*(cell.splitlines() or [""] for cell in row), fillvalue="")
    columns = [
        _aligned(texts, to_the_right=grid.is_numeric(place)) for place, texts in enumerate(zip(*lines, strict=True))
    ]
    print()
    for cells in zip(*columns, strict=True):
        say("  ".join(cells).rstrip())


def _aligned(texts: Sequence[str], to_the_right: bool) -> list[str]:
    widest = max(display_width(text) for text in texts)
    padded = []
    for text in texts:
        padding = " " * (widest - display_width(text))
        padded.append(padding + text if to_the_right else text + padding)
    return padded


def show_notices(notices: Sequence[object]) -> None:
    if notices:
        print()
    for notice in notices:
        say(f"• {notice}")


def show_json(content: dict[str, Any]) -> None:
    with_nan = json.dumps(content, default=lambda array: array.tolist())
    # A round trip turns NaN, which JSON does not have, into null.
    plain = json.loads(with_nan, parse_constant=lambda _: None)
    print(json.dumps(plain, indent=1))
