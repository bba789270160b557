"""Orders answers such as "Daily", "2-3 times a week", "Every few months" and "每周一次" by how often they are."""

import re
from collections.abc import Sequence
from functools import cache
from statistics import fmean

from core.base import vocabulary
from core.prepare.meaning.answers import words_of

_DAYS = {
    "frequencies.day": 1,
    "frequencies.week": 7,
    "frequencies.fortnight": 14,
    "frequencies.month": 30,
    "frequencies.quarter": 91,
    "frequencies.year": 365,
}
_TIMES = {"frequencies.once": 1, "frequencies.twice": 2}
#: "Less than once a week" lies just under "Once a week".
_NUDGES = {"frequencies.less": 0.99, "frequencies.more": 1.01}
#: Times a day, below those of any answer that names a period.
_SELDOM = 1e-6


def times_a_day(answer: str) -> float | None:
    """None unless every word of the answer has a part in telling how often."""
    if answer in words_of("frequencies.never"):
        return 0.0
    if answer in words_of("frequencies.seldom"):
        return _SELDOM
    if _token().sub("", answer).strip(" -–,"):
        return None
    tokens = [token for token in _token().findall(answer) if token not in words_of("frequencies.filler")]
    periods = {place: days for place, token in enumerate(tokens) if (days := _look_up(token, _DAYS))}
    if not periods or not _tells_how_often(tokens, periods=set(periods.values())):
        return None

    # In "3 days every 2 weeks" the longer period is the one that is meant, and the numbers just before it are its own.
    end = max(periods, key=periods.__getitem__)
    start = end
    while start and _count(tokens[start - 1]) is not None:
        start -= 1
    days = periods[end] * _mean_count(tokens[start:end])
    others = [*tokens[:start], *tokens[end + 1 :]]
    nudge = next(filter(None, (_look_up(token, _NUDGES) for token in others)), 1.0)
    return nudge * _mean_count(others) / days if days else None


def _tells_how_often(tokens: Sequence[str], periods: set[float]) -> bool:
    """As opposed to how long, as "Two years" and "Month to month" do."""
    signs = words_of("frequencies.rate") | words_of("frequencies.adverb")
    return len(periods) > 1 or any(token in signs or _look_up(token, _TIMES) for token in tokens)


def _mean_count(tokens: Sequence[str]) -> float:
    counts = [_look_up(token, _TIMES) or _count(token) for token in tokens]
    return fmean([count for count in counts if count is not None] or [1])


def _count(token: str) -> float | None:
    return float(token) if token.isdecimal() else _counts().get(token)


def _look_up(token: str, figures: dict[str, int] | dict[str, float]) -> float | None:
    return next((figure for kind, figure in figures.items() if token in words_of(kind)), None)


@cache
def _counts() -> dict[str, float]:
    pairs = (entry.split(" = ") for entry in words_of("frequencies.count"))
    return {word: float(figure) for word, figure in pairs}


@cache
def _token() -> re.Pattern[str]:
    kinds = [*_DAYS, *_TIMES, *_NUDGES, "frequencies.rate", "frequencies.link", "frequencies.filler"]
    known = {*_counts(), *(word for kind in kinds for word in words_of(kind))}
    return re.compile(rf"\d+|{vocabulary.any_word_of(known)}")
