"""Titles without the numbers of their questions, which in a name or a list would read as figures or as separators."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_NUMBERING = re.compile(
    r"""
    (?: [A-Za-z]? \d{1,3} [a-z]? (?:[._-]\d{1,2})* (?: \s?、 | [.．](?!\d) | [)）] )  # 6、  Q3.  A2b.  4.1)
      | [(（] \d{1,3} [)）]                                                           # (3)
      | [Qq] \d{1,3} [a-z]? (?:[._]\d{1,2})* (?: [:：] | \s(?=.*[?？]) (?:[-–]\s)? )  # Q3:  and Q3 before a question
      | 第 \d{1,3} 题 [:：、.．\s]
    ) \s*
    """,
    re.VERBOSE,
)
#: A lone "2. Bundesliga" is not a question of a survey.
_FEWEST_NUMBERED = 2
#: 问卷星 puts a grid's question before its first item only: "4、请评价—价格", and then "4、服务".
_AFTER_A_GRID_S_QUESTION = "—"


class _Parts(NamedTuple):
    #: Empty if the title has none.
    number: str
    text: str


def without_numbering(titles: Sequence[str]) -> list[str]:
    """A question keeps its number, in all of its columns, if that is what tells one of them from another column."""
    parts = [_parts_of(title) for title in titles]
    places_of = defaultdict(list)
    for place, part in enumerate(parts):
        if part.number:
            places_of[part.number].append(place)
    if sum(map(len, places_of.values())) < _FEWEST_NUMBERED:
        return list(titles)

    texts = [part.text for part in parts]
    taken = set(texts)
    for first, *others in places_of.values():
        item = _first_item(texts[first], [texts[place] for place in others])
        if item and item not in taken:
            texts[first] = item
            taken.add(item)

    counts = Counter(text.casefold() for text in texts)
    needed = {part.number for part, text in zip(parts, texts, strict=True) if counts[text.casefold()] > 1}
    shorts = [title if part.number in needed else text for title, part, text in zip(titles, parts, texts, strict=True)]
    # "2. 1. Price" may have become the "1. Price" that kept its number.
    return shorts if len(set(shorts)) == len(shorts) else list(titles)


def _parts_of(title: str) -> _Parts:
    numbering = _NUMBERING.match(title)
    if numbering is None:
        return _Parts("", title)
    text = title[numbering.end() :].rstrip(":： ")
    return _Parts(numbering[0], text) if any(map(str.isalpha, text)) else _Parts("", title)


def _first_item(first: str, others: Sequence[str]) -> str | None:
    """The item in the first title of a grid, if the others are bare items."""
    if not others or any(_AFTER_A_GRID_S_QUESTION in other for other in others):
        return None
    question, _, item = first.rpartition(_AFTER_A_GRID_S_QUESTION)
    return item.strip() if question and any(map(str.isalpha, item)) else None
