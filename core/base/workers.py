"""Spreads kernel calls over the cores. Results always come back in the order asked for."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Self, TypeVar

import numpy as np

from core.base.tasks import Progress, Task

T = TypeVar("T")

#: Seconds between steps while a long kernel call is awaited.
HEARTBEAT = 0.04


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Halted(Exception):
    """Ends a task that runs inside a worker, once nobody is waiting for it."""


class Workers:
    """A thread pool for one task. Leaving it raises `halt`, which long kernels watch, and drops queued work."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or core_count()
        self.halt = np.zeros(1, np.uint8)
        self._pool = ThreadPoolExecutor(self.threads, "rimecluster")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.halt[0] = 1
        self._pool.shutdown(cancel_futures=True)

    def start(self, cost: float, function: Callable[..., T], *args: Any) -> Future[T] | Callable[[], T]:
        """Begin a call of roughly `cost` processor cycles. Pass what this returns to `collect`."""
        if self._worth_a_thread(cost):
            return self._pool.submit(function, *args)
        return partial(function, *args)

    def collect(self, started: Future[T] | Callable[[], T], waiting: Progress) -> Task[T]:
        """The result of a started call, yielding `waiting` for as long as it takes."""
        if not isinstance(started, Future):
            return started()
        while True:
            try:
                return started.result(HEARTBEAT)
            except TimeoutError:
                yield waiting

    def map(self, cost: float, function: Callable[[Any], T], items: Iterable[Any], waiting: Progress) -> Task[list[T]]:
        """Call a function, of roughly `cost` cycles, on each item."""
        results = []
        for count, started in enumerate([self.start(cost, function, item) for item in items], 1):
            results.append((yield from self.collect(started, waiting)))
            # Many calls that each beat the heartbeat must not add up to a long silence.
            if count * cost // 1e8 > (count - 1) * cost // 1e8:
                yield waiting
        return results

    def check_halt(self, step: Progress) -> None:
        """Watch a task that runs inside one of these workers with this."""
        if self.halt[0]:
            raise Halted

    def _worth_a_thread(self, cost: float) -> bool:
        # Handing a call over takes about 100,000 cycles. With one thread it only buys the heartbeat.
        return cost > (2e5 if self.threads > 1 else 5e7)
