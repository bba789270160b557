"""What the inspection says about the last few recipes. For thousands of columns, asking it again would be slow."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from core.base.notices import Notice
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe

#: Enough for the panel's recipe, that of the result on screen, and a few steps of Undo.
MOST_KEPT = 6


@dataclass(frozen=True, eq=False, kw_only=True)
class Advice:
    recipe: Recipe
    notices: Sequence[Notice]
    #: In all the used columns together.
    blanks: int


def advice_on(inspection: Inspection, recipe: Recipe) -> Advice:
    return Advice(recipe=recipe, notices=inspection.notices(recipe), blanks=sum(inspection.blanks(recipe).values()))


class RecentAdvice:
    """For one table. Comparing recipes would be slow too, so only the very same one is recognised."""

    def __init__(self) -> None:
        self._kept: deque[Advice] = deque(maxlen=MOST_KEPT)

    def keep(self, advice: Advice) -> None:
        self._kept.append(advice)

    def on(self, inspection: Inspection, recipe: Recipe) -> Advice:
        advice = next((advice for advice in self._kept if advice.recipe is recipe), None)
        if advice is None:
            advice = advice_on(inspection, recipe)
            self.keep(advice)
        return advice
