"""Models and explanations of small tables, whose figures can be worked out by hand."""

import numpy as np

from core.analysis.comparison import Comparison
from core.analysis.trials import Trial
from core.base.tasks import finish
from core.engine.methods.catalogue import params_for
from core.jobs.explaining import complete
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from support.tables import inspection_of, table_of

#: Six small spenders and four large ones.
#:
#:               Spend                Visits          Region     Tier
#:   cluster 1   35, squares 1,750    2, squares 4    5 North    5 basic, 1 gold
#:   cluster 2   1,015, squares 500   8, squares 2    3 South    4 gold
#:   all rows    427                  4.4             6 North
SHOP = [
    ["Customer", "Spend", "Visits", "Region", "Tier"],
    ["Ann", 1000, 7, "South", "gold"],
    ["Bob", 10, 1, "North", "basic"],
    ["Cy", 20, 2, "North", "basic"],
    ["Di", 1010, 8, "South", "gold"],
    ["Ed", 30, 3, "North", "basic"],
    ["Flo", 40, 2, "North", "basic"],
    ["Gus", 1020, 9, "South", "gold"],
    ["Hal", 50, 1, "North", "basic"],
    ["Ida", 60, 3, "South", "gold"],
    ["Jo", 1030, 8, "North", "gold"],
]


def rows_of(**columns):
    """A header and rows, from each column's cells. None is a blank."""
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def recipe_for(inspection, use=None, choices=None, method="rime", params=None, **settings):
    """It uses the columns `use`, or all, unscaled unless told otherwise. `choices` are changes by column."""
    recipe = inspection.recipe.with_truth(None).with_columns(inspection.table.named, role="ignore", kind=None)
    recipe = recipe.with_columns(use or inspection.table.named, role="use")
    for name, changes in (choices or {}).items():
        recipe = recipe.with_columns([name], **changes)
    own_settings = params_for(method, {"effort": "quick", **(params or {})})
    return recipe.with_settings(**{"k": 2, "scale": "none", **settings}, method=method, params=own_settings)


def explanation_of(rows, **recipe):
    inspection = inspection_of(rows)
    return finish(find_clusters(inspection.table, recipe_for(inspection, **recipe)))


def model_from(rows, **recipe):
    return explanation_of(rows, **recipe).model


def applied_to(model, rows, mapping=None):
    return finish(apply_model(model, table_of(rows), mapping))


def shop_recipe(inspection, **settings):
    """Spend and Visits are used, Region describes, and Tier holds the true labels."""
    recipe = recipe_for(inspection, use=["Spend", "Visits"], choices={"Region": {"role": "describe"}}, **settings)
    return recipe.with_truth("Tier")


def shop_explanation(**settings):
    """With all its findings."""
    inspection = inspection_of(SHOP)
    explanation = finish(find_clusters(inspection.table, shop_recipe(inspection, **settings)))
    return finish(complete(explanation))


def runs_with_moves():
    """Two runs on three groups: A is rows 0 to 5, B is rows 6 to 9, and C is rows 10 to 12.

    The first leaves out rows 0, 1 and 6, and finds B with C, and A.
    The second leaves out rows 0 and 10, and finds all three.
    """
    rows = rows_of(x=[0, 1, 2, 3, 4, 5, 100, 101, 102, 103, 130, 131, 132])
    before = explanation_of(rows, k=2, excluded=(0, 1, 6))
    after = explanation_of(rows, k=3, excluded=(0, 10))
    return before, after


def made_up_comparison(truth="Tier"):
    """Three runs of two ranked methods, the worse one first, and one run of a method that is not ranked."""
    recipe = shop_recipe(inspection_of(SHOP)).with_truth(truth)

    def trial(seed, sse, *, seconds, iterations, accuracy, silhouette):
        curve = sse + np.arange(iterations)[::-1]
        return Trial(
            recipe=recipe.with_settings(seed=seed),
            sse=sse,
            seconds=seconds,
            curve=curve,
            times=np.linspace(0, seconds, iterations),
            accuracy=accuracy if truth else None,
            sample_labels=np.zeros(0, np.int32),
            silhouette=silhouette,
        )

    trials = {
        "fuzzy": [trial(5, 900.0, seconds=3.0, iterations=9, accuracy=0.5, silhouette=None)],
        "kmeans": [
            trial(5, 1100.0, seconds=0.1, iterations=2, accuracy=0.6, silhouette=0.3),
            trial(6, 1000.125, seconds=0.2, iterations=3, accuracy=0.9, silhouette=0.7),
            trial(7, 1499.875, seconds=0.7, iterations=8, accuracy=0.5, silhouette=None),
        ],
        # These differ only by rounding.
        "rime": [
            trial(seed, 1000.125 + seed * 1e-10, seconds=1.5, iterations=1, accuracy=0.9, silhouette=0.7)
            for seed in (5, 6, 7)
        ],
    }
    return Comparison(recipe=recipe, trials=trials, runs=3, silhouette_sample=None, complete=True)


def named(explanation, *names):
    """The same explanation, with these names typed for its first clusters."""
    model = explanation.model
    for cluster, name in enumerate(names):
        model = model.renamed(cluster, name)
    return explanation.with_names_of(model)


def notices_with(words, notices):
    return [notice for notice in notices if words in str(notice)]
