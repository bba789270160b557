"""The saved form of a column's number style."""

from typing import get_args

from core.project.archive import Json, require
from core.table.number_style import PLAIN, Form, NumberStyle, Side


def unpack_number_style(saved: Json | None) -> NumberStyle:
    """None is for a plain one. A style is written into a query, so each part is held to its type."""
    if saved is None:
        return PLAIN
    require(saved["form"] in get_args(Form))
    require(saved["negative_side"] in (None, *get_args(Side)))
    return NumberStyle(
        form=saved["form"],
        unit=str(saved["unit"]),
        dash_is_zero=bool(saved["dash_is_zero"]),
        minus_is_bound=bool(saved["minus_is_bound"]),
        negative_side=saved["negative_side"],
        has_crores=bool(saved["has_crores"]),
        clock_has_hours=bool(saved["clock_has_hours"]),
        has_words=bool(saved["has_words"]),
    )
