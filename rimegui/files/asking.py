"""Asking the user for a file or a decision, and the places where answers are remembered."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.base.text import tr
from core.readers.reading import EXTENSIONS

Button = QMessageBox.StandardButton
#: Names another folder for the settings, the log and recovered work.
HOME_VARIABLE = "RIMECLUSTER_HOME"


def preferences() -> QSettings:
    return QSettings(str(data_root() / "settings.ini"), QSettings.Format.IniFormat)


def data_root() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_path("RimeCluster", appauthor=False))


def data_folder(name: str) -> Path:
    folder = data_root() / name
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    known = (Path(str(each)) for each in (preferences().value("folder"), documents) if each)
    return next((folder for folder in known if folder.is_dir()), Path.home())


def remember_folder(path: Path) -> None:
    preferences().setValue("folder", str(path.absolute().parent))


def file_to_open(parent: QWidget, title: str, projects: bool) -> Path | None:
    patterns = " ".join(f"*.{extension}" for extension in (*EXTENSIONS, *["rime"] * projects))
    known, others = tr("Tables and projects") if projects else tr("Tables"), tr("All files")
    kinds = f"{known} ({patterns});;{others} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), kinds)
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix, and the first is the default. A suffix that the user types wins."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    suggested = _folder() / (re.sub(r'[\\/:*?"<>|\s]+', " ", stem).strip() + next(iter(kinds)))
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(filters))
    if not name:
        return None
    path, suffix = Path(name), filters.get(chosen, next(iter(kinds)))
    if path.suffix.lower() not in kinds or (path == suggested and suffix != path.suffix):
        # The dialog has not asked about replacing a file of this name.
        path = path.with_suffix(suffix) if path == suggested else path.with_name(path.name + suffix)
        if (
            path.exists()
            and ask(parent, tr("“{name}” exists already. Replace it?", name=path.name), Button.Yes | Button.No)
            != Button.Yes
        ):
            return None
    remember_folder(path)
    return path


def folder_to_fill(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder()))
    return Path(name) if name else None


def ask(parent: QWidget, question: str, buttons: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.Question, "RimeCluster", question, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer
