"""The controls for one measure. A roll-up lays them out in a line, and a spread as a form."""

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit

from core.base.formatting import one_line
from core.base.text import Text, tr
from core.jobs.drafted_steps import Incoming
from core.steps.choices.measures import SHARE, SPREADS, SUMMARIES, spreads_for, summaries_for
from core.steps.choices.patterns import Listed, Pattern, find_listed
from core.steps.steps import Measure
from rimegui.dialogs.steps.form import column_entries
from rimegui.dialogs.steps.formula_field import formula_field, typed_formula
from rimegui.widgets.controls import Choice
from rimegui.widgets.layouts import column, frame


class MeasureControls(QObject):
    edited = Signal()

    def __init__(self, incoming: Incoming, parent: QObject, *, must_spread: bool = False) -> None:
        super().__init__(parent)
        self._incoming = incoming
        self._must_spread = must_spread
        #: Whether the name is ours, and so follows what is measured.
        self._is_name_automatic = True
        #: The measure as it was given. Until the user changes what it does, its formulas keep their spelling.
        self._given: Measure | None = None
        self.name = QLineEdit()
        self.name.setAccessibleName(tr("Name"))
        self.what = Choice(tr("Measure"))
        self.column = Choice(tr("Column"))
        self.formula = formula_field(incoming, "", is_measure=True)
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
        fields = self._incoming.fields
        listed = find_listed(measure.formula, SUMMARIES, fields)
        self._given = measure
        self._is_name_automatic = not keeps_name
        self.name.setText(measure.name)
        self.name.setCursorPosition(0)
        whats = [(str(SUMMARIES[pattern]), pattern) for pattern in summaries_for(fields)]
        self.what.fill([*whats, (tr("Formula"), None)], listed.pattern if listed else None)
        self.formula.set_formula(measure.formula)
        self._show_subject(listed.column if listed else None)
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
            formula = typed_formula(self.formula, Text("Type the measure’s formula, such as sum([Sales]) / count()."))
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

    def _show_subject(self, wanted_column: str | None) -> None:
        pattern: Pattern | None = self.what.value
        self.formula.setVisible(pattern is None)
        self.column.setVisible(bool(pattern and pattern.types))
        if pattern and pattern.types:
            self.column.fill(column_entries(self._incoming, pattern.columns(self._incoming.fields)), wanted_column)

    def _show_spread(self, spread_by: str | None) -> None:
        """One that is not in the list, as the command line can give, is added to it."""
        fields = self._incoming.fields
        found = find_listed(spread_by, SPREADS, fields) if spread_by else None
        entries: list[tuple[str, object]] = [] if self._must_spread else [(tr("Just one column"), None)]
        for spread in spreads_for(fields):
            entries.append((name_of(spread, self._incoming), spread_by if spread == found else spread.formula))
        if spread_by and not found:
            entries.append((one_line(spread_by), spread_by))
        self.spread.fill(entries, spread_by)

    def _automatic_name(self) -> str:
        listed = self._listed()
        return name_of(listed, self._incoming) if listed else tr("Measure")

    def _note_typed_name(self, text: str) -> None:
        self._is_name_automatic = not text
        self.edited.emit()

    def _change_what(self) -> None:
        self._show_subject(self.column.value)
        if self.what.value is SHARE and self.spread.value is None:
            # A share is of the total over the values that it is spread by.
            with QSignalBlocker(self.spread):
                self.spread.setCurrentIndex(1)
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


def name_of(listed: Listed, incoming: Incoming) -> str:
    return listed.pattern.name(incoming.titles.short(listed.column) if listed.column else "")
