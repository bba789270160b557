"""The job that makes the document's next table. That is no part of the document until the job has ended."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text
from core.jobs.stepping import Stepped, with_steps
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.restepping import carried_over, readings_of
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Stepping
from core.table.table import Table
from rimegui.state.document import Document
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.state.released_tables import ReleasedTable

T = TypeVar("T")
#: What is told of an error, in place of the banner.
Failed = Callable[[UserError], object] | None


def has_stale_steps(document: Document) -> bool:
    """Whether a column that the steps read has had its missing codes, its points or its kind changed since."""
    table = document.table
    if not isinstance(table, SteppedTable):
        return False
    wanted = readings_of(table, document.recipe)
    return any(wanted.get(name) != table.plan.stepping.readings.get(name) for name in table.plan.inputs)


class Stepper(QObject):
    """A `description` completes "Undo …"."""

    #: The job began or ended.
    changed = Signal()
    #: With the edited `Document`, and the edit's description.
    edited = Signal(object, object)

    def __init__(
        self, jobs: Jobs, document: Callable[[], Document], finish_typing: Callable[[], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._document = document
        self._finish_typing = finish_typing
        self._description: Text | None = None
        self._afterwards: Callable[[], object] | None = None
        self._was_busy = False
        #: Those that the undo stack still holds. Going back to one of their runs then gives the very same document.
        self._inspections: WeakValueDictionary[Table, Inspection] = WeakValueDictionary()
        jobs.changed.connect(self._announce_change)

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy(Lane.STEPS)

    @property
    def description(self) -> Text | None:
        """Of the edit that is under way, if one is."""
        return self._description if self.is_busy else None

    def remember(self, inspection: Inspection) -> None:
        self._inspections[inspection.table] = inspection

    def take(self, stepping: Stepping, description: Text, *, lines: Table | None = None, failed: Failed = None) -> None:
        """Other steps on the document's lines, or on other `lines`."""
        before = self._document().inspection
        recipe = self._document().recipe
        assert before

        def done(stepped: Stepped) -> None:
            # The settings may have been edited meanwhile.
            latest = self._document().recipe
            if latest == recipe:
                self.enter(stepped, description)
            elif readings_of(before.table, latest) == readings_of(before.table, recipe):
                self.enter(replace(stepped, recipe=carried_over(latest, before, stepped.inspection)), description)
            else:
                afterwards = self._afterwards
                self.take(stepping, description, lines=lines, failed=failed)
                self._afterwards = afterwards

        self._start(with_steps(before, recipe, stepping, lines), done, description=description, failed=failed)

    def enter(self, stepped: Stepped, description: Text) -> None:
        self._edit(lambda document: document.with_table(stepped.inspection, stepped.recipe), description)

    def go_to_run(self, place: int) -> None:
        """With its table, which must first be inspected if it came with a project."""
        description = Text("going to run {n}", n=place + 1)
        document = self._document()
        table = document.runs[place].result.table

        def go(inspection: Inspection) -> None:
            self._edit(lambda document: document.at_run(place, inspection), description)

        self.abandon()
        if inspection := document.inspection if document.table is table else self._inspections.get(table):
            go(inspection)
        else:
            self._start(inspect_table(table), go, description=description)

    def make_again(self, released: ReleasedTable, done: Callable[[ReleasedTable, Inspection], object]) -> None:
        self._start(released.make_again(), partial(done, released), description=None)

    def afterwards(self, call: Callable[[], object]) -> None:
        """Once the edit that is under way has been made, and never if it fails or is stopped."""
        self._afterwards = call

    def abandon(self) -> None:
        self._afterwards = None
        self._jobs.cancel(Lane.STEPS)

    def _start(
        self, task: Task[T], done: Callable[[T], object], *, description: Text | None, failed: Failed = None
    ) -> None:
        self._description = description
        self._afterwards = None
        self._jobs.start(Lane.STEPS, task, done, failed=failed)

    def _edit(self, change: Callable[[Document], Document], description: Text) -> None:
        afterwards = self._afterwards
        self._announce_change()
        # A name that is being typed would go with the cards.
        self._finish_typing()
        self.edited.emit(change(self._document()), description)
        if afterwards:
            afterwards()

    def _announce_change(self) -> None:
        if not self.is_busy:
            self._afterwards = None
        if self.is_busy != self._was_busy:
            self._was_busy = self.is_busy
            self.changed.emit()
