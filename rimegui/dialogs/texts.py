"""Dialogs that only show text: an unexpected error, help, and About."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QTextDocument, QTextTable
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextBrowser, QWidget

from core.base.text import tr
from core.base.version import VERSION
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.dialogs.licences import licence_texts
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, row


class ErrorDialog(Dialog):
    def __init__(self, details: str, log: Path, parent: QWidget | None) -> None:
        super().__init__(tr("Something went wrong"), parent, width=680, height=420)
        self.details = _text_box(details, purpose=tr("Details"))
        self.copy_button = button(tr("Copy details"), lambda: QApplication.clipboard().setText(details))
        sentence = tr(
            "RimeCluster met an error that it did not expect. Your table and results are still open. "
            "The details are also in {log}.",
            log=log,
        )
        buttons = row(self.copy_button, STRETCH, button(tr("Close"), self.accept, "primary"))
        self.setLayout(dialog_layout(label(sentence, wrap=True), (self.details, 1), buttons))


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("Help"), parent, width=720, height=620)
        # Each language's catalogue translates this name to that of its own page.
        source = files("resources") / "help" / tr("en.md")
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(tr("Help"))
        self.page.document().setDocumentMargin(18)
        self.page.setMarkdown(source.read_text("utf-8"))
        _space_out_tables(self.page.document())
        self.setLayout(column(self.page))


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("About RimeCluster"), parent, width=720, height=520)
        heading = label(f"RimeCluster {VERSION}", "title")
        about = tr("Free software under the MIT licence. It uses no network. It is built on the libraries below.")
        self.licences = _text_box(licence_texts(), purpose=tr("Licences"))
        buttons = row(STRETCH, button(tr("Close"), self.accept))
        self.setLayout(dialog_layout(heading, label(about, wrap=True), (self.licences, 1), buttons))


def _text_box(text: str, *, purpose: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(purpose)
    return box


def _space_out_tables(document: QTextDocument) -> None:
    for part in document.rootFrame().childFrames():
        if isinstance(part, QTextTable):
            style = part.format()
            style.setCellPadding(5)
            style.setMargin(6)
            part.setFormat(style)
