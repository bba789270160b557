"""Things that the user should know, each with its remedy where there is one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core.base.text import Text

T = TypeVar("T")

#: A notice counts all its rows, and offers to show this many of them.
MOST_SHOWN_ROWS = 10_000


@dataclass(frozen=True)
class Fix(Generic[T]):
    """A change that one click makes. What it changes is the recipe, which a later layer defines."""

    label: Text
    apply: Callable[[T], T]


@dataclass(frozen=True)
class Notice:
    text: Text
    #: Whether the result may be wrong unless the user looks into it.
    warning: bool = False
    fix: Fix[Any] | None = None
    #: Whether the import preview is the place to change what was decided.
    preview: bool = False
    #: Source rows to show the user.
    rows: tuple[int, ...] = ()
    #: What a report, which is passed on, may say in its place. It must quote no cell, row or category. Without one, a
    #: report says nothing.
    public: Text | None = None

    def __str__(self) -> str:
        return str(self.text)


def warnings_first(notices: Iterable[Notice]) -> list[Notice]:
    return sorted(notices, key=lambda notice: not notice.warning)
