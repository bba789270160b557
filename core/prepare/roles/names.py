"""A column's name or label as words, and how it is looked up in the vocabulary.

Words are compared without case, accents or the spaces between them, so "Zip code", "zip_code" and "ZIPCODE" are alike.
Every look-up is in a set, so a longer vocabulary costs a wide table nothing.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property

from core.base import vocabulary

#: A longer name is a question or a sentence, whose words do not say what kind of column it is.
_MOST_WORDS = 6
#: No entry of the vocabulary has more words than this, where each East Asian character counts as one.
_LONGEST_PHRASE = 8

#: Chinese, Japanese and Korean start here. They mark no ends of words, so each character is taken for one.
_FIRST_EAST_ASIAN = "\u2e80"
_WORD = re.compile(r"\d+|[^\W\d_]+")
#: Where a word starts in "customerId" and in "IPAddress", but not in "IDs".
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENT = re.compile("[\u0300-\u036f]")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_PLUS_OR_MINUS = re.compile(r"±|\+/?[-−]")
#: The word that stands for the sign.
PLUS_OR_MINUS = "plusminus"


class Name:
    """Each `kind` is a list of the vocabulary, such as "names.id"."""

    def __init__(self, words: Iterable[str], aside: Iterable[str] = ()) -> None:
        self.words = tuple(words)
        #: The words in brackets, such as a unit.
        self.aside = tuple(aside)
        self.joined = "".join(self.words)

    @classmethod
    def of(cls, text: str) -> "Name":
        text = unicodedata.normalize("NFKC", text)
        # The sign for "number", as in "Store #" and "N° client".
        text = text.replace("#", " no ").replace("N°", " no ").replace("n°", " no ")
        text = _PLUS_OR_MINUS.sub(f" {PLUS_OR_MINUS} ", text)
        outside = _words_of(_BRACKETS.sub(" ", text))
        inside = [word for brackets in _BRACKETS.findall(text) for word in _words_of(brackets)]
        return cls(outside, inside)

    def is_one_of(self, kind: str) -> bool:
        return self.joined in entries(kind)

    def mentions(self, kind: str) -> bool:
        """Whether a word or phrase of the list is anywhere in the name, its brackets included."""
        return not self._phrases.isdisjoint(entries(kind))

    def ends_with(self, kind: str) -> bool:
        return self.before(kind) is not None

    def starts_with(self, kind: str) -> bool:
        return self.after(kind) is not None

    def before(self, kind: str) -> "Name | None":
        """What comes before the longest phrase of the list that ends the name, if there is one."""
        known = entries(kind)
        for start in range(max(0, len(self.words) - _LONGEST_PHRASE), len(self.words)):
            if "".join(self.words[start:]) in known:
                return Name(self.words[:start])
        return None

    def after(self, kind: str) -> "Name | None":
        """What comes after the longest phrase of the list that starts the name, if there is one."""
        known = entries(kind)
        for end in range(min(len(self.words), _LONGEST_PHRASE), 0, -1):
            if "".join(self.words[:end]) in known:
                return Name(self.words[end:])
        return None

    def without(self, kind: str) -> "Name":
        """The name less all of the list's phrases at either end."""
        name = self
        while shorter := name.before(kind) or name.after(kind):
            name = shorter
        return name

    @cached_property
    def is_short(self) -> bool:
        # An East Asian word has about two characters.
        return sum(0.5 if word >= _FIRST_EAST_ASIAN else 1 for word in self.words) <= _MOST_WORDS

    @cached_property
    def unnumbered(self) -> "Name":
        """The name less the numbers at its end: "occ" for "occ10"."""
        words = list(self.words)
        while words and words[-1].isdigit():
            words.pop()
        return self if len(words) == len(self.words) else Name(words, self.aside)

    @cached_property
    def subject(self) -> "Name":
        """What the column holds: "country" in "Country of birth", and "distance" in "Distance to store"."""
        links = entries("names.link")
        for place, word in enumerate(self.words[1:-1], start=1):
            if word in links:
                return Name(self.words[:place])
        return self.unnumbered

    @cached_property
    def _phrases(self) -> frozenset[str]:
        words = self.words + self.aside
        return frozenset(
            "".join(words[start:end])
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1)
        )


@cache
def entries(kind: str) -> frozenset[str]:
    """A list of the vocabulary, with each entry written as `Name.joined` is."""
    return frozenset(_folded(entry).replace(" ", "") for entry in vocabulary.words(kind))


def _words_of(text: str) -> list[str]:
    text = _folded(_CAPITAL.sub(" ", text))
    if not text.isascii():
        text = "".join(f" {character} " if character >= _FIRST_EAST_ASIAN else character for character in text)
    return _WORD.findall(text)


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold())))
