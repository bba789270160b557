"""The RIME search: a population, soft rime under a falling β, hard-rime puncture and greedy selection.

It knows nothing of the objective. `Moves` supplies the particles, each a local optimum.
"""

import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from numpy.random import Generator

from core.base.arrays import Matrix
from core.base.tasks import Progress, Task
from core.base.workers import Started, Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import SEARCHING, Iteration

#: The work that a move costs outside the kernels. It keeps the search of a tiny table within its time.
MOVE_OVERHEAD = 30_000
#: A particle's turn is soft rime and then, usually, hard rime.
MOVES_PER_TURN = 2

#: A best that was hard to find must go unbeaten for longer: for this share of all the iterations so far. A higher
#: share misses fewer optima, and ends easy searches later. Small gains on a sample are noise, so it waits less.
UNBEATEN_SHARE = 0.8
UNBEATEN_SHARE_IN_SAMPLE = 0.5

#: Progress this near to 1 is 1, but for rounding.
FINISHED = 1 - 1e-9
#: A kernel takes its seed as an int64, and hard rime adds 1 to it.
SEED_BITS = 62


class Candidate(Protocol):
    """What the search needs to know of a particle."""

    @property
    def centres(self) -> Matrix: ...

    @property
    def objective(self) -> float:
        """Lower is better. Infinite for a candidate that was given up."""

    @property
    def work(self) -> int:
        """Roughly the processor cycles that it took to find."""


P = TypeVar("P", bound=Candidate)


class Seeding(NamedTuple):
    """A new particle, before it was refined."""

    objective: float
    centres: Matrix


class Moves(Protocol[P]):
    """How particles are made and changed, for one objective. Several threads call these at once."""

    #: Roughly the processor cycles that a move takes.
    cost: float
    #: Whether objectives are estimates from a sample.
    sampled: bool
    #: `start` may add to these. The search then shows them as its first iteration.
    seedings: list[Seeding]

    def assigner(self, particle: P) -> Assigner: ...

    def start(self, given: Matrix | None, seed: int) -> P:
        """A particle from the centres that an earlier search found, or from nothing if that is None."""

    def soft(self, particle: P, beta: float, seed: int) -> P:
        """A random change of the particle, which is smaller as β falls from 1 to 0."""

    def hard(self, particle: P, donor: P, seed: int) -> P:
        """The particle with a part of the donor in it."""

    def alike(self, a: float, b: float) -> bool:
        """Whether two objectives are so close that they stand for one solution."""

    def as_good(self, a: float, b: float) -> bool:
        """Whether two objectives are too close for the difference to be worth searching for."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How to search, and for how long. It ends at the first of: `iterations`, `work`, or the particles agreeing."""

    #: The power p in β = 1 − (t/T)^p.
    decay: float
    #: The chance that a turn includes hard rime.
    puncture: float
    #: With 0, the particles are only started.
    iterations: float = math.inf
    work: float = math.inf
    #: Agreement counts only after this much work, and after this many iterations without a better best.
    least_work: float = math.inf
    patience: int = 0
    #: The share of the particles that must have found the best solution.
    quorum: float = 1.0


def search(
    moves: Moves[P], starts: Sequence[Matrix | None], plan: Plan, rng: Generator, workers: Workers
) -> Task[list[P]]:
    """Evolve one particle for each of `starts`, and return them best first."""
    return _Search(moves, starts, plan, rng=rng, workers=workers).run()


class _Search(Generic[P]):
    """The particles take turns, and an iteration is one turn of each.

    Each particle always has a turn under way, so no core waits for the end of an iteration. Turns are begun and
    judged in a fixed order, which makes the result the same on any number of threads.
    """

    def __init__(
        self, moves: Moves[P], starts: Sequence[Matrix | None], plan: Plan, rng: Generator, workers: Workers
    ) -> None:
        self._moves = moves
        self._starts = starts
        self._size = len(starts)
        self._plan = plan
        self._workers = workers
        self._turn_cost = MOVES_PER_TURN * moves.cost
        # Single draws from the standard library's generator cost a tenth of numpy's.
        self._random = random.Random(int(rng.integers(2**63)))

        self._population: list[P] = []
        #: The turns that have been begun and not yet judged, oldest first. Each gives one or two candidates.
        self._under_way: deque[Started[list[P]]] = deque()
        self._turns_judged = 0
        self._work = 0
        #: t/T: how much of the plan has been spent.
        self._progress = 0.0

        self._best_objective = math.inf
        #: The places of the particles that have found the best solution.
        self._agreeing: set[int] = set()
        self._iterations_unbeaten = 0

    def run(self) -> Task[list[P]]:
        yield from self._start_particles()
        if self._moves.seedings:
            yield self._seedings_as_iteration()
        yield self._iteration()
        yield from self._take_turns()
        return self._best_first()

    def _start_particles(self) -> Task[None]:
        """Fill the population, and begin each particle's first turn."""
        waiting = Progress(SEARCHING, 0.0)
        starting = deque(
            self._workers.start(self._turn_cost, partial(self._moves.start, given, self._next_seed()))
            for given in self._starts
        )
        # Half of the particles move off while the others are still starting.
        half = self._size // 2
        for place in range(self._size):
            particle = yield from self._workers.collect(starting.popleft(), waiting)
            self._population.append(particle)
            self._note_objective(place, particle.objective)
            if self._plan.iterations and place >= half:
                self._begin_turn(place - half)
        if self._plan.iterations:
            for place in range(self._size - half, self._size):
                self._begin_turn(place)

    def _take_turns(self) -> Task[None]:
        waiting = Progress(SEARCHING, 0.0)
        while self._under_way:
            place = self._turns_judged % self._size
            candidates = yield from self._workers.collect(self._under_way.popleft(), waiting)
            for candidate in candidates:
                self._work += candidate.work + MOVE_OVERHEAD
                self._select(place, candidate)
            self._turns_judged += 1
            self._progress = self._share_of_plan_spent()
            if self._should_go_on():
                self._begin_turn(place)
            if place == self._size - 1 or not self._under_way:
                self._iterations_unbeaten += 1
                waiting = Progress(SEARCHING, self._progress)
                yield self._iteration()

    def _share_of_plan_spent(self) -> float:
        iterations = self._turns_judged / self._size
        return min(1.0, max(iterations / self._plan.iterations, self._work / self._plan.work))

    def _should_go_on(self) -> bool:
        # Once one particle has stopped they all do, or the turns would lose their order.
        if len(self._under_way) < self._size - 1:
            return False
        turns_begun = self._turns_judged + len(self._under_way)
        progress_once_judged = self._progress * (turns_begun / self._turns_judged)
        return progress_once_judged < FINISHED and not self._particles_agree()

    def _particles_agree(self) -> bool:
        plan = self._plan
        if self._work < plan.least_work or len(self._agreeing) < plan.quorum * self._size:
            return False
        share = UNBEATEN_SHARE_IN_SAMPLE if self._moves.sampled else UNBEATEN_SHARE
        return self._iterations_unbeaten >= max(plan.patience, share * self._turns_judged / self._size)

    def _next_seed(self) -> int:
        return self._random.getrandbits(SEED_BITS)

    def _begin_turn(self, place: int) -> None:
        particle = self._population[place]
        punctured = self._random.random() < self._plan.puncture
        turn = partial(
            self._turn,
            particle,
            donor=self._choose_donor(particle) if punctured else None,
            beta=1 - self._progress**self._plan.decay,
            known_objectives=[other.objective for other in self._population],
            seed=self._next_seed(),
        )
        self._under_way.append(self._workers.start(self._turn_cost, turn))

    def _choose_donor(self, particle: P) -> P | None:
        others = [other for other in self._population if other is not particle]
        if not others:
            return None
        better = [other for other in others if other.objective < particle.objective]
        # The best particle has none to be pulled towards, but any other may do better in one region.
        return self._random.choice(better or others)

    def _turn(self, particle: P, donor: P | None, beta: float, known_objectives: list[float], seed: int) -> list[P]:
        """The candidates of one turn. This runs on a worker, so it must not read the population."""
        softened = self._moves.soft(particle, beta, seed)
        if donor is None:
            return [softened]
        improved = softened.objective < particle.objective
        if improved and not any(self._moves.alike(softened.objective, known) for known in known_objectives):
            particle = softened
        return [softened, self._moves.hard(particle, donor, seed + 1)]

    def _select(self, place: int, candidate: P) -> None:
        """Greedy selection. A copy of a particle may only replace that one, so the population stays varied."""
        if candidate.objective >= self._population[place].objective:
            return
        self._note_objective(place, candidate.objective)
        for other_place, other in enumerate(self._population):
            if self._moves.alike(candidate.objective, other.objective):
                place = other_place
                break
        if candidate.objective < self._population[place].objective:
            self._population[place] = candidate

    def _note_objective(self, place: int, objective: float) -> None:
        """Keep count of which particles have found the best solution."""
        if self._moves.as_good(objective, self._best_objective):
            self._agreeing.add(place)
        elif objective < self._best_objective:
            self._best_objective = objective
            self._agreeing = {place}
            self._iterations_unbeaten = 0

    def _best_first(self) -> list[P]:
        return sorted(self._population, key=lambda particle: particle.objective)

    def _iteration(self) -> Iteration:
        best, *others = self._best_first()
        return Iteration(
            SEARCHING,
            self._progress,
            assigner=self._moves.assigner(best),
            objective=best.objective,
            mean=sum(particle.objective for particle in self._population) / self._size,
            particles=tuple(other.centres for other in others),
            sampled=self._moves.sampled,
        )

    def _seedings_as_iteration(self) -> Iteration:
        seedings = sorted(self._moves.seedings, key=lambda seeding: seeding.objective)
        best, *others = seedings
        return Iteration(
            SEARCHING,
            0.0,
            assigner=NearestCentre(best.centres),
            objective=best.objective,
            mean=sum(seeding.objective for seeding in seedings) / len(seedings),
            particles=tuple(other.centres for other in others),
            sampled=self._moves.sampled,
        )
