"""Shows how a file is read, as the user changes the options."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.errors import UserError
from core.base.text import Text, tr
from core.jobs.opening import open_table
from core.prepare.editing.kinds import chosen_kind, kind_text
from core.prepare.inspection import Inspection
from core.prepare.titles import Titles
from core.readers.decoding import ENCODINGS
from core.readers.text.separators import FIXED_WIDTH, SPACES
from core.table.table import ReadOptions, Source
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.files.opening import Reading
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import Choice, ElidedLabel, button, label
from rimegui.widgets.forms import IntegerBox
from rimegui.widgets.layouts import row
from rimegui.widgets.placeholder import Placeholder
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

MOST_ROWS_SHOWN = 1_000
MOST_NOTICES_SHOWN = 5

#: The fields of `ReadOptions` that have a drop-down.
_TITLES = {
    "sheet": Text("Sheet"),
    "encoding": Text("Encoding"),
    "separator": Text("Separator"),
    "decimal": Text("Decimal mark"),
}


class _HeaderRowBox(IntegerBox):
    """Counts rows from 1. Zero is no header, and one step below that is automatic."""

    _AUTOMATIC = -1

    def __init__(self, header_row: int | None) -> None:
        super().__init__(minimum=self._AUTOMATIC, maximum=9_999)
        # Each value reads the file again, so a number is taken only once it has been typed in full.
        self.setKeyboardTracking(False)
        self.setSpecialValueText(tr("Auto"))
        self.setAccessibleName(tr("Header row"))
        self.setValue(self._AUTOMATIC if header_row is None else header_row)

    @property
    def chosen(self) -> int | None:
        return None if self.value() == self._AUTOMATIC else self.value()

    def textFromValue(self, value: int) -> str:
        return str(value) if value else tr("None")


class ImportPreview(Dialog):
    #: With the table's `Inspection`, and the `Reading` that gave it.
    chosen = Signal(object, object)

    def __init__(self, jobs: Jobs, reading: Reading, parent: QWidget) -> None:
        super().__init__(tr("Import options"), parent, width=940, height=560)
        self._jobs = jobs
        self._first_reading = reading
        self._inspection: Inspection | None = None
        options = reading.options
        #: For each drop-down, what its values are called.
        self._value_names = {
            "sheet": {} if options.sheet is None else {options.sheet: options.sheet},
            "encoding": ENCODINGS,
            "separator": {
                ",": tr("Comma"),
                ";": tr("Semicolon"),
                "\t": tr("Tab"),
                "|": tr("Bar"),
                SPACES: tr("Spaces"),
                FIXED_WIDTH: tr("Fixed width"),
            },
            "decimal": {".": tr("Point (1.5)"), ",": tr("Comma (1,5)")},
        }
        self.choices = {option: Choice(title) for option, title in _TITLES.items()}
        self.header_row = _HeaderRowBox(options.header_row)
        self._lay_out()

        self._fill_choices(chosen=options, detected=ReadOptions())
        for choice in self.choices.values():
            choice.currentIndexChanged.connect(self._read)
        self.header_row.valueChanged.connect(self._read)
        self.finished.connect(self._stop)
        self._read()

    @property
    def reading(self) -> Reading:
        """With the options as they are now."""
        values = {option: choice.value for option, choice in self.choices.items()}
        return replace(self._first_reading, options=ReadOptions(header_row=self.header_row.chosen, **values))

    def _lay_out(self) -> None:
        controls = QGridLayout()
        self.titles = {}
        for place, (option, control) in enumerate((*self.choices.items(), ("header_row", self.header_row))):
            self.titles[option] = label(control.accessibleName(), "muted")
            controls.addWidget(self.titles[option], 0, place)
            controls.addWidget(control, 1, place)
            controls.setColumnStretch(place, 1)
        self.model = RowModel()
        self._table = row_table(self.model)
        self.body = Placeholder(self._table)
        self.notices = label(role="muted", wrap=True)
        self.summary = ElidedLabel()
        self.use_button = button(tr("Use this table"), self._use, "primary")
        buttons = row((self.summary, 1), button(tr("Cancel"), self.reject), self.use_button)
        self.setLayout(dialog_layout(controls, (self.body, 1), self.notices, buttons))

    def _fill_choices(self, *, chosen: ReadOptions, detected: ReadOptions) -> None:
        """Where the user has left an option on Auto, that entry says what was detected."""
        for option, choice in self.choices.items():
            names = self._value_names[option]
            chosen_value = getattr(chosen, option)
            detected_value = getattr(detected, option)
            automatic = tr("Auto")
            if chosen_value is None and detected_value:
                automatic = tr("Auto: {value}", value=names.get(detected_value, detected_value))
            choice.fill([(automatic, None), *((name, value) for value, name in names.items())], chosen_value)

    def _read(self) -> None:
        self.use_button.setEnabled(False)
        self.summary.setText(tr("Reading…"))
        self._jobs.start(Lane.IMPORT_PREVIEW, open_table(self.reading.read()), self._show, failed=self._refuse)

    def _show(self, inspection: Inspection) -> None:
        self._inspection = inspection
        table = inspection.table
        self._show_options_of(table.source)
        notes = [_note_on_column(inspection, name) for name in table.named]
        self.model.show(table.columns, np.arange(min(table.rows, MOST_ROWS_SHOWN)), notes)
        self.model.retitle(Titles(inspection.recipe))
        fit_columns(self._table, self.model)
        self.body.show_content()
        self.notices.setText("\n".join(str(notice) for notice in table.notices[:MOST_NOTICES_SHOWN]))
        summary = tr(
            "{name}: {rows:,} rows, {columns:,} columns",
            name=table.source.name,
            rows=table.rows,
            columns=len(table.columns),
        )
        self.summary.setText(summary)
        self.use_button.setEnabled(True)

    def _show_options_of(self, source: Source) -> None:
        """An option that means nothing for this kind of file is disabled."""
        used = source.options
        self._value_names["sheet"] = {name: name for name in source.sheets}
        self._fill_choices(chosen=self.reading.options, detected=used)
        # A text file has no sheets, but may have several tables.
        sheet_title = tr("Table") if used.separator and source.sheets else str(_TITLES["sheet"])
        self.titles["sheet"].setText(sheet_title)
        self.choices["sheet"].setAccessibleName(sheet_title)
        for option, choice in self.choices.items():
            choice.setEnabled(getattr(used, option) is not None)
        self.header_row.setEnabled(used.header_row is not None)
        self.header_row.setSpecialValueText(tr("Auto: {value}", value=used.header_row or tr("None")))

    def _refuse(self, error: UserError) -> None:
        self.body.say(error.text)
        self.notices.clear()
        self.summary.clear()
        if error.sheets:
            self._value_names["sheet"] = {name: name for name in error.sheets}
            self._fill_choices(chosen=self.reading.options, detected=ReadOptions())

    def _use(self) -> None:
        # On a Mac a button does not take the focus, so a number may still be waiting in its box.
        self.header_row.interpretText()
        if self._jobs.is_busy(Lane.IMPORT_PREVIEW):
            return
        reading = self.reading
        self.accept()
        self.chosen.emit(self._inspection, reading)

    def _stop(self) -> None:
        """A reading that began after this would end in a dialog that has been deleted."""
        for control in (*self.choices.values(), self.header_row):
            control.blockSignals(True)
        self._jobs.cancel(Lane.IMPORT_PREVIEW)


def _note_on_column(inspection: Inspection, name: str) -> str:
    """The kind that the default recipe gives it, and for numbers their range, which shows how 1,234 was read."""
    facts = inspection.facts[name]
    column = inspection.table.named[name]
    choice = inspection.recipe.columns[name]
    if chosen_kind(column, choice) == "number" and facts.distinct:
        return tr("{low:z.8g} to {high:z.8g}", low=facts.low, high=facts.high)
    return str(kind_text(column, choice))
