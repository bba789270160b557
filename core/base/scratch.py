"""Files and folders that exist only while something is being written, and clearing away those of a killed process.

They hold users' rows, so they must not lie about. Each has its machine and its process in its name, which tells
whoever next writes in that folder whether it is still in use.
"""

import os
import re
import secrets
import shutil
import socket
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

#: A part's name holds this much of its target's, so that it stays within every system's limit.
NAME_KEPT_IN_A_PART = 40
#: No export pauses for a day. So this also clears the parts of other machines, and of processes whose number is reused.
SECONDS_UNTIL_ABANDONED = 24 * 3600

_PART_NAME = re.compile(r"\..+\.(?:(?P<machine>[0-9a-f]{8})-(?P<process>\d{1,10})-)?[0-9a-f]{8}\.part", re.DOTALL)


def part_for(target: Path) -> Path:
    """An unused name beside `target`, under which to write it."""
    owner = f"{_this_machine()}-{os.getpid()}"
    return target.with_name(f".{target.name[:NAME_KEPT_IN_A_PART]}.{owner}-{secrets.token_hex(4)}.part")


def remove_abandoned_parts(folder: Path) -> None:
    for part in _abandoned_in(folder):
        with suppress(OSError):
            part.unlink()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder among the system's temporary files."""
    parent = Path(tempfile.gettempdir())
    for abandoned in _abandoned_in(parent):
        shutil.rmtree(abandoned, ignore_errors=True)
    folder = part_for(parent / "rimecluster")
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def try_writing_in(folder: Path) -> None:
    """Raise OSError if no file can be made there.

    `tempfile` will not do: on Windows it takes a refusal for a name that is in use, and tries two billion more.
    """
    trial = part_for(folder / "trial")
    trial.touch(exist_ok=False)
    # A virus scanner may hold it for a moment, and some folders allow writing but not deleting.
    with suppress(OSError):
        trial.unlink()


def _abandoned_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.glob(".*.part") if _is_abandoned(path)]
    except OSError:
        return []


def _is_abandoned(path: Path) -> bool:
    name = _PART_NAME.fullmatch(path.name)
    if not name:
        return False
    if time.time() - path.lstat().st_mtime > SECONDS_UNTIL_ABANDONED:
        return True
    if name["machine"] != _this_machine():
        return False
    import psutil

    return not psutil.pid_exists(int(name["process"]))


def _this_machine() -> str:
    """A shared folder may hold the parts of other machines, whose processes cannot be seen from here."""
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
