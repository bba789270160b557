"""Long operations are generators: they yield their progress and return a result. To cancel one, close it."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

from core.base.text import Text

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Progress:
    """How far an operation has come. A task with more to show, such as an iteration, yields a subclass."""

    phase: Text
    #: From 0 to 1.
    fraction: float


Task = Generator[Progress, None, T]


def finish(task: Task[T], watch: Callable[[Progress], object] = lambda event: None) -> T:
    """Drive a task to its end."""
    with closing(task):
        while True:
            try:
                event = next(task)
            except StopIteration as done:
                return done.value
            watch(event)


def relay(task: Task[T], change: Callable[[Progress], Progress]) -> Task[T]:
    """Run a task, changing each of its events on the way out."""
    with closing(task):
        while True:
            try:
                event = next(task)
            except StopIteration as done:
                return done.value
            yield change(event)


def portion(task: Task[T], start: float, end: float) -> Task[T]:
    """Run a task as the part of a longer one that lies between two marks of progress."""
    return relay(task, lambda event: replace(event, fraction=start + event.fraction * (end - start)))


def quietly(task: Task[T], instead: Progress) -> Task[T]:
    """Run a task whose own events are of no interest, still pausing wherever it does."""
    return relay(task, lambda event: instead)
