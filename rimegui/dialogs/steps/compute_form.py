"""The controls for a computed column."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from core.base.errors import UserError
from core.base.formatting import abridge, listing, one_line
from core.base.names import unused_name
from core.base.text import Text, plural, tr
from core.jobs.drafted_steps import Incoming, Trial
from core.steps.choices.examples import example_formulas
from core.steps.formulas.naming import columns_named
from core.steps.steps import Compute, Step
from rimegui.dialogs.steps.form import Outcome, StepForm
from rimegui.dialogs.steps.formula_field import formula_field, point_at_mistake, typed_formula
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import ElidedLabel, label
from rimegui.widgets.layouts import STRETCH, column, row

#: In pixels.
_NAME_WIDTH = 300


class ComputeForm(StepForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: Compute | None) -> None:
        super().__init__(draft, incoming)
        self.name = QLineEdit(saved.name if saved else "")
        self.name.setPlaceholderText(unused_name(tr("New column"), set(incoming.fields)))
        self.name.setAccessibleName(tr("Name"))
        self.name.setFixedWidth(_NAME_WIDTH)
        self.formula = formula_field(incoming, saved.formula if saved else "", lines=2)
        self._is_new = saved is None
        self.example = ElidedLabel("muted")
        self.example.setText(tr("Such as: {formulas}", formulas=one_line(listing(example_formulas(incoming.fields)))))
        layout = QFormLayout()
        layout.setHorizontalSpacing(10)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        layout.addRow(label(tr("Name")), self.name)
        layout.addRow(label(tr("Formula")), self.formula)
        layout.addRow("", self.example)
        self.extras = row(STRETCH)
        self.setLayout(column(layout, self.extras))
        self.name.textEdited.connect(self.note_edit)
        self.formula.changed.connect(self.note_edit)

    def steps(self) -> tuple[Step, ...]:
        formula = typed_formula(
            self.formula, Text("Type a formula. Typing [ lists the columns, and the button beside it the functions.")
        )
        return (Compute(self._typed_name(), formula),)

    def outcome(self, trial: Trial) -> Outcome:
        # Typed in another case, the name is still that of the column that it replaces.
        (name,) = trial.blanks
        blanks = trial.blanks[name]
        if blanks:
            summary = plural(
                "“{name}” is blank in {blanks:,} of {n:,} row",
                "“{name}” is blank in {blanks:,} of {n:,} rows",
                trial.count.after,
                name=abridge(name),
                blanks=blanks,
            )
        else:
            summary = Text("“{name}” has a value in every row", name=abridge(name))
        notes = []
        if name in self.incoming.fields:
            notes.append(Text("It takes the place of the column that has this name."))
        sources = [source for source in columns_named(self.formula.formula(), self.incoming.fields) if source != name]
        return Outcome(summary, [*sources, name], notes)

    def controls(self) -> list[QWidget]:
        return [self.name, self.formula]

    def take_focus(self) -> None:
        first = self.name if self._is_new else self.formula
        first.setFocus()

    def point_at(self, error: UserError | None) -> None:
        point_at_mistake(self.formula, error)

    def _typed_name(self) -> str:
        return one_line(self.name.text()) or self.name.placeholderText()
