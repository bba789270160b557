"""Each method's settings."""

from dataclasses import dataclass

from core.params import Params, param
from core.text import Text

BY_EFFORT = Text("Set by effort")


@dataclass(frozen=True)
class RimeParams(Params):
    effort: str = param(
        "standard",
        Text("Effort"),
        help=Text("How long to search on a hard table; an easy one ends early at any effort."),
        choices={"quick": Text("Quick"), "standard": Text("Standard"), "thorough": Text("Thorough")},
    )
    population: int | None = param(
        None,
        Text("Population"),
        help=Text("How many particles, each a whole set of centres, search side by side."),
        low=2,
        high=200,
        auto=BY_EFFORT,
        advanced=True,
    )
    iterations: int | None = param(
        None,
        Text("Iterations"),
        help=Text("Give a number to run exactly that many iterations, whatever the effort."),
        low=1,
        high=100_000,
        auto=BY_EFFORT,
        advanced=True,
    )
    decay: float = param(
        2.0,
        Text("Decay of β"),
        help=Text("The power p in β = 1 − (t/T)^p: a higher one keeps the search exploring for longer."),
        low=0.1,
        high=10.0,
        advanced=True,
    )
    puncture: float = param(
        0.9,
        Text("Puncture probability"),
        help=Text("The chance, in each iteration, that a particle takes over a region from a better one."),
        low=0.0,
        high=1.0,
        advanced=True,
    )


@dataclass(frozen=True)
class KMeansParams(Params):
    restarts: int = param(
        1,
        Text("Restarts"),
        help=Text("Run this many times from different starts and keep the best."),
        low=1,
        high=1_000,
    )
    max_rounds: int = param(
        300,
        Text("Maximum rounds"),
        help=Text("The run ends sooner once no row changes cluster."),
        low=1,
        high=10_000,
        advanced=True,
    )
