"""The window as a whole: its actions, closing it, and what it remembers."""

import subprocess
import sys
import zipfile

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLabel, QWidget
from support.driver import Button
from support.tables import DATA, sample_rows, write_csv


def enabled(user):
    names = ("run", "stop", "save", "export_rows", "apply")
    return [name for name in names if getattr(user.commands, name).isEnabled()]


def is_our_control(widget):
    is_control = isinstance(widget, QAbstractButton | QComboBox | QAbstractSpinBox | QAbstractItemView)
    is_qt_s_own = widget.objectName().startswith(("qt_", "Scroll"))
    is_in_a_drop_down = widget.window().inherits("QComboBoxPrivateContainer")
    takes_focus = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return is_control and takes_focus and not is_qt_s_own and not is_in_a_drop_down


def test_the_first_window_waits_for_no_heavy_library(tmp_path, monkeypatch):
    monkeypatch.setenv("RIMECLUSTER_HOME", str(tmp_path))
    script = """
import sys
from PySide6.QtWidgets import QApplication
import rimegui.app, rimegui.window.errors, rimegui.window.warming
from rimegui.window.main_window import MainWindow
application = QApplication([])
window = MainWindow()
window.show()
application.processEvents()
print(sorted({"numba", "pyqtgraph", "scipy", "sklearn"} & sys.modules.keys()))
"""

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout

    assert loaded.strip() == "[]"


def test_actions_are_enabled_when_they_can_work(user):
    assert enabled(user) == []

    user.sample("iris")
    assert enabled(user) == ["run", "save"]

    user.press("Ctrl+R", wait=False)
    assert enabled(user) == ["run", "stop", "save"]

    user.wait()
    assert enabled(user) == ["run", "save", "export_rows", "apply"]


def test_text_stays_text_and_every_control_has_a_name(user):
    header, *rows = sample_rows("customers")
    user.drop(write_csv(user.folder / "a&b.csv", [[f"<b>{name}</b>" for name in header], *rows]))
    user.run()
    for number in range(1, 6):
        user.press(f"Ctrl+{number}")
    user.build_every_tab()

    with_markup = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in with_markup)
    assert "<b>" not in user.space.columns.model.index(4).data(Qt.ItemDataRole.ToolTipRole)
    assert "<b>" in user.space.map.chart.panels[0].x_ruler.label.toPlainText()
    for control in filter(is_our_control, user.window.findChildren(QWidget)):
        # Its buttons get their words from an offer, and this table has none.
        if user.space.offer.isAncestorOf(control):
            continue
        assert control.accessibleName() or control.text(), control


def test_recent_files_the_theme_and_the_layout_are_remembered(user):
    user.drop(DATA / "import" / "clean.csv")
    user.space.setSizes([400, 600, 300])
    sizes = user.space.sizes()
    user.choose(user.commands.themes["dark"])

    user.restart()
    tiles = user.window.findChildren(QAbstractButton)
    user.click(next(tile for tile in tiles if tile.accessibleName() == "clean.csv"))

    assert user.window.palette().window().color().lightness() < 60
    assert user.state.inspection.table.rows == 20
    assert user.space.sizes() == sizes


def test_closing_asks_about_unsaved_work(three_clusters):
    user = three_clusters
    user.answer = Button.Cancel
    assert not user.window.close()
    assert user.questions == ["Save your work on “shops” as a project?"]

    user.answer = Button.Save
    user.file = user.folder / "work"
    user.window.close()
    user.until(lambda: not user.window.isVisible())
    assert zipfile.is_zipfile(user.folder / "work.rime")


def test_closing_asks_about_a_file_that_is_still_being_written(three_clusters, hold_saving):
    user = three_clusters
    hold_saving()
    user.press("Ctrl+S", "work.rime", wait=False)
    user.answer = Button.No

    assert not user.window.close()
    assert user.questions == ["A file is still being written. Quit without it?"]
