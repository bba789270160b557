"""Works the real window as a user does. Only the system's file and question dialogs are answered for it."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from rimegui.state.lanes import Lane
from rimegui.window.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder = qtbot, folder
        self.file, self.answer = "", QMessageBox.StandardButton.Discard
        self.questions, self.actions = [], 0
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(self.file), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(self.file), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.file))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._reply(box))
        self.start()

    def _reply(self, box):
        self.questions.append(box.text())
        return self.answer if box.standardButtons() & self.answer else QMessageBox.StandardButton.Yes

    def start(self):
        self.window = MainWindow()
        self.state, self.commands = self.window.state, self.window.commands
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.focus()

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def leave(self):
        self.answer = QMessageBox.StandardButton.Discard
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        assert self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def space(self):
        return self.window.workspace

    @property
    def banner(self):
        return self.window.banner.text.text() if self.window.banner.isVisible() else ""

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def wait(self):
        self.until(lambda: set(self.state.jobs.busy_lanes) <= {Lane.AUTOSAVE})
        self.qtbot.wait(5)

    def dialog(self, kind=QDialog):
        return next(each for each in reversed(self.window.findChildren(kind)) if each.isVisible())

    def press(self, keys, file="", wait=True):
        """A shortcut, and the name to give if it asks for a file."""
        self.file = self.folder / file if file else ""
        self.actions += 1
        self.qtbot.keySequence(self.window, QKeySequence(keys))
        if wait:
            self.wait()
        return self.file

    def choose(self, action, file=""):
        """A menu entry."""
        assert action.isEnabled()
        self.file = self.folder / file if file else ""
        self.actions += 1
        action.trigger()
        self.wait()
        return self.file

    def click(self, widget, file="", wait=True, **where):
        assert widget.isVisible() and widget.isEnabled()
        self.file = self.folder / file if file else ""
        self.actions += 1
        if not where and isinstance(widget, QAbstractButton):
            where = {
                "pos": widget.rect().center()
                if not widget.inherits("QCheckBox")
                else widget.rect().adjusted(6, 8, 0, 0).topLeft()
            }
        self.qtbot.mouseClick(widget, LEFT, **where)
        if wait:
            self.wait()
        return self.file

    def button(self, text, within=None):
        return next(
            x for x in (within or self.window).findChildren(QAbstractButton) if x.isVisible() and x.text() == text
        )

    def drop(self, path, wait=True):
        self.actions += 1
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        details = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(self.window.rect().center(), *details))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(self.window.rect().center()), *details))
        if wait:
            self.wait()

    def sample(self, name):
        self.click(self.window.start_page.samples[name])

    def type_in(self, box, text):
        self.actions += 1
        box.selectAll()
        self.qtbot.keyClicks(box, str(text))

    def pick(self, choice, text):
        """Walk a drop-down to the entry that starts with this text."""
        self.actions += 1
        wanted = next(i for i in range(choice.count()) if choice.itemText(i).startswith(text))
        choice.setCurrentIndex(wanted)
        choice.activated.emit(wanted)

    def set(self, name, value):
        control = self.space.settings.control(name)
        (self.pick if control.inherits("QComboBox") else self.type_in)(control, value)

    def run(self, k=None):
        if k:
            self.set("k", k)
        self.press("Ctrl+R")

    def tab(self, view):
        bar = self.space.tabs.tabBar()
        self.click(bar, pos=bar.tabRect(self.space.tabs.indexOf(view)).center())
        return view

    def click_item(self, view, place, **more):
        index = view.model().index(place, 0)
        view.scrollTo(index)
        area = view.visualRect(index)
        self.click(view.viewport(), pos=area.adjusted(20, area.height() // 2, 0, 0).topLeft(), **more)

    def rename(self, cluster, name):
        """By the pencil on its card."""
        cards = self.space.clusters.cards
        index = cards.model().index(cluster, 0)
        cards.scrollTo(index)
        at = cards.visualRect(index).topLeft()
        at += type(at)(cards.viewport().width() - 18, 15)
        self.click(cards.viewport(), pos=at, wait=False)
        editor = next(each for each in cards.findChildren(QLineEdit) if each.isVisible())
        editor.setText(name)
        self.qtbot.keyClick(editor, Qt.Key.Key_Return)
        self.wait()

    @property
    def names(self):
        model = self.space.clusters.cards.model()
        return [model.index(j, 0).data() for j in range(model.rowCount())]
