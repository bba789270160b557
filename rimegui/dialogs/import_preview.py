"""Shows how a file is read, as the user changes the options."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.text import Text, tr
from core.jobs.opening import open_table
from core.prepare.editing.kinds import chosen_kind, kind_text
from core.prepare.inspection import Inspection
from core.prepare.titles import Titles
from core.readers.decoding import ENCODINGS
from core.readers.text.separators import FIXED_WIDTH, SPACES
from core.table.table import ReadOptions, Source, Table, shared_options
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.files.reading import Reading
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import Choice, ElidedLabel, button, label
from rimegui.widgets.forms import IntegerBox
from rimegui.widgets.layouts import row
from rimegui.widgets.placeholder import Placeholder
from rimegui.widgets.row_table import RowModel, fit_columns, row_table
from rimegui.widgets.tick_list import TickList

MOST_ROWS_SHOWN = 1_000
#: Few enough that the next file is a short way down.
MOST_ROWS_SHOWN_OF_A_PART = 50
MOST_NOTICES_SHOWN = 5
_SHEET_LIST_WIDTH = 190

#: The fields of `ReadOptions` that have a drop-down.
_TITLES = {
    "sheet": Text("Sheet"),
    "encoding": Text("Encoding"),
    "separator": Text("Separator"),
    "decimal": Text("Decimal mark"),
    "date_order": Text("Date order"),
}


class _HeaderRowBox(IntegerBox):
    """Counts rows from 1. Zero is no header, and one step below that is automatic."""

    _AUTOMATIC = -1

    def __init__(self) -> None:
        super().__init__(minimum=self._AUTOMATIC, maximum=9_999)
        # Each value reads the file again, so a number is taken only once it has been typed in full.
        self.setKeyboardTracking(False)
        self.setSpecialValueText(tr("Auto"))
        self.setAccessibleName(tr("Header row"))

    def show_chosen(self, header_row: int | None) -> None:
        """Without a signal."""
        with QSignalBlocker(self):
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
        #: With the options as they are now.
        self.reading = reading
        self._inspection: Inspection | None = None
        #: For each drop-down, what its values are called.
        self._value_names: dict[str, Mapping[str, str]] = {
            "sheet": {},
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
            "date_order": {"dmy": tr("Day first"), "mdy": tr("Month first")},
        }
        self.choices = {option: Choice(title) for option, title in _TITLES.items()}
        self.header_row = _HeaderRowBox()
        self.file = Choice(tr("File"))
        self.file.fill(
            [(tr("All files"), None), *((file.path.name, place) for place, file in enumerate(reading.files))]
        )
        self.stack_sheets = QCheckBox(tr("Stack several sheets"))
        self.sheets = TickList(tr("Stack several sheets"))
        self._lay_out()

        self._show_chosen(detected=ReadOptions())
        for choice in self.choices.values():
            choice.currentIndexChanged.connect(self._choose)
        self.header_row.valueChanged.connect(self._choose_header_row)
        self.file.currentIndexChanged.connect(self._choose_file)
        self.stack_sheets.clicked.connect(self._choose_stacking)
        self.sheets.itemChanged.connect(self._choose_sheets)
        self.finished.connect(self._stop)
        self._read(reading)

    def _lay_out(self) -> None:
        self._controls = controls = QGridLayout()
        self.titles = {}
        files = {"file": self.file} if len(self.reading.files) > 1 else {}
        for place, (option, control) in enumerate({**files, **self.choices, "header_row": self.header_row}.items()):
            self.titles[option] = label(control.accessibleName(), "muted")
            controls.addWidget(self.titles[option], 0, place)
            controls.addWidget(control, 1, place)
            controls.setColumnStretch(place, 1)
        controls.addWidget(self.stack_sheets, 2, len(files), 1, 2)
        self.sheets.setFixedWidth(_SHEET_LIST_WIDTH)
        self.model = RowModel()
        self._table = row_table(self.model)
        self.body = Placeholder(self._table)
        self.notices = label(role="muted", wrap=True)
        self.summary = ElidedLabel()
        self.use_button = button(tr("Use this table"), self._use, "primary")
        buttons = row((self.summary, 1), button(tr("Cancel"), self.reject), self.use_button)
        self.setLayout(dialog_layout(controls, (row(self.sheets, (self.body, 1)), 1), self.notices, buttons))
        self._offer_date_order(self.reading.options().date_order is not None)

    def _offer_date_order(self, is_needed: bool) -> None:
        choice = self.choices["date_order"]
        self.titles["date_order"].setVisible(is_needed)
        choice.setVisible(is_needed)
        choice.setEnabled(is_needed)
        # A column that stretches would leave a gap.
        self._controls.setColumnStretch(list(self.titles).index("date_order"), int(is_needed))

    def _choose(self) -> None:
        """Only the option that was changed, since several files may each have their own of the others."""
        changed = {option: choice.value for option, choice in self.choices.items() if choice is self.sender()}
        self._read(self.reading.with_options(self.file.value, **changed))

    def _choose_header_row(self) -> None:
        self._read(self.reading.with_options(self.file.value, header_row=self.header_row.chosen))

    def _choose_file(self) -> None:
        self._value_names["sheet"] = {}
        self._show_chosen(detected=ReadOptions())
        if self._inspection:
            self._show(self._inspection)

    def _choose_stacking(self, is_wanted: bool) -> None:
        """It starts with the sheets that are like the one on show."""
        self._read(self.reading.with_sheets(None if is_wanted else (), self.file.value))

    def _choose_sheets(self) -> None:
        if self.sheets.ticked:
            self._read(self.reading.with_sheets(self.sheets.ticked, self.file.value))
        else:
            self._jobs.cancel(Lane.IMPORT_PREVIEW)
            self._say(Text("Tick the sheets to stack."))

    def _show_chosen(self, detected: ReadOptions) -> None:
        """Where the user has left an option on Auto, that entry says what was detected."""
        chosen = self.reading.options(self.file.value)
        for option, choice in self.choices.items():
            names = self._value_names[option]
            chosen_value = getattr(chosen, option)
            detected_value = getattr(detected, option)
            automatic = tr("Auto")
            if chosen_value is None and detected_value:
                automatic = tr("Auto: {value}", value=names.get(detected_value, detected_value))
            if chosen_value is not None and chosen_value not in names:
                names = {**names, chosen_value: chosen_value}
            choice.fill([(automatic, None), *((name, value) for value, name in names.items())], chosen_value)
        # A number may be half typed when a reading ends.
        if not self.header_row.hasFocus():
            self.header_row.show_chosen(chosen.header_row)

        files = self.reading.chosen(self.file.value)
        is_stacking = len(files) == 1 and files[0].has_several_sheets
        self.stack_sheets.setVisible(len(files) == 1 and len(self._value_names["sheet"]) > 1)
        self.stack_sheets.setChecked(is_stacking)
        self.sheets.setVisible(is_stacking)

    def _read(self, reading: Reading) -> None:
        self.reading = reading
        self._inspection = None
        self.use_button.setEnabled(False)
        self.summary.setText(tr("Reading…"))
        self._jobs.start(Lane.IMPORT_PREVIEW, open_table(reading.read()), self._show, failed=self._refuse)

    def _show(self, inspection: Inspection) -> None:
        self._inspection = inspection
        table = inspection.table
        paths = {file.path for file in self.reading.chosen(self.file.value)}
        self._show_options_of([source for source in table.source.each_read if not paths or source.path in paths])
        notes = [_note_on_column(inspection, name) for name in table.named]
        self.model.show(table.columns, _first_rows(table, paths), notes)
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

    def _show_options_of(self, sources: list[Source]) -> None:
        """An option that means nothing for these kinds of file is disabled."""
        used = shared_options([source.options for source in sources])
        is_one_file = len({source.path for source in sources}) == 1
        sheets = sources[0].sheets if is_one_file else ()
        self._value_names["sheet"] = {name: name for name in sheets}
        self._show_chosen(detected=used)
        self.sheets.fill(sheets, ticked=[source.options.sheet or "" for source in sources])
        # A text file has no sheets, but may have several tables.
        sheet_title = tr("Table") if used.separator and sheets else str(_TITLES["sheet"])
        self.titles["sheet"].setText(sheet_title)
        self.choices["sheet"].setAccessibleName(sheet_title)
        for option, control in {**self.choices, "header_row": self.header_row}.items():
            control.setEnabled(any(getattr(source.options, option) is not None for source in sources))
        self._offer_date_order(any(source.has_open_dates or source.has_date_order for source in sources))
        if not is_one_file or self.stack_sheets.isChecked():
            self.choices["sheet"].setEnabled(False)
        detected = tr("Auto: {value}", value=used.header_row or tr("None"))
        self.header_row.setSpecialValueText(tr("Auto") if len(sources) > 1 and used.header_row is None else detected)

    def _refuse(self, error: UserError) -> None:
        self._say(error.text)
        files = self.reading.chosen(self.file.value)
        if error.sheets and len(files) <= 1:
            self._value_names["sheet"] = {name: name for name in error.sheets}
            self.sheets.fill(error.sheets, ticked=files[0].sheets if files else ())
        self._show_chosen(detected=ReadOptions())
        self.choices["sheet"].setEnabled(bool(self._value_names["sheet"]) and not self.stack_sheets.isChecked())

    def _say(self, text: Text) -> None:
        """In place of the table."""
        self._inspection = None
        self.use_button.setEnabled(False)
        self.body.say(text)
        self.notices.clear()
        self.summary.clear()

    def _use(self) -> None:
        # On a Mac a button does not take the focus, so a number may still be waiting in its box.
        self.header_row.interpretText()
        if self._jobs.is_busy(Lane.IMPORT_PREVIEW):
            return
        self.accept()
        self.chosen.emit(self._inspection, self.reading)

    def _stop(self) -> None:
        """A reading that began after this would end in a dialog that has been deleted."""
        for control in (*self.choices.values(), self.header_row):
            control.blockSignals(True)
        self._jobs.cancel(Lane.IMPORT_PREVIEW)


def _first_rows(table: Table, paths: set[Path]) -> Indices:
    """For a stack, those of each part that comes from one of these files."""
    if not table.source.parts:
        return np.arange(min(table.rows, MOST_ROWS_SHOWN))
    rows = []
    first_row = 0
    for part in table.source.parts:
        if part.source.path in paths:
            rows.append(first_row + np.arange(min(part.rows, MOST_ROWS_SHOWN_OF_A_PART)))
        first_row += part.rows
    return np.concatenate(rows)


def _note_on_column(inspection: Inspection, name: str) -> str:
    """The kind that the default recipe gives it, and for numbers their range, which shows how 1,234 was read."""
    facts = inspection.facts[name]
    column = inspection.table.named[name]
    choice = inspection.recipe.columns[name]
    if chosen_kind(column, choice) == "number" and facts.distinct:
        return tr("{low:z.8g} to {high:z.8g}", low=facts.low, high=facts.high)
    return str(kind_text(column, choice))
