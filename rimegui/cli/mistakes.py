"""An error as the terminal shows it. A mistake in a formula gets a pointer under its place."""

from core.base.errors import UserError
from core.base.formatting import display_width
from core.steps.formulas.mistakes import Mistake
from rimegui.cli.terminal import printable

_INDENT = "  "
#: A terminal would break a longer line, and leave the pointer under something else.
_MOST_CHARACTERS = 36


def error_text(error: UserError) -> str:
    mistake = error if isinstance(error, Mistake) else error.__cause__
    if not isinstance(mistake, Mistake) or not mistake.formula.strip():
        return str(error)
    formula = printable(mistake.formula)
    before = formula[: mistake.start]
    part = formula[mistake.start : mistake.end]
    rest = formula[mistake.start :]
    if len(formula) > 2 * _MOST_CHARACTERS:
        before = before if len(before) <= _MOST_CHARACTERS else "…" + before[-_MOST_CHARACTERS:]
        rest = rest if len(rest) <= _MOST_CHARACTERS else rest[:_MOST_CHARACTERS] + "…"
        part = part[:_MOST_CHARACTERS]
    pointer = " " * display_width(before) + "^" * max(display_width(part), 1)
    return "\n".join([printable(str(error)), _INDENT + before + rest, _INDENT + pointer])
