"""Reads what the window shows, and checks it against the document."""

import numpy as np

from core.prepare.recipe import Recipe
from core.steps.describing import step_text
from core.steps.stepped_table import stepping_of


def cells(grid_view):
    """The texts of a table of figures, under its header."""
    grid = grid_view.grid
    return [list(grid.header), *([str(cell) for cell in row] for row in grid.rows)]


def check_screen_agrees_with_document(user):
    """Once no job is under way."""
    assert user.state.is_settled
    _check_steps(user)
    _check_settings(user)
    _check_runs(user)
    if user.state.document.shown_run:
        _check_result(user)
        _check_tabs(user)
    else:
        assert user.state.explanation is None
        assert user.names == []
        _check_lone_model(user)
    assert ("•" in user.window.windowTitle()) == user.state.is_unsaved
    assert user.commands.undo.isEnabled() == (user.state.undo_description is not None)
    assert user.commands.redo.isEnabled() == (user.state.redo_description is not None)


def _check_steps(user):
    document = user.state.document
    table = document.table
    steps = document.recipe.stepping.steps
    space = user.space
    assert document.recipe.stepping == stepping_of(table)
    assert list(document.recipe.columns) == list(table.named)
    assert all(run.result.recipe.stepping == stepping_of(run.result.table) for run in document.runs)
    listed = [entry.title for entry in space.steps.model.entries if entry.place is not None]
    assert listed == [str(step_text(step)) for step in steps]
    assert space.steps.isVisible() == bool(steps or table.source.parts)
    assert space.offer.isVisible() == bool(document.open_offer or document.open_recipe_offer)
    assert user.commands.export_lines.isVisible() == bool(steps)
    assert set(space.columns.model.names) <= set(table.named)
    assert user.summary.startswith(f"{table.rows:,} row")
    if user.state.selection:
        assert len(user.state.selection.rows) == table.rows
    if space.rows.isVisible() and space.rows.model.columns:
        assert space.rows.model.columns[-1] is table.columns[-1]


def _check_settings(user):
    recipe = user.state.document.recipe
    panel = user.space.settings
    values = {name: recipe.setting(name) for name in Recipe.settings()}
    values |= {name: recipe.search.params.setting(name) for name in recipe.search.params.settings()}
    assert (panel.sizes.sizing.value == "equal") == values.pop("equal_sizes")
    for name, value in values.items():
        control = panel.control(name)
        if control.inherits("QComboBox"):
            assert control.value == value
        elif control.inherits("QLineEdit"):
            assert control.isModified() or control.text().strip() == (value or "")
        else:
            assert control.value() == (control.minimum() if value is None else value)
    assert panel.truth.value == recipe.truth
    assert user.space.columns.count.text() == f"{len(recipe.names('use')):,} of {len(recipe.columns):,} used"


def _check_runs(user):
    document = user.state.document
    history = user.space.clusters.history
    if document.lone_model:
        assert history.count() == len(document.runs) + 1
        assert history.currentText() == document.lone_model.file_name
    else:
        has_entry_for_no_run = bool(document.runs) and document.current is None
        assert history.count() == len(document.runs) + has_entry_for_no_run
        assert history.value == document.current


def _check_lone_model(user):
    """With no run on screen, only a model that is listed there can be applied or exported."""
    grid = user.space.clusters.model_grid
    assert grid.isVisible() == (user.state.model is not None)
    if grid.isVisible():
        assert [row[0].split(" · ", 1)[1] for row in cells(grid)[1:]] == user.state.model.names


def _check_result(user):
    document = user.state.document
    run = document.current_run
    explanation = user.state.explanation
    assert explanation.result.fit is run.result.fit
    assert explanation.result.table is document.inspection.table
    assert np.array_equal(explanation.labelled.labels, run.result.labels)
    assert user.state.model is run.model
    assert not user.space.clusters.model_grid.isVisible()
    assert user.names == run.model.names
    assert len(set(user.names)) == run.result.fit.k
    is_outdated = run.result.recipe != document.recipe
    assert user.space.clusters.outdated.isVisible() == is_outdated
    assert ("from earlier settings" in user.summary) == is_outdated
    assert f" {run.result.fit.k:,} cluster" in user.summary


def _check_tabs(user):
    space = user.space
    result = user.state.document.current_run.result
    if space.map.isVisible() and space.map.slider.value() == space.map.slider.maximum():
        assert space.map.chart.data.cloud.labels is result.fit.labels
    if space.rows.isVisible() and space.rows.model.rowCount():
        cluster = result.labels[space.rows.model.order[0]]
        assert space.rows.model.index(0, 1).data() == (user.names[cluster] if cluster >= 0 else "")
    if space.profiles.heat_map.isVisible():
        assert space.profiles.heat_map.data.names == user.names
