"""A run reuses earlier work exactly when that cannot change its answer."""

from dataclasses import replace

import numpy as np
import pytest
from support.tables import inspection_of, sample_rows

from core.base.tasks import finish
from core.engine.iteration import Iteration
from core.engine.methods.settings import RimeParams
from core.prepare.transform import MatrixReady
from core.run.running import run_recipe
from core.run.sweep import SweepUpdate

ROWS = sample_rows("customers")[:150]
ROWS[9][5] = ""

CHANGES_THE_MATRIX = {
    "scaling": lambda recipe: recipe.with_settings(scale="none"),
    "blanks": lambda recipe: recipe.with_settings(blanks="drop"),
    "rows left out": lambda recipe: recipe.with_settings(excluded=(0, 5)),
    "a column more": lambda recipe: recipe.with_columns(["Channel"], role="use"),
    "a column fewer": lambda recipe: recipe.with_columns(["Age"], role="describe"),
    "a weight": lambda recipe: recipe.with_columns(["Age"], weight=9.0),
    "a code for missing": lambda recipe: recipe.with_columns(["Age"], missing_codes=(float(ROWS[1][4]),)),
    "numbers as categories": lambda recipe: recipe.with_columns(["Age"], kind="category"),
    "true labels that were used": lambda recipe: recipe.with_truth("Age"),
}
CHANGES_THE_SEARCH = {
    "seed": lambda recipe: recipe.with_settings(seed=1),
    "method": lambda recipe: recipe.with_method("kmeans"),
    "effort": lambda recipe: recipe.with_settings(params=RimeParams(effort="quick")),
}
CHANGES_NEITHER = {
    "K": lambda recipe: recipe.with_settings(k=6),
    "a column that describes": lambda recipe: recipe.with_columns(["Region"], role="ignore"),
    "true labels": lambda recipe: recipe.with_truth("Region"),
}
CHANGES = CHANGES_THE_MATRIX | CHANGES_THE_SEARCH | CHANGES_NEITHER


@pytest.fixture(scope="module")
def earlier():
    """A run with K on Auto."""
    inspection = inspection_of(ROWS)
    return finish(run_recipe(inspection.table, inspection.recipe))


def run_after(earlier, change):
    return finish(run_recipe(earlier.table, change(earlier.recipe), earlier))


@pytest.mark.parametrize("name", CHANGES)
def test_a_run_after_another_gives_what_a_first_run_would(earlier, name):
    recipe = CHANGES[name](earlier.recipe)

    after = finish(run_recipe(earlier.table, recipe, earlier))
    first = finish(run_recipe(earlier.table, recipe))

    assert after.transform == first.transform
    assert np.array_equal(after.points, first.points)
    assert np.array_equal(after.labels, first.labels)


@pytest.mark.parametrize("name", CHANGES_THE_MATRIX)
def test_another_preparation_reuses_nothing(earlier, name):
    after = run_after(earlier, CHANGES[name])

    assert not np.array_equal(after.points, earlier.points)
    assert after.sweep is not earlier.sweep


@pytest.mark.parametrize("name", CHANGES_THE_SEARCH)
def test_another_search_reuses_the_matrix_but_not_the_sweep(earlier, name):
    after = run_after(earlier, CHANGES[name])

    assert after.points is earlier.points
    assert after.sweep is not earlier.sweep


@pytest.mark.parametrize("name", CHANGES_NEITHER)
def test_another_k_or_description_reuses_the_matrix_and_the_sweep(earlier, name):
    after = run_after(earlier, CHANGES[name])

    assert after.points is earlier.points
    assert after.sweep is earlier.sweep


def test_another_table_with_the_same_columns_reuses_nothing(earlier):
    other = inspection_of(ROWS[:100]).table

    after = finish(run_recipe(other, earlier.recipe, earlier))

    assert len(after.points) == other.rows
    assert after.sweep is not earlier.sweep


def test_a_refitted_result_does_not_lend_another_table_s_scaling(earlier):
    assert run_after(replace(earlier, refitted=True), CHANGES["K"]).points is not earlier.points


def test_a_result_without_its_matrix_still_lends_its_sweep(earlier):
    after = run_after(earlier.without_matrix(), CHANGES["K"])

    assert np.array_equal(after.points, earlier.points)
    assert after.sweep is earlier.sweep


def test_a_sweep_that_was_stopped_is_made_again(earlier):
    stopped = replace(earlier, sweep=replace(earlier.sweep, scores=earlier.sweep.scores[:1], complete=False))

    after = finish(run_recipe(earlier.table, earlier.recipe, stopped))

    assert after.sweep.complete
    assert after.fit.k == earlier.fit.k


def test_auto_takes_the_recommended_k_and_a_given_k_needs_no_sweep(earlier):
    given = finish(run_recipe(earlier.table, earlier.recipe.with_settings(k=6)))

    assert earlier.fit.k == earlier.sweep.recommended
    assert given.fit.k == 6
    assert given.sweep is None


def test_clusters_are_numbered_from_the_largest(earlier):
    sizes = run_after(earlier, CHANGES["K"]).sizes.tolist()

    assert sizes == sorted(sizes, reverse=True)


def test_a_row_that_was_left_out_has_no_cluster(earlier):
    labels = run_after(earlier, CHANGES["rows left out"]).labels

    assert np.flatnonzero(labels == -1).tolist() == [0, 5]


def test_a_result_gets_back_the_very_matrix_that_it_gave_up(earlier):
    assert np.array_equal(finish(earlier.without_matrix().with_matrix()).points, earlier.points)


def test_a_run_shows_its_matrix_then_its_sweep_and_then_its_iterations(earlier):
    events = []

    finish(run_recipe(earlier.table, earlier.recipe), events.append)

    kinds = [type(event) for event in events if isinstance(event, MatrixReady | SweepUpdate | Iteration)]
    assert list(dict.fromkeys(kinds)) == [MatrixReady, SweepUpdate, Iteration]
    assert all(0 <= event.fraction <= 1 for event in events)
