"""Which method `auto` took, and why."""

from dataclasses import dataclass
from typing import Literal

from core.base.text import Text

#: The names are part of the format of project files.
Reason = Literal["no-shapes", "same-groups", "shapes", "neighbours", "places", "weights", "limits"]

_METHODS: dict[Reason, str] = {
    "no-shapes": "rime",
    "same-groups": "rime",
    "shapes": "shapes",
    "neighbours": "shapes",
    "places": "rime",
    "weights": "rime",
    "limits": "rime",
}
_SENTENCES: dict[Reason, Text] = {
    "no-shapes": Text("Auto kept RIME-Kmeans, since it saw no strong sign of rings, chains or other shapes."),
    "same-groups": Text("Auto kept RIME-Kmeans, since its borders follow the gaps between the rows."),
    "shapes": Text("Auto chose Shapes, since gaps set these groups apart and RIME-Kmeans would cut through them."),
    "neighbours": Text("Auto chose Shapes, since it keeps far more rows with their close neighbours than RIME-Kmeans."),
    "places": Text("Auto kept RIME-Kmeans, so that each place is with its nearest centre."),
    "weights": Text("Auto kept RIME-Kmeans, since Shapes cannot take case weights."),
    "limits": Text("Auto kept RIME-Kmeans, since Shapes cannot keep size limits."),
}


@dataclass(frozen=True)
class Choice:
    reason: Reason

    @property
    def method(self) -> str:
        """Its name in the catalogue."""
        return _METHODS[self.reason]

    @property
    def sentence(self) -> Text:
        return _SENTENCES[self.reason]
