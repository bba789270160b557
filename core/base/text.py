"""Sentences for the user, kept untranslated until they are shown."""

import ctypes
import gettext
import locale
import os
import sys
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
    language = name[:2].lower()
    if language not in LANGUAGES:
        language = "en"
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


def tr(template: str, /, **values: object) -> str:
    """Translate and fill in a sentence at once."""
    return str(Text(template, **values))


def plural(one: str, many: str, n: int, /, **values: object) -> Text:
    """The sentence that agrees with the count, which it holds as `n`."""
    return _Counted(one, many, n=n, **values)
