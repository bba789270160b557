"""For tests of other things, whose tables are so small that a model-only file would be refused."""

from unittest.mock import patch

from PySide6.QtWidgets import QMessageBox


def save_whole_model(user, file):
    """Save model only, with a tick in the box for small groups if that is offered."""

    def tick_and_continue(box):
        box.checkBox().setChecked(True)
        return QMessageBox.StandardButton.Ok

    with patch.object(QMessageBox, "exec", tick_and_continue):
        return user.choose(user.commands.save_model, file)
