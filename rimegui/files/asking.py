"""Asking the user for a file or a decision, with the system's own dialogs."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from core.base.text import tr
from core.project.project import SUFFIX
from core.readers.reading import EXTENSIONS, GENERAL_EXTENSIONS
from rimegui.files.places import remember_folder, starting_folder
from rimegui.widgets.controls import literal

Button = QMessageBox.StandardButton

_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\s]+')


def files_to_open(parent: QWidget, title: str, *, projects: bool) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(starting_folder()), _readable_files(projects))
    return [Path(name) for name in names]


def _readable_files(projects: bool) -> str:
    patterns = [f"*.{extension}" for extension in (*EXTENSIONS, *GENERAL_EXTENSIONS)]
    if projects:
        patterns.append(f"*{SUFFIX}")
    readable = tr("Tables and projects") if projects else tr("Tables")
    everything = tr("All files")
    return f"{readable} ({' '.join(patterns)});;{everything} (*)"


def file_to_save(parent: QWidget, title: str, *, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix, and the first is the default. A suffix that the user types wins."""
    default_suffix = next(iter(kinds))
    suffix_by_filter = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    suggested = starting_folder() / (_UNFIT_FOR_A_FILE_NAME.sub(" ", stem).strip() + default_suffix)
    name, chosen_filter = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(suffix_by_filter))
    if not name:
        return None

    answered = Path(name)
    suffix = suffix_by_filter.get(chosen_filter, default_suffix)
    if answered == suggested:
        path = answered.with_suffix(suffix)
    elif answered.suffix.lower() not in kinds:
        path = answered.with_name(answered.name + suffix)
    else:
        path = answered
    # The dialog has asked about replacing only a file of the name that it answered.
    replaces_unasked = path != answered and path.exists()
    if replaces_unasked and not confirm(parent, tr("“{name}” exists already. Replace it?", name=path.name)):
        return None
    remember_folder(path)
    return path


def folder_to_fill(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(starting_folder()))
    return Path(name) if name else None


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Button.Yes | Button.No) == Button.Yes


def ask(
    parent: QWidget,
    question: str,
    buttons: Button,
    *,
    default: Button = Button.NoButton,
    detail: str = "",
    labels: Mapping[Button, str] | None = None,
) -> Button:
    """`detail` stands under the question. `labels` gives buttons other words than their usual ones."""
    box = QMessageBox(QMessageBox.Icon.Question, "RimeCluster", question, buttons=buttons, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    box.setDefaultButton(default)
    for button, text in (labels or {}).items():
        box.button(button).setText(literal(text))
    for shown in box.buttons():
        # Qt's pictures are not of our set, and their green and red would be wrong under other words.
        shown.setIcon(QIcon())
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def is_waiting_for_an_answer() -> bool:
    """Whether a question or a file dialog is up. Jobs go on, and end, behind it."""
    dialog = QApplication.activeModalWidget()
    return dialog is not None and dialog.windowModality() == Qt.WindowModality.ApplicationModal
