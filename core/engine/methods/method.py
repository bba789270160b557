"""What a method declares about itself. The panel, the options, Compare and the shared tests read this."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from core.base.params import Params
from core.base.tasks import Task
from core.base.text import Text

# Printing the command line's help lists the methods, and need not wait for numpy.
if TYPE_CHECKING:
    from numpy.random import Generator

    from core.base.workers import Workers
    from core.engine.fit import Fit
    from core.engine.kernels.quotas import Quotas
    from core.engine.kernels.rows import Rows

#: Takes the rows, K, the method's own `Params`, the only source of randomness, and the threads to use.
#: It yields an `Iteration` for each of its iterations. The rows hold at least K different ones.
Run = Callable[["Rows", int, Any, "Generator", "Workers"], Task["Fit"]]
#: The same, with the `Quotas` that every cluster must keep after K.
RunWithin = Callable[["Rows", int, "Quotas", Any, "Generator", "Workers"], Task["Fit"]]


@dataclass(frozen=True, kw_only=True)
class Method:
    label: Text
    summary: Text
    params: type[Params]
    run: Run
    #: What it minimises, where that is not the SSE. Its fits then have an `objective`.
    objective: Text | None = None
    #: Whether each row gets a share in every cluster. Its fits then have `memberships`.
    soft: bool = False
    #: Whether it minimises the weighted objective when its rows have weights. No other method is given any.
    takes_weights: bool = False
    #: How it runs under size limits, if it can.
    run_within: RunWithin | None = None
    #: Whether it joins small pieces of the rows into clusters, whatever SSE that gives. It makes no iterations.
    joins_pieces: bool = False
    #: Whether it cuts a tree, which serves every K. Its fits then have a `tree`.
    builds_tree: bool = False
    #: Whether it takes one of the other methods, according to the rows. Its fits then have a `choice`.
    chooses: bool = False
    #: Whether it looks at the rows' density, which serves every K and may tell how many groups there are.
    surveys: bool = False

    def fit(
        self, rows: "Rows", k: int, params: Params, rng: "Generator", workers: "Workers", quotas: "Quotas | None"
    ) -> Task["Fit"]:
        if quotas is None:
            return self.run(rows, k, params, rng, workers)
        assert self.run_within
        return self.run_within(rows, k, quotas, params, rng, workers)

    @property
    def minimises_sse(self) -> bool:
        """Such methods look for the same clusters, so they can be ranked, and can stand in for each other."""
        return self.objective is None and not self.joins_pieces


def imported_late(name: str) -> Callable[..., Task["Fit"]]:
    """The function called "module:function", imported when it is first run, so that listing methods loads no kernel."""

    def run(*arguments: object, **named: object) -> Task["Fit"]:
        return resolve_name(name)(*arguments, **named)

    return run


def with_effort(params: Params, effort: str) -> Params:
    """The same settings at another effort, if the method has one."""
    if "effort" not in params.settings():
        return params
    return replace(params, **{"effort": effort})
