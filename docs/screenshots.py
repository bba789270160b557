"""Takes the manual's screenshots. With a folder, it puts every screen there instead, in both themes and languages.

xvfb-run -s "-screen 0 2800x1600x24" ./run uv run docs/screenshots.py [FOLDER]    (QT_SCALE_FACTOR=2 for 200%)
"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from core.base.text import LANGUAGE_VARIABLE
from rimegui.dialogs.figure_size import FigureSize
from rimegui.dialogs.texts import ErrorDialog
from rimegui.selftest.pilot import Pilot, piloted

MANUAL = ("start", "map", "profiles", "choose-k", "apply")


def screens(pilot: Pilot) -> Iterator[tuple[str, QWidget]]:
    window, state, commands = pilot.window, pilot.state, pilot.commands
    window.showNormal()
    window.resize(1_366, 730)
    yield "start", window
    pilot.do(partial(window.opener.open_sample, "customers"))
    yield "opened", window
    pilot.do(commands.run)
    space = pilot.space
    for place, name in enumerate(("map", "profiles", "rows", "choose-k")):
        space.tabs.setCurrentIndex(place)
        yield name, window
    pilot.do(commands.export_rows, "February.csv")
    window.banner.hide()
    pilot.do(lambda: state.run(state.recipe.with_truth("Channel").with_settings(k=7)))
    space.tabs.setCurrentWidget(space.profiles)
    for name, button in list(space.profiles.buttons.items())[1:]:
        button.click()
        yield name, window
    space.tabs.setCurrentWidget(space.compare)
    pilot.do(space.compare.start_button)
    yield "compare", window
    space.tabs.setCurrentWidget(space.map)
    space.settings.advanced_button.click()
    pilot.do(lambda: state.run(state.recipe.with_method("mixture").with_settings(k=4)))
    state.set_recipe(state.recipe.with_settings(seed=1))
    space.clusters.cards.toggle(0)
    yield "advanced", window

    def after_opening() -> None:
        pilot.do(commands.open, "February.csv")
        commands.options.trigger()

    dialogs = {
        "apply": commands.apply,
        "moves": space.clusters.moves_button,
        "sql": commands.export_sql,
        "help": commands.help,
        "about": commands.about,
        "size": lambda: FigureSize(QSize(900, 560), window).show(),
        "error": lambda: ErrorDialog("Traceback (most recent call last):", Path("rimecluster.log"), window).show(),
        "import": after_opening,
    }
    for name, opening in dialogs.items():
        pilot.do(opening, "February.csv")
        yield name, pilot.dialog(QDialog)
        pilot.dialog(QDialog).close()


def main() -> None:
    everything = len(sys.argv) > 1
    folder = Path(sys.argv[1]) if everything else Path(__file__).parent / "images"
    for language in ("en", "zh"):
        os.environ[LANGUAGE_VARIABLE] = language
        for theme in ("light", "dark") if everything else ("light",):
            with piloted() as pilot:
                pilot.commands.themes[theme].trigger()
                for name, widget in screens(pilot):
                    pilot.pause(150)
                    if everything or name in MANUAL:
                        widget.grab().save(str(folder / f"{name}-{language}{f'-{theme}' * everything}.png"))


if __name__ == "__main__":
    main()
