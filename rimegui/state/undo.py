"""The document as it is now, and the edits that led to it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QUndoCommand, QUndoStack

from core.base.text import Text
from rimegui.state.document import Document

#: How far Undo goes back. Most edits cost next to nothing to keep, but a run keeps a label for each row.
MOST_EDITS = 100


@dataclass(frozen=True, eq=False)
class Gesture:
    """One thing that the user did. Edits that follow each other with the same gesture are undone together."""

    #: Completes "Undo …" and "Redo …".
    description: Text


class UndoStack:
    """The only holder of the document. It has no signals: whoever calls it compares the document before and after."""

    def __init__(self, document: Document) -> None:
        self._holder = _Holder(document)
        self._commands = QUndoStack(undoLimit=MOST_EDITS)
        #: The gesture that is typing or spinning through the values of one setting, by that setting.
        self._adjusting: dict[Hashable, Gesture] = {}

    @property
    def document(self) -> Document:
        return self._holder.document

    @property
    def last_gesture(self) -> Gesture | None:
        """What Undo would take back."""
        return self._gesture_at(self._commands.index() - 1)

    @property
    def next_gesture(self) -> Gesture | None:
        """What Redo would bring back."""
        return self._gesture_at(self._commands.index())

    def push(self, document: Document, gesture: Gesture) -> None:
        """An edit that changes nothing is not kept."""
        if gesture not in self._adjusting.values():
            self.end_adjusting()
        if document != self.document:
            self._commands.push(_Edit(self._holder, document, gesture))

    def adjust(self, document: Document, description: Text, setting: Hashable) -> None:
        """An edit that joins the last one, if that adjusted the same setting."""
        if setting not in self._adjusting:
            self._adjusting = {setting: Gesture(description)}
        self.push(document, self._adjusting[setting])

    def end_adjusting(self) -> None:
        """Whatever is adjusted next, Undo will stop at the document as it is now."""
        self._adjusting = {}

    def undo(self) -> None:
        self.end_adjusting()
        self._commands.undo()

    def redo(self) -> None:
        self.end_adjusting()
        self._commands.redo()

    def set_view(self, view: Mapping[str, object]) -> None:
        self._holder.document = self.document.with_view(view)

    def _gesture_at(self, place: int) -> Gesture | None:
        command = self._commands.command(place)
        return command.gesture if isinstance(command, _Edit) else None


@dataclass
class _Holder:
    """Commands change this rather than the stack that owns them, so that no circle keeps a closed table in memory."""

    document: Document

    def go_to(self, document: Document) -> None:
        self.document = document.with_view(self.document.view)


class _Edit(QUndoCommand):
    """Every kind of edit is the same command: the document before it, and the document after it."""

    def __init__(self, holder: _Holder, after: Document, gesture: Gesture) -> None:
        super().__init__()
        self.gesture = gesture
        self._holder = holder
        self._before = holder.document
        self._after = after

    def redo(self) -> None:
        self._holder.go_to(self._after)

    def undo(self) -> None:
        self._holder.go_to(self._before)

    def id(self) -> int:
        """Qt offers to merge only commands that have the same number."""
        return 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, _Edit) or later.gesture is not self.gesture:
            return False
        self._after = later._after
        self.setObsolete(self._after == self._before)
        return True
