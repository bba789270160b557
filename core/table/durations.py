"""Durations as the text of a cell: hours without limit, minutes and seconds, as in -26:03:04.5."""

import datetime
import re

#: Matches the text of a duration.
DURATION = r"^(-?)([0-9]+):([0-9]{2}):([0-9]{2}(?:\.[0-9]+)?)$"


def duration_text(duration: datetime.timedelta) -> str:
    sign = "-" if duration.days < 0 else ""
    hours, rest = divmod(abs(duration), datetime.timedelta(hours=1))
    minutes, seconds = divmod(rest.seconds, 60)
    fraction = f".{rest.microseconds:06}".rstrip(".0")
    return f"{sign}{hours}:{minutes:02}:{seconds:02}{fraction}"


def as_duration(text: str) -> datetime.timedelta | None:
    """The duration that `duration_text` wrote as this text, if it is such a text."""
    parts = re.match(DURATION, text)
    if not parts:
        return None
    sign, hours, minutes, seconds = parts.groups()
    duration = datetime.timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
    return -duration if sign else duration
