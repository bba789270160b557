"""An error that nobody expected."""

import sys

from PySide6.QtWidgets import QApplication
from support.shops import THREE_NAMES

from rimegui.dialogs.texts import ErrorDialog
from rimegui.window.errors import ErrorHook


def broken_run(*_):
    yield from ()
    raise ZeroDivisionError("a bug")


def test_an_unexpected_error_is_shown_once_and_logged_and_the_window_goes_on(with_shops, monkeypatch):
    user = with_shops
    hook = ErrorHook(user.window)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", hook)
        patch.setattr("core.jobs.running.run_recipe", broken_run)
        user.choose(user.commands.run)
        user.choose(user.commands.run)

    (dialog,) = user.window.findChildren(ErrorDialog)
    user.click(dialog.copy_button)
    assert "ZeroDivisionError: a bug" in QApplication.clipboard().text()
    assert "a bug" in hook.log.read_text("utf-8")
    assert user.texts(dialog)[0].endswith(f"The details are also in {hook.log}.")

    dialog.close()
    user.focus()
    user.run(3)
    assert user.names == THREE_NAMES
