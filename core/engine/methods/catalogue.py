"""Every method, by the name that scripts and project files use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.params import Params
from core.base.tasks import Task
from core.base.text import Text
from core.engine.fit import Fit
from core.engine.methods.settings import (
    ClassicParams,
    FuzzyParams,
    GeneticParams,
    KMeansParams,
    MixtureParams,
    Rime2023Params,
    RimeParams,
)


@dataclass(frozen=True)
class Method:
    label: Text
    summary: Text
    params: type[Params]
    #: The generator function, as "module:name", so that listing the methods does not load the kernels.
    source: str
    #: What a soft method minimises instead of the SSE.
    objective: Text | None = None

    @property
    def run(self) -> Callable[..., Task[Fit]]:
        """Takes rows, k, params, a random generator and workers."""
        return resolve_name(self.source)


METHODS = {
    "rime": Method(
        Text("RIME-Kmeans"),
        Text("Searches for the best centres, so the answer does not depend on a lucky start."),
        RimeParams,
        "core.engine.methods.rime_kmeans:rime_kmeans",
    ),
    "rime-classic": Method(
        Text("RIME-Kmeans, as published"),
        Text("The article's method, rule for rule: a baseline that is weaker than the default."),
        ClassicParams,
        "core.engine.methods.classic:rime_classic",
    ),
    "rime-2023": Method(
        Text("Original RIME (2023)"),
        Text("The general-purpose RIME of Su and others, followed by K-means."),
        Rime2023Params,
        "core.engine.methods.rime_2023:rime_2023",
    ),
    "ga": Method(
        Text("Genetic K-means"),
        Text("Breeds sets of centres, with adaptive crossover and mutation."),
        GeneticParams,
        "core.engine.methods.genetic:genetic",
    ),
    "kmeans": Method(
        Text("K-means"),
        Text("Starts from random rows, and often sticks at a poor answer."),
        KMeansParams,
        "core.engine.methods.kmeans:kmeans",
    ),
    "kmeans++": Method(
        Text("K-means++"),
        Text("Starts from rows that are far apart, as most other tools do."),
        KMeansParams,
        "core.engine.methods.kmeans:kmeans_plus_plus",
    ),
    "fuzzy": Method(
        Text("Fuzzy c-means"),
        Text("Gives each row a share in every cluster."),
        FuzzyParams,
        "core.engine.methods.rime_soft:rime_soft",
        Text("Fuzzy SSE"),
    ),
    "mixture": Method(
        Text("Gaussian mixture"),
        Text("Lets clusters differ in spread and shape, and gives each row a probability for each."),
        MixtureParams,
        "core.engine.methods.rime_soft:rime_soft",
        Text("Negative log-likelihood"),
    ),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        known = listing(list(METHODS), most=len(METHODS))
        raise UserError(Text("There is no method “{name}”. Choose from: {known}.", name=name, known=known))
    return METHODS[name]


def params_for(method: str, values: Mapping[str, Any]) -> Params:
    """A method's settings from values by name. Any method accepts an effort, though only some have use for it."""
    declared = method_named(method).params
    RimeParams.settings()["effort"].check(values.get("effort", "standard"))
    for name in values:
        if name not in declared.settings() and name != "effort":
            raise UserError(Text("The method “{method}” has no setting “{name}”.", method=method, name=name))
    return declared(**{name: value for name, value in values.items() if name in declared.settings()})
