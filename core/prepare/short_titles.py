"""Columns' titles cut to fit a name or an axis, keeping the part of each that differs from the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from core.base.formatting import abridge, display_width, one_line

#: Where a survey's question meets one of its items: "How likely…? - Parachuting", "Rate us [Staff]", "请评价：服务".
_JOINT = re.compile(r"\s[-–—]\s|:\s|：|—+|\s?(?=\[.+\]$)|(?<=[?？])[\s:：_-]*(?=\w)")
#: Brackets at the end of a title, unless they hold only a number.
_ASIDE = re.compile(r"(?<=\S)\s*[(（](?!\d+\))[^()]*[)）]$")
#: A shared stem this wide is left out even where there is room. A narrower one, such as "Life expectancy at birth",
#: is likely to say what is measured.
LONG_STEM = 40
#: An item narrower than this, such as "kg" or "A", means nothing without its stem.
SHORTEST_ITEM = 3
#: Where both must be shown, the stem gets at least this share of the room.
STEM_SHARE = 0.4
#: A cut moves to the end of a word, unless that leaves less than this share of the room filled.
LEAST_FILLED = 0.6


@dataclass(frozen=True, kw_only=True)
class _Split:
    """A title as the stem that it may share with others, and its own item."""

    stem: str
    item: str
    is_stem_first: bool

    @property
    def has_long_stem(self) -> bool:
        return is_question(self.stem) or display_width(self.stem) >= LONG_STEM

    @property
    def item_says_something(self) -> bool:
        return display_width(self.item) >= SHORTEST_ITEM and any(map(str.isalpha, self.item))


def is_question(title: str) -> bool:
    return title.endswith(("?", "？"))


def without_aside(text: str) -> str:
    """The column "Body mass (g)" is "Body mass" in a name. "Score (2)" needs its number."""
    return _ASIDE.sub("", text)


def without_asides(titles: Sequence[str]) -> list[str]:
    """Titles that differ only in theirs keep them."""
    bare = [without_aside(title) for title in titles]
    counts = Counter(bare)
    return [short if counts[short] == 1 else title for short, title in zip(bare, titles, strict=True)]


def short_titles(titles: Sequence[str], most: int) -> list[str]:
    """Each in at most so many characters, unless only more would tell it from another."""
    lines = [one_line(title) for title in titles]
    splits = _shared_splits(lines)
    titles_with = Counter(split.item if split else line for line, split in zip(lines, splits, strict=True))
    inner_splits = _shared_splits([split.item if split else "" for split in splits])
    shorts = []
    for line, split, inner in zip(lines, splits, inner_splits, strict=True):
        if split is None:
            shorts.append(_cut(line, most))
        else:
            shorts.append(_with_less_stem(line, split, inner=inner, is_own=titles_with[split.item] == 1, most=most))
    return _told_apart(shorts, titles, most)


def _shared_splits(lines: Sequence[str]) -> list[_Split | None]:
    """For each title, the split whose stem takes up the most room in all of them. None if it shares no stem."""
    candidates = [_splits(line) for line in lines]
    counts = Counter(split.stem for splits in candidates for split in set(splits))
    shared = ([split for split in splits if counts[split.stem] > 1] for splits in candidates)
    return [max(splits, key=lambda split: counts[split.stem] * len(split.stem), default=None) for splits in shared]


def _splits(line: str) -> list[_Split]:
    splits = []
    for joint in _JOINT.finditer(line):
        head = line[: joint.start()]
        tail = line[joint.end() :]
        if tail.startswith("[") and tail.endswith("]"):
            tail = tail[1:-1]
        if head and tail:
            splits.append(_Split(stem=head, item=tail, is_stem_first=True))
            splits.append(_Split(stem=tail, item=head, is_stem_first=False))
    return splits


def _with_less_stem(line: str, split: _Split, *, inner: _Split | None, is_own: bool, most: int) -> str:
    """`inner` is the item's own split, as of "Series: Part 1". `is_own` is whether no other title has the item."""
    stands_alone = is_own and split.item_says_something
    if len(line) <= most and not (stands_alone and split.has_long_stem):
        return line
    stands_alone = stands_alone and (split.has_long_stem or len(split.item) >= len(split.stem))
    joint = " – "
    room = most if stands_alone else most - len(joint) - min(len(split.stem), int(STEM_SHARE * most))
    item = split.item
    if len(item) > room and inner and inner.item_says_something and len(inner.item) >= len(inner.stem):
        item = inner.item
    item = _start(item, room)
    if stands_alone:
        return item
    stem = _start(split.stem, most - len(joint) - len(item))
    return joint.join([stem, item] if split.is_stem_first else [item, stem])


def _cut(line: str, most: int) -> str:
    """A question opens with words that say little, such as "How would you describe"."""
    if is_question(line):
        return _start(line[::-1], most)[::-1]
    return abridge(line, most)


def _start(line: str, most: int) -> str:
    if len(line) <= most:
        return line
    whole_words = line[:most].rpartition(" ")[0]
    return (whole_words if len(whole_words) >= LEAST_FILLED * most else line[: most - 1].rstrip()) + "…"


def _told_apart(shorts: Sequence[str], titles: Sequence[str], most: int) -> list[str]:
    """Titles that were cut to the same text start at the word where they differ instead, or else stay whole."""
    places_of: dict[str, list[int]] = defaultdict(list)
    for place, short in enumerate(shorts):
        places_of[short].append(place)
    apart = list(shorts)
    for places in places_of.values():
        if len(places) > 1:
            lines = [one_line(titles[place]) for place in places]
            for place, ending in zip(places, _from_the_difference(lines), strict=True):
                apart[place] = _start(ending, most)
    counts = Counter(apart)
    return [short if counts[short] == 1 else title for short, title in zip(apart, titles, strict=True)]


def _from_the_difference(lines: Sequence[str]) -> list[str]:
    alike = takewhile(lambda characters: len(set(characters)) == 1, zip(*lines, strict=False))
    shared = lines[0][: len(list(alike))]
    if " " in shared:
        shared = shared[: shared.rindex(" ") + 1]
    return [f"…{line[len(shared) :]}" if shared and line != shared else line for line in lines]
