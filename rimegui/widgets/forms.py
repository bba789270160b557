"""Controls made from the declarations of settings."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from core.base.params import Params, Setting
from core.prepare.recipe import Recipe
from rimegui.widgets.controls import Choice, label, tip

LABEL_WIDTH = 92


class WholeBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DecimalBox(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Field:
    """The control for one setting."""

    def __init__(self, setting: Setting, changed: Callable[[Any], object]) -> None:
        self._setting = setting
        self.widget: Any
        if setting.choices:
            self.widget = Choice(setting.label)
            self.widget.currentIndexChanged.connect(lambda: changed(self.value))
        else:
            assert setting.low is not None and setting.high is not None
            self.widget = WholeBox() if setting.kind is int else DecimalBox(decimals=3)
            if setting.kind is float:
                self.widget.setSingleStep(0.05 if setting.high <= 1 else 0.1 if setting.high <= 10 else 1.0)
            # One step below the range stands for "automatic".
            self.widget.setRange(setting.low - 1 if setting.auto else setting.low, setting.high)
            self.widget.setSpecialValueText(str(setting.auto or ""))
            self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.widget.setMinimumWidth(60)
            self.widget.lineEdit().setTextMargins(3, 0, 0, 0)
            self.widget.valueChanged.connect(lambda: changed(self.value))
        self.widget.setAccessibleName(str(setting.label))
        self.widget.setToolTip(tip(setting.help))
        self.show(setting.default)

    @property
    def value(self) -> Any:
        if self._setting.choices:
            return self.widget.value
        return None if self._setting.auto and self.widget.value() == self.widget.minimum() else self.widget.value()

    def show(self, value: Any) -> None:
        """Without a signal, and without disturbing what the user is typing."""
        if self._setting.choices:
            self.widget.fill([(str(text), name) for name, text in self._setting.choices.items()], value)
        elif value != self.value:
            self.widget.blockSignals(True)
            self.widget.setValue(self.widget.minimum() if value is None else value)
            self.widget.blockSignals(False)


class Form(QWidget):
    """A labelled control for each setting. `changed` gets a setting's name and its new value."""

    def __init__(self, settings: Mapping[str, Setting], changed: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields = {name: Field(x, lambda value, name=name: changed(name, value)) for name, x in settings.items()}  # type: ignore[misc]
        for name, setting in settings.items():
            self.add(setting.label, self.fields[name].widget)

    def add(self, text: object, widget: QWidget) -> None:
        caption = label(text, wrap=True)
        caption.setFixedWidth(LABEL_WIDTH)
        caption.setToolTip(widget.toolTip())
        caption.setBuddy(widget)
        self._layout.addRow(caption, widget)

    def show_values(self, values: Params | Recipe) -> None:
        for name, field in self.fields.items():
            field.show(values.setting(name))
