"""What the columns are called under a recipe."""

from collections.abc import Iterable
from functools import cached_property

from core.base.formatting import abridge, one_line, quoted_listing
from core.base.text import tr
from core.prepare.numbering import without_numbering
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.short_titles import ShortTitles, without_aside, without_asides
from core.prepare.value_titles import ValueTitles, told_apart

#: The most characters of a column's title in a sentence.
LONGEST_IN_A_SENTENCE = 60


class Titles:
    """What a recipe's columns are called. No two get the same title. Keep one for as long as its recipe."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._values: dict[str, ValueTitles] = {}

    def full(self, name: str) -> str:
        """The column's label, with its name if another column is called that too, or else its name."""
        place = self._places.get(name)
        return name if place is None else self._fulls[place]

    def short(self, name: str, most: int = LONGEST_IN_A_SENTENCE) -> str:
        """The part of `full` that differs from the other columns', in about so many characters at most."""
        place = self._places.get(name)
        return abridge(name, most) if place is None else self._shorts.within(most)[place]

    def longest_alike(self, name: str, most: int) -> str:
        """The longest `short` title in the column's battery. Where that fits, they can all have the same form."""
        place = self._places.get(name)
        return abridge(name, most) if place is None else self._shorts.longest_alike(place, most)

    def brief(self, name: str, most: int) -> str:
        """As `short`, and without an aside in brackets."""
        place = self._places.get(name)
        return abridge(without_aside(name), most) if place is None else self._briefs.within(most)[place]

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
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self._recipe.column_order)}

    @cached_property
    def _fulls(self) -> list[str]:
        names = self._recipe.column_order
        labels = [one_line(self._recipe.wording(name).label) for name in names]
        titles = [label if any(map(str.isalpha, label)) else name for label, name in zip(labels, names, strict=True)]
        return told_apart(titles, names)

    @cached_property
    def _unnumbered(self) -> list[str]:
        return without_numbering(self._fulls)

    @cached_property
    def _shorts(self) -> ShortTitles:
        return ShortTitles(self._unnumbered)

    @cached_property
    def _briefs(self) -> ShortTitles:
        return ShortTitles(without_asides(self._unnumbered))


#: Calls every column by its name.
NO_TITLES = Titles(Recipe())
