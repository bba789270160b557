"""Dialogs that only show text: an unexpected error, help, and About."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QTextTable
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextBrowser, QWidget

from core.base.text import tr
from core.base.version import VERSION
from rimegui.dialogs.base import Dialog
from rimegui.dialogs.licences import licence_texts
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, row


def _plain(text: str, purpose: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(purpose)
    return box


class ErrorDialog(Dialog):
    def __init__(self, details: str, log: Path, parent: QWidget | None) -> None:
        super().__init__(tr("Something went wrong"), parent, 680, 420)
        self.details = _plain(details, tr("Details"))
        self.copy_button = button(
            tr("Copy details"), lambda: QApplication.clipboard().setText(self.details.toPlainText())
        )
        sentence = tr(
            "RimeCluster met an error that it did not expect. Your table and results are still open. "
            "The details are also in {log}.",
            log=log,
        )
        buttons = row(self.copy_button, STRETCH, button(tr("Close"), self.accept, "primary"))
        self.setLayout(column(label(sentence, wrap=True), (self.details, 1), buttons, margin=14, gap=10))


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("Help"), parent, 720, 620)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(tr("Help"))
        self.page.document().setDocumentMargin(18)
        self.page.setMarkdown((files("resources") / "help" / tr("en.md")).read_text("utf-8"))
        for part in self.page.document().rootFrame().childFrames():
            if isinstance(part, QTextTable):
                style = part.format()
                style.setCellPadding(5)
                style.setMargin(6)
                part.setFormat(style)
        self.setLayout(column(self.page))


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("About RimeCluster"), parent, 720, 520)
        about = tr("Free software under the MIT licence. It uses no network. It is built on the libraries below.")
        self.licences = _plain(licence_texts(), tr("Licences"))
        heading = label(f"RimeCluster {VERSION}", "title")
        self.setLayout(
            column(
                heading,
                label(about, wrap=True),
                (self.licences, 1),
                row(STRETCH, button(tr("Close"), self.accept)),
                margin=14,
                gap=10,
            )
        )
