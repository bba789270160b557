"""The controls for a spread: a roll-up with one measure, or one more measure for the roll-up that there is."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from core.base.text import Text, plural, tr
from core.jobs.drafted_steps import Incoming, Suggestions, Trial
from core.steps.choices.measures import LINES, THE_VALUE, counts_days
from core.steps.steps import Measure, RollUp, Step
from rimegui.dialogs.steps.form import CONTROL_WIDTH, Outcome, Unfinished
from rimegui.dialogs.steps.grouping_form import GroupingForm
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import label
from rimegui.widgets.layouts import STRETCH, column, row

#: In pixels.
_SUBJECT_WIDTH = 340


class SpreadForm(GroupingForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: RollUp | None) -> None:
        super().__init__(draft, incoming, saved)
        self._others = saved.measures if saved else ()
        self.parts = MeasureControls(self.choices, self, must_spread=True)
        self.parts.show(Measure(LINES.name(""), LINES.formula), keeps_name=False)
        self._lay_out()
        self.parts.edited.connect(self._show_name)
        self.parts.edited.connect(self.note_edited_measure)

    def measures(self) -> tuple[Measure, ...]:
        if self.parts.spread.value is None:
            raise Unfinished(Text("Choose the column whose values are to become columns."), self.parts.spread)
        return (*self._others, self.parts.measure())

    def measure_controls(self) -> list[MeasureControls]:
        return [self.parts]

    def show_suggestions(self, suggestions: Suggestions) -> None:
        present = {(measure.formula, measure.spread_by) for measure in self._others}
        fresh = [measure for measure in suggestions.spreads if (measure.formula, measure.spread_by) not in present]
        if self.follows_suggestions and fresh:
            self.parts.show(fresh[0], keeps_name=False)
            self._show_name()

    def outcome(self, trial: Trial) -> Outcome:
        """The new columns come first."""
        outcome = super().outcome(trial)
        (layout,) = trial.first_rows.plan.layouts.values()
        new = [each.name for each in layout.measured if each.measure == len(self._others)]
        summary = plural(
            "{rows}, with {n:,} new column", "{rows}, with {n:,} new columns", len(new), rows=outcome.summary
        )
        columns = dict.fromkeys([*self.keys.chosen, *new, *outcome.columns])
        return Outcome(summary, list(columns), outcome.notes)

    def needs_date(self, steps: Sequence[Step]) -> bool:
        return counts_days(RollUp(keys=(), measures=(self.parts.measure(),)))

    def controls(self) -> list[QWidget]:
        parts = self.parts
        own = [parts.spread, parts.what, parts.column, parts.formula, parts.name]
        return [*self.keys.controls(), *own, *self.narrowings.controls()]

    def take_focus(self) -> None:
        first = self.parts.spread if self._others else self.controls()[0]
        first.setFocus()

    def _lay_out(self) -> None:
        parts = self.parts
        for control in (parts.spread, parts.what, parts.name):
            control.setFixedWidth(CONTROL_WIDTH)
        parts.subject.setFixedWidth(_SUBJECT_WIDTH)
        self.extras = row(STRETCH)
        self._fields = QFormLayout(horizontalSpacing=10, verticalSpacing=8)
        self._fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._fields.addRow(label(tr("One row for each")), self.keys)
        self._fields.addRow(label(tr("A column for each")), parts.spread)
        self._fields.addRow(label(tr("Holding")), row(parts.what, parts.subject, STRETCH))
        self._fields.addRow(label(tr("Names begin with")), parts.name)
        joining = label(tr("The table is rolled up already, so the new columns join its measures."), "muted")
        self.setLayout(column(joining, self._fields, self.narrowings, self.extras, gap=10))
        joining.setVisible(bool(self._others))
        if self._others:
            self.keys.lock()

    def _show_name(self) -> None:
        """A long table's columns are called by their values alone."""
        self._fields.setRowVisible(self.parts.name, bool(self._others) or self.parts.what.value is not THE_VALUE)
