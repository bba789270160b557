"""A matrix and a search in, a `Fit` out. What serves every K is worked out once, before K is chosen."""

from dataclasses import replace

from core.base.tasks import Progress, Task, portion, quietly
from core.base.text import Text
from core.engine.assigners.priced import PricedCentres
from core.engine.choice import Choice
from core.engine.fit import Fit
from core.engine.methods.catalogue import METHODS
from core.engine.methods.running import cut, run_method, run_surveyed, survey_for, tree_of
from core.engine.shapes.survey import Survey
from core.engine.size_limits import SizeLimits
from core.engine.tree import Tree
from core.prepare.recipe import Search
from core.prepare.transform import PREPARING, Prepared
from core.run.choose_k import CHOOSING, ks_within, sweep_k
from core.run.coded import discrete_spans
from core.run.shapes_k import shapes_to_recommend
from core.run.surfacing import on_the_surface, only_place
from core.run.sweep import Sweep, SweepUpdate

#: Choosing K, building a tree and surveying the density take about these shares of a run's time.
SWEEP_SHARE = 0.5
TREE_SHARE = 0.3
SURVEY_SHARE = 0.1
#: And so does the run without limits, after one with them.
FREE_SHARE = 0.1

WITHOUT_LIMITS = Text("Working out what the size limits cost")


def find_fit(
    prepared: Prepared, search: Search, *, sweep: Sweep | None, tree: Tree | None, limits: SizeLimits | None = None
) -> Task[Fit]:
    """A `sweep` or a `tree` that is given is that of the same matrix and search."""
    if limits:
        return (yield from _find_within(limits, prepared, search, sweep))
    # Towns lie in chains along coasts and roads, which as clusters would be of no use to whoever wants areas.
    if search.method == "auto" and only_place(prepared.transform):
        fit = yield from find_fit(prepared, replace(search, method="rime"), sweep=sweep, tree=tree)
        return replace(fit, choice=Choice("places"))

    points = prepared.points
    method = METHODS[search.method]
    done = 0.0
    survey = None
    if method.builds_tree and not tree:
        tree = yield from portion(tree_of(points, search.seed), 0, TREE_SHARE)
        done = TREE_SHARE
    if sweep:
        yield SweepUpdate(PREPARING.phase, done, sweep)
    elif search.k is None:
        if method.surveys and prepared.weights is None:
            survey = yield from portion(survey_for(points, search.seed), 0, SURVEY_SHARE)
            done = SURVEY_SHARE
        sweep = yield from portion(_sweep(prepared, search, tree=tree, survey=survey), done, done + SWEEP_SHARE)
        done += SWEEP_SHARE

    k = search.k
    if k is None:
        assert sweep
        k = sweep.recommended
    if tree:
        fitting = cut(points, tree, k)
    elif survey:
        fitting = run_surveyed(points, survey, k, method=search.method, params=search.params, seed=search.seed)
    else:
        fitting = run_method(
            points, k, method=search.method, params=search.params, seed=search.seed, weights=prepared.weights
        )
    fit = yield from portion(fitting, done, 1)
    return (yield from on_the_surface(fit, prepared))


def _find_within(limits: SizeLimits, prepared: Prepared, search: Search, sweep: Sweep | None) -> Task[Fit]:
    """The clusters are also found without the limits, to tell what those cost."""
    done = 0.0
    k = search.k
    if sweep:
        yield SweepUpdate(PREPARING.phase, done, sweep)
    elif k is None and len(ks := ks_within(limits)) > 1:
        discrete = discrete_spans(prepared.transform)
        sweeping = sweep_k(prepared.points, search, discrete, weights=prepared.weights, limits=limits)
        sweep = yield from portion(sweeping, 0, SWEEP_SHARE)
        done = SWEEP_SHARE
    elif k is None:
        k = ks.start
    if k is None:
        assert sweep
        # Without scores the rows are too alike for any of those Ks, which the run then says.
        k = sweep.recommended if sweep.scores else ks_within(limits).start

    fitting = run_method(
        prepared.points, k, search.method, search.params, search.seed, weights=prepared.weights, limits=limits
    )
    fit = yield from portion(fitting, done, 1 - FREE_SHARE)
    if isinstance(fit.assigner, PricedCentres):
        freeing = find_fit(prepared, replace(search, method="rime", k=k), sweep=None, tree=None)
    else:
        # The free search met the limits, so this is its fit already.
        freeing = on_the_surface(fit, prepared)
    free = yield from quietly(freeing, Progress(WITHOUT_LIMITS, 1 - FREE_SHARE))
    if limits.are_met_by(free.labels, k):
        return replace(free, choice=fit.choice, free_sse=free.sse)
    return replace(fit, free_sse=min(free.sse, fit.sse))


def _sweep(prepared: Prepared, search: Search, *, tree: Tree | None, survey: Survey | None) -> Task[Sweep]:
    sweep = yield from sweep_k(
        prepared.points, search, discrete_spans(prepared.transform), tree=tree, weights=prepared.weights
    )
    if survey and (shapes := shapes_to_recommend(survey, sweep)):
        sweep = replace(sweep, shapes=shapes)
        yield SweepUpdate(CHOOSING, 1.0, sweep)
    return sweep
