"""The box in which a formula is typed. It grows with its text, and completes names."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QInputMethodEvent,
    QKeyEvent,
    QStandardItem,
    QStandardItemModel,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit, QSizePolicy, QStyledItemDelegate, QTextEdit

from core.steps.formulas.catalogue import Function
from core.steps.formulas.completing import Completion, completions
from rimegui.widgets.controls import set_role, tip
from rimegui.widgets.theme import look

#: A longer formula scrolls.
_MOST_LINES = 5
_LISTED_AT_ONCE = 10
#: In pixels: the least and the most width of the list, and what its frame and padding take of that.
_NARROWEST_LIST = 180
_WIDEST_LIST = 520
_AROUND_ENTRIES = 16
#: So many entries are measured for the list's width. A table may have thousands of columns.
_MEASURED_ENTRIES = 200

_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaBox(QPlainTextEdit):
    """Places in it count characters, as Python does. Qt counts an emoji as two."""

    #: Its list of completions has gone.
    list_closed = Signal()

    def __init__(self, functions: Sequence[Function], lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self.names: Sequence[str] = ()
        self._functions = functions
        self._least_lines = lines
        self._underlined: tuple[int, int] | None = None
        self._offered: list[Completion] = []
        self.document().setDocumentMargin(2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_role(self, "formula")

        self._entries = QStandardItemModel(self)
        self._completer = QCompleter(self._entries, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_LISTED_AT_ONCE)
        self._completer.setWidget(self)
        self.choices = QListView(uniformItemSizes=True)
        self.choices.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_role(self.choices, "completions")
        self._completer.setPopup(self.choices)
        # A completer's own delegate ignores the style sheet.
        self.choices.setItemDelegate(QStyledItemDelegate(self.choices))
        self.choices.installEventFilter(self)

        self.choices.clicked.connect(self._take)
        self.document().documentLayout().documentSizeChanged.connect(self._resized)
        look().changed.connect(self._draw_underline)

    @property
    def formula(self) -> str:
        # `toPlainText` would turn a no-break space in a column's name into a plain one.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    @property
    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self._place_of(cursor.selectionStart()), self._place_of(cursor.selectionEnd())

    def underline(self, span: tuple[int, int] | None) -> None:
        self._underlined = span
        self._draw_underline()

    def put_in(self, completion: Completion) -> None:
        cursor = self._cursor_over(completion.start, completion.end)
        cursor.insertText(completion.text)
        cursor.setPosition(self._position_of(completion.start + completion.cursor))
        self.setTextCursor(cursor)
        self.setFocus()

    def offer_completions(self) -> None:
        _, cursor = self.selection
        self._offered = completions(self.formula, cursor, self.names, self._functions)
        self._entries.clear()
        if not self._offered:
            self.choices.hide()
            return
        self._entries.appendColumn([_entry(completion) for completion in self._offered])
        widths = (self.fontMetrics().horizontalAdvance(each.shown) for each in self._offered[:_MEASURED_ENTRIES])
        needed = max(widths) + _AROUND_ENTRIES + self.choices.verticalScrollBar().sizeHint().width()
        start = self._offered[0].start
        area = self.cursorRect(self._cursor_over(start, start)).translated(self.viewport().pos())
        area.setWidth(min(max(needed, _NARROWEST_LIST), _WIDEST_LIST))
        self._completer.complete(area.adjusted(0, 0, 0, self.frameWidth()))
        self.choices.setCurrentIndex(self.choices.model().index(0, 0))

    def sizeHint(self) -> QSize:
        # A plain document gives its height in lines.
        lines = min(max(int(self.document().size().height()), self._least_lines), _MOST_LINES)
        margins = self.contentsMargins()
        around = margins.top() + margins.bottom() + 2 * self.document().documentMargin()
        line = math.ceil(max(self.fontMetrics().lineSpacing(), self._first_line_height()))
        return QSize(super().sizeHint().width(), math.ceil(lines * line + around) + 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            # It is the dialog's.
            event.ignore()
            return
        if event.key() == Qt.Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.offer_completions()
            return
        if event.text() == ")" and self._is_before_last_bracket():
            self.moveCursor(QTextCursor.MoveOperation.NextCharacter)
            self.choices.hide()
            return
        before = self.formula
        selection = self.selection
        super().keyPressEvent(event)
        is_typed = event.text().isprintable() and bool(event.text())
        if self.formula != before and (is_typed or self.choices.isVisible()):
            self.offer_completions()
        elif self.selection != selection:
            self.choices.hide()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self.offer_completions()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A spreadsheet ends a copied cell with a line break."""
        self.insertPlainText(source.text().rstrip("\r\n"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the list is open it has the keyboard, and these keys must not reach the dialog."""
        if watched is self.choices and event.type() == QEvent.Type.Hide:
            self.list_closed.emit()
        if watched is not self.choices or not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return super().eventFilter(watched, event)
        if event.key() in (*_ENTER_KEYS, Qt.Key.Key_Tab):
            self._take(self.choices.currentIndex())
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.choices.hide()
            return True
        return False

    def _take(self, index: QModelIndex) -> None:
        self.choices.hide()
        if index.isValid():
            self.put_in(self._offered[index.row()])

    def _is_before_last_bracket(self) -> bool:
        """A function is completed with both its brackets, and one may type the second out of habit."""
        start, end = self.selection
        formula = self.formula
        return start == end and formula.startswith(")", end) and formula.count("(") <= formula.count(")")

    def _first_line_height(self) -> float:
        """Chinese characters come from a font whose lines are higher."""
        layout = self.document().firstBlock().layout()
        return layout.lineAt(0).height() if layout.lineCount() else 0

    def _resized(self) -> None:
        # A new width rewraps the text while the layout is at work, which then takes no note of a new height.
        QTimer.singleShot(0, self, self.updateGeometry)

    def _draw_underline(self) -> None:
        if self._underlined is None:
            self.setExtraSelections([])
            return
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(QColor(look().theme.warning))
        style.setBackground(QColor(look().theme.caution))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self._cursor_over(*self._underlined)
        mark.format = style
        self.setExtraSelections([mark])

    def _cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._position_of(start))
        cursor.setPosition(self._position_of(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _position_of(self, place: int) -> int:
        return len(self.formula[:place].encode("utf-16-le", "surrogatepass")) // 2

    def _place_of(self, position: int) -> int:
        return len(self.formula.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "replace"))


def _entry(completion: Completion) -> QStandardItem:
    entry = QStandardItem(completion.shown)
    if completion.sentence:
        entry.setToolTip(tip(completion.sentence))
    return entry
