"""Opens every format, runs every method and writes every export through the real window.

An installer that lacks a module or a resource fails here rather than at a user's desk.
"""

from functools import partial
from importlib.resources import files
from pathlib import Path

from core.engine.methods.catalogue import METHODS
from core.readers.samples import SAMPLES
from rimegui.selftest.pilot import Pilot, piloted


def _check(what: str, holds: object, pilot: Pilot) -> None:
    if not holds:
        raise AssertionError(f"{what} failed: {pilot.window.banner.text.text()}")
    print("ok", what, flush=True)


def _open_everything(pilot: Pilot) -> None:
    for file in sorted((files("resources") / "formats").iterdir(), key=str):
        pilot.do(partial(pilot.window.opener.open_path, Path(str(file))))
        _check(
            f"open {file.name}", pilot.state.inspection and pilot.state.inspection.table.source.name == file.name, pilot
        )
    for name, sample in reversed(SAMPLES.items()):
        pilot.do(partial(pilot.window.opener.open_sample, name))
        _check(f"sample {name}", pilot.state.stem == str(sample.title), pilot)


def _run_everything(pilot: Pilot) -> None:
    state = pilot.state
    for method in reversed(METHODS):
        state.set_recipe(
            state.recipe.with_method(method).with_truth("Channel").with_settings(k=None if method == "rime" else 4)
        )
        pilot.do(pilot.commands.run)
        findings = state.explanation.findings if state.explanation and not state.result_is_outdated else None
        _check(
            f"run {method}", findings and findings.result.fit.k == 4 and findings.rules and not findings.failures, pilot
        )
    pilot.space.compare.runs.show(5)
    for place in reversed(range(pilot.space.tabs.count())):
        pilot.space.tabs.setCurrentIndex(place)
        if pilot.space.compare.isVisible():
            pilot.do(pilot.space.compare.start_button)
        pilot.pause(100)
    _check("compare", len(pilot.space.compare.table.grid.rows) > 1, pilot)


def _export_everything(pilot: Pilot) -> None:
    commands = pilot.commands
    for action, names in (
        (commands.export_rows, ["行 rows.csv", "rows.xlsx"]),
        (commands.export_figure, ["map.png", "map.svg", "map.pdf"]),
        (commands.export_report, ["report.pdf", "report.html", "report.xlsx"]),
        (commands.save_model, ["model.rime"]),
        (commands.save, ["project.rime"]),
    ):
        for name in names:
            _check(f"write {name}", pilot.do(action, name).stat().st_size > 500, pilot)
    pilot.do(commands.export_sql)
    _check("write SQL", pilot.do(pilot.dialog.save_button, "query.sql").read_text("utf-8").startswith("SELECT"), pilot)
    pilot.dialog.close()

    before = pilot.state.result
    pilot.do(commands.open, "project.rime")
    after = pilot.state.result
    _check("reopen", before and after and after is not before and (after.labels == before.labels).all(), pilot)
    pilot.do(commands.apply, "rows.xlsx")
    _check("apply", after and (pilot.dialog.applied.assignment.labels == after.labels).all(), pilot)
    pilot.dialog.close()
    pilot.do(commands.help)
    _check("help", "Ctrl+R" in pilot.dialog.page.toPlainText(), pilot)
    pilot.dialog.close()
    pilot.do(commands.about)
    _check("licences", "numba" in pilot.dialog.licences.toPlainText(), pilot)
    pilot.dialog.close()


def run_self_test(screenshot: Path | None) -> None:
    with piloted() as pilot:
        _open_everything(pilot)
        _run_everything(pilot)
        if screenshot:
            pilot.window.grab().save(str(screenshot))
        _export_everything(pilot)
    print("The self-test passed.")
