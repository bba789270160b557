"""The window's language, and Qt's own buttons in it."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from core.base.text import LANGUAGE_VARIABLE, use_language
from rimegui.files.places import preferences

#: Qt's own translations, for each of our languages but English.
_QT_CATALOGUES = {"zh": "qtbase_zh_CN"}


def speak_chosen_language() -> None:
    language = use_language(_chosen_locale())
    application = QCoreApplication.instance()
    assert application
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    if language in _QT_CATALOGUES:
        translator = QTranslator(application)
        translator.load(_QT_CATALOGUES[language], QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(translator)


def _chosen_locale() -> str:
    """The user's choice in the View menu, or else the system's."""
    chosen = str(preferences().value("language", "system"))
    if chosen != "system":
        return chosen
    return os.environ.get(LANGUAGE_VARIABLE) or next(iter(QLocale.system().uiLanguages()), "")
