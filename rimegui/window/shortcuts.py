"""Text fields and spin boxes claim some keys for editing their text. This gives a few of those back to the menus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from rimegui.window.actions import Actions


class ShortcutGuard(QObject):
    def __init__(self, actions: Actions, is_a_setting: Callable[[QObject], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._actions = actions
        self._is_a_setting = is_a_setting
        #: Whether the field that has the focus was typed in since it got that, and since the last command.
        self._is_typing = False
        actions.starting.connect(self._end_typing)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_fields)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt asks the widget that has the focus whether it claims a key. Keeping the question from it says no."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        keys = QKeySequence(event.keyCombination())
        return any(keys in action.shortcuts() for action in self._coming_before(watched))

    def _coming_before(self, field: QObject) -> list[QAction]:
        # On Linux a text field takes Ctrl+E for "end of line".
        actions = [self._actions.export_rows]
        # What is typed into a setting is in the document at once. A name or a search is not, and has its own Undo.
        # But the focus also lands in a field unasked, when the button that had it goes.
        if self._is_a_setting(field) or not self._is_typing:
            actions += [self._actions.undo, self._actions.redo]
        return actions

    def _watch_fields(self, _left: QWidget | None, focused: QWidget | None) -> None:
        self._end_typing()
        if isinstance(focused, QLineEdit | QAbstractSpinBox):
            focused.installEventFilter(self)
            text_field = focused if isinstance(focused, QLineEdit) else focused.lineEdit()
            text_field.textEdited.connect(self._begin_typing, Qt.ConnectionType.UniqueConnection)

    def _begin_typing(self) -> None:
        self._is_typing = True

    def _end_typing(self) -> None:
        self._is_typing = False
