"""A table in a zip, gzip, bzip2, xz or tar file. No size that the file states is trusted."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from core.base import limits
from core.base.errors import UserError
from core.base.files import Bytes
from core.base.tasks import Task, portion
from core.base.text import Text
from core.readers.formats.signatures import Format, format_of, other_than_a_table
from core.readers.raw import RawTable, damaged, reading
from core.readers.several_tables import choose_table, offering, sheet_inside
from core.readers.sheets.archive import BOUNDED_METHODS, as_file
from core.table.table import ReadOptions

#: The formats that hold one file, without its name.
_STREAMS: dict[Format, Callable[..., Any]] = {Format.GZIP: gzip.open, Format.BZIP2: bz2.open, Format.XZ: lzma.open}
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    lzma.LZMAError,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
)
#: The bit of a zip entry's flags that says that it is encrypted.
_ENCRYPTED = 1

#: Bytes unpacked between two reports of progress.
CHUNK_BYTES = 2**22
#: A larger file is first only measured, so that one that is past the limits is refused without filling the memory.
MOST_UNMEASURED_BYTES = 2**27
#: Its size is then foretold from the part that has been read, which spares unpacking gigabytes only to refuse them.
#: A table packs about equally well throughout: this allows for a start that packs so many times better than the whole.
_MOST_UNEVEN_PACKING = 1.2
#: Reading any format takes at least this many times its size in memory.
_MEMORY_PER_BYTE = 4
#: Text without these is neither quoted, JSON nor binary, so that each line is a row, but for titles and the like.
_NOT_IN_PLAIN_LINES = (b'"', b"[", b"\0")
_MOST_LINES_PER_ROW = 2
#: The share of the progress that has passed once the file is unpacked.
_UNPACKED = 0.3

#: A file is judged by this many of its first bytes.
_HEAD_BYTES = 2**14
#: The folders and files that operating systems add, besides those whose names start with a point.
_SYSTEM_FILES = frozenset(["__macosx", "thumbs.db", "desktop.ini"])
#: Documents and programs, whose first bytes are like those of a workbook or of any text.
_OTHER_SUFFIXES = frozenset(
    [".doc", ".docx", ".odt", ".ppt", ".pptx", ".odp", ".rtf", ".md", ".do", ".sps", ".sas", ".r", ".py", ".ipynb"]
)
#: Digits and separators fill much of a table, and little of a readme, a licence or a list of definitions.
_TABLE_BYTES = b"0123456789,;|\t\n"
#: The share of a file that counts as table, where it is not text. It is about that of a CSV file.
_BINARY_TABLE_SHARE = 0.5


@dataclass(frozen=True)
class _Member:
    """A file in an archive."""

    name: str
    #: As the archive states it, or 0.
    stated_bytes: int
    open: Callable[[], IO[bytes]]
    #: For a file whose size is not stated: how much of its packed form has been read since it was opened.
    share_read: Callable[[], float] | None = None


def read_packed(
    data: Bytes, file_format: Format, options: ReadOptions, read: Callable[[bytes, ReadOptions], Task[RawTable]]
) -> Task[RawTable]:
    """`read` reads the unpacked file."""
    members = {}
    sizes = {}
    with _plain_errors():
        for member in _members(data, file_format):
            if not _is_beside_the_point(member.name) and (share := _table_share(member)) is not None:
                members[member.name] = member
                sizes[member.name] = share * member.stated_bytes
            yield reading(0.0)
    if not members:
        raise UserError(Text("The archive holds no table that can be read: save the table as CSV or XLSX."))
    name = choose_table(sizes, options.sheet)
    names = list(members)
    own_options = replace(options, sheet=sheet_inside(name, names, options.sheet))

    def read_member() -> Task[RawTable]:
        reader = read((yield from portion(_unpack(members[name]), 0.0, _UNPACKED)), own_options)
        return (yield from portion(reader, _UNPACKED, 1.0))

    return (yield from offering(read_member(), name, names=names, chosen=options.sheet))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise damaged(Text("archive")) from error


def _members(data: Bytes, file_format: Format) -> Iterator[_Member]:
    if file_format in _STREAMS:
        yield _only_member(data, file_format)
    elif file_format is Format.TAR:
        yield from _tar_members(tarfile.TarFile(fileobj=as_file(data), errors="replace"))
    else:
        archive = zipfile.ZipFile(as_file(data))
        for entry in archive.infolist():
            if not entry.filename.endswith("/"):
                yield _Member(entry.filename, entry.file_size, partial(_open_entry, archive, entry))


def _only_member(data: Bytes, file_format: Format) -> _Member:
    packed = as_file(data)

    def open_stream() -> Any:
        packed.seek(0)
        return _STREAMS[file_format](packed)

    return _Member("", 0, open_stream, share_read=lambda: packed.tell() / len(data))


def _tar_members(archive: tarfile.TarFile) -> Iterator[_Member]:
    def open_entry(entry: tarfile.TarInfo) -> IO[bytes]:
        return archive.extractfile(entry) or io.BytesIO()

    for entry in archive:
        if entry.isfile():
            yield _Member(entry.name.removeprefix("./"), entry.size, partial(open_entry, entry))


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise UserError(Text("The archive is protected by a password: unpack it, and open the table in it."))
    if entry.compress_type not in BOUNDED_METHODS:
        raise UserError(
            Text("The archive is packed in a way that cannot be read: unpack it, and open the table in it.")
        )
    return archive.open(entry)


def _is_beside_the_point(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/").lower())
    is_hidden = any(part in _SYSTEM_FILES or part.startswith(".") for part in path.parts if part != "..")
    return is_hidden or path.suffix in _OTHER_SUFFIXES


def _table_share(member: _Member) -> float | None:
    """How much of a file looks like a table, or None if it cannot be one."""
    with member.open() as file:
        head = file.read(_HEAD_BYTES)
    if not head or other_than_a_table(head):
        return None
    if format_of(head) is not Format.TEXT:
        return _BINARY_TABLE_SHARE
    if b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    return 1 - len(head.translate(None, _TABLE_BYTES)) / len(head)


def _unpack(member: _Member) -> Task[bytes]:
    # A size that is too large is believed, since that spares the wait. One that is too small is not.
    _check_size(member.stated_bytes)
    with _plain_errors():
        data = yield from _first_bytes(member, MOST_UNMEASURED_BYTES)
        if len(data) <= MOST_UNMEASURED_BYTES:
            return data
        del data
        size = yield from _measure(member)
        return (yield from _first_bytes(member, size))


def _first_bytes(member: _Member, wanted: int) -> Task[bytes]:
    """All of the file if it has no more than `wanted` bytes, and otherwise a little more than that."""
    data = io.BytesIO()
    with member.open() as file:
        while data.tell() <= wanted and data.write(file.read(CHUNK_BYTES)):
            yield reading(0.0)
    _check_size(data.tell())
    return data.getvalue()


def _measure(member: _Member) -> Task[int]:
    size = 0
    plain_lines = 0
    with member.open() as file:
        while chunk := file.read(CHUNK_BYTES):
            size += len(chunk)
            _check_size(size)
            if member.share_read and size > MOST_UNMEASURED_BYTES:
                _check_size(size / member.share_read() / _MOST_UNEVEN_PACKING)
            # Too many rows show long before too many bytes do.
            if not any(mark in chunk for mark in _NOT_IN_PLAIN_LINES):
                plain_lines += chunk.count(b"\n")
                limits.check_shape(plain_lines // _MOST_LINES_PER_ROW, 0)
            yield reading(0.0)
    return size


def _check_size(size: float) -> None:
    if size > limits.MOST_BYTES:
        most = limits.gigabytes(limits.MOST_BYTES)
        raise UserError(Text("The file unpacks to more than {most}, which is the limit.", most=most))
    limits.check_memory(_MEMORY_PER_BYTE * size)
