"""Which lines go together: those of one key, or of one cell of a spread."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels
from core.steps.texts import Encoded, encode_numbers


@dataclass(frozen=True, eq=False)
class Groups:
    #: Each line's group, or -1 if it has none.
    of_line: Labels
    count: int

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.of_line + 1, minlength=self.count + 1)[1:]

    @cached_property
    def some_line(self) -> Indices:
        """One line of each group, or -1 for a group that has none."""
        # The lines without a group write to the spare place at the end.
        lines = np.full(self.count + 1, -1, np.int32)
        lines[self.of_line] = np.arange(len(self.of_line), dtype=np.int32)
        return lines[:-1]

    def split_by(self, places: Labels, count: int) -> "Groups":
        """Each group as `count` cells that follow one another. A line whose place is -1 is in none."""
        is_in_a_cell = (self.of_line >= 0) & (places >= 0)
        return Groups(np.where(is_in_a_cell, self.of_line * np.int32(count) + places, np.int32(-1)), self.count * count)


def groups_by(keys: Sequence[Encoded]) -> Groups:
    """In the ascending order of the keys. A line in which any of them is blank has no group."""
    groups = Groups(keys[0].codes, len(keys[0]))
    for key in keys[1:]:
        has_keys = (groups.of_line >= 0) & (key.codes >= 0)
        # Doubles hold these exactly, since neither factor is more than the number of lines.
        pairs = encode_numbers(np.where(has_keys, groups.of_line * float(len(key)) + key.codes, np.nan))
        groups = Groups(pairs.codes, len(pairs))
    return groups
