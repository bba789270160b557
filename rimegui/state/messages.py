"""What the window tells the user in its banner."""

from collections.abc import Callable
from dataclasses import dataclass

from core.base.text import Text


@dataclass(frozen=True)
class Offer:
    """A button beside a message."""

    label: Text
    accept: Callable[[], object]


@dataclass(frozen=True)
class Message:
    text: Text | str
    warning: bool = False
    offer: Offer | None = None
    #: For a question: what saying no does. A question stays up when messages are cleared.
    discard: Callable[[], object] | None = None
