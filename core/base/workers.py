"""Spreads kernel calls over the cores. Results always come back in the order asked for."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Self, TypeVar

import numpy as np

from core.base.tasks import Progress, Task

T = TypeVar("T")

#: Seconds between a task's pauses while a long kernel call is awaited.
HEARTBEAT = 0.04

#: Costs are in processor cycles. Handing a call to another thread takes about half of this many.
CYCLES_WORTH_A_THREAD = 2e5
#: With one thread, handing a call over buys only the heartbeat, which a call shorter than this does without.
CYCLES_WORTH_A_HEARTBEAT = 5e7
#: About a heartbeat's worth.
CYCLES_BETWEEN_PAUSES = 1e8

#: A call that has been begun: on a thread, or put off until it is collected.
Started = Future[T] | Callable[[], T]


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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

    def start(self, cost: float, function: Callable[..., T], *args: Any) -> Started[T]:
        """Begin a call of roughly `cost` processor cycles. Pass what this returns to `collect`."""
        if self._worth_a_thread(cost):
            return self._pool.submit(function, *args)
        return partial(function, *args)

    def collect(self, started: Started[T], waiting: Progress) -> Task[T]:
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
        calls = [self.start(cost, function, item) for item in items]
        results = []
        for count, started in enumerate(calls, 1):
            results.append((yield from self.collect(started, waiting)))
            # Many calls that each beat the heartbeat must not add up to a long silence.
            if count * cost // CYCLES_BETWEEN_PAUSES > (count - 1) * cost // CYCLES_BETWEEN_PAUSES:
                yield waiting
        return results

    def check_halt(self, event: Progress) -> None:
        """Watch a task that runs inside one of these workers with this."""
        if self.halt[0]:
            raise Halted

    def _worth_a_thread(self, cost: float) -> bool:
        return cost > (CYCLES_WORTH_A_THREAD if self.threads > 1 else CYCLES_WORTH_A_HEARTBEAT)
