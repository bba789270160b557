"""Tries a step that is being edited off the window's thread, and enters it into the document."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.jobs.drafted_steps import Incoming, Suggestions, blaming_the_draft, incoming_at, suggest, try_steps
from core.jobs.stepping import Stepped, with_steps
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.steps.steps import Step, Stepping
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane

T = TypeVar("T")
Failed = Callable[[UserError], object]

#: A little longer than the gap between two keys of a word, so that half a name is not tried and called a mistake.
PAUSE_MS = 300


class Proposal(NamedTuple):
    #: They go in at the draft's place.
    steps: tuple[Step, ...]
    as_of: date | None


class StepDraft(QObject):
    #: With the `Incoming` table.
    opened = Signal(object)
    #: With the `Trial` of the latest proposal.
    tried = Signal(object)
    #: With the `UserError`. That of a later step says which step it is.
    failed = Signal(object)
    #: The proposal is about to enter the document, or the document has another table. Either way, the draft is done.
    ended = Signal()
    progressed = Signal()

    def __init__(self, state: AppState, place: int, description: Text, *, is_new: bool) -> None:
        """`description` completes "Undo …"."""
        super().__init__()
        assert state.inspection
        self._state = state
        self._inspection = state.inspection
        self._stepping = state.recipe.stepping
        self._place = place
        self._description = description
        self._is_new = is_new
        self._incoming: Incoming | None = None
        #: Of the incoming table, once that has been looked at.
        self._incoming_inspection: Inspection | None = None
        self._waiting: Proposal | None = None
        self._has_tried = False
        self._is_stopped = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._try_waiting)

    @property
    def as_of(self) -> date | None:
        """As the document has it."""
        return self._stepping.as_of

    @property
    def is_settled(self) -> bool:
        return self._waiting is None and self.progress is None

    @property
    def progress(self) -> Progress | None:
        jobs = self._state.jobs
        busy = [lane for lane in (Lane.STEP_EDITOR, Lane.STEP_CHOICES) if jobs.is_busy(lane)]
        return jobs.progress_in(busy[0]) if busy else None

    def start(self, *, is_roll_up: bool) -> None:
        self._state.jobs.changed.connect(self.progressed)
        self._state.table_changed.connect(self.ended)
        task = incoming_at(self._inspection, self._state.recipe, self._place, is_roll_up=is_roll_up)
        self._start(Lane.STEP_EDITOR, task, self._open, failed=self.failed.emit)

    def stop(self) -> None:
        """For good: a control that loses the focus as its dialog closes could start another job."""
        self._is_stopped = True
        self._state.jobs.changed.disconnect(self.progressed)
        self._state.table_changed.disconnect(self.ended)
        self.stop_trying()
        self.stop_looking()

    def look_up(self, task: Task[T], done: Callable[[T], object], *, failed: Failed) -> None:
        """Something for the form to offer. It takes the place of the last that was asked for."""
        self._start(Lane.STEP_CHOICES, task, done, failed=failed)

    def stop_looking(self) -> None:
        self._state.jobs.cancel(Lane.STEP_CHOICES)

    def suggest(self, keys: tuple[str, ...], done: Callable[[Suggestions], object], *, failed: Failed) -> None:
        """Without `keys`, for the likeliest."""
        assert self._incoming

        def note(suggestions: Suggestions) -> None:
            self._incoming_inspection = suggestions.inspection
            done(suggestions)

        known = self._inspection if self._incoming.table is self._inspection.table else self._incoming_inspection
        self.look_up(suggest(self._incoming.table, keys, known), note, failed=failed)

    def try_out(self, proposal: Proposal) -> None:
        """Once the edits pause."""
        self.stop_trying()
        self._waiting = proposal
        self._pause.start(PAUSE_MS if self._has_tried else 0)

    def stop_trying(self) -> None:
        """Or taking."""
        self._waiting = None
        self._pause.stop()
        self._state.jobs.cancel(Lane.STEP_EDITOR)

    def take(self, proposal: Proposal) -> None:
        """With all the steps after it. The document is edited only if they can all be taken."""
        self.stop_trying()
        stepping = self._stepping_with(proposal)
        if stepping == self._stepping:
            self.ended.emit()
            return
        assert self._incoming
        recipe = self._state.recipe
        places = range(self._place, self._place + len(proposal.steps))
        task = blaming_the_draft(with_steps(self._inspection, recipe, stepping), self._incoming, places)
        self._start(Lane.STEP_EDITOR, task, partial(self._enter, proposal, recipe), failed=self.failed.emit)

    def hand_over(self, proposal: Proposal) -> None:
        """As `take`, where the dialog cannot stay. The window then shows the progress, and any error."""
        self.ended.emit()
        self._state.set_stepping(self._stepping_with(proposal), self._description)

    def _stepping_with(self, proposal: Proposal) -> Stepping:
        steps = self._stepping.steps
        rest = self._place if self._is_new else self._place + 1
        return replace(
            self._stepping, steps=(*steps[: self._place], *proposal.steps, *steps[rest:]), as_of=proposal.as_of
        )

    def _start(self, lane: Lane, task: Task[T], done: Callable[[T], object], *, failed: Failed) -> None:
        if not self._is_stopped:
            self._state.jobs.start(lane, task, done, watch=self._note_progress, failed=failed)

    def _note_progress(self, event: Progress) -> None:
        self.progressed.emit()

    def _open(self, incoming: Incoming) -> None:
        self._incoming = incoming
        self.opened.emit(incoming)

    def _try_waiting(self) -> None:
        assert self._incoming and self._waiting
        trial = try_steps(self._incoming, self._waiting.steps, self._waiting.as_of)
        # Each step is tried as the only one.
        task = blaming_the_draft(trial, self._incoming, range(1))
        self._waiting = None
        self._has_tried = True
        self._start(Lane.STEP_EDITOR, task, self.tried.emit, failed=self.failed.emit)

    def _enter(self, proposal: Proposal, recipe: Recipe, stepped: Stepped) -> None:
        if self._state.recipe != recipe:
            # The settings that were carried over are no longer the document's.
            self.take(proposal)
            return
        self.ended.emit()
        self._state.set_stepped(stepped, self._description)
