"""One condition of a rule: which rows meet it, and how it reads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Mask, Singles, Vector
from core.base.formatting import shorten
from core.base.text import Text
from core.prepare.short_titles import short_word
from core.prepare.styles import exact_duration, shown
from core.prepare.value_titles import ValueTitles


@dataclass(frozen=True, eq=False, kw_only=True)
class Variable:
    """What a condition can ask about: an amount, or whether a category has one level."""

    title: str
    #: For each row that is checked. Those of a level are 0 or 1. NaN meets no condition.
    values: Vector | Singles
    value_titles: ValueTitles
    style: str = "number"
    #: As it is shown.
    level: str | None = None
    #: An amount's values before its blanks were filled.
    given: np.ndarray | None = None

    def fewest_rows(self, threshold: float) -> float:
        """The rows on one side of the threshold, or right on it, whichever are fewer."""
        above = int(np.count_nonzero(self.values > threshold))
        below = int(np.count_nonzero(self.values <= threshold))
        return min(above, below, self.rows_on(threshold))

    def rows_on(self, value: float) -> float:
        """How many rows were given this value. Infinite if none was, since it then tells about nobody."""
        return math.inf if self.given is None else int(np.count_nonzero(self.given == value)) or math.inf

    def steps(self) -> list[float]:
        """If it is a scale with words, all the values that an answer can have, from the lowest."""
        titles = self.value_titles
        if self.given is None or not (titles.is_scale or titles.is_tick_box):
            return []
        return titles.steps if (np.isin(self.given, titles.steps) | np.isnan(self.given)).all() else []


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition:
    variable: Variable
    above: bool
    threshold: float
    #: If it is put in a scale's words: the steps that meet it, from the lowest.
    steps: Sequence[float] = ()

    @property
    def is_met(self) -> Mask:
        values = self.variable.values
        return values > self.threshold if self.above else values <= self.threshold

    @property
    def fewest_rows(self) -> float:
        """The fewest rows that it tells about: those on one side, or those of a value that it names."""
        named = [*self.steps[:1], *self.steps[-1:]]
        if self.variable.value_titles.rises:
            named = named[:1] if self.above else named[1:]
        return min([self.variable.fewest_rows(self.threshold), *map(self.variable.rows_on, named)])

    @property
    def text(self) -> Text:
        variable = self.variable
        name = variable.title
        if variable.level is not None:
            level = shorten(variable.level)
            if self.above:
                return Text("{name} is “{level}”", name=name, level=level)
            return Text("{name} is not “{level}”", name=name, level=level)
        if self.steps:
            return self._in_words()
        value = _exactly(self.threshold, variable)
        if self.above:
            return Text("{name} > {value}", name=name, value=value)
        return Text("{name} ≤ {value}", name=name, value=value)

    def on_its_scale(self, fewest_rows: int) -> "Condition":
        """In its scale's words, unless there are none, or it would name a step that has fewer rows than these."""
        steps = [step for step in self.variable.steps() if (step > self.threshold) == self.above]
        if not steps:
            return self
        # A blank may have been filled with a value between two steps, and must count as the words say.
        threshold = math.nextafter(steps[0], -math.inf) if self.above else steps[-1]
        worded = replace(self, threshold=threshold, steps=steps)
        return worded if worded.fewest_rows >= fewest_rows else self

    def _in_words(self) -> Text:
        name = self.variable.title
        titles = self.variable.value_titles
        if titles.is_tick_box:
            if dict(titles.choice.points)[""] in self.steps:
                return Text("{name} is not ticked", name=name)
            return Text("{name} is ticked", name=name)
        first = self._step_text(self.steps[0])
        last = self._step_text(self.steps[-1])
        if len(self.steps) == 1:
            return Text("{name} is {answer}", name=name, answer=first)
        if titles.rises:
            if self.above:
                return Text("{name} is at least {answer}", name=name, answer=first)
            return Text("{name} is at most {answer}", name=name, answer=last)
        if len(self.steps) == 2:
            return Text("{name} is {first} or {last}", name=name, first=first, last=last)
        return Text("{name} is from {first} to {last}", name=name, first=first, last=last)

    def _step_text(self, step: float) -> str:
        """With each answer that counts as the step, since the rule holds for all of them."""
        words = self.variable.value_titles.all_words.get(step, [])
        return " / ".join(f"“{short_word(word)}”" for word in words) or shown(step)


def _exactly(threshold: float, variable: Variable) -> str:
    """With all its digits, since a threshold that was rounded for reading would pick out other rows."""
    if variable.style == "date":
        return shown(threshold, "date")
    if variable.style == "duration":
        return exact_duration(threshold)
    if variable.style == "year":
        return f"{threshold:g}"
    if variable.style == "percent":
        return f"{100 * threshold:,.12g}%"
    return variable.value_titles.with_unit(f"{threshold:z,.15g}")
