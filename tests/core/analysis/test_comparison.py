"""Comparing methods: the ranking and the conclusions from made-up runs, and then the runs themselves."""

import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import silhouette_score
from support.clustered import recipe_for, table_of_points
from support.tables import blobs, inspection_of, sample_rows

from core.analysis.comparison import COMPARING, Comparison, ComparisonUpdate, compare_methods
from core.analysis.trials import Trial
from core.base.errors import UserError
from core.base.tasks import Progress, finish
from core.engine.methods.catalogue import METHODS, params_for
from core.export.summaries import comparison_grid
from core.prepare.recipe import Recipe
from core.run.running import run_recipe


def trial_with(curve):
    return Trial(
        recipe=Recipe(),
        sse=curve[-1],
        seconds=1.0,
        curve=np.array(curve, float),
        times=np.linspace(0, 1, len(curve)),
        accuracy=None,
        sample_labels=np.zeros(0, np.int32),
    )


def comparison_of(**sses):
    trials = {method: [trial_with([sse]) for sse in values] for method, values in sses.items()}
    return Comparison(recipe=Recipe().with_settings(k=3), trials=trials, runs=5, silhouette_sample=None)


def conclusions_of(comparison):
    return {method: str(text) for method, text in comparison.conclusions().items()}


def test_methods_are_ranked_by_their_mean_sse_and_those_with_another_objective_come_last():
    comparison = comparison_of(fuzzy=[1, 1], kmeans=[100, 140], ga=[], rime=[110, 112], mixture=[])

    assert comparison.ranked == ["rime", "kmeans"]
    assert comparison.order == ["rime", "kmeans", "fuzzy"]
    assert comparison.best_sse == 100


def test_rounding_error_does_not_rank_one_solution_against_itself():
    comparison = comparison_of(kmeans=[100.000_09] * 6, rime=[100] * 6)

    assert comparison.ranked == ["kmeans", "rime"]
    assert conclusions_of(comparison)["rime"] == "No difference on this table (p = 1)"


def test_a_run_reaches_the_best_if_it_is_within_a_millionth_of_any_method_s_best():
    comparison = comparison_of(rime=[100, 100.000_09, 100.000_11, 120], kmeans=[101, 101])

    assert comparison.reached_best("rime") == 2
    assert comparison.reached_best("kmeans") == 0


def test_a_perfect_fit_can_be_reached():
    assert comparison_of(rime=[0, 0, 1e-9]).reached_best("rime") == 2


@pytest.mark.parametrize(
    ("curve", "iterations"),
    [([9, 7, 5], 3), ([9, 5, 5, 5], 2), ([9, 5.000_01, 5.000_004, 5], 3), ([-3, -4.999_996, -5], 2), ([5], 1)],
)
def test_iterations_are_counted_until_the_objective_is_within_a_millionth_of_the_last(curve, iterations):
    assert trial_with(curve).iterations == iterations


def test_one_method_against_the_best_has_the_rank_test_s_own_p():
    # 2 of the 252 orderings of five and five runs are so one-sided.
    comparison = comparison_of(kmeans=range(110, 115), rime=range(100, 105))

    assert conclusions_of(comparison) == {"rime": "Lowest mean SSE", "kmeans": "Worse than RIME-Kmeans (p = 0.0079)"}


def test_several_methods_against_the_best_have_holm_s_correction():
    # Of the 252 orderings, 2, 8 and 14 are as one-sided as these. Corrected: 3 × 2/252, 2 × 8/252, and no less.
    comparison = comparison_of(
        rime=[100, 102, 104, 106, 108],
        kmeans=[110, 111, 112, 113, 114],
        ga=[105, 120, 121, 122, 123],
        **{"kmeans++": [103, 130, 131, 132, 133]},
    )

    assert conclusions_of(comparison) == {
        "rime": "Lowest mean SSE",
        "kmeans": "Worse than RIME-Kmeans (p = 0.024)",
        "ga": "No difference on this table (p = 0.063)",
        "kmeans++": "No difference on this table (p = 0.063)",
    }


def test_a_method_that_mostly_wins_but_has_the_higher_mean_is_usually_better():
    comparison = comparison_of(rime=range(120, 140), kmeans=[*range(100, 119), 5_000])

    assert conclusions_of(comparison)["kmeans"] == "Usually better than RIME-Kmeans (p < 0.001)"


@pytest.mark.parametrize(("best_runs", "other_runs"), [(4, 20), (20, 4)])
def test_nothing_is_concluded_from_fewer_than_five_runs_of_either(best_runs, other_runs):
    comparison = comparison_of(rime=range(100, 100 + best_runs), kmeans=range(200, 200 + other_runs))

    assert conclusions_of(comparison)["kmeans"] == "Too few runs to tell"


def test_a_method_with_another_objective_is_not_tested():
    comparison = comparison_of(fuzzy=[5] * 5)

    assert conclusions_of(comparison) == {"fuzzy": "Another objective: not ranked by SSE"}
    assert comparison.best_sse == 0


@pytest.mark.parametrize(
    ("settings", "applies"),
    [({"seed": 4, "method": "ga"}, True), ({"k": None}, True), ({"k": 4}, False), ({"scale": "none"}, False)],
)
def test_a_comparison_applies_to_any_recipe_with_its_matrix_and_k(settings, applies):
    comparison = comparison_of()

    assert comparison.applies_to(comparison.recipe.with_settings(**settings)) == applies


@pytest.fixture(scope="module")
def iris():
    return inspection_of(sample_rows("iris"))


def compared(inspection, methods, runs, **settings):
    recipe = inspection.recipe.with_settings(**{"k": 3, **settings})
    return finish(compare_methods(inspection.table, recipe, methods=methods, runs=runs))


def test_auto_is_not_ranked_against_the_method_that_it_takes(iris):
    comparison = compared(iris, ["auto", "rime"], runs=2)

    assert comparison.order == ["rime", "auto"]
    assert conclusions_of(comparison) == {"rime": "Lowest mean SSE", "auto": "Kept RIME-Kmeans in 2 of 2: not ranked"}


def test_rime_is_compared_with_the_settings_that_auto_has(iris):
    params = params_for("auto", {"population": 7})

    comparison = compared(iris, ["rime"], runs=1, method="auto", params=params)

    assert comparison.trials["rime"][0].recipe.search.params.population == 7


def test_rime_beats_k_means_on_uneven_groups():
    comparison = compared(inspection_of(sample_rows("uneven")), ["kmeans", "rime", "fuzzy"], runs=6, k=16)

    assert comparison.order == ["rime", "kmeans", "fuzzy"]
    assert comparison.reached_best("rime") == 6
    assert conclusions_of(comparison)["kmeans"].startswith("Worse than RIME-Kmeans")
    assert comparison.silhouette_sample == 2_000
    grid = comparison_grid(comparison)
    assert "| RIME-Kmeans |" in grid.markdown()
    assert "p $<$" not in grid.markdown()
    assert r"\%" in grid.latex()


def test_good_methods_do_not_differ_on_easy_groups():
    comparison = compared(inspection_of(sample_rows("three")), ["rime", "ga"], runs=6)

    assert conclusions_of(comparison)["ga"] == "No difference on this table (p = 1)"


def test_a_trial_s_figures_are_those_of_running_its_recipe(iris):
    # More runs than have their silhouettes worked out at once.
    comparison = compared(iris, ["kmeans"], runs=22, k=5)

    assert len({trial.sse for trial in comparison.trials["kmeans"]}) > 5
    assert comparison.silhouette_sample is None
    for trial in comparison.trials["kmeans"]:
        result = finish(run_recipe(iris.table, trial.recipe))
        assert trial.sse == result.fit.sse
        assert trial.silhouette == pytest.approx(silhouette_score(result.points, result.fit.labels))
        assert trial.curve.tolist() == [*(frame.objective for frame in result.trace), result.fit.sse]
        assert len(trial.times) == len(trial.curve)
        assert trial.seconds == trial.times[-1]


def test_the_curve_of_a_method_with_another_objective_ends_in_that_objective(iris):
    (trial,) = compared(iris, ["mixture"], runs=1).trials["mixture"]

    fit = finish(run_recipe(iris.table, trial.recipe)).fit

    assert trial.curve[-1] == fit.objective
    assert trial.sse == fit.sse


def test_accuracy_is_against_the_true_labels_of_the_rows_that_were_clustered():
    points, groups = blobs([10, 10])
    truth = groups.copy()
    truth[:3] = 1
    table = table_of_points(np.column_stack([points, truth]))
    recipe = recipe_for(table, k=2, excluded=(0,))

    with_truth = finish(compare_methods(table, recipe.with_truth("c2"), methods=["rime"], runs=1))
    without = finish(compare_methods(table, recipe, methods=["rime"], runs=1))

    assert with_truth.trials["rime"][0].accuracy == pytest.approx(17 / 19)
    assert without.trials["rime"][0].accuracy is None


def test_a_single_cluster_has_no_silhouette(iris):
    assert compared(iris, ["kmeans"], runs=1, k=1).trials["kmeans"][0].silhouette is None


def test_seeds_count_on_from_the_recipe_s_and_start_again_at_the_end_of_their_range(iris):
    trials = compared(iris, ["kmeans"], runs=3, seed=2**31 - 2).trials["kmeans"]

    assert [trial.recipe.search.seed for trial in trials] == [2**31 - 2, 2**31 - 1, 0]


def test_the_recipe_s_own_method_keeps_its_settings_and_the_others_have_their_defaults(iris):
    own = params_for("kmeans", {"max_rounds": 1})

    trials = compared(iris, ["kmeans", "kmeans++"], runs=1, method="kmeans", params=own).trials

    assert trials["kmeans"][0].recipe.search.params == own
    assert trials["kmeans++"][0].recipe.search.params == params_for("kmeans++", {})


def test_each_run_is_shown_as_it_ends_and_a_method_that_is_named_twice_runs_once(iris):
    events = []
    task = compare_methods(iris.table, iris.recipe.with_settings(k=3), methods=["kmeans", "rime", "kmeans"], runs=2)

    comparison = finish(task, events.append)

    updates = [event for event in events if isinstance(event, ComparisonUpdate)]
    run_counts = [[len(trials) for trials in update.comparison.trials.values()] for update in updates]
    assert run_counts == [[1, 0], [2, 0], [2, 1], [2, 2]]
    assert [update.fraction for update in updates] == [0.25, 0.5, 0.75, 1]
    assert not any(update.comparison.complete for update in updates)
    assert comparison.complete


def test_stopping_a_comparison_ends_the_trial_that_is_under_way(iris, monkeypatch):
    kmeans = METHODS["kmeans"]
    began = threading.Event()
    ran_to_its_end = threading.Event()

    def slow(rows, k, params, rng, workers):
        # The run that only warms the method up has one cluster.
        if k > 1:
            began.set()
            for _ in range(1_000):
                time.sleep(0.01)
                yield Progress(COMPARING, 0.0)
            ran_to_its_end.set()
        return (yield from kmeans.run(rows, k, params, rng, workers))

    monkeypatch.setitem(METHODS, "kmeans", replace(kmeans, run=slow))
    task = compare_methods(iris.table, iris.recipe.with_settings(k=3), methods=["kmeans"], runs=1)
    while not began.is_set():
        next(task)

    task.close()

    assert not ran_to_its_end.is_set()


@pytest.mark.parametrize(
    ("methods", "runs", "k", "words"),
    [
        (["rime"], 2, None, "Choose a number of clusters and at least one method"),
        ([], 2, 3, "Choose a number of clusters and at least one method"),
        (["rime", "magic"], 2, 3, "There is no method “magic”"),
        (["rime"], 0, 3, "Runs"),
        (["rime"], 2, 200, "too few for 200 clusters"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(iris, methods, runs, k, words):
    with pytest.raises(UserError, match=words):
        compared(iris, methods, runs, k=k)
