"""Finds the damage in an SPSS file on which ReadStat ends the whole process: value labels for no variable."""

import io
import math
import struct

_HEADER_BYTES = 176
#: The header's number here is 2 or 3, which shows the byte order.
_LAYOUT_CODE = 64
_VARIABLE = 2
_VALUE_LABELS = 3
_DOCUMENT = 6
#: The width that marks a variable record as only the next eight bytes of a long text.
_CONTINUATION = -1
_VALUE_BYTES = 8
_DOCUMENT_LINE_BYTES = 80


def has_stray_labels(data: bytes) -> bool:
    """Any other damage is left for ReadStat to find."""
    try:
        return _Dictionary(data).has_stray_labels()
    except struct.error:
        return False


class _Dictionary:
    def __init__(self, data: bytes) -> None:
        self._file = io.BytesIO(data)
        self._file.seek(_HEADER_BYTES)
        self._order = "<" if data[_LAYOUT_CODE : _LAYOUT_CODE + 1] in (b"\2", b"\3") else ">"

    def has_stray_labels(self) -> bool:
        variables = set()
        place = 1
        while (record := self._take("i")) in (_VARIABLE, _VALUE_LABELS, _DOCUMENT):
            if record == _VARIABLE:
                width = self._take_variable()
                if width > _CONTINUATION:
                    variables.add(place)
                    # A number has the width 0, and a text takes a place for each eight bytes.
                    place += max(1, math.ceil(width / _VALUE_BYTES))
            elif record == _DOCUMENT:
                self._skip(_DOCUMENT_LINE_BYTES * self._take("I"))
            elif (owners := self._take_labels()) and variables.isdisjoint(owners):
                return True
        return False

    def _take_variable(self) -> int:
        """Returns its width."""
        width = self._take("i")
        has_label = self._take("i")
        # Two display formats and the name follow.
        missing_values = abs(self._take("i16x"))
        if has_label:
            self._skip(self._take("I"), padded_to=4)
        self._skip(_VALUE_BYTES * missing_values)
        return width

    def _take_labels(self) -> list[int]:
        """Returns the places, from 1, of the variables that they are for."""
        for _ in range(self._take("I")):
            length = self._take("8xB")
            # The padding counts the byte that gave the length.
            self._file.seek(-1, io.SEEK_CUR)
            self._skip(1 + length, padded_to=_VALUE_BYTES)
        return [self._take("i") for _ in range(self._take("4xI"))]

    def _take(self, layout: str) -> int:
        """The one number in the next bytes, which are laid out as `struct` is told."""
        layout = self._order + layout
        return int(struct.unpack(layout, self._file.read(struct.calcsize(layout)))[0])

    def _skip(self, count: int, padded_to: int = 1) -> None:
        self._file.seek(count + -count % padded_to, io.SEEK_CUR)
