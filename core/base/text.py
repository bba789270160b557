"""Sentences for the user, kept untranslated until they are shown."""

import ctypes
import gettext
import locale
import math
import os
import sys
from collections.abc import Sequence
from importlib.resources import files
from typing import cast

LANGUAGES = {"en": "English", "zh": "简体中文"}
#: Names a language, in place of the system's.
LANGUAGE_VARIABLE = "RIMECLUSTER_LANGUAGE"

_catalogue = gettext.NullTranslations()


def system_locale() -> str:
    """Such as "zh_CN", or "" if the system does not say."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, names), "").partition(".")[0]


def use_language(name: str) -> str:
    """Speak the language of a locale such as "zh_CN" from now on, or English. Returns its key in LANGUAGES."""
    global _catalogue
    language = name[:2].lower() if name[:2].lower() in LANGUAGES else "en"
    _catalogue = gettext.NullTranslations()
    if language != "en":
        with (files("resources") / "locale" / f"{language}.mo").open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)
    return language


class Text:
    """An English sentence with named placeholders, and the values that fill them."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return _catalogue.gettext(self.template).format(**self.values)

    def filled(self, **values: object) -> "Text":
        return Text(self.template, **self.values, **values)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


class _Counted(Text):
    __slots__ = ("many",)

    def __init__(self, one: str, many: str, /, **values: object) -> None:
        super().__init__(one, **values)
        self.many = many

    def __str__(self) -> str:
        return _catalogue.ngettext(self.template, self.many, cast(int, self.values["n"])).format(**self.values)


class UserError(ValueError):
    """Something that the user can put right. The message says how."""

    #: For a workbook whose sheet could not be read: the sheets to choose from.
    sheets: tuple[str, ...] = ()

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def tr(template: str, /, **values: object) -> str:
    """Translate and fill in a sentence at once."""
    return str(Text(template, **values))


def plural(one: str, many: str, n: int, /, **values: object) -> Text:
    """The sentence that agrees with the count, which it holds as `n`."""
    return _Counted(one, many, n=n, **values)


def listing(items: Sequence[object], most: int = 5) -> str:
    """Name the first few items and count the rest."""
    named = tr(", ").join(map(str, items[:most]))
    return named if len(items) <= most else tr("{named} and {n:,} more", named=named, n=len(items) - most)


def shorten(text: str, most: int = 40) -> str:
    """A cell's text on one line, cut to fit in a sentence."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def abridge(name: str, most: int = 40) -> str:
    """A column's name, cut in the middle: long names often differ only at their ends."""
    line = " ".join(name.split())
    return line if len(line) <= most else line[: most // 2 - 1] + "…" + line[-(most // 2) :]


def readable(value: float, digits: int = 3) -> str:
    """A number for reading: grouped thousands, and decimals up to about `digits` significant digits."""
    if not math.isfinite(value):
        return "–"
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float) -> str:
    """A share as a percentage that never rounds to none or all unless it is."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"
