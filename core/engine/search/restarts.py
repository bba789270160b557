"""Runs a method several times, and keeps the fit with the lowest SSE."""

from collections.abc import Callable
from dataclasses import replace

from core.base.tasks import Progress, Task, portion, relay
from core.engine.fit import Fit
from core.engine.iteration import Iteration


def best_of(restarts: int, run: Callable[[], Task[Fit]]) -> Task[Fit]:
    """Iterations show the best so far. While a later run trails that, they show the run as a particle."""
    best = yield from portion(run(), 0, 1 / restarts)

    def with_best_so_far(event: Progress) -> Progress:
        if isinstance(event, Iteration) and event.objective > best.sse:
            return replace(event, assigner=best.assigner, objective=best.sse, particles=(event.assigner.centres,))
        return event

    for done in range(1, restarts):
        next_run = portion(run(), done / restarts, (done + 1) / restarts)
        fit = yield from relay(next_run, with_best_so_far)
        if fit.sse < best.sse:
            best = fit
    return best
