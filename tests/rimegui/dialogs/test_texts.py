"""Help and About."""

from importlib.metadata import version

from PySide6.QtCore import Qt

from core.base.version import VERSION
from rimegui.dialogs.texts import AboutDialog, HelpDialog


def test_help_lists_the_keys(user):
    user.press("F1")

    page = user.dialog(HelpDialog).page.toPlainText()

    assert "Ctrl+R" in page
    assert "Ctrl+Shift+Z" in page


def test_about_gives_the_version_and_the_libraries_that_are_shipped(user):
    user.choose(user.commands.about)
    dialog = user.dialog(AboutDialog)

    summary, _, _ = dialog.licences.toPlainText().partition("\n\n")
    assert user.texts(dialog)[0] == f"RimeCluster {VERSION}"
    assert f"numba {version('numba')}" in summary
    assert "llvmlite" in summary
    assert "pytest" not in summary

    user.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()
