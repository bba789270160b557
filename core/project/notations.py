"""The saved form of how a model's columns were written."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

from core.model.notations import Notation, Notations, guessed_positions
from core.project.archive import Json, require
from core.project.number_styles import unpack_number_style
from core.table.written_dates import Form


def pack_notations(notations: Notations) -> Json:
    return asdict(notations)


def unpack_notations(saved: Json | None, names: Sequence[str]) -> Notations:
    """`names` are those of all the table's columns. Format 1 saved no notations."""
    if saved is None:
        return Notations(positions=guessed_positions(names))
    positions = tuple(saved["positions"])
    stack_column = saved.get("stack_column")
    require(stack_column is None or stack_column in names)
    in_the_file = [name for name in names if name != stack_column]
    require(not positions or [name for name in positions if name is not None] == in_the_file)
    columns = {name: _unpack_notation(notation) for name, notation in saved["columns"].items()}
    return Notations(columns=columns, positions=positions, stack_column=stack_column)


def _unpack_notation(saved: Json) -> Notation:
    """All of this is written into a query, so each part is held to its type."""
    decimals = tuple(saved["decimals"])
    require(decimals and set(decimals) <= {".", ","})
    return Notation(
        spellings={text: int(rows) for text, rows in saved["spellings"].items()},
        decimals=decimals,
        full_width=bool(saved["full_width"]),
        has_commas=bool(saved["has_commas"]),
        has_point_groups=bool(saved["has_point_groups"]),
        is_mark_settled=bool(saved["is_mark_settled"]),
        style=unpack_number_style(saved["style"]),
        has_short_clocks=bool(saved["has_short_clocks"]),
        is_under_an_hour=bool(saved["is_under_an_hour"]),
        overrules_declared_codes=bool(saved["overrules_declared_codes"]),
        day_first=None if saved["day_first"] is None else bool(saved["day_first"]),
        date_forms=tuple(form for form in get_args(Form) if form in saved["date_forms"]),
        has_short_years=bool(saved["has_short_years"]),
        usual_year=None if saved["usual_year"] is None else int(saved["usual_year"]),
        utc_offset=None if saved["utc_offset"] is None else int(saved["utc_offset"]),
    )
