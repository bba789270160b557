"""The RIME search: a population, soft rime under a falling β, hard-rime puncture and greedy selection.

It knows nothing of the objective. `Moves` supplies the particles, each a local optimum.
"""

import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from numpy.random import Generator

from core.base.arrays import Matrix
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import SEARCHING, Iteration

#: The work that a move costs outside the kernels.
OVERHEAD = 30_000


class Candidate(Protocol):
    @property
    def centres(self) -> Matrix: ...
    @property
    def objective(self) -> float: ...
    @property
    def work(self) -> int: ...


P = TypeVar("P", bound=Candidate)


class Moves(Protocol[P]):
    #: Roughly the processor cycles that a move takes.
    cost: float
    #: Whether objectives are estimates from a sample.
    sampled: bool
    #: The objective and centres that each new particle had before it was refined, if that is known.
    seedings: list[tuple[float, Matrix]]

    def assigner(self, particle: P) -> Assigner: ...

    def start(self, given: Any, seed: int) -> P:
        """A particle from what an earlier search found, or from nothing if that is None."""

    def soft(self, particle: P, beta: float, seed: int) -> P: ...

    def hard(self, particle: P, donor: P, seed: int) -> P: ...

    def alike(self, a: float, b: float) -> bool:
        """Whether two objectives are so close that they stand for one solution."""

    def as_good(self, a: float, b: float) -> bool:
        """Whether two objectives are too close for the difference to be worth searching for."""


@dataclass(frozen=True)
class Plan:
    """How long to search. It ends at the first of: `iterations`, `work`, or the particles agreeing."""

    iterations: float
    work: float
    #: Agreement counts after this much work and this many iterations without a better best.
    least_work: float
    patience: int
    #: The share of the particles that must have found the best solution.
    quorum: float
    decay: float
    puncture: float


def search(moves: Moves[P], starts: Sequence[Any], plan: Plan, rng: Generator, workers: Workers) -> Task[list[P]]:
    """Evolve one particle for each of `starts`, and return them best first."""
    return _Search(moves, plan, rng, workers).run(starts)


class _Search(Generic[P]):
    """Each particle always has one move under way, so no core waits for the end of an iteration.

    Moves are begun and judged in a fixed order, which makes the result the same on any number of threads.
    """

    def __init__(self, moves: Moves[P], plan: Plan, rng: Generator, workers: Workers) -> None:
        self._moves, self._plan, self._workers = moves, plan, workers
        # Single draws from the standard library's generator cost a tenth of numpy's.
        self._chance = random.Random(int(rng.integers(2**63)))
        self._population: list[P] = []
        self._best = math.inf
        #: The particles that have found the best solution, and the iterations since it was first found.
        self._agreeing: set[int] = set()
        self._stale = 0
        self._progress = 0.0

    def run(self, starts: Sequence[Any]) -> Task[list[P]]:
        plan, population, size = self._plan, self._population, len(starts)
        waiting = Progress(SEARCHING, 0.0)
        under_way: deque[Any] = deque(
            self._workers.start(2 * self._moves.cost, self._moves.start, given, self._seed()) for given in starts
        )
        # Half of the particles move off while the others are still starting.
        for i in range(size):
            population.append((yield from self._workers.collect(under_way.popleft(), waiting)))
            self._note(i, population[i].objective)
            if plan.iterations and i >= size // 2:
                under_way.append(self._launch(i - size // 2))
        if plan.iterations:
            under_way.extend(self._launch(i) for i in range(size - size // 2, size))
        if seedings := sorted(self._moves.seedings, key=lambda seeding: seeding[0]):
            objectives, centres = zip(*seedings, strict=True)
            mean = sum(objectives) / len(objectives)
            yield Iteration(
                SEARCHING,
                0.0,
                assigner=NearestCentre(centres[0]),
                objective=objectives[0],
                mean=mean,
                particles=centres[1:],
                sampled=self._moves.sampled,
            )
        yield self._step()

        turns, work = 0, 0
        while under_way:
            i = turns % size
            for candidate in (yield from self._workers.collect(under_way.popleft(), waiting)):
                work += candidate.work + OVERHEAD
                self._select(i, candidate)
            turns += 1
            ahead = (turns + len(under_way)) / turns
            self._progress = min(1.0, max(turns / size / plan.iterations, work / plan.work))
            # A best that was hard to find must go unbeaten for longer.
            patience = max(plan.patience, (0.5 if self._moves.sampled else 0.8) * turns / size)
            settled = work >= plan.least_work and self._stale >= patience
            agreed = settled and len(self._agreeing) >= plan.quorum * size
            if len(under_way) == size - 1 and not agreed and self._progress * ahead < 1 - 1e-9:
                under_way.append(self._launch(i))
            if i == size - 1 or not under_way:
                self._stale += 1
                waiting = Progress(SEARCHING, self._progress)
                yield self._step()
        return sorted(population, key=lambda particle: particle.objective)

    def _seed(self) -> int:
        return self._chance.getrandbits(62)

    def _launch(self, i: int) -> Any:
        particle, donor = self._population[i], None
        if self._chance.random() < self._plan.puncture:
            others = [other for other in self._population if other is not particle]
            # The best particle has none to be pulled towards, but any other may do better in one region.
            donors = [other for other in others if other.objective < particle.objective] or others
            donor = self._chance.choice(donors) if donors else None
        beta = 1 - self._progress**self._plan.decay
        held = [other.objective for other in self._population]
        return self._workers.start(2 * self._moves.cost, self._move, particle, donor, beta, held, self._seed())

    def _move(self, particle: P, donor: P | None, beta: float, held: list[float], seed: int) -> list[P]:
        soft = self._moves.soft(particle, beta, seed)
        if donor is None:
            return [soft]
        if soft.objective < particle.objective and not any(self._moves.alike(soft.objective, x) for x in held):
            particle = soft
        return [soft, self._moves.hard(particle, donor, seed + 1)]

    def _select(self, i: int, candidate: P) -> None:
        """Greedy selection. A copy of a particle may only replace that one, so the population stays varied."""
        if candidate.objective >= self._population[i].objective:
            return
        self._note(i, candidate.objective)
        copies = (
            j for j, other in enumerate(self._population) if self._moves.alike(candidate.objective, other.objective)
        )
        place = next(copies, i)
        if candidate.objective < self._population[place].objective:
            self._population[place] = candidate

    def _note(self, i: int, objective: float) -> None:
        if self._moves.as_good(objective, self._best):
            self._agreeing.add(i)
        elif objective < self._best:
            self._best, self._agreeing, self._stale = objective, {i}, 0

    def _step(self) -> Iteration:
        best, *others = sorted(self._population, key=lambda particle: particle.objective)
        mean = sum(particle.objective for particle in self._population) / len(self._population)
        particles = tuple(other.centres for other in others)
        return Iteration(
            SEARCHING,
            self._progress,
            assigner=self._moves.assigner(best),
            objective=best.objective,
            mean=mean,
            particles=particles,
            sampled=self._moves.sampled,
        )
