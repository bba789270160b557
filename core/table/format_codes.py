"""What a workbook's number format says about the numbers that it shows."""

import re

from core.table.sheet_cells import NumberFormat

#: Built-in formats, from ECMA-376 part 1, 18.8.30: 0% and 0.00%, then mm:ss, [h]:mm:ss and mm:ss.0, and Thai ones.
_PERCENTAGES = {9, 10, 67, 68}
_ELAPSED_TIMES = {45, 46, 47, 78, 79, 80}
#: A quoted or escaped percent sign is only shown, and does not multiply by a hundred.
_QUOTED = re.compile(r'"[^"]*"|[\\_*].')
#: Hours, minutes or seconds that do not start again, or minutes with no hours before them.
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]|^(?:\[[^\]]*\])*m+:?s", re.IGNORECASE)


def shows_percent(number_format: NumberFormat | None) -> bool:
    if isinstance(number_format, str):
        return "%" in _QUOTED.sub("", number_format)
    return number_format in _PERCENTAGES


def shows_elapsed_time(number_format: NumberFormat | None) -> bool:
    """Rather than a time of day."""
    if isinstance(number_format, str):
        return bool(_ELAPSED.search(_QUOTED.sub("", number_format)))
    return number_format in _ELAPSED_TIMES
