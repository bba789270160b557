"""A cluster's size as it is typed: a number, or a percentage of the whole."""

import re
import unicodedata
from typing import NamedTuple

from core.base.errors import UserError
from core.base.text import Text

_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_PLAIN = re.compile(r"(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?")


class Size(NamedTuple):
    value: float
    is_percentage: bool = False

    def of(self, total: float) -> float:
        return self.value * total / 100 if self.is_percentage else self.value


def read_size(typed: str) -> Size:
    """A comma groups thousands where it can, and is otherwise a decimal mark."""
    text = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    number = text.removesuffix("%")
    if _GROUPED.fullmatch(number):
        number = number.replace(",", "")
    if not _PLAIN.fullmatch(number):
        raise UserError(
            Text("“{value}” is not a size: give a number, such as 80, or a percentage, such as 5%.", value=typed)
        )
    size = Size(float(number.replace(",", ".")), is_percentage=text.endswith("%"))
    if size.is_percentage and size.value > 100:
        raise UserError(Text("A cluster cannot have {value} of the whole.", value=typed))
    return size
