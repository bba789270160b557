"""What one click takes: steps that a table seems to need, or another way of clustering it."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.base.notices import Notice
from core.base.text import Text
from core.prepare.recipe import Recipe
from core.steps.steps import RollUp, Step

_PLAIN_WORD = re.compile(r"\w[\w.-]*")
#: What some shell acts on even between double quotes.
_ACTED_ON = re.compile(r'["$`\\!]')


@dataclass(frozen=True)
class OfferNotice(Notice):
    """An offer as the command line puts it. The window shows the `Offer` in its place, and a report its `public`."""


@dataclass(frozen=True, kw_only=True)
class Offer:
    #: Such as "One row for each Customer ID?".
    question: Text
    #: What was noticed, and what the steps give.
    detail: Text
    #: Of the button.
    label: Text
    #: Of the buttons that decline it, and that take it on the way to a run. By default they are about a log's lines.
    declining_label: Text | None = None
    running_label: Text | None = None
    #: To be appended to those of the table.
    steps: tuple[Step, ...]
    #: The same steps, as they are typed on the command line.
    options: str
    #: What a report says if the offer was not taken.
    untaken: Text
    #: What a lone roll-up by its key would get wrong.
    pitfall: Text | None = None

    def pitfall_for(self, keys: Sequence[str]) -> Text | None:
        last = self.steps[-1]
        return self.pitfall if isinstance(last, RollUp) and last.keys == tuple(keys) else None

    @cached_property
    def notice(self) -> OfferNotice:
        return OfferNotice(_as_options(self), public=self.untaken)


@dataclass(frozen=True, kw_only=True)
class RecipeOffer:
    """Another way of clustering the same rows. The default is sound too, so Run does not wait for an answer."""

    #: Such as "Group by location?".
    question: Text
    #: What was noticed, and what would change.
    detail: Text
    #: Of the two buttons.
    label: Text
    declining_label: Text
    #: The same change, as it is typed on the command line.
    options: str
    apply: Callable[[Recipe], Recipe]
    #: Whether it is worth asking about a recipe. It is not about one that `apply` has made.
    suits: Callable[[Recipe], bool]

    @cached_property
    def notice(self) -> OfferNotice:
        return OfferNotice(_as_options(self))


def _as_options(offer: Offer | RecipeOffer) -> Text:
    return Text(
        "{question} {detail} To do so, add: {options}",
        question=offer.question,
        detail=offer.detail,
        options=offer.options,
    )


def option(name: str, value: str) -> str:
    """With double quotes where they are safe, since every system's shell knows them."""
    if _PLAIN_WORD.fullmatch(value):
        return f"{name} {value}"
    quoted = shlex.quote(value) if _ACTED_ON.search(value) else f'"{value}"'
    # After a space, it would be taken for another option.
    return f"{name}={quoted}" if value.startswith("-") else f"{name} {quoted}"
