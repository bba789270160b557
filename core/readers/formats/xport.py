"""SAS's transport format, XPORT, in which one file can hold several tables.

ReadStat would take the second table's bytes for rows of the first, so it is given one at a time.
"""

import re
from dataclasses import replace

from core.base.tasks import Task
from core.base.text import Text
from core.readers.formats.signatures import Format
from core.readers.formats.statistical import read_statistical
from core.readers.raw import RawTable, damaged
from core.readers.several_tables import choose_table, offering
from core.table.table import ReadOptions

#: The file is made of records of this length (SAS's technical paper TS-140).
_RECORD_BYTES = 80
#: What copying the file as text may have added to its end.
_TRAILING_BYTES = b"\r\n\x1a\x00"
#: Two records of headers, and a third in which the table's name follows "SAS" and stands before "SASDATA".
_TABLE_START = re.compile(rb"HEADER RECORD\*{7}MEMB(?:ER|V8)  HEADER RECORD.{119}SAS {5}(.{8}(?=SASDATA)|.{32})", re.S)


def read_xport(data: bytes, options: ReadOptions) -> Task[RawTable]:
    end = len(data) - len(data) % _RECORD_BYTES
    starts = [match for match in _TABLE_START.finditer(data) if match.start() % _RECORD_BYTES == 0]
    # The file does not count its rows, so only a broken record shows that it was cut short.
    if not starts or data[end:].strip(_TRAILING_BYTES):
        raise damaged(Text("SAS file"))
    ends = [*(match.start() for match in starts[1:]), end]
    spans = {
        match[1].decode(errors="replace").strip(): slice(match.start(), stop)
        for match, stop in zip(starts, ends, strict=True)
    }
    name = choose_table({name: span.stop - span.start for name, span in spans.items()}, options.sheet)
    one_table = data[: starts[0].start()] + data[spans[name]]
    reader = read_statistical(one_table, Format.XPORT, replace(options, sheet=None))
    return (yield from offering(reader, name, names=list(spans), chosen=options.sheet))
