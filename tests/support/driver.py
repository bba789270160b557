"""Works the real window as a user does. Only the system's file and question dialogs are answered for it."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
)

from rimegui.state.lanes import Lane
from rimegui.window.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton
Button = QMessageBox.StandardButton
PATIENCE_MS = 120_000


def _as_names(files):
    """Of one file, of a list of them, or of none."""
    return [str(file) for file in (files if isinstance(files, list) else [files]) if file]


class Driver:
    """Where a method takes a `file`, that is the name to give if the action asks for one, and its path is returned.

    Most methods wait for the work that they start, unless told not to.
    """

    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot = qtbot
        self.folder = folder
        #: What the next file dialog answers, and the next question.
        self.file = ""
        self.answer = Button.Discard
        #: Those that were asked so far.
        self.questions = []
        #: What stood under each of them.
        self.details = []
        #: The text on each button of the last.
        self.offered = {}
        #: How many things the user has done.
        self.actions = 0
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (_as_names(self.file), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(self.file), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.file))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._reply(box))
        self.start()

    # Starting and leaving

    def start(self):
        self.window = MainWindow()
        self.state = self.window.state
        self.commands = self.window.commands
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.focus()

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def leave(self):
        self.answer = Button.Discard
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        assert self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.leave()
        self.start()

    # Looking

    @property
    def space(self):
        return self.window.workspace

    @property
    def banner(self):
        return self.window.banner.text.text() if self.window.banner.isVisible() else ""

    @property
    def summary(self):
        return self.window.status.summary.text()

    @property
    def names(self):
        """Those on the cards."""
        model = self.space.clusters.cards.model()
        return [model.index(cluster, 0).data() for cluster in range(model.rowCount())]

    def shown(self, name):
        """The text in a setting's control."""
        control = self.space.settings.control(name)
        return control.currentText() if isinstance(control, QComboBox) else control.text()

    def texts(self, within):
        """Of the labels that can be seen."""
        return [label.text() for label in within.findChildren(QLabel) if label.isVisible()]

    def dialog(self, kind=QDialog):
        """The newest that is open."""
        return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()][-1]

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(button for button in buttons if button.isVisible() and button.text() == text)

    # Waiting

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait(self):
        """For every job that the user can see, and then for the layouts to follow."""
        self.until(lambda: set(self.state.jobs.busy_lanes) <= {Lane.AUTOSAVE})
        self.qtbot.wait(5)

    # Using any control

    def press(self, keys, file="", wait=True, on=None):
        """A shortcut. With `on`, that control has the focus and is the first to be offered the keys."""
        self._begin_action(file)
        if on:
            on.setFocus()
        self.qtbot.keySequence(on or self.window, QKeySequence(keys))
        if wait:
            self.wait()
        return self.file

    def choose(self, action, file=""):
        """A menu entry."""
        assert action.isEnabled()
        self._begin_action(file)
        action.trigger()
        self.wait()
        return self.file

    def click(self, widget, file="", wait=True, **where):
        assert widget.isVisible()
        assert widget.isEnabled()
        self._begin_action(file)
        if not where and isinstance(widget, QCheckBox):
            # Its middle may lie beyond its text, where a click does nothing.
            where = {"pos": QPoint(6, 8)}
        self.qtbot.mouseClick(widget, LEFT, **where)
        if wait:
            self.wait()
        return self.file

    def click_item(self, view, place, **more):
        index = view.model().index(place, 0)
        view.scrollTo(index)
        area = view.visualRect(index)
        self.click(view.viewport(), pos=area.topLeft() + QPoint(20, area.height() // 2), **more)

    def type_in(self, box, text):
        self.actions += 1
        box.selectAll()
        self.qtbot.keyClicks(box, str(text))

    def pick(self, choice, text):
        """Walk a drop-down to the entry that starts with this text."""
        self.actions += 1
        wanted = next(place for place in range(choice.count()) if choice.itemText(place).startswith(text))
        choice.setCurrentIndex(wanted)
        choice.activated.emit(wanted)

    def drop(self, path, wait=True):
        self.actions += 1
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(name) for name in _as_names(path)])
        middle = self.window.rect().center()
        details = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(middle, *details))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(middle), *details))
        if wait:
            self.wait()

    # Using particular controls

    def sample(self, name):
        self.click(self.window.start_page.samples[name])

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V", on=self.space.columns.list if self.space else None)

    def set_role(self, place, role):
        """Of the column at this place in the list."""
        self.click_item(self.space.columns.list, place, wait=False)
        self.click(self.space.columns.role_buttons[role], wait=False)

    def set(self, name, value):
        control = self.space.settings.control(name)
        if isinstance(control, QComboBox):
            self.pick(control, value)
        else:
            self.type_in(control, value)

    def run(self, k=None):
        if k:
            self.set("k", k)
        self.press("Ctrl+R")

    def undo(self, wait=True):
        assert self.commands.undo.isEnabled()
        self.press("Ctrl+Z", wait=wait)

    def redo(self, wait=True):
        assert self.commands.redo.isEnabled()
        self.press("Ctrl+Shift+Z", wait=wait)

    def tab(self, view):
        bar = self.space.tabs.tabBar()
        self.click(bar, pos=bar.tabRect(self.space.tabs.indexOf(view)).center())
        return view

    def build_every_tab(self):
        """For a test that searches the whole window. Otherwise a tab has no widgets until it is opened."""
        for place in range(self.space.tabs.count()):
            self.space.tabs.widget(place)

    def start_renaming(self, cluster):
        """Click the pencil on its card. Returns the text field that opens, if one does."""
        cards = self.space.clusters.cards
        index = cards.model().index(cluster, 0)
        cards.scrollTo(index)
        pencil = cards.visualRect(index).topLeft() + QPoint(cards.viewport().width() - 40, 15)
        self.click(cards.viewport(), pos=pencil, wait=False)
        return next((editor for editor in cards.findChildren(QLineEdit) if editor.isVisible()), None)

    def rename(self, cluster, name):
        editor = self.start_renaming(cluster)
        editor.setText(name)
        self.qtbot.keyClick(editor, Qt.Key.Key_Return)
        self.wait()

    def _begin_action(self, file):
        if isinstance(file, list):
            self.file = [self.folder / each for each in file]
        else:
            self.file = self.folder / file if file else ""
        self.actions += 1

    def _reply(self, box):
        self.questions.append(box.text())
        self.details.append(box.informativeText())
        self.offered = {box.standardButton(button): button.text() for button in box.buttons()}
        texts = [label for label in box.findChildren(QLabel) if label.text()]
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in texts)
        return self.answer if box.standardButtons() & self.answer else Button.Yes
