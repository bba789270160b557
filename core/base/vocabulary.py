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
    return _all_lists()[kind]


def any_of(entries: Collection[str]) -> str:
    """A regular expression for any one of these texts, which both `re` and Arrow understand."""
    longest_first = sorted(entries, key=lambda entry: (-len(entry), entry))
    choices = [re.escape(entry) for entry in longest_first if len(entry) > 1]
    # `re` tries choices one after another, but looks a character up in a class at once.
    characters = "".join(re.escape(entry) for entry in longest_first if len(entry) == 1)
    if characters:
        choices.append(f"[{characters}]")
    return f"(?:{'|'.join(choices)})"


def any_word_of(entries: Collection[str]) -> str:
    """A regular expression, for `re`, for any one of these as a word of its own rather than a part of a longer one."""
    choices = [_boundary(entry[0]) + re.escape(entry) + _boundary(entry[-1]) for entry in sorted(entries)]
    return f"(?:{'|'.join(choices)})"


def _boundary(character: str) -> str:
    """What must be found at the end of a word that has this character there. East Asian scripts mark no ends."""
    return "" if unicodedata.east_asian_width(character) == "W" else r"\b"


@cache
def _all_lists() -> dict[str, frozenset[str]]:
    lists: dict[str, set[str]] = defaultdict(set)
    for file in (files("resources") / "vocabulary").iterdir():
        # On some disks macOS keeps a file's attributes beside it, as "._en.toml".
        if file.name.startswith(".") or not file.name.endswith(".toml"):
            continue
        for section, section_lists in tomllib.loads(file.read_text("utf-8-sig")).items():
            for name, entries in section_lists.items():
                lists[f"{section}.{name}"].update(entries)
    return {kind: frozenset(entries) for kind, entries in lists.items()}
