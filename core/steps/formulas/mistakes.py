"""What is wrong with a formula, and where."""

from dataclasses import dataclass

from core.base.errors import UserError
from core.base.formatting import shorten
from core.base.text import Text


class Mistake(UserError):
    """It is about `formula[start:end]`. A filter of values or of a range has no formula, and gives 0 for both."""

    def __init__(self, text: Text, start: int, end: int, formula: str = "") -> None:
        super().__init__(text)
        self.formula = formula
        self.start = start
        self.end = end


class NoSuchColumn(Mistake):
    def __init__(self, text: Text, name: str, span: "Span") -> None:
        super().__init__(text, span.start, span.end, span.formula)
        #: As it was written.
        self.name = name

    def saying(self, text: Text) -> "NoSuchColumn":
        return NoSuchColumn(text, self.name, Span(self.formula, self.start, self.end))


@dataclass(frozen=True)
class Span:
    """A part of a formula."""

    formula: str = ""
    start: int = 0
    end: int = 0

    @property
    def written(self) -> str:
        return self.formula[self.start : self.end]

    @property
    def shown(self) -> str:
        """Short enough for a sentence."""
        return shorten(self.written)

    def through(self, other: "Span") -> "Span":
        """Both, and what lies between them."""
        return Span(self.formula, min(self.start, other.start), max(self.end, other.end))

    def mistake(self, text: Text) -> Mistake:
        return Mistake(text, self.start, self.end, self.formula)


def whole_of(formula: str) -> Span:
    """Without its outer spaces."""
    end = len(formula.rstrip())
    return Span(formula, end - len(formula.strip()), end)
