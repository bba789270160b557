"""The column editor's fields: label, kind, unit, missing codes, role, and whether it is a question."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLayout, QLineEdit, QRadioButton, QWidget

from core.base.formatting import shorten
from core.base.text import Text, tr
from core.prepare.editing.draft import Preview, Step
from core.prepare.editing.kinds import ChosenKind
from core.prepare.recipe import ROLES, Recipe
from core.table.codes import codes_text
from rimegui.dialogs.column_editor.level_model import TICKS
from rimegui.state.drafting import Drafting
from rimegui.widgets.controls import Choice, label, set_role
from rimegui.widgets.layouts import STRETCH, column, frame, row

T = TypeVar("T")

_KINDS: dict[ChosenKind, Text] = {
    "number": Text("Number"),
    "scale": Text("Ordered scale"),
    "category": Text("Category"),
    "date": Text("Date"),
    "text": Text("Text"),
}
_DIFFERENT = Text("(they differ)")
#: In pixels, so that a note starts under the name of its kind or box.
_NOTE_INDENT = 22
_LONGEST_LIST_OF_CODES = 120


class MeaningForm(QWidget):
    def __init__(self, drafting: Drafting, recipe: Recipe) -> None:
        super().__init__()
        self._drafting = drafting
        self._edits = drafting.edits
        self.label = self._field(tr("Label"), "label", self._edits.with_label)
        self.label.setPlaceholderText(tr("Shown in place of the name"))
        self.unit = self._field(tr("Unit"), "unit", self._edits.with_unit)
        self.codes = self._field(tr("Missing codes"), "codes", self._edits.with_retyped_codes)
        self.codes_note = label(role="muted", wrap=True)
        self.role = Choice(tr("Role"))
        self.question = QCheckBox(tr("A survey's question"))
        meaning = tr("Whoever leaves more than half of the used questions blank is a dropout, and gets no cluster.")
        self.question.setAccessibleDescription(meaning)
        self.question_note = label(meaning, "muted", wrap=True)
        self.question_note.setContentsMargins(_NOTE_INDENT, 0, 0, 0)
        self.kinds = {kind: QRadioButton(str(text)) for kind, text in _KINDS.items()}
        self.kind_notes = {kind: label(role="muted", wrap=True) for kind in _KINDS}
        self._kind_group = QButtonGroup(self)
        for kind, radio in self.kinds.items():
            self._kind_group.addButton(radio)
            radio.clicked.connect(partial(self._set_kind, kind))
        self._lay_out()

        self.role.currentIndexChanged.connect(self._set_role)
        self.question.clicked.connect(self._set_question)
        drafting.settled.connect(self._refresh)
        self._show_recipe(recipe, typed_in=None)

    def point_at_problem(self) -> None:
        """Only the list of codes can hold a bad entry."""
        self.codes.setFocus()

    def _field(self, title: str, subject: str, change: Callable[[Recipe, str], Recipe]) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(title)
        field.textEdited.connect(lambda text: self._drafting.take(Step(subject, lambda recipe: change(recipe, text))))
        return field

    def _lay_out(self) -> None:
        self._kind_parts = {}
        for kind, radio in self.kinds.items():
            self.kind_notes[kind].setContentsMargins(_NOTE_INDENT, 0, 0, 0)
            self._kind_parts[kind] = frame(column(radio, self.kind_notes[kind], gap=0))
            self._kind_parts[kind].hide()
        #: The dialog gives it the whole width, since a label may be a long question.
        self.label_part = frame(_titled(self.label))
        kinds = column(label(tr("Kind"), "heading"), *self._kind_parts.values(), gap=5)
        role_and_unit = row((_titled(self.role), 1), (_titled(self.unit), 1), gap=10)
        codes = _titled(self.codes, self.codes_note)
        question = column(self.question, self.question_note, gap=0)
        self.setLayout(column(kinds, codes, role_and_unit, question, STRETCH, margin=(0, 6, 2, 0), gap=14))

    def _set_kind(self, kind: ChosenKind, _is_checked: bool = True) -> None:
        self._drafting.take(Step("kind", partial(self._edits.with_kind, kind=kind)))

    def _set_role(self) -> None:
        role = self.role.value
        if role:
            self._drafting.take(Step("role", partial(self._edits.with_choice, role=role)))

    def _set_question(self) -> None:
        self.question.setTristate(False)
        change = partial(self._edits.with_choice, is_question=self.question.isChecked())
        self._drafting.take(Step("question", change))

    def _refresh(self) -> None:
        preview = self._drafting.preview
        assert preview
        typed_in, _ = preview.draft.last or (None, None)
        self._show_recipe(preview.draft.recipe, typed_in)
        self._show_kinds(preview)
        self._show_codes(preview, typed_in)

    def _show_recipe(self, recipe: Recipe, typed_in: object) -> None:
        """The field that was `typed_in` last is left as it was typed."""
        wordings = [recipe.wording(name) for name in self._edits.names]
        if typed_in != "label":
            _show_text(self.label, wordings[0].label)
        unit = _shared(wording.unit for wording in wordings)
        if typed_in != "unit":
            _show_text(self.unit, unit or "")
        self.unit.setPlaceholderText(str(_DIFFERENT) if unit is None else "")
        role = _shared(map(recipe.role, self._edits.names))
        entries: list[tuple[str, str | None]] = [] if role else [(str(_DIFFERENT), None)]
        self.role.fill([*entries, *((str(text), name) for name, text in ROLES.items())], role)
        self.question.setCheckState(TICKS[_shared(recipe.columns[name].is_question for name in self._edits.names)])

    def _show_kinds(self, preview: Preview) -> None:
        chosen = preview.distribution.kind
        # An exclusive group would not let go of its last choice, where the columns differ.
        self._kind_group.setExclusive(False)
        for kind, radio in self.kinds.items():
            self._kind_parts[kind].setVisible(kind in preview.offers)
            self.kind_notes[kind].setText(str(preview.offers.get(kind, "")))
            radio.setAccessibleDescription(self.kind_notes[kind].text())
            radio.setChecked(kind == chosen)
            # The Tab key stops at the chosen one, and the arrows go to the others.
            radio.setFocusPolicy(Qt.FocusPolicy.StrongFocus if chosen in (kind, None) else Qt.FocusPolicy.ClickFocus)
        self._kind_group.setExclusive(True)
        self.unit.setEnabled(chosen in ("number", None))

    def _show_codes(self, preview: Preview, typed_in: object) -> None:
        problem = preview.draft.problems.get("codes")
        if typed_in != "codes" and not problem:
            _show_text(self.codes, codes_text(preview.shared_codes))
        may_have_codes = preview.distribution.may_be_coded
        self.codes.setEnabled(may_have_codes)
        set_role(self.codes, "problem" if problem else "")
        set_role(self.codes_note, "problem" if problem else "muted")
        self.codes_note.setText(str(problem or self._codes_hint(preview)) if may_have_codes else "")

    def _codes_hint(self, preview: Preview) -> Text:
        if preview.unshared_codes:
            codes = shorten(codes_text(preview.unshared_codes), _LONGEST_LIST_OF_CODES)
            return Text("Some of the columns also have {codes}, and keep them.", codes=codes)
        if len(preview.pool.numbers):
            return Text("They count as blank. Type 98, 99 or a range such as 97..99, or tick them in the list.")
        return Text("They count as blank. Type them with commas between, or tick them in the list.")


def _titled(control: QWidget, *under: QWidget) -> QLayout:
    title = label(control.accessibleName(), "heading")
    title.setBuddy(control)
    return column(title, control, *under, gap=4)


def _shared(values: Iterable[T]) -> T | None:
    """The value, if all are the same."""
    different = set(values)
    return different.pop() if len(different) == 1 else None


def _show_text(field: QLineEdit, text: str) -> None:
    if field.text() != text:
        field.setText(text)
        field.setCursorPosition(0)
