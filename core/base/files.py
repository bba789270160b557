"""Reading and writing files, with plain words for what can go wrong."""

import errno
import mmap
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO

from core.base.errors import UserError
from core.base.limits import MOST_BYTES, check_memory, gigabytes
from core.base.names import unused_name
from core.base.scratch import part_for, remove_abandoned_parts, try_writing_in
from core.base.text import Text

#: A file's contents. Slice it to get bytes.
Bytes = bytes | mmap.mmap

#: A smaller file is read faster than huge pages are set up.
BYTES_WORTH_HUGE_PAGES = 2**24


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    name = path.name or str(path)
    try:
        if path.is_dir():
            raise UserError(Text("“{name}” is a folder: choose a file in it.", name=name))
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise UserError(Text("“{name}” was not found: it may have been moved or renamed.", name=name)) from None
    except PermissionError:
        raise UserError(
            Text("“{name}” is locked by another program, or you may not read it: close it there first.", name=name)
        ) from None
    except OSError as error:
        raise UserError(Text("“{name}” could not be read: {cause}.", name=name, cause=error.strerror)) from None


def read_file(path: Path) -> Bytes:
    with opened(path) as file:
        size = os.fstat(file.fileno()).st_size
        if size > MOST_BYTES:
            raise UserError(
                Text("The file is {size}, and the limit is {most}.", size=gigabytes(size), most=gigabytes(MOST_BYTES))
            )
        check_memory(size)
        if size < BYTES_WORTH_HUGE_PAGES or sys.platform != "linux":
            return file.read()
        # A copy in huge pages, which is filled three times as fast. Mapping the file would crash if it shrank.
        data = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        with suppress(OSError):
            data.madvise(mmap.MADV_HUGEPAGE)
        filled = file.readinto(data)
        return data if filled == size else data[:filled]


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete. Until then, what was there is untouched."""
    target = path.resolve()
    partial = part_for(target)
    remove_abandoned_parts(target.parent)
    try:
        if target.is_dir():
            raise UserError(Text("“{name}” is a folder: give a file's name.", name=path.name))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def check_writable(path: Path) -> None:
    try:
        try_writing_in(path.resolve().parent)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> UserError:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return UserError(Text("The disk is full, so “{name}” was not written: free some space.", name=path.name))
    if isinstance(error, FileNotFoundError):
        return UserError(Text("The folder “{folder}” does not exist.", folder=path.parent))
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return UserError(
            Text("“{name}” is open in another program or read-only: close it there, or save elsewhere.", name=path.name)
        )
    return UserError(Text("“{name}” could not be written: {cause}.", name=path.name, cause=error.strerror))


def check_not_source(path: Path, sources: Iterable[Path]) -> None:
    if any(_is_same_file(path, source) for source in sources):
        raise UserError(Text("“{name}” is the file that the table came from: choose another name.", name=path.name))


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def make_folder(parent: Path, name: str) -> Path:
    """A new folder. If the name is taken, it gets a number."""
    try:
        folder = parent / unused_name(name, {entry.name for entry in parent.iterdir()})
        folder.mkdir()
    except OSError as error:
        raise _cannot_write(parent / name, error) from None
    return folder
