"""A column's title cut to a width in pixels, so that it can still be told from the others."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from os.path import commonprefix

from core.base.formatting import one_line
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles

#: In characters. A title is cut to the first of these that fits. Each takes a pass over the columns, so they are few.
_LENGTHS = (60, 34, 28, 23)
#: What is left of a word before the place where it differs, if that is short enough to be shown too.
_START_OF_WORD = re.compile(r"(?<![^\W_])[^\W_]{1,5}$")
_LAST_CHARACTER = "\U0010ffff"


class FittedTitles:
    """Keep one for as long as the recipe's labels stay the same."""

    def __init__(self, recipe: Recipe) -> None:
        self.titles = Titles(recipe)
        self._names = recipe.column_order

    def fitted(self, name: str, fits: Callable[[str], bool]) -> str:
        for most in _LENGTHS:
            title = self.titles.short(name, most)
            # A battery's titles are cut together, so that they have one form.
            if fits(title) and (most == _LENGTHS[-1] or fits(self.titles.longest_alike(name, most))):
                return title
        full = one_line(self.titles.full(name))
        return _around(full, _differences(full, self._sorted), fits)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(one_line(self.titles.full(name)) for name in self._names)


def _differences(title: str, ordered: Sequence[str]) -> list[int]:
    """Each place at which some of the sorted titles stop being the same as this one, from the first."""
    places = []
    shared = title
    while shared:
        before = bisect_left(ordered, shared)
        after = bisect_left(ordered, shared + _LAST_CHARACTER)
        nearest = [*ordered[max(0, before - 1) : before], *ordered[after : after + 1]]
        alike = (commonprefix([title, other]) for other in nearest)  # noqa: RUF071 (these are no paths)
        shared = max(alike, key=len, default="")
        places.append(len(shared))
    return places[::-1] or [0]


def _around(title: str, places: Sequence[int], fits: Callable[[str], bool]) -> str:
    """The title at each of these places, and as much after them as fits. The first places give way first."""
    while len(places) > 1 and not fits(_pieces(title, places, length=1)):
        places = places[1:]
    length = 1
    while length < len(title) and fits(_pieces(title, places, length + 1)):
        length += 1
    return _pieces(title, places, length)


def _pieces(title: str, places: Sequence[int], length: int) -> str:
    text = ""
    end = 0
    for place in places:
        word = _START_OF_WORD.search(title, 0, place)
        start = word.start() if word else place
        if start > end + 1:
            text = f"{text.rstrip()}…"
            end = start
        text += title[end : place + length]
        end = place + length
    return text if end >= len(title) else f"{text.rstrip()}…"
