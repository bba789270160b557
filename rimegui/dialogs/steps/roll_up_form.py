"""The controls for a roll-up: its keys and its list of measures."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from core.base.text import tr
from core.jobs.drafted_steps import Incoming, Suggestions
from core.steps.choices.measures import as_share
from core.steps.steps import Measure, RollUp
from rimegui.dialogs.steps.grouping_form import GroupingForm
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.dialogs.steps.measure_list import MeasureList
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import label
from rimegui.widgets.layouts import column, row

_MOST_SPREADS_OFFERED = 4


class RollUpForm(GroupingForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: RollUp | None) -> None:
        super().__init__(draft, incoming, saved)
        self.follows_suggestions = saved is None
        self.list = MeasureList(self.choices)
        self.list.show_measures(saved.measures if saved else (), keep_names=True)
        self.extras = self.list.bottom
        keys = row(label(tr("One row for each"), "strong"), (self.keys, 1), gap=10)
        self.setLayout(column(keys, self.narrowings, (self.list, 1), gap=10))
        self.list.edited.connect(self.note_edited_measure)

    def measures(self) -> tuple[Measure, ...]:
        return self.list.measures()

    def measure_controls(self) -> list[MeasureControls]:
        return [line.parts for line in self.list.lines]

    def show_suggestions(self, suggestions: Suggestions) -> None:
        spreads = suggestions.spreads[:_MOST_SPREADS_OFFERED]
        self.list.offer([*suggestions.measures, *spreads, *filter(None, map(as_share, spreads))])
        if self.follows_suggestions:
            self.list.show_measures(suggestions.measures, keep_names=False)

    def controls(self) -> list[QWidget]:
        return [*self.keys.controls(), *self.narrowings.controls(), *self.list.controls()]

    def with_preview(self, preview: QWidget) -> QBoxLayout:
        return column((self, 1), (preview, 1), gap=14)
