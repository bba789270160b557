"""Merges the spellings that were never seen, as `level_key` would: by case, width, spaces and composed accents."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from string import ascii_uppercase

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect

_SPACES = "\t\n\r\u00a0\u2009\u202f\u3000"
#: The full-width twins of ASCII lie this far above it.
_TO_FULL_WIDTH = 0xFEE0
_HALF_WIDTH_KANA = "".join(map(chr, range(0xFF61, 0xFF9E)))
#: Letters that fold to something of which they are not the capital.
_IRREGULAR = "ßẞςİµ"
#: Each is one more nested call, and SQLite's parser has room for few.
_MOST_REPLACEMENTS = 6
#: Makes each run of spaces one space. No capital X is left in text that has been lowered.
_SINGLE_SPACES = {" ": " X", "X ": "", "X": ""}


def folded(text: Node, keys: Collection[str], spellings: Iterable[str], dialect: Dialect) -> Node:
    """Only the characters that could turn into part of a key are dealt with."""
    lower_keys = list(dict.fromkeys(key.casefold() for key in keys))
    characters, longer = _foldings(lower_keys, spellings)
    # What LOWER does beyond A to Z depends on the database and its settings.
    text = sql.call("LOWER", text)
    if not dialect.translates_many:
        return _by_patterns(dialect.replaced(text, longer), lower_keys, characters=characters, dialect=dialect)
    text = dialect.replaced(dialect.translated(text, characters), longer)
    if any(" " in key for key in lower_keys):
        text = dialect.replaced(text, _SINGLE_SPACES)
    return sql.call("TRIM", text)


def _foldings(keys: Collection[str], spellings: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """What each variant folds to: where one character becomes one, and where either side is longer."""
    letters = "".join(keys)
    alphabet = sorted(set(letters + unicodedata.normalize("NFD", letters)))
    characters = dict.fromkeys(_SPACES, " ")
    longer = {}
    for variant in _variants(alphabet, spellings):
        plain = unicodedata.normalize("NFKC", variant).casefold()
        if plain == variant or variant in ascii_uppercase:
            continue
        if plain in alphabet:
            characters[variant] = plain
        elif any(plain in key for key in keys):
            longer[variant] = plain
    for letter in alphabet:
        letter_and_accents = unicodedata.normalize("NFD", letter)
        if unicodedata.combining(letter_and_accents[-1]) and letter_and_accents != letter:
            longer[letter_and_accents] = letter
    return characters, dict(islice(longer.items(), _MOST_REPLACEMENTS))


def _by_patterns(text: Node, keys: Iterable[str], *, characters: Mapping[str, str], dialect: Dialect) -> Node:
    """Holds the text against a regular expression for each key, in which a letter may be any of its variants."""

    def any_variant_of(letter: str) -> str:
        variants = [variant for variant, plain in characters.items() if plain == letter]
        return f"[{re.escape(letter + ''.join(variants))}]"

    space = any_variant_of(" ")
    branches = []
    for key in keys:
        words = ("".join(map(any_variant_of, word)) for word in key.split(" "))
        pattern = f"^{space}*" + f"{space}+".join(words) + f"{space}*$"
        branches.append((dialect.matches(text, pattern), dialect.string(key)))
    return sql.case(branches, text)


def _variants(alphabet: list[str], spellings: Iterable[str]) -> list[str]:
    """Characters that may stand for those of the alphabet, from the likeliest."""
    both_cases = [*alphabet, *(letter.upper() for letter in alphabet if len(letter.upper()) == 1)]
    seen = sorted(set("".join(spellings)))
    return list(dict.fromkeys([*seen, *_IRREGULAR, *both_cases, *map(full_width, both_cases), *_HALF_WIDTH_KANA]))


def full_width(character: str) -> str:
    """The character itself, if it has no full-width twin."""
    return chr(ord(character) + _TO_FULL_WIDTH) if len(character) == 1 and "!" <= character <= "~" else character
