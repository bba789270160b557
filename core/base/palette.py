"""Which of the marks, each a colour and a shape, the clusters have."""

from dataclasses import dataclass
from itertools import count, islice


@dataclass(frozen=True)
class Palette:
    #: For each cluster. With none, a cluster's mark is its own number, as after any run.
    marks: tuple[int, ...] = ()

    def __getitem__(self, cluster: int) -> int:
        return self.marks[cluster] if self.marks else cluster

    def of_first(self, k: int) -> list[int]:
        return [self[cluster] for cluster in range(k)]

    def with_more(self, k: int, added: int) -> "Palette":
        """For k clusters and so many new ones, which get the first marks that are free."""
        taken = self.of_first(k)
        free = (mark for mark in count() if mark not in taken)
        return Palette((*taken, *islice(free, added)))


BY_NUMBER = Palette()
