"""The document as it is now, and the edits that led to it.

Qt's own undo stack is not used: it crashes if the cycle collector frees its commands before it.
"""

from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from core.base.text import Text
from rimegui.state.document import Document

#: How far Undo goes back. Most edits cost next to nothing to keep, but a run keeps a label for each row.
MOST_EDITS = 100


@dataclass(frozen=True, eq=False)
class Gesture:
    """One thing that the user did. Edits that follow each other with the same gesture are undone together."""

    #: Completes "Undo …" and "Redo …".
    description: Text


@dataclass(frozen=True, eq=False)
class _Edit:
    """Every kind of edit is the same command: the document before it, and the document after it."""

    gesture: Gesture
    before: Document
    after: Document


class UndoStack:
    """The only holder of the document. It has no signals: whoever calls it compares the document before and after."""

    def __init__(self, document: Document) -> None:
        self._document = document
        #: In both, the last is the next to be undone or redone.
        self._done: deque[_Edit] = deque(maxlen=MOST_EDITS)
        self._undone: list[_Edit] = []
        #: The gesture that is typing or spinning through the values of one setting, by that setting.
        self._adjusting: dict[Hashable, Gesture] = {}

    @property
    def document(self) -> Document:
        return self._document

    @property
    def last_gesture(self) -> Gesture | None:
        """What Undo would take back."""
        return self._done[-1].gesture if self._done else None

    @property
    def next_gesture(self) -> Gesture | None:
        """What Redo would bring back."""
        return self._undone[-1].gesture if self._undone else None

    def push(self, document: Document, gesture: Gesture) -> None:
        """An edit that changes nothing is not kept, and nor is a gesture that ends where it began."""
        if gesture not in self._adjusting.values():
            self.end_adjusting()
        if document == self._document:
            return
        before = self._document
        if gesture is self.last_gesture:
            before = self._done.pop().before
        if document != before:
            self._done.append(_Edit(gesture, before, after=document))
        self._undone.clear()
        self._go_to(document)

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
        if self._done:
            edit = self._done.pop()
            self._undone.append(edit)
            self._go_to(edit.before)

    def redo(self) -> None:
        self.end_adjusting()
        if self._undone:
            edit = self._undone.pop()
            self._done.append(edit)
            self._go_to(edit.after)

    def set_view(self, view: Mapping[str, object]) -> None:
        self._document = self._document.with_view(view)

    def _go_to(self, document: Document) -> None:
        self._document = document.with_view(self._document.view)
