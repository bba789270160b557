"""What a method yields for each of its iterations, and the phases of a run that views tell apart."""

from dataclasses import dataclass

from core.base.arrays import Matrix
from core.base.tasks import Progress
from core.base.text import Text
from core.engine.assigners.assigner import Assigner

SEARCHING = Text("RIME search")
BREEDING = Text("Genetic search")
REFINING = Text("Final K-means")
FINAL_ROUNDS = Text("Final refinement")
KMEANS = Text("K-means")

#: The phases that an iteration can be in, by their names in project files.
PHASES = {"search": SEARCHING, "genetic": BREEDING, "final": REFINING, "soft": FINAL_ROUNDS, "kmeans": KMEANS}


@dataclass(frozen=True, eq=False, kw_only=True)
class Iteration(Progress):
    #: The best answer so far. The map is coloured by it, and a run that is stopped keeps it.
    assigner: Assigner
    objective: float
    #: The population's mean objective.
    mean: float | None = None
    #: The centres of the population's other particles, each in the shape of the assigner's.
    particles: tuple[Matrix, ...] = ()
    #: Whether the objectives are estimated from a sample of the rows.
    sampled: bool = False
    #: Its number in the run, once it has been recorded.
    number: int = 0
