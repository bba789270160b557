"""Controls made from the declarations of settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.base.formatting import abridge
from core.base.params import Params, Setting
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles
from rimegui.widgets.controls import Choice, label, tip

#: The same in every form, so that the controls of forms above one another line up.
LABEL_WIDTH = 92
LONGEST_COLUMN_NAME = 60


class IntegerBox(QSpinBox):
    """Scrolling past does not change it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DecimalBox(QDoubleSpinBox):
    """It shows no trailing zeros, and scrolling past does not change it."""

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Field(ABC):
    """The control for one setting. `field_for` makes the right kind."""

    widget: QWidget

    @property
    @abstractmethod
    def value(self) -> Any:
        """As the setting takes it."""

    @abstractmethod
    def show(self, value: Any) -> None:
        """Without a signal, and without disturbing what the user is typing."""


class _ChoiceField(Field):
    widget: Choice

    def __init__(self, setting: Setting, changed: Callable[[Any], object]) -> None:
        assert setting.choices
        self._choices = setting.choices
        self.widget = Choice(setting.label)
        self.widget.currentIndexChanged.connect(lambda: changed(self.value))

    @property
    def value(self) -> str:
        return self.widget.value

    def show(self, value: str) -> None:
        self.widget.fill([(str(text), name) for name, text in self._choices.items()], value)


class ColumnField(Field):
    """Its owner says which columns there are to choose from."""

    widget: Choice

    def __init__(self, setting: Setting, changed: Callable[[Any], object]) -> None:
        self._no_column = str(setting.auto)
        #: The title of each, by its name.
        self.columns: Mapping[str, str] = {}
        self.widget = Choice(setting.label)
        self.widget.currentIndexChanged.connect(lambda: changed(self.value))

    @property
    def value(self) -> str | None:
        return self.widget.value

    def show(self, value: str | None) -> None:
        titles = self.columns if value is None or value in self.columns else {**self.columns, value: value}
        entries = [(abridge(title, LONGEST_COLUMN_NAME), name) for name, title in titles.items()]
        self.widget.fill([(self._no_column, None), *entries], value)


class _TypedField(Field):
    """Empty stands for None."""

    widget: QLineEdit

    def __init__(self, setting: Setting, changed: Callable[[Any], object]) -> None:
        self._changed = changed
        self.widget = QLineEdit(placeholderText=str(setting.auto))
        self.widget.editingFinished.connect(self.finish)

    @property
    def value(self) -> str | None:
        return self.widget.text().strip() or None

    def show(self, value: str | None) -> None:
        if not self.widget.isModified():
            self.widget.setText(value or "")

    def finish(self) -> None:
        if self.widget.isModified():
            self.widget.setModified(False)
            self._changed(self.value)


class _NumberField(Field):
    """For a setting that may be automatic, one step below its range stands for None."""

    widget: IntegerBox | DecimalBox

    def __init__(self, setting: Setting, changed: Callable[[Any], object]) -> None:
        self._may_be_automatic = bool(setting.auto)
        self.widget = _spin_box(setting)
        self.widget.setSpecialValueText(str(setting.auto or ""))
        self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.widget.setMinimumWidth(60)
        self.widget.lineEdit().setTextMargins(3, 0, 0, 0)
        self.widget.valueChanged.connect(lambda: changed(self.value))

    @property
    def value(self) -> float | None:
        if self._may_be_automatic and self.widget.value() == self.widget.minimum():
            return None
        return self.widget.value()

    def show(self, value: Any) -> None:
        if value == self.value:
            return
        if value is None:
            value = self.widget.minimum()
        with QSignalBlocker(self.widget):
            self.widget.setValue(value)


def _spin_box(setting: Setting) -> IntegerBox | DecimalBox:
    assert setting.low is not None
    assert setting.high is not None
    lowest = setting.low - 1 if setting.auto else setting.low
    if setting.kind is int:
        return IntegerBox(minimum=int(lowest), maximum=int(setting.high))
    box = DecimalBox(decimals=3, singleStep=_arrow_increment(setting.high))
    box.setRange(lowest, setting.high)
    return box


def _arrow_increment(highest: float) -> float:
    if highest <= 1:
        return 0.05
    if highest <= 10:
        return 0.1
    return 1.0


def field_for(setting: Setting, changed: Callable[[Any], object] = lambda value: None) -> Field:
    """It starts at the setting's default. `changed` gets each value that the user gives it."""
    field: Field
    if setting.choices:
        field = _ChoiceField(setting, changed)
    elif setting.names_a_column:
        field = ColumnField(setting, changed)
    elif setting.kind is str:
        field = _TypedField(setting, changed)
    else:
        field = _NumberField(setting, changed)
    field.widget.setAccessibleName(str(setting.label))
    field.widget.setToolTip(tip(setting.help))
    field.show(setting.default)
    return field


class Form(QWidget):
    """A labelled control for each setting. `changed` gets a setting's name and its new value."""

    def __init__(self, settings: Mapping[str, Setting], changed: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields: dict[str, Field] = {}
        for name, setting in settings.items():
            self.fields[name] = field_for(setting, partial(changed, name))
            self.add(setting.label, self.fields[name].widget)

    def add(self, text: object, widget: QWidget) -> None:
        caption = label(text, wrap=True)
        caption.setFixedWidth(LABEL_WIDTH)
        caption.setToolTip(widget.toolTip())
        caption.setBuddy(widget)
        self._layout.addRow(caption, widget)

    def set_offered(self, name: str, offered: bool) -> None:
        self._layout.setRowVisible(self.fields[name].widget, offered)

    def finish_typing(self) -> None:
        """Take a text that is still being typed, as Enter would."""
        for field in self.fields.values():
            if isinstance(field, _TypedField):
                field.finish()

    def offer_columns(self, names: Sequence[str], titles: Titles) -> None:
        """For the settings that name one. They show from the next `show_values`."""
        for field in self.fields.values():
            if isinstance(field, ColumnField):
                field.columns = {name: titles.full(name) for name in names}

    def show_values(self, values: Params | Recipe) -> None:
        for name, field in self.fields.items():
            field.show(values.setting(name))
