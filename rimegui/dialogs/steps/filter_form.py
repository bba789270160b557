"""The controls for a filter: ticked values, a range, or a formula."""

from dataclasses import replace
from enum import IntEnum
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QTabBar, QWidget

from core.base.errors import UserError
from core.base.text import Text, plural, tr
from core.jobs.drafted_steps import Incoming, Trial
from core.steps.choices.examples import example_condition
from core.steps.choices.ranges import Span, span_of
from core.steps.choices.values import ValueList
from core.steps.formulas.naming import columns_named
from core.steps.steps import Filter, FormulaFilter, RangeFilter, Step, ValueFilter
from rimegui.dialogs.steps.form import Outcome, StepForm, column_entries
from rimegui.dialogs.steps.formula_field import formula_field, point_at_mistake, typed_formula
from rimegui.dialogs.steps.range_page import RangePage
from rimegui.dialogs.steps.values_page import ValuesPage
from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import Choice, label
from rimegui.widgets.layouts import STRETCH, column, frame, row

#: In pixels.
_WIDTH = 340


class Way(IntEnum):
    """Each is the place of its tab."""

    VALUES = 0
    RANGE = 1
    FORMULA = 2


class FilterForm(StepForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: Filter | None) -> None:
        super().__init__(draft, incoming)
        if isinstance(saved, ValueFilter | RangeFilter):
            saved = replace(saved, column=incoming.name_of(saved.column))
        self._saved = saved
        #: The column that each page shows. A page keeps its ticks or ends while another tab is looked at.
        self._column_on: dict[Way, str] = {}
        self.column = Choice(tr("Column"))
        self.column.fill(column_entries(incoming, incoming.fields), _first_column(incoming, saved))
        self.tabs = QTabBar(drawBase=False, expanding=False)
        for title in (tr("Values"), tr("Range"), tr("Formula")):
            self.tabs.addTab(title)
        self.values = ValuesPage(is_excluding=isinstance(saved, ValueFilter) and saved.is_excluding)
        self.range = RangePage()
        self.formula = formula_field(incoming, saved.formula if isinstance(saved, FormulaFilter) else "", lines=4)
        self._lay_out()
        self._go_to(_way_of(saved) if saved else self._usual_way())

        self.column.currentIndexChanged.connect(self._change_column)
        self.tabs.currentChanged.connect(self._change_way)
        self.values.edited.connect(self.note_edit)
        self.range.edited.connect(self.note_edit)
        self.formula.changed.connect(self.note_edit)

    @property
    def way(self) -> Way:
        return Way(self.tabs.currentIndex())

    def steps(self) -> tuple[Step, ...]:
        if self.way is Way.VALUES:
            return (self.values.step(),)
        if self.way is Way.RANGE:
            return (self.range.step(),)
        return (FormulaFilter(typed_formula(self.formula, Text("Type the condition for the rows to keep."))),)

    def outcome(self, trial: Trial) -> Outcome:
        before = trial.count.before
        kept = trial.count.after
        if self.incoming.has_lines:
            summary = plural("Keeps {kept:,} of {n:,} line", "Keeps {kept:,} of {n:,} lines", before, kept=kept)
        else:
            summary = plural("Keeps {kept:,} of {n:,} row", "Keeps {kept:,} of {n:,} rows", before, kept=kept)
        first = self._named_columns()
        return Outcome(summary, list(dict.fromkeys([*first, *trial.first_rows.named])))

    def controls(self) -> list[QWidget]:
        return [self.column, self.tabs, *self.values.controls(), *self.range.controls(), self.formula]

    def with_preview(self, preview: QWidget) -> QBoxLayout:
        """Beside it, since a list of values needs the height."""
        self.setFixedWidth(_WIDTH)
        return row(self, (preview, 1), gap=18)

    def take_focus(self) -> None:
        first = self.formula if self.way is Way.FORMULA else self.column
        first.setFocus()

    def point_at(self, error: UserError | None) -> None:
        point_at_mistake(self.formula, error if self.way is Way.FORMULA else None)

    def _lay_out(self) -> None:
        example = label(tr("Such as: {formulas}", formulas=example_condition(self.incoming.fields)), "muted", wrap=True)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.values)
        self._pages.addWidget(self.range)
        self._pages.addWidget(frame(column(label(tr("Keep the rows where")), self.formula, example, STRETCH)))
        choosing = row(label(tr("Column")), (self.column, 1), gap=10)
        self.extras = column(column(choosing, self.tabs, gap=4), (self._pages, 1), gap=12)
        self.setLayout(self.extras)

    def _named_columns(self) -> list[str]:
        if self.way is Way.FORMULA:
            return columns_named(self.formula.formula(), self.incoming.fields)
        return [self.column.value]

    def _usual_way(self) -> Way:
        field = self.incoming.fields[self.column.value]
        is_category = self.incoming.table.named[field.name].kind == "category"
        return Way.VALUES if field.type == "text" or is_category or self.incoming.labels(field.name) else Way.RANGE

    def _change_column(self) -> None:
        self._go_to(self._usual_way())
        self.note_edit()

    def _change_way(self) -> None:
        self._go_to(self.way)
        self.note_edit()

    def _go_to(self, way: Way) -> None:
        has_range = self.incoming.fields[self.column.value].type != "text"
        with QSignalBlocker(self.tabs):
            self.tabs.setTabEnabled(Way.RANGE, has_range)
            self.tabs.setCurrentIndex(Way.VALUES if way is Way.RANGE and not has_range else way)
        self._pages.setCurrentIndex(self.way)
        self.column.setEnabled(self.way is not Way.FORMULA)
        self.draft.stop_looking()
        if self.way is not Way.FORMULA and self._column_on.get(self.way) != self.column.value:
            self._look_at_column()

    def _look_at_column(self) -> None:
        name = self.column.value
        self._column_on.pop(self.way, None)
        saved = self._saved
        if self.way is Way.VALUES:
            named = saved.values if isinstance(saved, ValueFilter) and saved.column == name else ()
            self.values.clear()
            listing = self.incoming.list_values(name, named)
            self.draft.look_up(listing, self._show_values, failed=partial(self._refuse, self.values))
        else:
            self.range.clear()
            measuring = span_of(self.incoming.operand(name))
            self.draft.look_up(measuring, self._show_span, failed=partial(self._refuse, self.range))

    def _show_values(self, values: ValueList) -> None:
        self._column_on[Way.VALUES] = values.column
        self.values.show_values(values)
        self.changed.emit()

    def _show_span(self, span: Span) -> None:
        self._column_on[Way.RANGE] = span.column
        saved = self._saved
        self.range.show_span(span, saved if isinstance(saved, RangeFilter) and saved.column == span.column else None)
        self.changed.emit()

    def _refuse(self, page: ValuesPage | RangePage, error: UserError) -> None:
        page.clear(error)
        self.changed.emit()


def _first_column(incoming: Incoming, saved: Filter | None) -> str | None:
    """A category is what is filtered most often."""
    if isinstance(saved, ValueFilter | RangeFilter):
        return saved.column
    return next((column.name for column in incoming.table.columns if column.kind == "category"), None)


def _way_of(saved: Filter) -> Way:
    if isinstance(saved, ValueFilter):
        return Way.VALUES
    return Way.RANGE if isinstance(saved, RangeFilter) else Way.FORMULA
