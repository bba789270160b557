"""Columns' titles cut to fit a name or an axis, keeping the part of each that differs from the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from core.base.formatting import abridge, display_width, one_line, shorten

#: Where a survey's question meets one of its items: "How likely…? - Parachuting", "Rate us [Staff]", "请评价：服务".
_JOINT = re.compile(r"\s[-–—]\s|:\s|：|—+|\s?(?=\[.+\]$)|(?<=[?？])[\s:：_-]*(?=\w)")
#: A joint starts at one of these, or beside it. They are found many times faster than a joint is.
_MARK_OF_A_JOINT = re.compile(r"[-–—:：\[?？]")
#: Brackets at the end of a title, unless they hold only a number.
_ASIDE = re.compile(r"(?<=\S)\s*[(（](?!\d+\))[^()]*[)）]$")
#: A shared stem this wide is left out even where there is room. A narrower one, such as "Life expectancy at birth",
#: is likely to say what is measured.
LONG_STEM = 40
#: An item narrower than this, such as "kg" or "A", means nothing without its stem.
SHORTEST_ITEM = 3
#: Where both must be shown, the stem gets at least this share of the room.
STEM_SHARE = 0.4
#: Where an item is under several long stems, a word of each tells them apart. This is the most of it that is shown.
LONGEST_HINT = 12
_WORD = re.compile(r"\w+(?:['’]\w+)?")
#: That word is looked for among so many stems, which bounds the time where thousands of columns share an item.
_MOST_RIVALS = 8
#: A question's columns stand together, so what was worked out for the last few stems is all that is asked for again.
_REMEMBERED_STEMS = 64
#: A cut moves to the end of a word, unless that leaves less than this share of the room filled.
LEAST_FILLED = 0.6


class _Split(NamedTuple):
    """A title as the stem that it may share with others, and its own item."""

    stem: str
    item: str
    is_stem_first: bool

    @property
    def has_long_stem(self) -> bool:
        return _is_long(self.stem)

    @property
    def item_says_something(self) -> bool:
        is_wide_enough = len(self.item) >= SHORTEST_ITEM or display_width(self.item) >= SHORTEST_ITEM
        return is_wide_enough and any(map(str.isalpha, self.item))


@lru_cache(_REMEMBERED_STEMS)
def _is_long(stem: str) -> bool:
    return is_question(stem) or display_width(stem) >= LONG_STEM


def is_question(title: str) -> bool:
    return title.endswith(("?", "？"))


def has_joint(title: str) -> bool:
    """Whether it has two parts, as "Equipment owned - Football" has."""
    return bool(_halves(title))


def without_aside(text: str) -> str:
    """The column "Body mass (g)" is "Body mass" in a name. "Score (2)" needs its number."""
    return _ASIDE.sub("", text)


def short_word(word: str, most: int = 40) -> str:
    """A scale's word on one line. If it is too long, an aside is the first to go."""
    return shorten(word if len(word) <= most else without_aside(word), most)


def without_asides(titles: Sequence[str]) -> list[str]:
    """Titles that differ only in theirs keep them."""
    return _if_distinct([without_aside(title) for title in titles], titles)


class ShortTitles:
    """Finds what the titles share once, for all the lengths that they are wanted in."""

    def __init__(self, titles: Sequence[str]) -> None:
        self._titles = titles
        self._lines = [one_line(title) for title in titles]
        self._splits = _shared_splits(self._lines)
        self._bare_items = _bare_items([split.item for split in self._splits if split])
        #: By item. A title that shares no stem is an item under the stem "".
        self._stems_of: dict[str, list[str]] = defaultdict(list)
        for line, split in zip(self._lines, self._splits, strict=True):
            self._stems_of[split.item if split else line].append(split.stem if split else "")
        #: By stem. It decides the form that all of the stem's titles take.
        self._longest_items: dict[str, int] = defaultdict(int)
        for split in filter(None, self._splits):
            self._longest_items[split.stem] = max(self._longest_items[split.stem], len(split.item))
        self._by_length: dict[int, list[str]] = {}
        self._longest_by_length: dict[int, dict[str, str]] = {}

    def within(self, most: int) -> list[str]:
        """Each in at most so many characters, unless only more would tell it from another."""
        if most not in self._by_length:
            shorts = [self._short(line, split, most) for line, split in zip(self._lines, self._splits, strict=True)]
            self._by_length[most] = _told_apart(shorts, self._titles, most)
        return self._by_length[most]

    def longest_alike(self, place: int, most: int) -> str:
        """The longest of those `within` this length that share a stem with the title at this place, or else its own."""
        shorts = self.within(most)
        own = self._splits[place]
        if own is None:
            return shorts[place]
        if most not in self._longest_by_length:
            shortest_first = sorted(zip(shorts, self._splits, strict=True), key=lambda pair: len(pair[0]))
            self._longest_by_length[most] = {split.stem: short for short, split in shortest_first if split}
        return self._longest_by_length[most][own.stem]

    def _short(self, line: str, split: _Split | None, most: int) -> str:
        if split is None:
            return line if len(line) <= most else _cut(line, most)
        stems = self._stems_of[split.item]
        rivals = tuple(stem for stem in stems[:_MOST_RIVALS] if stem != split.stem) if len(stems) > 1 else ()
        return _with_less_stem(
            line,
            split,
            item=self._bare_items[split.item],
            longest_item=self._longest_items[split.stem],
            rivals=rivals,
            most=most,
        )


def _shared_splits(lines: Sequence[str]) -> list[_Split | None]:
    """For each title, the split whose stem takes up the most room in all of them. None if it shares no stem."""
    halves = [_halves(line) for line in lines]
    counts = Counter(half for pairs in halves for pair in set(pairs) for half in pair)
    return [_best_split(pairs, counts) for pairs in halves]


def _best_split(halves: Sequence[tuple[str, str]], counts: Counter[str]) -> _Split | None:
    best = None
    most_room = 0
    for head, tail in halves:
        for stem, item, is_stem_first in ((head, tail, True), (tail, head, False)):
            count = counts[stem]
            if count > 1 and count * len(stem) > most_room:
                most_room = count * len(stem)
                best = _Split(stem, item, is_stem_first)
    return best


def _halves(line: str) -> list[tuple[str, str]]:
    """What comes before and after each joint."""
    mark = _MARK_OF_A_JOINT.search(line)
    if mark is None:
        return []
    halves = []
    for joint in _JOINT.finditer(line, max(mark.start() - 1, 0)):
        head = line[: joint.start()]
        tail = line[joint.end() :]
        if tail.startswith("[") and tail.endswith("]"):
            tail = tail[1:-1]
        if head and tail:
            halves.append((head, tail))
    return halves


def _bare_items(items: Sequence[str]) -> dict[str, str]:
    """Each without a short stem of its own, such as "Series: " before "Part one", unless only that tells it apart."""
    distinct = list(dict.fromkeys(items))
    bare = []
    for item, inner in zip(distinct, _shared_splits(distinct), strict=True):
        has_spare_stem = inner and inner.item_says_something and len(inner.item) >= len(inner.stem)
        bare.append(inner.item if inner and has_spare_stem else item)
    return dict(zip(distinct, _if_distinct(bare, distinct), strict=True))


def _if_distinct(shorts: Sequence[str], wholes: Sequence[str]) -> list[str]:
    """The whole, for each short form that is another's too."""
    counts = Counter(shorts)
    return [short if counts[short] == 1 else whole for short, whole in zip(shorts, wholes, strict=True)]


def _with_less_stem(
    line: str, split: _Split, *, item: str, longest_item: int, rivals: tuple[str, ...], most: int
) -> str:
    """`item` is shown for the split's. `rivals` are the other stems that have the item.

    The stem is kept, cut or left out as its longest item needs, so that all of its titles have one form.
    """
    all_fit = len(line) - len(split.item) + longest_item <= most
    least_for_stem = min(len(split.stem), int(STEM_SHARE * most))
    is_crowded_out = not all_fit and least_for_stem < len(split.stem) <= longest_item
    has_spare_stem = split.has_long_stem or is_crowded_out
    if split.item_says_something and has_spare_stem and not rivals:
        return _start(item, most)
    if split.item_says_something and split.has_long_stem and (hint := _hint(split.stem, rivals)):
        aside = f" ({hint})"
        return _start(item, max(most - len(aside), most // 2)) + aside
    if all_fit or (len(line) <= most and least_for_stem == len(split.stem)):
        return line
    joint = " – "
    room = most - len(joint)
    stem = _start(split.stem, max(least_for_stem, room - longest_item))
    item = _start(item, room - len(stem))
    return joint.join([stem, item] if split.is_stem_first else [item, stem])


@lru_cache(_REMEMBERED_STEMS)
def _hint(stem: str, rivals: tuple[str, ...]) -> str | None:
    """A word that the rivals lack: a question's last ("…have you seen?"), or else the first ("Please rank…")."""
    rivals_words = frozenset().union(*map(_words_of, rivals))
    question, *after = re.split("[?？]", stem, maxsplit=1)
    own_words = [word for word in _WORD.findall(question) if word.casefold() not in rivals_words]
    if not own_words:
        return None
    return _end(own_words[-1], LONGEST_HINT) if after else _start(own_words[0], LONGEST_HINT)


@lru_cache(_REMEMBERED_STEMS)
def _words_of(stem: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in _WORD.findall(stem))


def _cut(line: str, most: int) -> str:
    """A question opens with words that say little, such as "How would you describe"."""
    if is_question(line):
        return _end(line, most)
    return abridge(line, most)


def _end(line: str, most: int) -> str:
    return _start(line[::-1], most)[::-1]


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
    return _if_distinct(apart, titles)


def _from_the_difference(lines: Sequence[str]) -> list[str]:
    shared = commonprefix(lines)  # noqa: RUF071 (these are no paths)
    if " " in shared:
        shared = shared[: shared.rindex(" ") + 1]
    return [f"…{line[len(shared) :]}" if shared and line != shared else line for line in lines]
