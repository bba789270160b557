"""The zip archive that an XLSX, XLSB or ODS file is."""

import io
import posixpath
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import IO, cast
from xml.etree import ElementTree

import pyarrow as pa

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.limits import MOST_UNPACKED_BYTES, check_memory, gigabytes
from core.base.text import Text

#: The memory that reading takes for each unpacked byte, roughly.
_BYTES_PER_UNPACKED_BYTE = 3
#: A part is unpacked this many bytes at a time: few enough to stay in the processor's cache while they are searched.
CHUNK_BYTES = 2**20
#: How the names start of the parts that mark Office's files, OpenDocument's and our own projects.
_DOCUMENT_PARTS = ("xl/", "[content_types].xml", "_rels/", "docprops/", "content.xml", "mimetype", "project.json")
#: zipfile unpacks the other methods without a bound, or not at all.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
#: The parts that only calamine reads, so that they are unpacked here just to check their sizes.
_UNSCANNED_PARTS = ("xl/sharedstrings.xml", "xl/sharedstrings.bin", "meta-inf/manifest.xml")
#: Deflate packs at most 1,032 to 1, so a smaller part needs no check.
_HARMLESS_PACKED_BYTES = 2**16
#: Where an archive's first name starts, and enough of it.
_FIRST_NAME = slice(30, 60)


def as_file(data: Bytes) -> IO[bytes]:
    """`io.BytesIO` would copy a file that is mapped into memory."""
    return cast(IO[bytes], pa.BufferReader(pa.py_buffer(data)))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


def is_document(data: Bytes) -> bool:
    """Whether a zip archive is a workbook or another program's own file, rather than some files packed together."""
    try:
        names = zipfile.ZipFile(as_file(data)).namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        # The list of files is at the end, but one that is cut short still has its first name.
        names = [data[_FIRST_NAME].decode(errors="replace")]
    return any(_key(name).startswith(_DOCUMENT_PARTS) for name in names)


class Archive:
    """Refuses an archive that is not a workbook, or that unpacks to too much."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}
        if not any(name.startswith("xl/") or name == "content.xml" for name in self._entries):
            raise UserError(Text("The file is a document or a project, not a table: save the table as CSV or XLSX."))
        size = sum(entry.file_size for entry in self._zip.infolist())
        if size > MOST_UNPACKED_BYTES:
            raise UserError(
                Text(
                    "The workbook unpacks to {size}, and the limit is {most}: save it as CSV.",
                    size=gigabytes(size),
                    most=gigabytes(MOST_UNPACKED_BYTES),
                )
            )
        check_memory(_BYTES_PER_UNPACKED_BYTE * size)
        for part in _UNSCANNED_PARTS:
            if part in self and self._entries[part].compress_size > _HARMLESS_PACKED_BYTES:
                deque(self.chunks(part), maxlen=0)

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._entries

    def read(self, part: str) -> bytes:
        """Nothing, for a part that is not there."""
        return b"".join(self.chunks(part)) if part in self else b""

    def start(self, part: str, size: int) -> bytes:
        """Only so much of it is unpacked."""
        if part not in self or self._entries[_key(part)].compress_type not in BOUNDED_METHODS:
            return b""
        with self._zip.open(self._entries[_key(part)]) as file:
            return file.read(size)

    def chunks(self, part: str) -> Iterator[bytes]:
        """A part that is larger than the archive states is damaged. calamine would unpack it all, past the limits."""
        entry = copy(self._entries[_key(part)])
        if entry.compress_type not in BOUNDED_METHODS:
            raise zipfile.BadZipFile(part)
        # zipfile stops at the stated size. If there is one more byte, it fails the checksum.
        entry.file_size += 1
        with self._zip.open(entry) as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    def xml(self, part: str) -> ElementTree.Element:
        """An empty element, for a part that is not there."""
        return ElementTree.fromstring(self.read(part) or b"<none/>")

    def related_parts(self, part: str) -> dict[str, str]:
        """The parts that a part refers to, by the IDs of their relationships."""
        folder, name = posixpath.split(part)
        return {
            relationship.get("Id", ""): posixpath.normpath(posixpath.join(folder, relationship.get("Target", "")))
            for relationship in self.xml(f"{folder}/_rels/{name}.rels")
        }

    def with_parts(self, parts: Mapping[str, Iterable[bytes]]) -> bytes:
        """A copy in which these parts have other contents. The rest is not packed again."""
        file = io.BytesIO(self.data)
        with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as changed:
            for part, chunks in parts.items():
                if part not in self:
                    continue
                name = self._entries[_key(part)].filename
                # zipfile cannot delete. But what its directory does not list is never found.
                changed.filelist.remove(changed.NameToInfo.pop(name))
                with changed.open(name, "w", force_zip64=True) as entry:
                    entry.writelines(chunks)
        return file.getvalue()


def _key(part: str) -> str:
    """The names of parts ignore case, and some programs write them as paths of Windows."""
    return part.replace("\\", "/").lstrip("/").lower()
