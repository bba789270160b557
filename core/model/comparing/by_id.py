"""Pairs the rows of two tables by their IDs, however those are written, and sets aside any that are in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask
from core.base.errors import UserError
from core.base.formatting import listing, quoted_listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.model.comparing.id_columns import MATCHING, IdColumns
from core.model.comparing.pairing import UNMATCHED, Pairing, with_remaining
from core.steps.stepped_table import NOWHERE
from core.table.cells import flags, is_one_of, matches
from core.table.table import BLANKS, Table

#: No cell has this between the parts of an ID.
_SEPARATOR = "\x1f"
_EXAMPLES = 3
#: Under this share of the smaller table's rows, the matches may be chance.
_FEW_MATCHES = 0.1
#: What spreadsheets and databases do to an ID that is a number, each with the pattern that undoes it.
_GROUPED = r"^\d{1,3}([,.']\d{3})+$"
_PADDED = r"^'?0*(\d+)([.,]00?)?$"


@dataclass(frozen=True, eq=False)
class _Ids:
    """Those of both tables, end to end. Equal codes stand for equal IDs."""

    #: How many rows the first table has.
    cut: int
    written: pa.ChunkedArray
    #: By the spelling, and by what spellings of one ID share.
    exact: Indices
    loose: Indices
    is_blank: Mask

    def are_shared(self, codes: Indices) -> Mask:
        """For each row, whether its code is that of several rows in either table."""
        size = int(codes.max()) + 1
        most = np.maximum(*(np.bincount(part, minlength=size) for part in np.split(codes, [self.cut])))
        return np.asarray(most[codes] > 1)

    def examples(self, is_meant: Mask) -> str:
        first = pc.unique(self.written.filter(is_meant))[: _EXAMPLES + 1].to_pylist()
        quoted = quoted_listing(map(_readable, first[:_EXAMPLES]))
        return quoted + "…" if len(first) > _EXAMPLES else quoted

    def at(self, place: int) -> str:
        return _readable(self.written[place].as_py())


def pair_by_id(before: Table, after: Table, columns: IdColumns) -> Task[Pairing]:
    """Case, spaces and leading zeros do not count, unless they are all that tells two rows of one table apart."""
    if len(columns.before) != len(columns.after):
        raise UserError(Text("The ID must be made of as many columns in one table as in the other."))
    ids = yield from _read_ids(before, after, columns)
    is_repeated = ids.are_shared(ids.exact) & ~ids.is_blank
    yield MATCHING
    is_usable = ~(ids.is_blank | is_repeated)
    if not is_usable.any():
        raise UserError(
            Text(
                "{columns} cannot tell the rows apart: every value is blank or repeated. Choose another ID column.",
                columns=quoted_listing(columns.before),
            )
        )
    has_look_alike = ids.are_shared(ids.loose) & is_usable
    yield MATCHING

    codes = np.where(has_look_alike, ids.exact + ids.loose.max() + 1, ids.loose)
    partners = _partners(codes, is_usable, ids.cut)
    is_in_doubt = has_look_alike & (partners == NOWHERE)
    partners[is_in_doubt | ~is_usable] = UNMATCHED
    yield MATCHING
    notices = (
        *_blank_notices(ids, columns),
        *_doubt_notices(ids, is_repeated=is_repeated, is_in_doubt=is_in_doubt),
        *_match_notices(ids, partners[ids.cut :]),
    )
    return with_remaining(partners[ids.cut :], instead=partners[: ids.cut], notices=notices)


def _read_ids(before: Table, after: Table, columns: IdColumns) -> Task[_Ids]:
    written = []
    loosened = []
    is_blank = np.zeros(before.rows + after.rows, bool)
    for name, own_name in zip(*columns, strict=True):
        chunks = [*before.named[name].cells.chunks, *after.named[own_name].cells.chunks]
        cells = pc.utf8_trim_whitespace(pa.chunked_array(chunks, pa.string()))
        is_blank |= is_one_of(cells, BLANKS)
        yield MATCHING
        written.append(cells)
        loosened.append((yield from _loosened(cells)))
    whole = _joined(written)
    exact = _codes(whole)
    yield MATCHING
    return _Ids(cut=before.rows, written=whole, exact=exact, loose=_codes(_joined(loosened)), is_blank=is_blank)


def _loosened(cells: pa.ChunkedArray) -> Task[pa.ChunkedArray]:
    """From the text, and not from the values: one table may have read as numbers what the other read as text."""
    if not flags(pc.string_is_ascii(cells)).all():
        cells = pc.utf8_normalize(cells, "NFKC")
        yield MATCHING
    cells = pc.replace_substring_regex(pc.utf8_lower(cells), r"\s", "")
    yield MATCHING
    if (is_grouped := matches(cells, _GROUPED)).any():
        cells = pc.if_else(is_grouped, pc.replace_substring_regex(cells, r"\D", ""), cells)
    yield MATCHING
    # Replacing is slow, and finding out that there is nothing to replace is not.
    if matches(cells, r"^['0]|[.,]00?$").any():
        cells = pc.replace_substring_regex(cells, _PADDED, r"\1")
    return cells


def _joined(parts: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    return parts[0] if len(parts) == 1 else pc.binary_join_element_wise(*parts, _SEPARATOR)


def _codes(texts: pa.ChunkedArray) -> Indices:
    return np.asarray(pc.dictionary_encode(texts.combine_chunks()).indices.to_numpy(), np.int64)


def _partners(codes: Indices, is_usable: Mask, cut: int) -> Indices:
    """For each row of both tables, the row of the other that has its code."""
    partners = np.full(len(codes), NOWHERE)
    first, second = slice(None, cut), slice(cut, None)
    for own, other in ((first, second), (second, first)):
        row_of_code = np.full(int(codes.max()) + 1, NOWHERE)
        rows = np.flatnonzero(is_usable[other])
        row_of_code[codes[other][rows]] = rows
        partners[own] = row_of_code[codes[own]]
    return partners


def _blank_notices(ids: _Ids, columns: IdColumns) -> Iterator[Notice]:
    if blanks := int(ids.is_blank.sum()):
        text = plural(
            "{n:,} row has no {columns}, so it is not matched.",
            "{n:,} rows have no {columns}, so they are not matched.",
            blanks,
            columns=quoted_listing(columns.after),
        )
        yield Notice(text, warning=True)


def _doubt_notices(ids: _Ids, *, is_repeated: Mask, is_in_doubt: Mask) -> Iterator[Notice]:
    if is_repeated.any():
        text = plural(
            "{n:,} ID is on several rows of one table, so no row that has it is matched ({rows:,} in all): {ids}",
            "{n:,} IDs are on several rows of one table, so no row that has one is matched ({rows:,} in all): {ids}",
            int(np.count_nonzero(np.bincount(ids.exact[is_repeated]))),
            rows=int(is_repeated.sum()),
            ids=ids.examples(is_repeated),
        )
        yield Notice(text, warning=True)
    if is_in_doubt.any():
        text = plural(
            "{n:,} row is not matched, since its ID differs from others only in case, spaces or zeros: {ids}",
            "{n:,} rows are not matched, since their IDs differ from others only in case, spaces or zeros: {ids}",
            int(is_in_doubt.sum()),
            ids=ids.examples(is_in_doubt),
        )
        yield Notice(text, warning=True)


def _match_notices(ids: _Ids, origins: Indices) -> Iterator[Notice]:
    """`origins` are the partners of the second table's rows."""
    matched = np.flatnonzero(origins >= 0)
    if not len(matched):
        yield Notice(Text("No ID is in both tables. Is this the right column?"), warning=True)
    elif len(matched) < _FEW_MATCHES * min(ids.cut, len(origins)):
        text = plural(
            "Only {n:,} ID is in both tables. Is this the right column?",
            "Only {n:,} IDs are in both tables. Is this the right column?",
            len(matched),
        )
        yield Notice(text, warning=True)
    respelt = matched[ids.exact[origins[matched]] != ids.exact[ids.cut + matched]]
    if len(respelt):
        text = plural(
            "{n:,} ID is matched although it is written differently: “{before}” and “{after}”.",
            "{n:,} IDs are matched although they are written differently, such as “{before}” and “{after}”.",
            len(respelt),
            before=ids.at(int(origins[respelt[0]])),
            after=ids.at(ids.cut + int(respelt[0])),
        )
        yield Notice(text)


def _readable(written: str) -> str:
    return shorten(listing(written.split(_SEPARATOR)))
