"""What the editor asks of the controls for one kind of step."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from core.base.errors import UserError
from core.base.text import Text
from core.jobs.drafted_steps import Incoming, Trial
from core.steps.choices.measures import counts_days
from core.steps.choices.values import LISTING
from core.steps.steps import Step
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.layouts import column

#: In pixels, for a name or a drop-down in a form.
CONTROL_WIDTH = 220

#: Those of a `Choice`.
Entries = list[tuple[str, object]]


class Unfinished(UserError):
    """Nothing is wrong yet, but something has still to be chosen or typed, in this control."""

    def __init__(self, text: Text, control: QWidget) -> None:
        super().__init__(text)
        self.control = control


class BadEntry(Unfinished):
    """What this control holds cannot be used."""


class Pending(Unfinished):
    """A job is working out what this control offers. The form says so when it has changed."""


class Remedy(NamedTuple):
    """One click that puts a problem right."""

    label: Text
    apply: Callable[[], object]


class Outcome(NamedTuple):
    """What the preview says and shows about a step that could be taken."""

    summary: Text
    #: The names of the columns to show.
    columns: Sequence[str]
    notes: Sequence[Text] = ()


class StepForm(QWidget):
    #: The form stands for another step than before. If the user did that, `edited` comes first.
    changed = Signal()
    edited = Signal()
    #: Where the editor puts the date that days are counted to.
    extras: QBoxLayout

    def __init__(self, draft: StepDraft, incoming: Incoming) -> None:
        super().__init__()
        self.draft = draft
        self.incoming = incoming

    def steps(self) -> tuple[Step, ...]:
        """The step, after any filters that it needs. Raises `Unfinished`."""
        raise NotImplementedError

    def outcome(self, trial: Trial) -> Outcome:
        """Of its `steps`."""
        raise NotImplementedError

    def controls(self) -> list[QWidget]:
        """In the order in which Tab visits them."""
        raise NotImplementedError

    def needs_date(self, steps: Sequence[Step]) -> bool:
        """Whether what is edited here counts days."""
        return any(map(counts_days, steps))

    def with_preview(self, preview: QWidget) -> QBoxLayout:
        return column(self, (preview, 1), gap=14)

    def take_focus(self) -> None:
        self.controls()[0].setFocus()

    def point_at(self, error: UserError | None) -> None:
        """Mark what the error is about, if that can be told. None clears the mark."""

    def remedy_for(self, error: UserError) -> Remedy | None:
        return None

    def note_edit(self) -> None:
        self.edited.emit()
        self.changed.emit()


def lack_of_values(failure: UserError | None, control: QWidget) -> Unfinished:
    """For a filter whose column is still being looked at, or could not be."""
    return BadEntry(failure.text, control) if failure else Pending(LISTING.phase, control)


def column_entries(incoming: Incoming, names: Iterable[str]) -> Entries:
    """For a `Choice` of these columns."""
    return [(incoming.listed_titles[name], name) for name in names]


def set_tab_order(controls: Iterable[QWidget]) -> None:
    for first, second in pairwise(controls):
        QWidget.setTabOrder(first, second)
