"""The few words with which a column goes into a cluster's name, such as "high Income"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.base import vocabulary
from core.base.formatting import readable, shorten
from core.base.text import tr
from core.prepare.roles.names import Name
from core.prepare.short_titles import has_joint, is_question, without_aside
from core.prepare.styles import shown

#: In deviations from the table's mean, what it takes to be "very" high.
EXTREME = 2
#: A cluster is named after a level or a flag only if that is true of this share of its rows.
NAMEWORTHY_SHARE = 0.6
#: It is named after an answer on a scale only if this share gave that answer. Chance gives a fifth to each of five.
QUOTABLE_SHARE = 0.25
#: A level of this many words, such as "No internet service", explains itself, where "A" or "2" needs its column's name.
SELF_EXPLAINING_WORDS = 3
#: The most characters of a column's title, of a level, and of a scale's word in a cluster's name.
LONGEST_TITLE = 26
LONGEST_LEVEL = 28
LONGEST_ANSWER = 36


@dataclass(frozen=True)
class Answered:
    """A phrase that gives an answer to one or more columns."""

    titles: tuple[str, ...]
    answer: str

    def __str__(self) -> str:
        *others, last = (title.rstrip(".。") for title in self.titles)
        titles = tr("{first} and {last}", first=tr(", ").join(others), last=last) if others else last
        if is_question(titles):
            return tr("{question} {answer}", question=titles, answer=self.answer)
        return tr("{label}: {value}", label=titles, value=self.answer)


Phrase = str | Answered


def joined(phrases: Sequence[Phrase]) -> str:
    """As a name. An answer that several columns got is given once."""
    merged: dict[Phrase, Phrase] = {}
    for phrase in phrases:
        if isinstance(phrase, str):
            merged[phrase] = phrase
            continue
        key = Answered((), phrase.answer)
        earlier = merged.get(key)
        earlier_titles = earlier.titles if isinstance(earlier, Answered) else ()
        merged[key] = Answered(earlier_titles + phrase.titles, phrase.answer)
    return tr(", ").join(map(str, merged.values()))


def category_phrase(profile: CategoryProfile, cluster: int, place: int) -> Phrase | None:
    """For the level at this place. None if too few of the cluster's rows have it."""
    if profile.shares[cluster, place] < NAMEWORTHY_SHARE:
        return None
    level = profile.levels[place]
    # A step on a scale, such as "Neither agree nor disagree", could be that of any column.
    explains_itself = len(level.split()) >= SELF_EXPLAINING_WORDS and not profile.value_titles.order
    if explains_itself and _truth(level) is None:
        return _short(level, LONGEST_LEVEL)
    return _level_phrase(_title(profile), level)


def amount_phrase(profile: AmountProfile, cluster: int) -> Phrase | None:
    """None for a flag on which the cluster is split."""
    title = _title(profile)
    effect = float(profile.effects[cluster])
    if profile.flag:
        return _flag_phrase(profile, title, is_set=effect > 0, share=profile.means[cluster])
    if profile.is_on_a_scale and np.isfinite(profile.means[cluster]):
        return _scale_phrase(profile, title, cluster)
    if _is_a_rank(profile) and np.isfinite(profile.means[cluster]):
        # A "high" rank may be a large number or a good place.
        return Answered((title,), tr("no. {place} on average", place=readable(profile.means[cluster], digits=2)))
    if profile.style in ("date", "year"):
        return tr("late {name}", name=title) if effect > 0 else tr("early {name}", name=title)
    if abs(effect) > EXTREME:
        return tr("very high {name}", name=title) if effect > 0 else tr("very low {name}", name=title)
    return tr("high {name}", name=title) if effect > 0 else tr("low {name}", name=title)


def _level_phrase(title: str, level: str) -> Phrase:
    short_level = _short(level, LONGEST_LEVEL)
    # "No Equipment owned - Football" would say something else.
    if is_question(title) or has_joint(title):
        return Answered((title,), short_level)
    truth = _truth(level)
    if truth is None:
        return tr("{name} {level}", name=title, level=short_level)
    return _with_or_without(title, truth)


def _flag_phrase(profile: AmountProfile, title: str, *, is_set: bool, share: float) -> Phrase | None:
    """`share` is that of the cluster's rows which have the flag."""
    if not (share if is_set else 1 - share) >= NAMEWORTHY_SHARE:
        return None
    word = profile.value_titles.words.get(float(is_set))
    if word is None and (is_question(title) or has_joint(title)):
        word = tr("Yes") if is_set else tr("No")
    return _level_phrase(title, word) if word else _with_or_without(title, is_set)


def _with_or_without(title: str, has_it: bool) -> str:
    return tr("with {name}", name=title) if has_it else tr("no {name}", name=title)


def _scale_phrase(profile: AmountProfile, title: str, cluster: int) -> Phrase:
    """In the scale's own words. "High" would mislead where the highest code is "Never"."""
    values = profile.value_titles
    mean = profile.means[cluster]
    word = values.word_near(mean)
    if word and word != values.word_near(profile.mean):
        quoted = _quotable_word(profile, cluster, nearest=word)
        return _answer_phrase(title, quoted) if quoted else _towards(title, word)
    # The whole table's word would not say how the cluster differs.
    if mean > profile.mean:
        beyond = [other for value, other in values.words.items() if value >= mean and other != word]
    else:
        beyond = [other for value, other in reversed(values.words.items()) if value <= mean and other != word]
    if beyond:
        return _towards(title, beyond[0])
    return _answer_phrase(title, word or shown(mean))


def _quotable_word(profile: AmountProfile, cluster: int, nearest: str) -> str | None:
    """The word nearest the mean if enough gave it, or else the commonest answer if that lies the same way."""
    values = profile.value_titles
    shares = {value: own[cluster] for value, own in profile.answer_shares.items()}
    quotable = [value for value, share in shares.items() if share >= QUOTABLE_SHARE]
    if nearest in (values.words[value] for value in quotable):
        return nearest
    if not quotable:
        return None
    commonest = max(quotable, key=shares.__getitem__)
    lies_the_same_way = (commonest - profile.mean) * (profile.means[cluster] - profile.mean) > 0
    word = values.words[commonest]
    return word if lies_the_same_way and word != values.word_near(profile.mean) else None


def _towards(title: str, word: str) -> Phrase:
    return Answered((title,), tr("towards {level}", level=_short(word, LONGEST_ANSWER)))


def _is_a_rank(profile: AmountProfile) -> bool:
    if profile.style != "number" or profile.value_titles.unit or (profile.means < 1).any():
        return False
    title = Name.of(profile.titles.full(profile.name))
    # A long title is a question, whose items may be anything: "Please rank these - Loyalty points".
    return title.mentions("names.rank") and not (title.is_short and title.mentions("names.not_rank"))


def _answer_phrase(title: str, word: str) -> Phrase:
    if _truth(word) is None:
        return Answered((title,), _short(word, LONGEST_ANSWER))
    return _level_phrase(title, word)


def _truth(level: str) -> bool | None:
    """Whether it says yes or no, if it says either in words."""
    answer = without_aside(level).casefold()
    if answer in vocabulary.words("answers.yes"):
        return True
    return False if answer in vocabulary.words("answers.no") else None


def _title(profile: Profile) -> str:
    return profile.titles.brief(profile.name, LONGEST_TITLE)


def _short(level: str, most: int) -> str:
    return shorten(without_aside(level), most)
