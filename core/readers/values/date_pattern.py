"""Recognises a cell that holds a date or a time."""

from core.base import vocabulary
from core.table.durations import DURATION


def _date_pattern() -> str:
    def any_of(kind: str) -> str:
        return vocabulary.any_of(vocabulary.words(kind))

    year_first = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
    year_last = r"\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
    year_and_month = r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])"
    # 2024年1月31日, or only 2024年1月.
    with_units = rf"\d{{4}}{any_of('dates.after_year')}\d\d?{any_of('dates.after_month')}"
    with_units += rf"(?:\d\d?{any_of('dates.after_day')})?"
    # 31 Jan 2024, January 31, 2024 or Jan-24.
    month = rf"(?i:{any_of('dates.month')})[a-zA-Z]*\.?"
    with_month_name = rf"(?:\d\d?[-. ]+)?{month}[- ]+(?:\d\d?,? )?(?:\d{{4}}|\d\d)"
    date = f"(?:{year_first}|{year_last}|{with_units}|{with_month_name}|{year_and_month})"

    time = rf"\d{{1,2}}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?i:{any_of('dates.half_of_day')}))?"
    zone = rf"(?:{any_of('dates.time_zone')}|[-+]\d\d(?::?\d\d)?)"
    return rf"^\s*(?:{date}(?:,?[T ]{time} ?{zone}?)?|{time})\s*$|{DURATION}"


#: Matches a cell that is a date, a time, both, or a duration.
DATE = _date_pattern()
