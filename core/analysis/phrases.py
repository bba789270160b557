"""The few words with which a column goes into a cluster's name, such as "high Income"."""

import numpy as np

from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.base import vocabulary
from core.base.formatting import shorten
from core.base.text import tr
from core.prepare.short_titles import is_question, without_aside

#: In deviations from the table's mean, what it takes to be "very" high.
EXTREME = 2
#: A cluster is named after a level or a flag only if that is true of this share of its rows.
NAMEWORTHY_SHARE = 0.6
#: A level of this many words, such as "No internet service", explains itself, where "A" or "2" needs its column's name.
SELF_EXPLAINING_WORDS = 3
#: The most characters of a column's title, and of a level, in a cluster's name.
LONGEST_TITLE = 26
LONGEST_LEVEL = 28


def category_phrase(profile: CategoryProfile, cluster: int, place: int) -> str | None:
    """For the level at this place. None if too few of the cluster's rows have it."""
    if profile.shares[cluster, place] < NAMEWORTHY_SHARE:
        return None
    level = profile.levels[place]
    title = _title(profile)
    # A step on a scale, such as "Neither agree nor disagree", could be that of any column.
    if len(level.split()) >= SELF_EXPLAINING_WORDS and not profile.value_titles.order:
        return _yes_or_no_phrase(title, level) or _short_level(level)
    return _level_phrase(title, level)


def amount_phrase(profile: AmountProfile, cluster: int) -> str | None:
    """None for a flag on which the cluster is split."""
    title = _title(profile)
    effect = float(profile.effects[cluster])
    if profile.flag:
        return _flag_phrase(profile, title, is_set=effect > 0, share=profile.means[cluster])
    if profile.is_on_a_scale and np.isfinite(profile.means[cluster]):
        return _scale_phrase(profile, title, mean=profile.means[cluster])
    if profile.style in ("date", "year"):
        return tr("late {name}", name=title) if effect > 0 else tr("early {name}", name=title)
    if abs(effect) > EXTREME:
        return tr("very high {name}", name=title) if effect > 0 else tr("very low {name}", name=title)
    return tr("high {name}", name=title) if effect > 0 else tr("low {name}", name=title)


def _level_phrase(title: str, level: str) -> str:
    return _yes_or_no_phrase(title, level) or tr("{name} {level}", name=title, level=_short_level(level))


def _yes_or_no_phrase(title: str, level: str) -> str | None:
    """None for any other level, and for a question, which reads better with its answer."""
    answer = _short_level(level).casefold()
    if is_question(title):
        return None
    if answer in vocabulary.words("answers.yes"):
        return tr("with {name}", name=title)
    if answer in vocabulary.words("answers.no"):
        return tr("no {name}", name=title)
    return None


def _flag_phrase(profile: AmountProfile, title: str, *, is_set: bool, share: float) -> str | None:
    """`share` is that of the cluster's rows which have the flag."""
    if not (share if is_set else 1 - share) >= NAMEWORTHY_SHARE:
        return None
    if word := profile.value_titles.words.get(float(is_set)):
        return _level_phrase(title, word)
    return tr("with {name}", name=title) if is_set else tr("no {name}", name=title)


def _scale_phrase(profile: AmountProfile, title: str, mean: float) -> str:
    """In the scale's own words. "High" would mislead where the highest code is "Never"."""
    values = profile.value_titles
    word = values.word_near(mean)
    if mean > profile.mean:
        beyond = [other for value, other in values.words.items() if value >= mean]
    else:
        beyond = [other for value, other in reversed(values.words.items()) if value <= mean]
    if word and word != values.word_near(profile.mean):
        return _answer_phrase(title, word)
    # The whole table's word would not say how the cluster differs.
    towards = next((other for other in beyond if other != word), None)
    if towards is None:
        return _answer_phrase(title, word or beyond[0])
    return _with_answer(title, tr("towards {level}", level=_short_level(towards)))


def _answer_phrase(title: str, word: str) -> str:
    return _yes_or_no_phrase(title, word) or _with_answer(title, _short_level(word))


def _with_answer(title: str, answer: str) -> str:
    if is_question(title):
        return tr("{name} {level}", name=title, level=answer)
    return tr("{label}: {value}", label=title.rstrip(".。"), value=answer)


def _title(profile: Profile) -> str:
    return profile.titles.brief(profile.name, LONGEST_TITLE)


def _short_level(level: str) -> str:
    return shorten(without_aside(level), LONGEST_LEVEL)
