"""A seeded random walk over the real controls, at any moment of any job.

For a long one: ./run test tests/rimegui/window/test_random_walk.py --walk-steps 3000 --walk-seeds 1,2,3 --timeout 0
"""

import random

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)
from support.driver import LEFT, Button
from support.screen import check_screen_agrees_with_document
from support.tables import DATA, numbers, sample_rows, write_csv

from rimegui.state.lanes import Lane

CONTROLS = QAbstractButton | QComboBox | QAbstractSpinBox | QAbstractScrollArea | QSlider | QLineEdit | QTabBar
#: How likely each is, against the others.
SHORTCUTS = {"Ctrl+R": 6, "Ctrl+Z": 4, "Ctrl+Shift+Z": 3, "Esc": 1, "Ctrl+I": 1, "Ctrl+L": 1, "Ctrl+O": 1}
SHORTCUTS |= {f"Ctrl+{number}": 1 for number in range(1, 6)}
OUTPUTS = {
    "Ctrl+E": ["a.csv", "a.xlsx"],
    "Ctrl+S": ["a.rime"],
    "Ctrl+Shift+E": ["a.png", "a.svg"],
    "Ctrl+P": ["a.html"],
}
CHANCE_OF_LEAVING_A_DIALOG = 0.25
PAUSES_MS = [0, 0, 5, 40]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", [int(seed) for seed in metafunc.config.getoption("walk_seeds").split(",")])


def files_to_open(folder, chance):
    """Good tables, awkward ones, an old project, and the one that the walk itself may save."""
    samples = [write_csv(folder / f"{name}.csv", sample_rows(name)[:400]) for name in ("customers", "three", "iris")]
    noise = write_csv(folder / "noise.csv", numbers(np.random.default_rng(0).random((7_000, 3)).round(2)))
    old_project = folder / "old.rime"
    old_project.write_bytes((DATA / "format-1" / "customers.rime").read_bytes())
    awkward = chance.sample(sorted((DATA / "import").iterdir()), 8)
    return [*samples, noise, old_project, folder / "a.rime", *awkward]


class Walk:
    def __init__(self, user, seed):
        self.user = user
        self.chance = random.Random(seed)
        self.files = files_to_open(user.folder, self.chance)
        user.state.table_changed.connect(self._note_opened)
        user.drop(self.files[0])

    def move(self):
        user = self.user
        self._leave_menus()
        user.file = ""
        user.answer = self.chance.choice([Button.Discard, Button.Cancel])
        dialogs = [dialog for dialog in user.window.findChildren(QDialog) if dialog.isVisible()]
        if not dialogs:
            moves = {
                self._drop: 3,
                self._press_shortcut: 33,
                self._write: 5,
                self.check_screen: 6,
                self.check_undo_and_redo: 2,
                lambda: self._poke(user.window): 51,
            }
            self._weighted(moves)()
        elif self.chance.random() < CHANCE_OF_LEAVING_A_DIALOG:
            dialogs[-1].reject()
        else:
            self._poke(dialogs[-1])
        user.qtbot.wait(self.chance.choice(PAUSES_MS))

    def check_screen(self):
        self.user.state.jobs.cancel(Lane.COMPARE)
        self.user.wait()
        check_screen_agrees_with_document(self.user)

    def check_undo_and_redo(self):
        """Undoing everything gives the document as it was opened, and redoing as much gives the last one."""
        state = self.user.state
        commands = self.user.commands
        # A name that is being typed would be entered on the way, as a new edit.
        self.user.space.columns.list.setFocus()
        self.check_screen()
        last = state.document

        undone = 0
        while commands.undo.isEnabled():
            commands.undo.trigger()
            undone += 1
        self.check_screen()
        # The walk opens another table long before the stack would forget an edit.
        assert state.document == self._opened

        for _ in range(undone):
            commands.redo.trigger()
        self.check_screen()
        assert state.document == last

    def _note_opened(self):
        self._opened = self.user.state.document

    def _weighted(self, weights):
        (chosen,) = self.chance.choices(list(weights), list(weights.values()))
        return chosen

    def _leave_menus(self):
        while menu := QApplication.activePopupWidget():
            if entries := [action for action in menu.actions() if not action.isSeparator()]:
                self.chance.choice(entries).trigger()
            menu.close()

    def _drop(self):
        self.user.drop(self.chance.choice(self.files), wait=False)

    def _press_shortcut(self):
        self.user.focus()
        self.user.press(self._weighted(SHORTCUTS), self.chance.choice(self.files), wait=False)

    def _write(self):
        self.user.focus()
        keys = self.chance.choice(list(OUTPUTS))
        self.user.press(keys, self.chance.choice(OUTPUTS[keys]), wait=False)

    def _poke(self, within):
        user = self.user
        chance = self.chance
        controls = [widget for widget in within.findChildren(QWidget) if isinstance(widget, CONTROLS)]
        control = chance.choice([control for control in controls if control.isVisible() and control.isEnabled()])
        if isinstance(control, QComboBox):
            place = chance.randrange(max(1, control.count()))
            control.setCurrentIndex(place)
            control.activated.emit(place)
        elif isinstance(control, QAbstractSpinBox):
            user.type_in(control, chance.choice([0, 1, 2, 3, 5, 12]))
        elif isinstance(control, QLineEdit):
            user.type_in(control, chance.choice(["e", "<i>", "=1", " ", "3"]))
            user.qtbot.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QToolButton) and control.menu():
            # The dialog for another size would wait for an answer.
            chance.choice([action for action in control.menu().actions() if "size" not in action.text()]).trigger()
        else:
            self._click_anywhere(control.viewport() if isinstance(control, QAbstractScrollArea) else control)

    def _click_anywhere(self, widget):
        at = QPoint(self.chance.randrange(max(1, widget.width())), self.chance.randrange(max(1, widget.height())))
        click = self._weighted({self.user.qtbot.mouseClick: 3, self.user.qtbot.mouseDClick: 1})
        click(widget, LEFT, pos=at)


def test_whatever_the_user_does_the_screen_agrees_with_the_document_and_all_can_be_undone(user, seed, request):
    walk = Walk(user, seed)

    for _ in range(request.config.getoption("walk_steps")):
        walk.move()

    walk.check_undo_and_redo()
