"""The window's language, and Qt's own buttons in it."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from core.base.text import LANGUAGE_VARIABLE, use_language
from rimegui.files.asking import preferences


def speak_chosen_language() -> None:
    """The user's choice in the View menu, or else the system's."""
    chosen, app = str(preferences().value("language", "system")), QCoreApplication.instance()
    if chosen == "system":
        chosen = os.environ.get(LANGUAGE_VARIABLE) or next(iter(QLocale.system().uiLanguages()), "")
    assert app
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
    if use_language(chosen) == "zh":
        translator = QTranslator(app)
        translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        app.installTranslator(translator)
