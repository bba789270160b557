"""Answers as words: how they are written, and which of them say that there is no answer."""

import re
from functools import cache, lru_cache

from core.base import vocabulary
from core.table.table import level_key

#: What numbers or letters an answer: "5 - Agree", "(b) Agree", "A、同意". In "2-3 times" it is a part of the answer.
_NUMBERING_BEFORE = re.compile(r"^(?:[(\[]?(?P<number>-?\d{1,3})|\(?[a-h](?=[.)、]))\s*[-–.)\]:=、]\s*(?=[^\d\s])")
_NUMBERING_AFTER = re.compile(r"(?:\s*[(\[]|(?<=[^\d\s])\s+[-–=]\s+)(?P<number>-?\d{1,3})[)\]]?$")
#: Where an answer is only a remark on its number: "1 (poor)", "10 extremely likely", "5分".
_LEADING_NUMBER = re.compile(r"^(?P<number>-?\d{1,2})(?![\d.,%+]|\s*[-–~]\s*\d)")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_BETWEEN_PARTS = re.compile(r"\s[-–]\s|[/()\[\],;、]|\sor\s")
#: The questions of a survey share their answers, so each is worked out once.
_REMEMBERED_ANSWERS = 4_096


@lru_cache(_REMEMBERED_ANSWERS)
def as_answer(text: str) -> str:
    """An answer as lower-case words, without its numbering or a remark in brackets."""
    unnumbered = _without_numbering(text)
    words = _ASIDE.sub("", unnumbered) or unnumbered.strip("()[]")
    return " ".join(re.sub(r"(?<=\D)[-_](?=\D)", " ", words).split()).strip(".!。 ")


def number_of(text: str) -> float | None:
    """The number that an answer is given with, if any."""
    key = _key(text)
    found = _NUMBERING_BEFORE.match(key) or _NUMBERING_AFTER.search(key) or _LEADING_NUMBER.match(key)
    return float(found["number"]) if found and found["number"] else None


def is_no_answer(text: str) -> bool:
    """Whether it says so wherever it stands, as "Don't know" does."""
    return not _parts_of(text).isdisjoint(words_of("answers.no_answer"))


def may_be_no_answer(text: str) -> bool:
    """Whether it says so beside the answers of a scale, as "Declined" does too."""
    return is_no_answer(text) or not _parts_of(text).isdisjoint(words_of("answers.maybe_no_answer"))


@cache
def words_of(kind: str) -> frozenset[str]:
    """A list of the vocabulary, folded as answers are: "ß" is "ss"."""
    return frozenset(map(_key, vocabulary.words(kind)))


@lru_cache(_REMEMBERED_ANSWERS)
def _parts_of(text: str) -> frozenset[str]:
    """Such as both halves of "Don't know / Refused", and the whole."""
    whole = _without_numbering(text)
    bracketed = re.findall(r"\(([^()]*)\)", whole)
    return frozenset(part.strip(". ") for part in [whole, *bracketed, *_BETWEEN_PARTS.split(whole)])


def _without_numbering(text: str) -> str:
    return _NUMBERING_AFTER.sub("", _NUMBERING_BEFORE.sub("", _key(text)))


def _key(text: str) -> str:
    return level_key(text).casefold().replace("’", "'").replace("`", "'")
