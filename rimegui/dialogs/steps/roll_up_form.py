"""The controls for a roll-up: its keys and its list of measures."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from core.base.text import tr
from core.jobs.drafted_steps import SUGGESTING, Incoming, Suggestions
from core.steps.steps import Measure, RollUp
from rimegui.dialogs.steps.form import Unfinished
from rimegui.dialogs.steps.grouping_form import GroupingForm
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.dialogs.steps.measure_list import MeasureList
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import label
from rimegui.widgets.layouts import column, row


class RollUpForm(GroupingForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: RollUp | None) -> None:
        super().__init__(draft, incoming, saved.keys if saved else (), is_spread=False)
        #: Until the user touches the measures of a new step, they are those that are suggested for its keys.
        self._follows_suggestions = saved is None
        self.list = MeasureList(incoming)
        self.list.show_measures(saved.measures if saved else (), keep_names=True)
        self.extras = self.list.bottom
        keys = row(label(tr("One row for each"), "strong"), (self.keys, 1), gap=10)
        self.setLayout(column(keys, self.narrowings, (self.list, 1), gap=10))
        self.list.edited.connect(self._change_measures)

    def measures(self) -> tuple[Measure, ...]:
        if self._follows_suggestions and self.draft.is_looking:
            raise Unfinished(SUGGESTING.phase, self.list)
        return self.list.measures()

    def measure_controls(self) -> list[MeasureControls]:
        return [line.parts for line in self.list.lines]

    def show_suggestions(self, suggestions: Suggestions) -> None:
        self.list.offer(suggestions.measures)
        if self._follows_suggestions:
            self.list.show_measures(suggestions.measures, keep_names=False)

    def controls(self) -> list[QWidget]:
        return [*self.keys.controls(), *self.narrowings.controls(), *self.list.controls()]

    def with_preview(self, preview: QWidget) -> QBoxLayout:
        return column((self, 1), (preview, 1), gap=14)

    def _change_measures(self) -> None:
        self._follows_suggestions = False
        self.note_edit()
