"""Things that the user should know, each with its remedy where there is one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.base.text import Text

if TYPE_CHECKING:
    from core.prepare.recipe import Recipe


@dataclass(frozen=True)
class Fix:
    """A change to the settings that one click makes."""

    label: Text
    apply: Callable[[Recipe], Recipe]


@dataclass(frozen=True)
class Notice:
    text: Text
    #: Whether the result may be wrong unless the user looks into it.
    warning: bool = False
    fix: Fix | None = None
    #: Whether the import preview is the place to change what was decided.
    preview: bool = False
    #: Source rows to show the user.
    rows: tuple[int, ...] = ()

    def __str__(self) -> str:
        return str(self.text)
