"""The words that recognise users' data, from the files in resources/vocabulary. The README there describes them."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from importlib.resources import files


def words(kind: str) -> frozenset[str]:
    """The entries of one list, such as "rows.total", in all languages together. An unknown list is a KeyError."""
    topic, name = kind.split(".")
    return _lists_of(topic)[name]


def any_of(entries: Collection[str]) -> str:
    """A regular expression for any one of these texts, which both `re` and Arrow understand."""
    longest_first = _longest_first(entries)
    choices = [re.escape(entry) for entry in longest_first if len(entry) > 1]
    # `re` tries choices one after another, but looks a character up in a class at once.
    characters = "".join(re.escape(entry) for entry in longest_first if len(entry) == 1)
    if characters:
        choices.append(f"[{characters}]")
    return f"(?:{'|'.join(choices)})"


def any_word_of(entries: Collection[str]) -> str:
    """A regular expression, for `re`, for any one of these as a word of its own rather than a part of a longer one."""
    choices = [_boundary(entry[0]) + re.escape(entry) + _boundary(entry[-1]) for entry in _longest_first(entries)]
    return f"(?:{'|'.join(choices)})"


def _longest_first(entries: Collection[str]) -> list[str]:
    return sorted(entries, key=lambda entry: (-len(entry), entry))


def _boundary(character: str) -> str:
    """What must be found at the end of a word that has this character there. Signs and East Asian scripts need none."""
    has_ends = character.isalnum() and unicodedata.east_asian_width(character) != "W"
    return r"\b" if has_ends else ""


@cache
def _lists_of(topic: str) -> dict[str, frozenset[str]]:
    """A topic is read when it is first asked for, so that a table of plain numbers waits for few of them."""
    lists: dict[str, set[str]] = defaultdict(set)
    for file in (files("resources") / "vocabulary" / topic).iterdir():
        # On some disks macOS keeps a file's attributes beside it, as "._en.toml".
        if file.name.startswith(".") or not file.name.endswith(".toml"):
            continue
        for name, entries in tomllib.loads(file.read_text("utf-8-sig")).items():
            lists[name].update(entries)
    return {name: frozenset(entries) for name, entries in lists.items()}
