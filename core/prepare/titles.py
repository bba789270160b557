"""What the columns are called under a recipe."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from core.base.formatting import abridge, one_line, quoted_listing
from core.base.text import tr
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.short_titles import short_titles, without_aside, without_asides
from core.prepare.value_titles import ValueTitles, told_apart

#: The most characters of a column's title in a sentence.
LONGEST_IN_A_SENTENCE = 60


class Titles:
    """What a recipe's columns are called. No two get the same title. Keep one for as long as its recipe."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._shorts: dict[int, dict[str, str]] = {}
        self._briefs: dict[int, dict[str, str]] = {}
        self._values: dict[str, ValueTitles] = {}

    def full(self, name: str) -> str:
        """The column's label, with its name if another column is called that too, or else its name."""
        return self._fulls.get(name, name)

    def short(self, name: str, most: int = LONGEST_IN_A_SENTENCE) -> str:
        """The part of `full` that differs from the other columns', in about so many characters at most."""
        if most not in self._shorts:
            self._shorts[most] = self._by_name(short_titles(list(self._fulls.values()), most))
        return self._shorts[most].get(name) or abridge(name, most)

    def brief(self, name: str, most: int) -> str:
        """As `short`, and without an aside in brackets."""
        if most not in self._briefs:
            self._briefs[most] = self._by_name(short_titles(without_asides(list(self._fulls.values())), most))
        return self._briefs[most].get(name) or abridge(without_aside(name), most)

    def quoted(self, names: Iterable[str], most: int = 5) -> str:
        """The first few columns' short titles, for a sentence."""
        return quoted_listing(map(self.short, names), most)

    def with_name(self, name: str) -> str:
        """For a tip: the full title, and under it the column's name if that is something else."""
        full = self.full(name)
        return name if full == name else "\n".join([full, tr("Column: {name}", name=name)])

    def values(self, name: str) -> ValueTitles:
        if name not in self._values:
            choice = self._recipe.columns.get(name, ColumnChoice())
            self._values[name] = ValueTitles(self._recipe.wording(name), choice)
        return self._values[name]

    @cached_property
    def _fulls(self) -> dict[str, str]:
        names = self._recipe.column_order
        labels = [one_line(self._recipe.wording(name).label) for name in names]
        titles = [label if any(map(str.isalpha, label)) else name for label, name in zip(labels, names, strict=True)]
        return self._by_name(told_apart(titles, names))

    def _by_name(self, titles: Sequence[str]) -> dict[str, str]:
        return dict(zip(self._recipe.column_order, titles, strict=True))


#: Calls every column by its name.
NO_TITLES = Titles(Recipe())
