from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from support.drawings import BLUE, SKY
from support.tabs import columns_of, entries_of, figure_button, marks_of

from core.analysis.comparison import Comparison
from core.analysis.trials import Trial
from rimegui.state import app_state
from rimegui.views.compare_view import CompareView


@pytest.fixture
def view(tabs):
    view = tabs.show(CompareView(tabs.state, figure_button, export=lambda grid: None))
    for name, box in view.methods.items():
        box.setChecked(name in ("rime", "kmeans"))
    view.runs.show(3)
    return view


@pytest.fixture
def compare(tabs, view, monkeypatch):
    """Presses Compare, and has it find these SSEs for the seeds 0, 1 and 2."""

    def trials(*sses):
        return [
            Trial(
                recipe=tabs.state.recipe.with_settings(seed=seed),
                sse=sse,
                seconds=0.5,
                curve=np.array([5_000.0, sse]),
                times=np.array([0.1, 0.5]),
                accuracy=None,
                sample_labels=np.zeros(1, np.int32),
            )
            for seed, sse in enumerate(sses)
        ]

    comparison = Comparison(
        recipe=tabs.state.recipe,
        trials={"kmeans": trials(1_400.0, 1_000.0, 1_200.0), "rime": trials(1_000.0, 1_000.0, 1_000.0)},
        runs=3,
        silhouette_sample=None,
        complete=True,
    )

    def press(**changes):
        def task(*arguments, **options):
            yield from ()
            return replace(comparison, **changes)

        monkeypatch.setattr(app_state, "compare", task)
        tabs.click(view.start_button)

    return press


def test_the_ticked_methods_are_run_as_often_as_asked(tabs, view):
    """Around the clusters' means, Spend varies by 184 and 808, and Visits by 20 and 10."""
    tabs.click(view.start_button)

    columns = columns_of(view.table)

    assert sorted(columns["Method"]) == ["K-means", "RIME-Kmeans"]
    assert columns["Best SSE"] == ["1,022", "1,022"]
    assert columns["Reached best"] == ["3 of 3", "3 of 3"]


def test_the_table_ranks_the_methods_with_their_conclusions_beside_them(view, compare):
    compare()

    assert list(columns_of(view.table).items())[:7] == [
        ("Method", ["RIME-Kmeans", "K-means"]),
        ("Rank test", ["Lowest mean SSE", "Too few runs to tell"]),
        ("Best SSE", ["1,000", "1,000"]),
        ("Mean SSE", ["1,000", "1,200"]),
        ("Deviation", ["0", "200"]),
        ("Worst SSE", ["1,000", "1,400"]),
        ("Reached best", ["3 of 3", "1 of 3"]),
    ]
    assert marks_of(view.table) == [BLUE, SKY]


def test_comparing_again_keeps_the_columns_order_and_the_selected_method(view, compare):
    compare()
    headings = list(columns_of(view.table))
    view.table.selectRow(1)

    compare()

    assert list(columns_of(view.table)) == headings
    assert view.trial.currentText().startswith("K-means")


def test_the_selected_method_s_runs_are_offered_best_first(view, compare):
    compare()

    view.table.selectRow(1)

    assert entries_of(view.trial) == [
        "K-means, seed 1: SSE 1,000",
        "K-means, seed 2: SSE 1,200",
        "K-means, seed 0: SSE 1,400",
    ]


def test_using_a_run_repeats_it_with_its_seed(tabs, view, compare):
    compare()
    view.table.selectRow(1)
    tabs.pick(view.trial, "K-means, seed 2: SSE 1,200")

    tabs.click(view.adopt_button)

    assert tabs.state.result.recipe.search.seed == 2


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({}, "Shown for K = 2"),
        ({"complete": False}, "Shown for K = 2 · stopped early"),
        ({"silhouette_sample": 2_000}, "Shown for K = 2 · silhouettes from 2,000 rows"),
    ],
)
def test_the_note_says_what_the_comparison_rests_on(view, compare, changes, note):
    compare(**changes)

    assert view.note.text() == note


@pytest.mark.parametrize(("setting", "ending"), [({"seed": 5}, ""), ({"scale": "zscore"}, " · from earlier settings")])
def test_the_note_says_if_the_settings_have_since_changed_the_matrix(tabs, view, compare, setting, ending):
    compare()

    tabs.state.set_recipe(tabs.state.recipe.with_settings(**setting))

    assert view.note.text() == "Shown for K = 2" + ending


def test_comparing_needs_a_k_from_the_settings_or_from_a_run(tabs, view):
    automatic = tabs.state.recipe.with_settings(k=None)

    tabs.state.set_recipe(automatic)
    assert view.note.text() == "Set K, or run once, first."
    assert not view.start_button.isEnabled()

    tabs.run(k=3)
    tabs.state.set_recipe(automatic)
    assert view.note.text() == "with K = 3"
    assert view.start_button.isEnabled()


def test_comparing_needs_a_method(view):
    view.methods["rime"].setChecked(False)
    view.methods["kmeans"].setChecked(False)

    assert not view.start_button.isEnabled()


@pytest.mark.parametrize(("action", "start"), [(1, "| Method | Best SSE |"), (2, r"\begin{tabular}")])
def test_the_table_is_copied_as_markdown_or_latex(view, compare, action, start):
    compare()

    view.share_button.menu().actions()[action].trigger()

    assert QApplication.clipboard().text().startswith(start)
