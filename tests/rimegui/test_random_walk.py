"""A seeded random walk over the real controls, at any moment of any job.

For a long one: ./run test tests/rimegui/test_random_walk.py --walk-steps 3000 --walk-seeds 1,2,3 --timeout 0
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
    QMessageBox,
    QSlider,
    QTabBar,
    QWidget,
)
from support.driver import LEFT
from support.tables import DATA, numbers, sample_rows, write_csv

from rimegui.state.lanes import Lane

CONTROLS = QAbstractButton | QComboBox | QAbstractSpinBox | QAbstractScrollArea | QSlider | QLineEdit | QTabBar
SHORTCUTS = ["Ctrl+R"] * 6 + ["Esc", "Ctrl+Z", "Ctrl+I", "Ctrl+L", "Ctrl+O", *(f"Ctrl+{n}" for n in range(1, 6))]
OUTPUTS = {
    "Ctrl+E": ["a.csv", "a.xlsx"],
    "Ctrl+S": ["a.rime"],
    "Ctrl+Shift+E": ["a.png", "a.svg"],
    "Ctrl+P": ["a.html"],
}


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", [int(seed) for seed in metafunc.config.getoption("walk_seeds").split(",")])


def poke(user, chance, within):
    controls = [x for x in within.findChildren(QWidget) if isinstance(x, CONTROLS) and x.isVisible() and x.isEnabled()]
    control = chance.choice(controls)
    if isinstance(control, QComboBox):
        control.setCurrentIndex(place := chance.randrange(max(1, control.count())))
        control.activated.emit(place)
    elif isinstance(control, QAbstractSpinBox):
        user.type_in(control, chance.choice([0, 1, 2, 3, 5, 12]))
    elif isinstance(control, QLineEdit):
        user.type_in(control, chance.choice(["e", "<i>", "=1", " ", "3"]))
        user.qtbot.keyClick(control, Qt.Key.Key_Return)
    elif isinstance(control, QAbstractButton) and control.inherits("QToolButton") and control.menu():
        chance.choice([x for x in control.menu().actions() if "size" not in x.text()]).trigger()
    else:
        target = control.viewport() if isinstance(control, QAbstractScrollArea) else control
        at = QPoint(chance.randrange(max(1, target.width())), chance.randrange(max(1, target.height())))
        chance.choice([user.qtbot.mouseClick] * 3 + [user.qtbot.mouseDClick])(target, LEFT, pos=at)


def check_views_agree(user):
    state, space = user.state, user.space
    assert not state.is_running
    if state.explanation:
        result = state.result
        assert result.table is state.inspection.table and user.names == state.explanation.model.names
        assert state.history[state.current].model.names == user.names and len(set(user.names)) == result.fit.k
        assert space.clusters.outdated.isVisible() == (result.recipe != state.recipe)
        if space.map.isVisible() and space.map.slider.value() == space.map.slider.maximum():
            assert space.map.chart.data.cloud.labels is result.fit.labels
        if space.rows.isVisible() and space.rows.model.rowCount():
            label = result.labels[space.rows.model.order[0]]
            assert space.rows.model.index(0, 1).data() == (user.names[label] if label >= 0 else "")
        if space.profiles.heat_map.isVisible():
            assert space.profiles.heat_map.data.names == user.names
    else:
        assert not user.names
    assert space.settings.control("method").value == state.recipe.search.method


def test_random_walk(user, seed, request):
    chance = random.Random(seed)
    files = [write_csv(user.folder / f"{name}.csv", sample_rows(name)[:400]) for name in ("customers", "three", "iris")]
    files += [write_csv(user.folder / "noise.csv", numbers(np.random.default_rng(0).random((7_000, 3)).round(2)))]
    files += [user.folder / "old.rime", user.folder / "a.rime", *chance.sample(sorted((DATA / "import").iterdir()), 8)]
    files[4].write_bytes((DATA / "format-1" / "customers.rime").read_bytes())
    user.drop(files[0])
    for _ in range(request.config.getoption("walk_steps")):
        while popup := QApplication.activePopupWidget():
            if actions := [action for action in popup.actions() if not action.isSeparator()]:
                chance.choice(actions).trigger()
            popup.close()
        dialogs = [dialog for dialog in user.window.findChildren(QDialog) if dialog.isVisible()]
        roll, user.file = chance.random(), ""
        user.answer = chance.choice([QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Cancel])
        if dialogs:
            dialogs[-1].reject() if roll < 0.25 else poke(user, chance, dialogs[-1])
        elif roll < 0.04:
            user.drop(chance.choice(files), wait=False)
        elif roll < 0.3:
            user.focus()
            user.press(chance.choice(SHORTCUTS), chance.choice(files), wait=False)
        elif roll < 0.35:
            user.focus()
            keys = chance.choice(list(OUTPUTS))
            user.press(keys, chance.choice(OUTPUTS[keys]), wait=False)
        elif roll < 0.42:
            user.state.jobs.cancel(Lane.COMPARE)
            user.wait()
            check_views_agree(user)
        else:
            poke(user, chance, user.window)
        user.qtbot.wait(chance.choice([0, 0, 5, 40]))
    user.state.jobs.cancel(Lane.COMPARE)
    user.wait()
    check_views_agree(user)
