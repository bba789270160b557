"""A seeded random walk over the real controls, at any moment of any job.

Loads, saves, steps and refits are slow or fail by chance, the window closes and crashes, and other programs change
its project. The screen must agree with the document, and the `Witness` must see no work go without a question or an
Undo.

For a long one: ./run test tests/rimegui/window/test_random_walk.py --walk-steps 3000 --walk-seeds 1,2,3 --timeout 0
"""

import random
import shutil
import zipfile
from pathlib import Path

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
from support.mishaps import Mishaps
from support.order_log import order_log
from support.rings import Rings
from support.screen import check_screen_agrees_with_document
from support.stepping_window import give_steps, remove_step
from support.tables import DATA, numbers, sample_rows, write_csv
from support.witness import Witness, work_in_file

from core.base.tasks import finish
from core.model.history import MOST_RUNS
from core.project.loading import open_model
from core.project.project import Project
from core.project.saving import save_project
from core.steps.references import reference
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp
from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.files import recovery
from rimegui.state import released_tables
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
ANSWERS = {Button.Discard: 3, Button.Cancel: 3, Button.Save: 2, Button.No: 1}
CLIPBOARDS = ["a sentence", "Dear Ann\nThank you\nBob", "x\ty\n1\t2\n3\t4\n9\t9\n"]
CHANCE_OF_LEAVING_A_DIALOG = 0.25
CHANCE_OF_SLOW_TASKS_ENDING = 0.2
MANY_EDITS = 105
MOST_EDITOR_MOVES = 14
SHIFT = Qt.KeyboardModifier.ShiftModifier
EDITOR_KEYS = [[Qt.Key.Key_Space], [Qt.Key.Key_Down], ["7"], [Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier]]
PAUSES_MS = [0, 0, 5, 40]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", [int(seed) for seed in metafunc.config.getoption("walk_seeds").split(",")])


def files_to_open(folder, chance):
    """Good tables, a log, rings, awkward ones, an old project, its model alone, and one that the walk may save."""
    samples = [write_csv(folder / f"{name}.csv", sample_rows(name)[:400]) for name in ("customers", "three", "iris")]
    noise = write_csv(folder / "noise.csv", numbers(np.random.default_rng(0).random((7_000, 3)).round(2)))
    old_project = folder / "old.rime"
    old_project.write_bytes((DATA / "format-1" / "customers.rime").read_bytes())
    model = folder / "model.rime"
    finish(save_project(Project(open_model(old_project)), model))
    # Copies, since a file dialog that saves may be given the name that was meant for one that opens.
    awkward = [Path(shutil.copy(path, folder)) for path in chance.sample(sorted((DATA / "import").iterdir()), 8)]
    survey = Path(shutil.copy(DATA / "faults" / "wave1.sav", folder))
    log = write_csv(folder / "log.csv", order_log())
    rings = Rings().write(folder / "rings.csv")
    return [*samples, log, noise, rings, survey, old_project, model, folder / "a.rime", *awkward]


class Walk:
    def __init__(self, user, seed, monkeypatch):
        monkeypatch.setattr(recovery, "PAUSE_MS", 100)
        # Room for about one table, so that Undo finds some and must make others again.
        monkeypatch.setattr(released_tables, "MOST_BYTES", 20_000)
        self.user = user
        self.chance = random.Random(seed)
        self.files = files_to_open(user.folder, self.chance)
        self.witness = Witness(user, monkeypatch)
        self.mishaps = Mishaps(monkeypatch, random.Random(seed))
        self._steps = 0
        self._begin_in_new_window()

    def move(self):
        user = self.user
        self._steps += 1
        self._leave_menus()
        self._decide_what_to_answer()
        dialogs = [dialog for dialog in user.window.findChildren(QDialog) if dialog.isVisible()]
        if any(isinstance(dialog, ImportPreview | ApplyDialog) for dialog in dialogs):
            self.witness.note_import_options()
        if not dialogs:
            self._weighted(self._moves())()
        elif self.chance.random() < CHANCE_OF_LEAVING_A_DIALOG:
            dialogs[-1].reject()
        else:
            self._poke(dialogs[-1])
        if self.chance.random() < CHANCE_OF_SLOW_TASKS_ENDING:
            self.mishaps.release()
        user.qtbot.wait(self.chance.choice(PAUSES_MS))
        if not user.window.isVisible():
            self._start_again()
        self.witness.check_files()
        assert self.witness.faults == []

    def check_screen(self):
        self._settle()
        check_screen_agrees_with_document(self.user)

    def check_undo_and_redo(self):
        """Undoing everything gives the document as it was opened, and redoing as much gives the last one."""
        state = self.user.state
        commands = self.user.commands
        # A name that is being typed would be entered on the way, as a new edit.
        state.finish_typing()
        self.check_screen()
        last = state.document

        undone = 0
        while commands.undo.isEnabled():
            commands.undo.trigger()
            self.user.until(lambda: not state.is_stepping)
            undone += 1
        self.check_screen()
        assert state.document == self._opened

        for _ in range(undone):
            commands.redo.trigger()
            self.user.until(lambda: not state.is_stepping)
        self.check_screen()
        assert state.document == last

    def _moves(self):
        return {
            self._drop: 4,
            self._paste: 1,
            self._press_shortcut: 28,
            self._write: 5,
            self._type_a_name: 5,
            self._edit_while_loading: 2,
            self._edit_while_saving_to_leave: 1,
            self._read_again: 2,
            self._edit_columns: 4,
            self._relabel: 2,
            self._refit: 2,
            self._use_a_card_s_menu: 3,
            self._open_the_log: 2,
            self._add_a_step: 6,
            self._remove_a_step: 2,
            self._run_on_two_tables: 3,
            self._go_back: 3,
            self._write_lines: 1,
            self._run_many_times: 0.5,
            self._edit_many_times: 0.3,
            self._save_over_somebody_else_s_change: 1,
            self._close: 0.7,
            self._crash: 1.5,
            self._restore: 1,
            self.check_screen: 5,
            self.check_undo_and_redo: 2,
            lambda: self._poke(self.user.window): 40,
        }

    def _decide_what_to_answer(self):
        user = self.user
        user.answer = self._weighted(ANSWERS)
        user.file = self.chance.choice(["", user.folder / "a.rime"]) if user.answer == Button.Save else ""

    def _settle(self, fate="quick"):
        """Until nothing is under way. Whatever starts meanwhile has this fate."""
        self.user.state.jobs.cancel(Lane.COMPARE)
        self.mishaps.fate = fate
        self.mishaps.release()
        self.user.wait()
        self.mishaps.fate = None

    def _begin_in_new_window(self):
        self.user.state.document_replaced.connect(self._note_opened)
        self.mishaps.fate = "quick"
        self.user.drop(self.files[0])
        self.mishaps.fate = None

    def _start_again(self):
        self.user.restart()
        self._decide_what_to_answer()
        self.witness.watch_new_window()
        self._begin_in_new_window()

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

    def _paste(self):
        QApplication.clipboard().setText(self.chance.choice(CLIPBOARDS))
        self.user.commands.paste.trigger()

    def _type_a_name(self):
        """One that no other cluster has had. Half of them are left in the editor."""
        user = self.user
        if not user.space.clusters.cards.isVisible():
            return
        editor = user.start_renaming(self.chance.randrange(len(user.names)))
        if editor:
            user.type_in(editor, f"Name {self._steps}")
            if self.chance.random() < 0.5:
                user.qtbot.keyClick(editor, Qt.Key.Key_Return)

    def _use_a_card_s_menu(self):
        cards = self.user.space.clusters.cards
        if not cards.isVisible():
            return
        cards.show_menu(self.chance.randrange(len(self.user.names)))
        if menu := QApplication.activePopupWidget():
            entries = [*menu.merging.actions(), *menu.splitting.actions()]
            if edits := [action for action in entries if not action.isSeparator()]:
                self.chance.choice(edits).trigger()
            menu.close()
            self.user.focus()

    def _edit_while_loading(self):
        self.mishaps.fate = "slow"
        self._drop()
        self.mishaps.fate = None
        self._type_a_name()
        self._settle()

    def _edit_while_saving_to_leave(self):
        user = self.user
        self._settle()
        user.answer = Button.Save
        user.file = user.folder / "a.rime"
        self.mishaps.fate = "quick"
        self._drop()
        self.mishaps.fate = "slow"
        user.until(lambda: not user.state.jobs.is_busy(Lane.OPEN))
        user.type_in(user.space.settings.control("k"), self.chance.choice([2, 3, 4]))
        self._settle()

    def _read_again(self):
        user = self.user
        if not user.commands.options.isEnabled():
            return
        self.witness.note_import_options()
        user.commands.options.trigger()
        preview = user.dialog(ImportPreview)
        preview.header_row.setValue(self.chance.choice([0, 1, 2]))
        user.until(lambda: not user.state.jobs.is_busy(Lane.IMPORT_PREVIEW))
        preview.use_button.click()
        if not preview.isVisible() and self.chance.random() < 0.5:
            self._drop()

    def _edit_columns(self):
        """With any of the editor's controls, and without waiting for it. It may be left open for later moves."""
        user = self.user
        panel = user.space.columns
        if not panel.model.names or not panel.isEnabled():
            return
        for keys in self.chance.choice([[Qt.KeyboardModifier.NoModifier], [Qt.KeyboardModifier.NoModifier, SHIFT]]):
            user.click_item(panel.list, self.chance.randrange(len(panel.model.names)), wait=False, stateKey=keys)
        before = user.state.document
        user.qtbot.keyClick(panel.list, Qt.Key.Key_Return)
        for _ in range(self.chance.randrange(MOST_EDITOR_MOVES)):
            user.qtbot.wait(self.chance.choice(PAUSES_MS))
            editors = [editor for editor in user.window.findChildren(ColumnEditor) if editor.isVisible()]
            if not editors:
                return
            assert user.state.recipe == before.recipe, "The editor changed the document before OK"
            self._work_editor(editors[0])

    def _relabel(self):
        """Without waiting, so that a run or a rebuilding may be under way when the result is to take the label."""
        user = self.user
        used = user.state.recipe.names("use")
        if not used:
            return
        user.space.columns.edit_wanted.emit([self.chance.choice(used)])
        editor = user.dialog(ColumnEditor)
        user.type_in(editor.form.label, f"Label {self._steps}")
        editor.ok_button.click()
        user.until(lambda: not user.state.jobs.is_busy(Lane.COLUMN_EDITOR))

    def _work_editor(self, editor):
        table = editor.values.table
        move = self._weighted({"form": 4, "values": 3, "drag": 2, "key": 2, "ok": 1})
        if move == "ok":
            editor.ok_button.click()
        elif move == "form" or not table.isVisible():
            self._poke(self.chance.choice([editor.form, editor.form, editor]))
        elif move == "values":
            self._poke(editor.values)
        elif move == "key":
            self.user.qtbot.keyClick(table, *self.chance.choice(EDITOR_KEYS))
        else:
            start, end = (QPoint(30, self.chance.randrange(-20, 150)) for _ in range(2))
            self.user.qtbot.mousePress(table.viewport(), LEFT, pos=start)
            self.user.qtbot.mouseMove(table.viewport(), end)
            self.user.qtbot.mouseRelease(table.viewport(), LEFT, pos=end)

    def _open_the_log(self):
        user = self.user
        user.drop(user.folder / "log.csv", wait=False)
        self._settle()
        if user.space.offer.isVisible() and self.chance.random() < 0.7:
            user.click(user.space.offer.take_button, wait=False)

    def _add_a_step(self):
        """At any place, so that it may lack its column there, or take one away from a later step."""
        state = self.user.state
        if state.is_stepping:
            return
        names = list(state.recipe.columns)
        number = reference(self.chance.choice(state.recipe.names("use") or names))
        measures = (Measure("Lines", "count()"), Measure("Total", f"sum({number})"))
        step = self.chance.choice(
            [
                FormulaFilter(f"{number} > {self.chance.choice([2, 30, 1e9])}"),
                Compute(f"Made {self._steps}", f"{number} * 2"),
                RollUp(keys=(self.chance.choice(names),), measures=measures),
            ]
        )
        steps = list(state.recipe.stepping.steps)
        steps.insert(self.chance.choice([len(steps), self.chance.randint(0, len(steps))]), step)
        give_steps(self.user, *steps, wait=False)

    def _remove_a_step(self):
        panel = self.user.space.steps
        if panel.isVisible() and panel.isEnabled():
            remove_step(self.user, self.chance.randrange(panel.model.rowCount()), wait=False)

    def _run_on_two_tables(self):
        """The second run may still be under way for the next move."""
        user = self.user
        self._settle()
        user.answer = Button.Yes
        user.commands.run.trigger()
        self._settle()
        self._type_a_name()
        self._add_a_step()
        self._settle()
        user.commands.run.trigger()

    def _go_back(self):
        history = self.user.space.clusters.history
        if history.isVisible():
            self.user.pick(history, history.itemText(self.chance.randrange(history.count())))

    def _write_lines(self):
        self.user.file = self.user.folder / "lines.csv"
        self.user.commands.export_lines.trigger()

    def _refit(self):
        user = self.user
        self._settle()
        if not user.state.model:
            user.commands.run.trigger()
            self._settle()
        if not user.commands.apply.isEnabled():
            return
        user.choose(user.commands.apply, user.state.inspection.table.source.path or self.files[0])
        user.file = ""
        self.mishaps.unfitted_tables.clear()
        self.mishaps.fate = self.chance.choice(["quick", "failing"])
        user.dialog(ApplyDialog).refit_button.click()
        self._settle(self.mishaps.fate)
        assert user.state.inspection.table not in self.mishaps.unfitted_tables, "A failed refit replaced the table"

    def _run_many_times(self):
        """With one cluster, which is quick and takes over few names."""
        state = self.user.state
        self._type_a_name()
        self.user.type_in(self.user.space.settings.control("k"), 1)
        for _ in range(MOST_RUNS + 1):
            self.user.commands.run.trigger()
            self.user.until(lambda: not state.is_running)

    def _edit_many_times(self):
        state = self.user.state
        for seed in range(MANY_EDITS):
            state.set_recipe(state.recipe.with_settings(seed=seed))
        self.check_undo_and_redo()

    def _save_over_somebody_else_s_change(self):
        user = self.user
        project = user.folder / "a.rime"
        self._settle()
        self.witness.check_files()
        if project.exists() and self.chance.random() < 0.7:
            with zipfile.ZipFile(project, "a") as archive:
                archive.writestr(f"note {self._steps}", "Somebody else was here")
        else:
            project.unlink(missing_ok=True)
        self.witness.note_theirs(project)
        user.file = ""
        user.commands.save.trigger()

    def _close(self):
        self.user.window.close()
        if self.user.window.isVisible():
            self._type_a_name()
            self._settle()

    def _crash(self):
        """Once the user has paused, whatever is only in the window must be in the copy that a crash would leave."""
        user = self.user
        folder = user.folder / "data" / "recovery"
        user.state.finish_typing()
        self._settle()
        if self.witness.awaits_recovery or not self.witness.is_only_in_the_window() or user.state.project_path:
            return

        def leave_a_copy():
            copies = [copy for copy in folder.glob("*.rime") if work_in_file(copy) == self.witness.work()]
            assert copies, f"A crash would have lost the work on {user.window.windowTitle()}"
            crashed.write_bytes(copies[0].read_bytes())

        crashed = folder / f"crashed {self._steps}.rime"
        user.qtbot.waitUntil(leave_a_copy, timeout=30_000)
        self.witness.note_crashed(crashed)
        self._start_again()
        self._restore()

    def _restore(self):
        """Over other work, and now and then just before leaving."""
        user = self.user
        if not user.window.banner.discard.isVisible():
            return
        user.type_in(user.space.settings.control("k"), self.chance.choice([2, 3]))
        user.window.banner.offer.click()
        if self.chance.random() < 0.5:
            self._settle()
            self._start_again()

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


def test_whatever_the_user_does_the_screen_agrees_with_the_document_and_no_work_is_lost(
    user, seed, request, monkeypatch
):
    walk = Walk(user, seed, monkeypatch)

    for _ in range(request.config.getoption("walk_steps")):
        walk.move()

    walk.check_undo_and_redo()
    assert walk.witness.faults == []
