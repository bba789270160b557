"""The document as it is now, and the edits that led to it.

Qt's own undo stack is not used: it crashes if the cycle collector frees its commands before it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from core.base.text import Text
from core.model.history import HistoryEntry
from core.prepare.inspection import Inspection
from rimegui.state.document import Document
from rimegui.state.released_tables import ReleasedTable, beyond_the_budget

#: Every edit is kept, since most cost next to nothing. But a run keeps a label for each row, so Undo brings back only
#: this many of those that have dropped out of the history. The settings of older ones stay, and repeat them exactly.
MOST_DROPPED_RUNS = 80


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

    def changed(self, change: Callable[[Document], Document]) -> "_Edit":
        return _Edit(self.gesture, change(self.before), change(self.after))


class UndoStack:
    """The only holder of the document. It has no signals: whoever calls it compares the document before and after."""

    def __init__(self, document: Document) -> None:
        self._document = document
        #: In both, the last is the next to be undone or redone.
        self._done: list[_Edit] = []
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

    @property
    def previous_document(self) -> Document:
        """What Undo would go to."""
        return self._done[-1].before if self._done else self._document

    @property
    def next_document(self) -> Document:
        """What Redo would go to."""
        return self._undone[-1].after if self._undone else self._document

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
        if document.runs != before.runs:
            self._let_go_of_old_runs()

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

    def restore(self, released: ReleasedTable, inspection: Inspection) -> None:
        """Neither Undo nor Redo may go to a document whose table is released, until that has been made again."""
        self._change_all(partial(Document.with_table_restored, released=released, inspection=inspection))

    def _let_go_of_far_tables(self) -> None:
        for inspection in beyond_the_budget(self._spare_inspections()):
            released = ReleasedTable.of(inspection)
            self._change_all(partial(Document.with_table_released, inspection=inspection, released=released))

    def _spare_inspections(self) -> list[Inspection]:
        """Of the tables that are neither open nor held by a run, the fewest edits away first."""
        earlier = [edit.before for edit in reversed(self._done)]
        later = [edit.after for edit in reversed(self._undone)]
        documents = [document for pair in zip_longest(earlier, later) for document in pair if document]
        needed = {run.result.table for document in (self._document, *documents) for run in document.runs}
        inspections = dict.fromkeys(document.inspection for document in documents if document.inspection)
        return [each for each in inspections if each.table not in needed and each is not self._document.inspection]

    def _change_all(self, change: Callable[[Document], Document]) -> None:
        self._done = [edit.changed(change) for edit in self._done]
        self._undone = [edit.changed(change) for edit in self._undone]

    def _let_go_of_old_runs(self) -> None:
        for run in self._dropped_runs()[:-MOST_DROPPED_RUNS]:
            edits = [edit.changed(partial(Document.without_run, run=run)) for edit in self._done]
            self._done = [edit for edit in edits if edit.before != edit.after]

    def _dropped_runs(self) -> list[HistoryEntry]:
        """Those that only Undo would bring back, oldest first, and that running again would give in full."""
        if not self._done:
            return []
        runs = dict.fromkeys(run for edit in self._done for run in edit.after.runs)
        # Each renaming or rewording makes another entry for the same fit.
        namings = Counter(run.result.fit for run in runs)
        needed = {run.result.fit for run in (*self._done[0].before.runs, *self._document.runs)}
        dropped = [run for run in runs if run.result.fit not in needed and namings[run.result.fit] == 1]
        return [run for run in dropped if _can_be_repeated(run)]

    def _go_to(self, document: Document) -> None:
        assert not document.released
        has_another_table = document.inspection is not self._document.inspection
        self._document = document.with_view(self._document.view)
        if has_another_table:
            self._let_go_of_far_tables()


def _can_be_repeated(run: HistoryEntry) -> bool:
    return not run.result.stopped and not run.result.refitted
