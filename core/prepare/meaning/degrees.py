"""Orders answers that are one word in several degrees: "Very unsure", "Not very sure", "Neutral", "Somewhat sure".

The word itself need not be known. It is enough that the answers share it, or its opposite.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from core.base import vocabulary
from core.prepare.meaning.answers import words_of

#: How far from the middle of a scale each degree lies. Only their order matters. A denial changes the side.
_PLAIN = 5
_STRENGTHS = {
    "scales.slightly": 1,
    "scales.somewhat": 2,
    "scales.moderately": 3,
    "scales.quite": 4,
    "scales.very": 6,
    "scales.strongly": 7,
    "scales.extremely": 8,
    "scales.not_very": -2,
    "scales.not": -_PLAIN,
    "scales.not_at_all": -8,
}


class _Graded(NamedTuple):
    #: Empty for a degree that stands alone, and for the middle.
    word: str
    strength: int


def heights_by_degree(answers: Sequence[str]) -> tuple[str, list[float]] | None:
    """The word that the answers share, and how high each lies. None if they are no such scale."""
    graded = [_graded(answer) for answer in answers]
    ends = _ends_of({each.word for each in graded if each.word})
    # Beside degrees that stand alone, one word without any might be anything.
    worded = [each for each in graded if each.word]
    has_lone_degrees = any(each.strength for each in graded if not each.word)
    is_a_stranger = has_lone_degrees and len(worded) == 1 and worded[0].strength == _PLAIN
    if ends is None or is_a_stranger:
        return None
    upper = ends[0]
    return upper, [float(each.strength if each.word in ("", upper) else -each.strength) for each in graded]


def has_a_degree(answers: Sequence[str]) -> bool:
    """Without one, "Paid", "Unpaid" and "Not paid" are no scale."""
    return any(abs(_graded(answer).strength) != _PLAIN for answer in answers)


def _graded(answer: str) -> _Graded:
    if answer in words_of("scales.middle") or _at_start("scales.neither").match(answer):
        return _Graded("", 0)
    answer = _at_start("scales.filler").sub("", answer)
    # English also says "Not important at all".
    for denial in words_of("scales.not_at_all"):
        first, _, rest = denial.partition(" ")
        if rest and answer.startswith(f"{first} ") and answer.endswith(f" {rest}") and answer != denial:
            return _Graded(answer.removeprefix(first).removesuffix(rest).strip(), _STRENGTHS["scales.not_at_all"])
    for pattern in _degree_patterns():
        if found := pattern.fullmatch(answer):
            return _Graded(found["word"], _strength_of_degree()[found["degree"]])
    return _Graded(answer, _PLAIN)


def _ends_of(words: Collection[str]) -> tuple[str, ...] | None:
    """The word of the upper end, and then its opposites. None if the words have nothing to do with each other."""
    if not words:
        return ("",)
    if len(words) == 1:
        [word] = words
        uppers = sorted(upper for lower, upper in _opposites() if lower == word)
        return (*uppers[:1], word) if uppers else (_without_prefix(word), word)
    for upper in sorted(words):
        if all(_is_opposite(word, upper) for word in words if word != upper):
            return (upper, *(word for word in words if word != upper))
    return None


def _without_prefix(word: str) -> str:
    """A lone "disagree" is a lower end, since "agree" is known. A lone "important" is no such thing."""
    known = " ".join(words_of("scales.standard") | words_of("scales.opposites")).split()
    for prefix in words_of("scales.opposite_prefix"):
        if word.startswith(prefix) and word.removeprefix(prefix) in known:
            return word.removeprefix(prefix)
    return word


def _is_opposite(lower: str, upper: str) -> bool:
    """Both may go on alike, as "shorter than expected" and "longer than expected" do."""
    if any(lower == prefix + upper for prefix in words_of("scales.opposite_prefix")):
        return True
    return any(lower.startswith(low) and upper == high + lower.removeprefix(low) for low, high in _opposites())


@cache
def _opposites() -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(pair.split(" < ")) for pair in words_of("scales.opposites"))


@cache
def _strength_of_degree() -> dict[str, int]:
    return {degree: strength for kind, strength in _STRENGTHS.items() for degree in words_of(kind)}


@cache
def _degree_patterns() -> tuple[re.Pattern[str], ...]:
    """For a degree before its word or alone, and for one after it."""
    degree = vocabulary.any_word_of(_strength_of_degree())
    return re.compile(rf"(?P<degree>{degree}) ?(?P<word>.*)"), re.compile(rf"(?P<word>.+?) (?P<degree>{degree})")


@cache
def _at_start(kind: str) -> re.Pattern[str]:
    return re.compile(rf"^{vocabulary.any_word_of(words_of(kind))} ?")
