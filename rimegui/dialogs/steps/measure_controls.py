"""The controls for one measure. A roll-up lays them out in a line, and a spread as a form."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from core.base.formatting import one_line
from core.base.text import Text, tr
from core.steps.choices.examples import example_measure
from core.steps.choices.measures import SHARE
from core.steps.choices.patterns import Amount, Listed, Pattern
from core.steps.steps import Measure
from rimegui.dialogs.steps.form import Entries
from rimegui.dialogs.steps.formula_field import formula_field, typed_formula
from rimegui.dialogs.steps.measure_choices import MeasureChoices
from rimegui.widgets.controls import Choice
from rimegui.widgets.layouts import column, frame


class MeasureControls(QObject):
    edited = Signal()

    def __init__(self, choices: MeasureChoices, parent: QObject, *, must_spread: bool = False) -> None:
        super().__init__(parent)
        self._choices = choices
        self._must_spread = must_spread
        #: Whether the name is ours, and so follows what is measured.
        self._is_name_automatic = True
        #: The measure as it was given. Until the user changes what it does, its formulas keep their spelling.
        self._given: Measure | None = None
        self.name = QLineEdit()
        self.name.setAccessibleName(tr("Name"))
        self.what = Choice(tr("Measure"))
        self.column = Choice(tr("Column"))
        self.formula = formula_field(choices.incoming, "", is_measure=True)
        #: Holds the column, the formula or nothing, as `what` calls for.
        self.subject = frame(column(self.column, self.formula))
        self.spread = Choice(tr("A column for each"))

        self.name.textEdited.connect(self._note_typed_name)
        self.what.currentIndexChanged.connect(self._change_what)
        self.column.currentIndexChanged.connect(self._change_formula)
        self.formula.changed.connect(self._change_formula)
        self.spread.currentIndexChanged.connect(self.edited)

    def show(self, measure: Measure, *, keeps_name: bool) -> None:
        """With `keeps_name`, its name stays whatever is changed: later steps and the user's choices go by it."""
        listed = self._choices.listed(measure.formula)
        self._given = measure
        self._is_name_automatic = not keeps_name
        self.name.setText(measure.name)
        self.name.setCursorPosition(0)
        self.what.fill(self._choices.whats(), listed.pattern if listed else None)
        self.formula.set_formula(measure.formula)
        self._show_subject(listed.subject if listed else None)
        self._show_spread(measure.spread_by)
        self.name.setPlaceholderText(self._automatic_name())

    def measure(self) -> Measure:
        """Raises `Unfinished`."""
        name = one_line(self.name.text()) or self.name.placeholderText()
        if self._given:
            formula = self._given.formula
        elif listed := self._listed():
            formula = listed.formula
        else:
            example = example_measure(self._choices.incoming.fields)
            formula = typed_formula(
                self.formula, Text("Type the measure’s formula, such as {example}.", example=example)
            )
        return Measure(name, formula, self.spread.value)

    @property
    def is_formula(self) -> bool:
        return self.what.value is None

    @property
    def is_finished(self) -> bool:
        return not self.is_formula or bool(self.formula.formula().strip())

    def _listed(self) -> Listed | None:
        pattern: Pattern | None = self.what.value
        if pattern is None:
            return None
        return Listed(pattern, self.column.value if pattern.types else None)

    def _show_subject(self, wanted: str | Amount | None) -> None:
        pattern: Pattern | None = self.what.value
        self.formula.setVisible(pattern is None)
        self.column.setVisible(bool(pattern and pattern.types))
        if pattern and pattern.types:
            self.column.fill(self._choices.subjects(pattern), wanted)

    def _show_spread(self, spread_by: str | None) -> None:
        unspread: Entries = [(tr("Just one column"), None)]
        if self._must_spread:
            unspread = [] if spread_by else [(tr("Choose a column…"), None)]
        self.spread.fill([*unspread, *self._choices.spreads(spread_by)], spread_by)

    def _automatic_name(self) -> str:
        listed = self._listed()
        return self._choices.name_of(listed) if listed else tr("Measure")

    def _note_typed_name(self, text: str) -> None:
        self._is_name_automatic = not text
        self.edited.emit()

    def _change_what(self) -> None:
        self._show_subject(self.column.value)
        if self.what.value is SHARE and self.spread.value is None:
            # A share is of the total over the values that it is spread by.
            self._show_spread(self._choices.likely_spread)
        self._change_formula()

    def _change_formula(self) -> None:
        self._given = None
        listed = self._listed()
        self.name.setPlaceholderText(self._automatic_name())
        if listed:
            # Whoever turns to the formula next starts from what the lists said.
            self.formula.set_formula(listed.formula)
        if listed and self._is_name_automatic:
            self.name.setText(self._automatic_name())
            self.name.setCursorPosition(0)
        self.edited.emit()
