"""Tells whether a project file is still the one that was opened or saved."""

import zipfile
from collections.abc import Hashable
from pathlib import Path


def fingerprint(path: Path) -> Hashable | None:
    """It is equal for files that hold the same, and None for one that is gone.

    A file's time would not do: folders that are synchronised change it, and a copy that replaces it may keep it.
    The archive's directory has a checksum for each entry, and is read at once however large the project is.
    """
    try:
        size = path.stat().st_size
    except OSError:
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            checksums = tuple((entry.filename, entry.CRC) for entry in archive.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        checksums = ()
    return size, checksums
