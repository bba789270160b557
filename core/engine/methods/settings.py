"""Each method's settings. Their names are part of the file format and of the command line."""

from dataclasses import dataclass
from typing import Any

from core.base.params import Params, param
from core.base.text import Text

BY_EFFORT = Text("Set by effort")


def _published_population() -> Any:
    return param(
        30,
        Text("Population"),
        help=Text("How many candidates search side by side."),
        low=2,
        high=1_000,
        advanced=True,
    )


def _probability(default: float, label: Text, *, help: Text) -> Any:
    return param(default, label, help=help, low=0.0, high=1.0, advanced=True)


def _decay() -> Any:
    return param(
        2.0,
        Text("Decay of β"),
        help=Text("The power p in β = 1 − (t/T)^p: a higher one keeps the search exploring for longer."),
        low=0.1,
        high=10.0,
        advanced=True,
    )


def _restarts(*, advanced: bool) -> Any:
    return param(
        1,
        Text("Restarts"),
        help=Text("Run this many times from different starts and keep the best."),
        low=1,
        high=1_000,
        advanced=advanced,
    )


@dataclass(frozen=True)
class RimeParams(Params):
    """The default method's. `efforts.py` says what each effort means."""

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
    decay: float = _decay()
    puncture: float = _probability(
        0.9,
        Text("Puncture probability"),
        help=Text("The chance, in each iteration, that a particle takes over a region from a better one."),
    )


@dataclass(frozen=True)
class KMeansParams(Params):
    restarts: int = _restarts(advanced=False)
    max_rounds: int = param(
        300,
        Text("Maximum rounds"),
        help=Text("The run ends sooner once no row changes cluster."),
        low=1,
        high=10_000,
        advanced=True,
    )


@dataclass(frozen=True)
class Rime2023Params(Params):
    iterations: int = param(
        50,
        Text("Iterations"),
        help=Text("How many times every candidate moves."),
        low=1,
        high=100_000,
    )
    population: int = _published_population()


@dataclass(frozen=True)
class ClassicParams(Rime2023Params):
    decay: float = _decay()
    puncture: float = _probability(
        0.5,
        Text("Puncture probability"),
        help=Text("The chance that a weak particle's coordinate is pulled to the best's."),
    )
    puncture_schedule: str = param(
        "fixed",
        Text("Puncture over time"),
        help=Text("A rising probability grows with √(t/T), and reaches the one above in the last iteration."),
        choices={"fixed": Text("Fixed"), "rising": Text("Rising")},
        advanced=True,
    )
    acceptance: str = param(
        "greedy",
        Text("Acceptance"),
        help=Text("Metropolis sometimes keeps a worse candidate, less often as β falls."),
        choices={"greedy": Text("Only if better"), "metropolis": Text("Metropolis")},
        advanced=True,
    )
    temperature: float = param(
        0.1,
        Text("Temperature"),
        help=Text("With Metropolis, a candidate this share of the best SSE worse is at first kept with chance 1/e."),
        low=0.001,
        high=10.0,
        advanced=True,
    )
    penalty: float = param(
        100.0,
        Text("Empty-cluster penalty"),
        help=Text("What each empty cluster costs a particle, as a multiple of an ordinary SSE."),
        low=0.0,
        high=10_000.0,
        advanced=True,
    )
    sample: int | None = param(
        None,
        Text("Rows to search on"),
        help=Text("Search on a random sample of this many rows; the final K-means still uses them all."),
        low=10,
        high=10_000_000,
        auto=Text("All"),
        advanced=True,
    )
    restarts: int = _restarts(advanced=True)


@dataclass(frozen=True)
class GeneticParams(Params):
    """The short names are the paper's own."""

    iterations: int = param(
        100,
        Text("Generations"),
        help=Text("How many generations are bred."),
        low=1,
        high=100_000,
    )
    population: int = _published_population()
    pc1: float = _probability(
        0.9,
        Text("Crossover, pc1"),
        help=Text("The chance of crossover for parents below the mean fitness."),
    )
    pc2: float = _probability(
        0.6,
        Text("Crossover, pc2"),
        help=Text("The chance of crossover for the fittest parent."),
    )
    pm1: float = _probability(
        0.1,
        Text("Mutation, pm1"),
        help=Text("The chance of mutation for a gene below the mean fitness."),
    )
    pm2: float = _probability(
        0.001,
        Text("Mutation, pm2"),
        help=Text("The chance of mutation for a gene of the fittest."),
    )
    b: float = param(
        1000.0,
        Text("Fitness constant, b"),
        help=Text("The b in fitness = b / (1 + SSE); it scales every fitness alike."),
        low=0.001,
        high=1e9,
        advanced=True,
    )


@dataclass(frozen=True)
class FuzzyParams(RimeParams):
    fuzziness: float = param(
        2.0,
        Text("Fuzziness"),
        help=Text("The exponent m: near 1 the clusters are crisp, and tables with many columns need it lower."),
        low=1.05,
        high=5.0,
        advanced=True,
    )


@dataclass(frozen=True)
class MixtureParams(RimeParams):
    covariance: str = param(
        "full",
        Text("Cluster shape"),
        help=Text("Full lets each cluster tilt; diagonal keeps it along the columns, and suits wide tables."),
        choices={"full": Text("Full"), "diagonal": Text("Diagonal")},
    )


@dataclass(frozen=True)
class ShapesParams(Params):
    """The rows themselves set every scale."""


@dataclass(frozen=True)
class WardParams(Params):
    """Ward's method has nothing to tune."""
