"""Opens every format, runs every method, rolls up a log and writes every export through the real window.

An installer that lacks a module or a resource fails here rather than at a user's desk.
"""

from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QDialog

from core.engine.methods.catalogue import METHODS
from core.readers.samples import SAMPLES
from core.steps.stepped_table import SteppedTable
from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.dialogs.sql import SqlDialog
from rimegui.dialogs.texts import AboutDialog, HelpDialog
from rimegui.selftest.pilot import Pilot, piloted
from rimegui.state.app_state import AppState

#: The sample that is opened last, and so is the one that is clustered, has this many groups.
GROUPS = 4
#: A file with nothing in it but its format's headers is smaller.
FEWEST_BYTES = 500
#: Time for a tab to paint itself.
PAINT_MS = 100


def run_self_test(screenshot: Path | None) -> None:
    with piloted() as pilot:
        _open_every_format(pilot)
        _open_every_sample(pilot)
        _edit_a_column(pilot)
        _run_every_method(pilot)
        _show_every_tab(pilot)
        if screenshot:
            pilot.window.grab().save(str(screenshot))
        _write_every_export(pilot)
        _reopen_and_apply(pilot)
        _segment_a_log(pilot)
        _show_bundled_texts(pilot)
    print("The self-test passed.")


def _check(pilot: Pilot, what: str, holds: bool) -> None:
    if not holds:
        raise AssertionError(f"{what} failed: {pilot.window.banner.text.text()}")
    print("ok", what, flush=True)


def _open_every_format(pilot: Pilot) -> None:
    for file in sorted((files("resources") / "formats").iterdir(), key=str):
        pilot.do(partial(pilot.window.opener.open_path, Path(str(file))))
        inspection = pilot.state.inspection
        _check(pilot, f"open {file.name}", inspection is not None and inspection.table.source.name == file.name)


def _open_every_sample(pilot: Pilot) -> None:
    for name, sample in reversed(SAMPLES.items()):
        pilot.do(partial(pilot.window.opener.open_sample, name))
        _check(pilot, f"sample {name}", pilot.state.stem == str(sample.title))


def _edit_a_column(pilot: Pilot) -> None:
    """The edit is undone, so that the sample's groups stay as they are."""
    panel = pilot.space.columns
    panel.search.setText("Channel")
    pilot.do(panel.edit_button)
    editor = pilot.dialog(ColumnEditor)
    pilot.do(editor.form.kinds["scale"])
    pilot.do(editor.values.reverse_button)
    pilot.pause(PAINT_MS)
    listed = [level.level for level in editor.values.model.levels]
    pilot.do(editor.ok_button)
    points = pilot.state.recipe.columns["Channel"].points
    _check(pilot, "edit a column", len(listed) > 1 and [point.level for point in points] == listed)
    pilot.do(pilot.commands.undo)
    panel.search.clear()


def _run_every_method(pilot: Pilot) -> None:
    """The default method comes last and chooses K itself, so that every tab has something to show."""
    state = pilot.state
    for method in reversed(METHODS):
        k = None if method == "auto" else GROUPS
        state.set_recipe(state.recipe.with_method(method).with_truth("Channel").with_settings(k=k))
        pilot.do(pilot.commands.run)
        _check(pilot, f"run {method}", _has_complete_result(state))


def _has_complete_result(state: AppState) -> bool:
    if not state.explanation or state.result_is_outdated:
        return False
    findings = state.explanation.findings
    return findings.result.fit.k == GROUPS and bool(findings.rules) and not findings.failures


def _show_every_tab(pilot: Pilot) -> None:
    """The map comes last, for the screenshot and the figures."""
    tabs = pilot.space.tabs
    compare = pilot.space.compare
    compare.runs.show(5)
    for place in filter(tabs.isTabVisible, reversed(range(tabs.count()))):
        tabs.setCurrentIndex(place)
        if compare.isVisible():
            pilot.do(compare.start_button)
        pilot.pause(PAINT_MS)
    _check(pilot, "compare", len(compare.table.grid.rows) > 1)


def _write_every_export(pilot: Pilot) -> None:
    commands = pilot.commands
    files_by_action = {
        commands.export_rows: ["行 rows.csv", "rows.xlsx"],
        commands.export_figure: ["map.png", "map.svg", "map.pdf"],
        commands.export_report: ["report.pdf", "report.html", "report.xlsx"],
        commands.save_model: ["model.rime"],
        commands.save: ["project.rime"],
    }
    for action, names in files_by_action.items():
        for name in names:
            written = pilot.do(action, name)
            _check(pilot, f"write {name}", written.stat().st_size > FEWEST_BYTES)

    pilot.do(commands.export_sql)
    dialog = pilot.dialog(SqlDialog)
    # Each dialect is imported by name, which the packager cannot see.
    for place in range(dialog.dialect.count()):
        pilot.do(partial(dialog.dialect.setCurrentIndex, place))
    written = pilot.do(dialog.save_button, "query.sql")
    _check(pilot, "write SQL", "SELECT" in written.read_text("utf-8"))
    dialog.close()


def _reopen_and_apply(pilot: Pilot) -> None:
    saved = pilot.state.result
    assert saved
    pilot.do(pilot.commands.open, "project.rime")
    reopened = pilot.state.result
    assert reopened
    _check(pilot, "reopen", reopened is not saved and np.array_equal(reopened.labels, saved.labels))

    pilot.do(pilot.commands.apply, "rows.xlsx")
    dialog = pilot.dialog(ApplyDialog)
    applied = dialog.applied
    _check(pilot, "apply", applied is not None and np.array_equal(applied.assignment.labels, saved.labels))
    dialog.close()


def _segment_a_log(pilot: Pilot) -> None:
    """Only steps load DuckDB, and the dialect that formulas are read in."""
    state = pilot.state
    pilot.do(partial(pilot.window.opener.open_sample, "orders"))
    pilot.do(pilot.space.offer.take_button)
    table = state.document.table
    _check(pilot, "roll up", isinstance(table, SteppedTable) and table.rows < table.lines.rows)
    assert isinstance(table, SteppedTable)

    pilot.do(partial(pilot.space.steps.edit_wanted.emit, 0))
    editor = pilot.dialog(QDialog)
    pilot.pause(PAINT_MS)
    editor.close()

    pilot.do(pilot.commands.run)
    for action, rows in ((pilot.commands.export_rows, table.rows), (pilot.commands.export_lines, table.lines.rows)):
        written = pilot.do(action, f"{rows} rows.csv")
        _check(pilot, f"write {written.name}", len(written.read_bytes().splitlines()) == 1 + rows)


def _show_bundled_texts(pilot: Pilot) -> None:
    pilot.do(pilot.commands.help)
    help_dialog = pilot.dialog(HelpDialog)
    _check(pilot, "help", "Ctrl+R" in help_dialog.page.toPlainText())
    help_dialog.close()

    pilot.do(pilot.commands.about)
    about_dialog = pilot.dialog(AboutDialog)
    _check(pilot, "licences", "numba" in about_dialog.licences.toPlainText())
    about_dialog.close()
