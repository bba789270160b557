"""Finds tags and attributes in XML with numpy. A parser would make an object of each of a sheet's millions of cells."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from core.base.arrays import Indices, Mask

#: In place of a position or a number that is not there.
ABSENT = -1

#: Spaces around the XML, so that looking before or behind a position needs no check. No name that is sought is longer.
_MARGIN = b" " * 48
#: No place in a sheet, and no style's number, has more digits or letters.
_MOST_DIGITS = 10
_ALPHABET = 26
#: So many bytes are compared in one step.
_WORD_BYTES = 8


def _byte_set(characters: bytes) -> Mask:
    return np.isin(np.arange(256), list(characters))


_IS_SPACE = _byte_set(b" \t\r\n")
_ENDS_A_NAME = _byte_set(b" \t\r\n/>")
_NAME = re.compile(rb"<[^\s/>]*")
_IS_QUOTE = _byte_set(b"\"'")


def cut_before(tag: bytes, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes in blocks that end only where such a tag starts, so that no such element is cut in two."""
    waiting: list[bytes] = []
    for chunk in chunks:
        cut = chunk.rfind(tag)
        if cut < 0:
            waiting.append(chunk)
        else:
            yield b"".join([*waiting, chunk[:cut]])
            waiting = [chunk[cut:]]
    yield b"".join(waiting)


class Tags:
    """A stretch of XML. A tag is given by the position of its "<", and an attribute by that of its value."""

    def __init__(self, xml: bytes) -> None:
        self.xml = b"".join([_MARGIN, xml, _MARGIN])
        self._bytes = np.frombuffer(self.xml, np.uint8)
        # The word that starts at each byte. They overlap, so they take no memory.
        self._words = np.ndarray(len(self.xml) - _WORD_BYTES + 1, "<u8", self.xml, strides=(1,))
        self._starts = np.flatnonzero(self._bytes == ord("<"))
        self._first_letters = self._bytes[self._starts + 1]
        self._equals = np.flatnonzero(self._bytes == ord("="))
        self._last_letters = self._bytes[self._equals - 1]
        self._equals_by_name: dict[bytes, Indices] = {}

    def named(self, name: bytes) -> Indices:
        """The opening tags of this name, in order."""
        tags = self._starts[self._first_letters == name[0]]
        tags = tags[self.start_with(tags + 2, name[1:])]
        return tags[_ENDS_A_NAME[self._bytes[tags + 1 + len(name)]]]

    def attribute(self, tags: Indices, name: bytes) -> Indices:
        """For each of these tags, its attribute of this name, or `ABSENT`."""
        values = np.full(len(tags), ABSENT)
        equals = self._equals_after(name)
        if len(tags) and len(equals):
            following = equals[np.searchsorted(equals, tags).clip(max=len(equals) - 1)]
            is_ours = following > tags
            # Mostly it stands so near that no other tag can have started.
            far = np.flatnonzero(following - tags > len(name) + len("<c><c"))
            is_ours[far] = self._starts[np.searchsorted(self._starts, following[far]) - 1] == tags[far]
            values[is_ours] = following[is_ours] + len('="')
        return values

    def _equals_after(self, name: bytes) -> Indices:
        """The equals signs of all attributes of this name."""
        if name not in self._equals_by_name:
            equals = self._equals[self._last_letters == name[-1]]
            equals = equals[_IS_SPACE[self._bytes[equals - len(name) - 1]] & _IS_QUOTE[self._bytes[equals + 1]]]
            self._equals_by_name[name] = equals[self.start_with(equals - len(name), name[:-1])]
        return self._equals_by_name[name]

    def following(self, tags: Indices) -> Indices:
        """The tag that comes next after each of these, which for one with children is its first."""
        return self._starts[np.searchsorted(self._starts, tags, "right").clip(max=len(self._starts) - 1)]

    def after_name(self, tag: int) -> int:
        """Where an attribute can be added to one tag."""
        name = _NAME.match(self.xml, tag)
        assert name
        return name.end()

    def after_element(self, tag: int) -> int:
        """Where one element ends, which holds no other of its name."""
        after_name = self.after_name(tag)
        end = self.xml.index(b">", after_name) + 1
        if self.xml.endswith(b"/>", tag, end):
            return end
        closing = self.xml.index(b"</" + self.xml[tag + 1 : after_name], end)
        return self.xml.index(b">", closing) + 1

    def start_with(self, positions: Indices, text: bytes) -> Mask:
        """At which positions this text stands."""
        is_found = positions != ABSENT
        for offset in range(0, len(text), _WORD_BYTES):
            part = text[offset : offset + _WORD_BYTES]
            wanted_bits = np.uint64(2 ** (8 * len(part)) - 1)
            is_found &= self._words[positions + offset] & wanted_bits == int.from_bytes(part, "little")
        return is_found

    def text(self, value: int) -> str:
        """One attribute's value, as it is written."""
        quote = self.xml[value - 1]
        return self.xml[value : self.xml.index(quote, value)].decode()

    def integers(self, positions: Indices, default: int = ABSENT) -> Indices:
        """The whole numbers that start at these positions."""
        numbers, ends = self.digits(positions)
        return np.where(ends > positions, numbers, default)

    def digits(self, positions: Indices) -> tuple[Indices, Indices]:
        """The value of the digits at each position, and the position after them."""
        return self._count(positions, first=ord("0"), base=10, least=0)

    def letters(self, positions: Indices) -> tuple[Indices, Indices]:
        """The value of the capitals at each position, where A is 1 and AA is 27, and the position after them."""
        return self._count(positions, first=ord("A"), base=_ALPHABET, least=1)

    def _count(self, positions: Indices, *, first: int, base: int, least: int) -> tuple[Indices, Indices]:
        numbers = np.zeros(len(positions), np.int64)
        ends = positions.copy()
        for _ in range(_MOST_DIGITS):
            # A byte below the first wraps around to a large one. `ABSENT` points into the margin.
            digit = self._bytes[ends] - np.uint8(first)
            is_digit = digit < base
            if not is_digit.any():
                break
            numbers = np.where(is_digit, numbers * base + digit + least, numbers)
            ends += is_digit
        return numbers, ends

    def edited(self, edits: Iterable[tuple[int, int, bytes]]) -> bytes:
        """The XML with other bytes from each start to each end."""
        pieces = []
        done = len(_MARGIN)
        for start, end, replacement in sorted(edits):
            pieces += [self.xml[done:start], replacement]
            done = end
        pieces.append(self.xml[done : -len(_MARGIN)])
        return b"".join(pieces)


def parents(tags: Indices, children: Indices) -> Indices:
    """For each child, the place among these tags of the last one before it, or `ABSENT`."""
    return np.searchsorted(tags, children) - 1
