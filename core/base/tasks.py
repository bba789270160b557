"""Long operations are generators: they yield steps and return a result. To cancel one, close it."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from core.base.arrays import Matrix
from core.base.text import Text
from core.engine.fit import Soft

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """How far an operation has come. A step with centres is one iteration of a method."""

    phase: Text
    fraction: float
    centres: Matrix | None = None
    objective: float | None = None
    #: The population's mean objective, and the centres of its other particles.
    mean: float | None = None
    particles: tuple[Matrix, ...] = ()
    #: Whether the objective is estimated from a sample of the rows.
    sampled: bool = False
    #: For a soft method, the whole model that the centres belong to.
    soft: Soft | None = None
    #: A finished part of the work that views can show before the rest.
    partial: Any = None
    #: Its number in the run, once it has been recorded.
    iteration: int = 0


Task = Generator[Progress, None, T]


def finish(task: Task[T], watch: Callable[[Progress], object] = lambda step: None) -> T:
    """Drive a task to its end."""
    with closing(task):
        while True:
            try:
                step = next(task)
            except StopIteration as done:
                return done.value
            watch(step)


def relay(task: Task[T], change: Callable[[Progress], Progress]) -> Task[T]:
    """Run a task, changing each of its steps on the way out."""
    with closing(task):
        while True:
            try:
                step = next(task)
            except StopIteration as done:
                return done.value
            yield change(step)


def portion(task: Task[T], start: float, end: float) -> Task[T]:
    """Run a task as the part of a longer one that lies between two marks of progress."""
    return relay(task, lambda step: replace(step, fraction=start + step.fraction * (end - start)))


def quietly(task: Task[T], instead: Progress) -> Task[T]:
    """Run a task whose own steps are of no interest, still pausing wherever it does."""
    return relay(task, lambda step: instead)
