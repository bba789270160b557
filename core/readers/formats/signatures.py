"""How a file's first bytes show its format."""

import re
from enum import Enum, auto

from core.base.text import Text

#: A file's format shows within this many bytes.
SIGNATURE_BYTES = 1_000


class Format(Enum):
    #: Any file without a signature. Which kind of text it is shows only once it is decoded.
    TEXT = auto()
    #: Also XLSX, XLSB and ODS.
    ZIP = auto()
    GZIP = auto()
    BZIP2 = auto()
    XZ = auto()
    TAR = auto()
    XLS = auto()
    PARQUET = auto()
    MATLAB = auto()
    SPSS = auto()
    STATA = auto()
    #: Up to Stata 13, which wrote text in the computer's own encoding.
    OLD_STATA = auto()
    SAS = auto()
    XPORT = auto()


_SIGNATURES = {
    # The second is how an archive without files starts.
    Format.ZIP: rb"PK\x03\x04|PK\x05\x06",
    Format.GZIP: rb"\x1f\x8b",
    Format.BZIP2: rb"BZh\d1AY",
    Format.XZ: rb"\xfd7zXZ",
    Format.TAR: rb"(?s).{257}ustar(\x00|  \x00)",
    Format.XLS: rb"\xd0\xcf\x11\xe0",
    Format.PARQUET: rb"PAR1\x15",
    # The header ends in the byte order.
    Format.MATLAB: rb"(?s)MATLAB .{119}(IM|MI)",
    Format.SPSS: rb"\$FL[23]",
    # Releases 104 to 115 start with their number, the byte order and a 1.
    Format.OLD_STATA: rb"[\x68-\x73][\x01\x02]\x01|<stata_dta><header><release>117",
    Format.STATA: rb"<stata_dta>",
    Format.SAS: rb"\x00{12}\xc2\xea\x81\x60",
    Format.XPORT: rb"HEADER RECORD\*{7}LIB(RARY|V8)",
}

#: How the files start that people open by mistake, and what to call them.
_NOT_TABLES = {
    rb"\x89PNG": Text("an image (PNG)"),
    rb"\xff\xd8\xff": Text("an image (JPEG)"),
    rb"GIF8[79]a": Text("an image (GIF)"),
    rb"%PDF-": Text("a PDF document"),
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": Text("a compressed archive"),
    rb"SQLite format": Text("a database"),
    rb"\x00{12}\xc2\xea\x81\x63": Text("a SAS catalogue"),
    rb"\*\*COMPRESSED\*\* ": Text("a SAS CPORT archive"),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table|head|meta)": Text("a web page or XML"),
}


def format_of(head: bytes) -> Format:
    return next((each for each, signature in _SIGNATURES.items() if re.match(signature, head)), Format.TEXT)


def other_than_a_table(head: bytes) -> Text | None:
    """What the file is, if it is of a kind that is known to hold no table that can be read."""
    return next((what for signature, what in _NOT_TABLES.items() if re.match(signature, head)), None)
