"""Every method, by the name that scripts and project files use."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.params import Params
from core.base.text import Text
from core.engine.methods.method import Method, imported_late
from core.engine.methods.settings import (
    ClassicParams,
    FuzzyParams,
    GeneticParams,
    KMeansParams,
    MixtureParams,
    Rime2023Params,
    RimeParams,
    ShapesParams,
    WardParams,
)

#: Stands among the methods' names for size limits, which have kernels of their own.
WITH_LIMITS = "limits"

METHODS = {
    "auto": Method(
        label=Text("Auto"),
        summary=Text("RIME-Kmeans, unless gaps plainly set apart rings, chains or other shapes."),
        params=RimeParams,
        run=imported_late("core.engine.methods.auto:auto"),
        run_within=imported_late("core.engine.methods.limited:rime_within"),
        takes_weights=True,
        chooses=True,
        surveys=True,
    ),
    "rime": Method(
        label=Text("RIME-Kmeans"),
        summary=Text("Searches for the best centres, so the answer does not depend on a lucky start."),
        params=RimeParams,
        run=imported_late("core.engine.methods.rime_kmeans:rime_kmeans"),
        run_within=imported_late("core.engine.methods.limited:rime_within"),
        takes_weights=True,
    ),
    "rime-classic": Method(
        label=Text("RIME-Kmeans, as published"),
        summary=Text("The article's method, rule for rule: a baseline that is weaker than the default."),
        params=ClassicParams,
        run=imported_late("core.engine.methods.classic:rime_classic"),
    ),
    "rime-2023": Method(
        label=Text("Original RIME (2023)"),
        summary=Text("The general-purpose RIME of Su and others, followed by K-means."),
        params=Rime2023Params,
        run=imported_late("core.engine.methods.rime_2023:rime_2023"),
    ),
    "ga": Method(
        label=Text("Genetic K-means"),
        summary=Text("Breeds sets of centres, with adaptive crossover and mutation."),
        params=GeneticParams,
        run=imported_late("core.engine.methods.genetic:genetic"),
    ),
    "kmeans": Method(
        label=Text("K-means"),
        summary=Text("Starts from random rows, and often sticks at a poor answer."),
        params=KMeansParams,
        run=imported_late("core.engine.methods.kmeans:kmeans"),
        takes_weights=True,
    ),
    "kmeans++": Method(
        label=Text("K-means++"),
        summary=Text("Starts from rows that are far apart, as most other tools do."),
        params=KMeansParams,
        run=imported_late("core.engine.methods.kmeans:kmeans_plus_plus"),
        takes_weights=True,
    ),
    "fuzzy": Method(
        label=Text("Fuzzy c-means"),
        summary=Text("Gives each row a share in every cluster."),
        params=FuzzyParams,
        run=imported_late("core.engine.methods.rime_soft:rime_soft"),
        objective=Text("Fuzzy SSE"),
        soft=True,
    ),
    "mixture": Method(
        label=Text("Gaussian mixture"),
        summary=Text("Lets clusters differ in spread and shape, and gives each row a probability for each."),
        params=MixtureParams,
        run=imported_late("core.engine.methods.rime_soft:rime_soft"),
        objective=Text("Negative log-likelihood"),
        soft=True,
    ),
    "shapes": Method(
        label=Text("Shapes"),
        summary=Text("Follows the gaps between the rows, and finds rings, chains and groups of unequal size."),
        params=ShapesParams,
        run=imported_late("core.engine.methods.shapes:shapes"),
        joins_pieces=True,
        surveys=True,
    ),
    "ward": Method(
        label=Text("Ward's tree"),
        summary=Text("Merges the most alike groups step by step, into a tree that can be cut at any K."),
        params=WardParams,
        run=imported_late("core.engine.methods.ward:ward"),
        joins_pieces=True,
        builds_tree=True,
    ),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        known = listing(list(METHODS), most=len(METHODS))
        raise UserError(Text("There is no method “{name}”. Choose from: {known}.", name=name, known=known))
    return METHODS[name]


def inability(method: str, *, weights: bool, limits: bool) -> Text | None:
    """Why a method cannot be run with these, if it cannot."""
    chosen = method_named(method)
    if weights and not chosen.takes_weights:
        return Text(
            "The method “{method}” cannot take case weights. Do without them, or choose from: {able}.",
            method=chosen.label,
            able=listing([each.label for each in METHODS.values() if each.takes_weights], most=len(METHODS)),
        )
    if limits and not chosen.run_within:
        return Text(
            "The method “{method}” cannot keep size limits. Do without them, or choose from: {able}.",
            method=chosen.label,
            able=listing([each.label for each in METHODS.values() if each.run_within], most=len(METHODS)),
        )
    return None


def check_abilities(method: str, *, weights: bool, limits: bool) -> None:
    """A method never ignores what it cannot take."""
    if reason := inability(method, weights=weights, limits=limits):
        raise UserError(reason)


def params_for(method: str, values: Mapping[str, Any]) -> Params:
    """A method's settings from values by name. Any method accepts an effort, though only some have use for it."""
    declared = method_named(method).params
    settings = declared.settings()
    if "effort" in values:
        RimeParams.settings()["effort"].check(values["effort"])
    for name in values:
        if name not in settings and name != "effort":
            raise UserError(Text("The method “{method}” has no setting “{name}”.", method=method, name=name))
    return declared(**{name: value for name, value in values.items() if name in settings})


class MethodLabels(Mapping[str, Text]):
    """Each method's label by its name: the choices of a setting, which follow the catalogue."""

    def __getitem__(self, name: str) -> Text:
        return METHODS[name].label

    def __iter__(self) -> Iterator[str]:
        return iter(METHODS)

    def __len__(self) -> int:
        return len(METHODS)
