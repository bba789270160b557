"""Where the window keeps its own files, and what it remembers between sessions."""

import os
from contextlib import suppress
from pathlib import Path
from typing import cast

import platformdirs
from PySide6.QtCore import QSettings, QStandardPaths

#: Names another folder for the settings, the log and recovered work.
HOME_VARIABLE = "RIMECLUSTER_HOME"
MOST_RECENT_FILES = 10


def preferences() -> QSettings:
    return QSettings(str(_data_root() / "settings.ini"), QSettings.Format.IniFormat)


def data_folder(name: str) -> Path:
    """Only its owner may look into it, since recovered work holds their table."""
    folder = _data_root() / name
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def starting_folder() -> Path:
    """Where a file dialog opens."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for name in (preferences().value("folder"), documents):
        if name and Path(str(name)).is_dir():
            return Path(str(name))
    return Path.home()


def remember_folder(path: Path) -> None:
    """The next file dialog opens beside this file."""
    preferences().setValue("folder", str(path.absolute().parent))


def recent_files() -> list[Path]:
    """Newest first."""
    names = cast(list[str], preferences().value("recent", [], list))
    return [Path(name) for name in names]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", [str(recent) for recent in paths][:MOST_RECENT_FILES])
    remember_folder(path)


def _data_root() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_path("RimeCluster", appauthor=False))
