"""Wraps a stream in the container that an XLS file is: a compound file of version 4, as [MS-CFB] lays it out."""

import math
import struct

import numpy as np

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_SECTOR_BYTES = 4_096
#: A sector of the allocation table says which sector follows each of so many others.
_LINKS_IN_A_SECTOR = _SECTOR_BYTES // 4
#: The header lists this many sectors of that table, which is enough for 450 MB.
_LISTED_SECTORS = 109
#: What the table holds for one of its own sectors, for the last of a chain, and for none.
_TABLE_SECTOR = 0xFFFFFFFD
_END = 0xFFFFFFFE
_NONE = 0xFFFFFFFF
#: The kinds of entry in the directory.
_STREAM = 2
_ROOT = 5


def compound_file(name: str, stream: bytearray) -> bytes:
    """The header is followed by the stream, the directory and the allocation table."""
    directory_sector = math.ceil(len(stream) / _SECTOR_BYTES)
    first_table_sector = directory_sector + 1
    table_sectors = math.ceil(first_table_sector / (_LINKS_IN_A_SECTOR - 1))
    if table_sectors > _LISTED_SECTORS:
        raise ValueError("The stream is too long")

    links = np.full(table_sectors * _LINKS_IN_A_SECTOR, _NONE, "<u4")
    links[:directory_sector] = np.arange(directory_sector) + 1
    links[[directory_sector - 1, directory_sector]] = _END
    links[first_table_sector : first_table_sector + table_sectors] = _TABLE_SECTOR
    root = _entry("Root Entry", kind=_ROOT, child=1, first_sector=_END, size=0)
    # Its padding counts, since a stream of less than a sector would have to be stored in another way.
    entry = _entry(name, kind=_STREAM, child=_NONE, first_sector=0, size=directory_sector * _SECTOR_BYTES)
    header = _header(directory_sector, table_sectors)
    parts = (header, stream, root + entry, links.tobytes())
    return b"".join(piece for part in parts for piece in (part, bytes(-len(part) % _SECTOR_BYTES)))


def _header(directory_sector: int, table_sectors: int) -> bytes:
    # The minor and major version, the byte order, and the sizes of sectors and of small ones as powers of two.
    version = struct.pack("<16x5H6x", 0x3E, 4, 0xFFFE, 12, 6)
    # One sector of directory, the table's sectors, where the directory is, and below which size a stream is small.
    layout = struct.pack("<3I4xI", 1, table_sectors, directory_sector, _SECTOR_BYTES)
    # There is no table of small sectors, and no further list of the table's sectors.
    nothing_more = struct.pack("<4I", _END, 0, _END, 0)
    listed = np.full(_LISTED_SECTORS, _NONE, "<u4")
    listed[:table_sectors] = directory_sector + 1 + np.arange(table_sectors)
    return SIGNATURE + version + layout + nothing_more + listed.tobytes()


def _entry(name: str, *, kind: int, child: int, first_sector: int, size: int) -> bytes:
    """An entry of the directory, which is a red-black tree. It is black, and has no siblings."""
    encoded = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, _NONE, _NONE, child, first_sector, size)
