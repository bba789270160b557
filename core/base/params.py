"""A setting is declared once. Its control, option, range check and saved form all come from the declaration."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.text import Text


@dataclass(frozen=True)
class Setting:
    label: Text
    help: Text
    default: Any
    low: float | None = None
    high: float | None = None
    choices: Mapping[str, Text] | None = None
    #: What the value None is called, where the setting allows it.
    auto: Text | None = None
    advanced: bool = False
    #: Whether its value is the name of a column of numbers.
    names_a_column: bool = False

    @property
    def kind(self) -> type:
        """bool for a switch, the type of a range's ends, and otherwise str."""
        if isinstance(self.default, bool):
            return bool
        return str if self.low is None else type(self.low)

    def check(self, value: Any) -> None:
        if value is None and self.auto:
            return
        if self.choices:
            if value not in self.choices:
                choices = listing(list(self.choices), most=len(self.choices))
                raise UserError(Text("{label} must be one of: {choices}.", label=self.label, choices=choices))
            return
        if self.low is None:
            if not isinstance(value, self.kind):
                raise TypeError(f"Expected a {self.kind.__name__}, not {value!r}")
            return
        limits = {"label": self.label, "low": self.low, "high": self.high}
        if self.kind is int and not (isinstance(value, Integral) and self._in_range(value)):
            raise UserError(Text("{label} must be a whole number from {low:,} to {high:,}.", **limits))
        if not (isinstance(value, Real) and self._in_range(value)):
            raise UserError(Text("{label} must be a number from {low:g} to {high:g}.", **limits))

    def _in_range(self, value: Any) -> bool:
        return bool(self.low <= value <= self.high)


def param(default: Any, label: Text, *, help: Text, **details: Any) -> Any:
    """Declare a dataclass field as a setting. `details` are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(label, help, default, **details)})


@dataclass(frozen=True)
class Params:
    """A group of settings, checked when it is made."""

    def __post_init__(self) -> None:
        for name, setting in self.settings().items():
            setting.check(getattr(self, name))

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {
            declared.name: declared.metadata["setting"] for declared in fields(cls) if "setting" in declared.metadata
        }

    def setting(self, name: str) -> Any:
        return getattr(self, name)
