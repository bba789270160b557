"""Takes the manual's screenshots. With a folder, it puts every screen there instead, in both themes and languages.

xvfb-run -s "-screen 0 2800x1600x24" ./run uv run docs/screenshots.py [FOLDER]    (QT_SCALE_FACTOR=2 for 200%)
"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from core.base.text import LANGUAGE_VARIABLE, LANGUAGES
from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.dialogs.figure_size import FigureSize
from rimegui.dialogs.texts import ErrorDialog
from rimegui.selftest.pilot import Action, Pilot, piloted

IN_THE_MANUAL = ("start", "roll-up", "editor", "map", "profiles", "choose-k", "apply")
#: What a screen of 1366 × 768 leaves for a window.
WINDOW_SIZE = QSize(1_366, 730)
PAINT_MS = 150
#: It is exported, and then serves as the other table for the dialogs.
OTHER_TABLE = "February.csv"

#: A name, and the widget to take a picture of.
Screens = Iterator[tuple[str, QWidget]]


def first_run(pilot: Pilot) -> Screens:
    window = pilot.window
    window.showNormal()
    window.resize(WINDOW_SIZE)
    yield "start", window
    pilot.do(partial(window.opener.open_sample, "customers"))
    yield "opened", window
    pilot.do(pilot.commands.run)
    for place, name in enumerate(("map", "profiles", "rows", "choose-k")):
        pilot.space.tabs.setCurrentIndex(place)
        yield name, window
    pilot.do(pilot.commands.export_rows, OTHER_TABLE)
    window.banner.hide()
    columns = pilot.space.columns
    columns.search.setText("Channel")
    pilot.do(columns.edit_button)
    editor = pilot.dialog(ColumnEditor)
    yield "editor", editor
    editor.close()
    columns.search.clear()


def further_runs(pilot: Pilot) -> Screens:
    state = pilot.state
    space = pilot.space
    pilot.do(lambda: state.run(state.recipe.with_truth("Channel").with_settings(k=7)))
    space.tabs.setCurrentWidget(space.profiles)
    _, *other_pages = (page for page in space.profiles.buttons.items() if not page[1].isHidden())
    for name, button in other_pages:
        button.click()
        yield name, pilot.window

    space.tabs.setCurrentWidget(space.compare)
    pilot.do(space.compare.start_button)
    yield "compare", pilot.window

    space.tabs.setCurrentWidget(space.map)
    space.settings.advanced_button.click()
    pilot.do(lambda: state.run(state.recipe.with_method("mixture").with_settings(k=4)))
    state.set_recipe(state.recipe.with_settings(seed=1))
    space.clusters.cards.toggle(0)
    yield "advanced", pilot.window


def dialogs(pilot: Pilot) -> Screens:
    window = pilot.window
    commands = pilot.commands

    def show_import_options() -> None:
        """A sample has none, so this opens a file first."""
        pilot.do(commands.open, OTHER_TABLE)
        commands.options.trigger()

    actions: dict[str, Action] = {
        "apply": commands.apply,
        "runs": commands.compare_runs,
        "sql": commands.export_sql,
        "help": commands.help,
        "about": commands.about,
        "size": lambda: FigureSize(QSize(900, 560), window).show(),
        "error": lambda: ErrorDialog("Traceback (most recent call last):", Path("rimecluster.log"), window).show(),
        "import": show_import_options,
    }
    for name, action in actions.items():
        pilot.do(action, OTHER_TABLE)
        dialog = pilot.dialog(QDialog)
        yield name, dialog
        dialog.close()


def steps(pilot: Pilot) -> Screens:
    pilot.do(partial(pilot.window.opener.open_sample, "orders"))
    yield "offer", pilot.window
    pilot.do(pilot.space.offer.take_button)
    pilot.do(pilot.commands.run)
    yield "steps", pilot.window
    pilot.do(partial(pilot.space.steps.edit_wanted.emit, 0))
    editor = pilot.dialog(QDialog)
    yield "roll-up", editor
    editor.close()


def every_screen(language: str, theme: str) -> Screens:
    """Each is painted by the time that it is given."""
    os.environ[LANGUAGE_VARIABLE] = language
    with piloted() as pilot:
        pilot.commands.themes[theme].trigger()
        for screens in (first_run, further_runs, dialogs, steps):
            for name, widget in screens(pilot):
                pilot.pause(PAINT_MS)
                yield name, widget


def take_for_the_manual() -> None:
    folder = Path(__file__).parent / "images"
    for language in LANGUAGES:
        for name, widget in every_screen(language, "light"):
            if name in IN_THE_MANUAL:
                widget.grab().save(str(folder / f"{name}-{language}.png"))


def take_all(folder: Path) -> None:
    for language, theme in product(LANGUAGES, ("light", "dark")):
        for name, widget in every_screen(language, theme):
            widget.grab().save(str(folder / f"{name}-{language}-{theme}.png"))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        take_all(Path(sys.argv[1]))
    else:
        take_for_the_manual()
