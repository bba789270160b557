"""A column's different values as a filter compares them, with how often each occurs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask
from core.base.formatting import LARGEST_PLAIN
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.steps.operands import Operand
from core.steps.plan import Field
from core.steps.steps import Value
from core.steps.texts import key_of
from core.table.dates import as_date
from core.table.table import number_as_level

LISTING = Progress(Text("Counting the values…"), 0.0)


@dataclass(frozen=True, eq=False, kw_only=True)
class ValueList:
    """The blank comes first, if there is one, and then the values in ascending order.

    They stay in Arrow, since a column of IDs may have millions.
    """

    field: Field
    #: As a filter names them, with null for the blank.
    values: pa.Array
    counts: Indices
    #: Which of them the filter that is being edited names.
    is_named: Mask
    #: The words for codes, by place.
    labels: Mapping[int, str]
    #: What a search looks through, in lower case.
    searched: pa.Array

    @property
    def column(self) -> str:
        return self.field.name

    def __len__(self) -> int:
        return len(self.values)

    def value(self, place: int) -> Value | None:
        value: Value | None = self.values[place].as_py()
        return value

    def label(self, place: int) -> str:
        """As it is spoken of."""
        return self.labels.get(place) or _written(self.value(place), self.field)

    def title(self, place: int) -> str:
        """Its label, and the code that the label stands for."""
        written = _written(self.value(place), self.field)
        label = self.labels.get(place, written)
        return written if label == written else f"{label} ({written})"

    def commonest(self, most: int) -> list[int]:
        """Their places, from the commonest."""
        places: list[int] = np.argsort(-self.counts, kind="stable")[:most].tolist()
        return places

    def matching(self, text: str) -> Indices:
        """The places of those whose label or value holds a text, in any case."""
        wanted = pc.utf8_lower(text.strip()).as_py()
        if not wanted:
            return np.arange(len(self))
        return np.flatnonzero(pc.match_substring(self.searched, wanted).to_numpy(zero_copy_only=False))


def list_values(operand: Operand, labels: Mapping[Value, str], named: Sequence[Value | None] = ()) -> Task[ValueList]:
    """`labels` are the words for codes. Any of `named` that the column lacks is listed too, so that it is not lost."""
    yield LISTING
    field = operand.field
    encoded = operand.encoded
    yield LISTING
    # A blank's code is -1, so it comes first.
    blank = pa.nulls(1, encoded.keys.type)
    keys = pa.concat_arrays([blank, encoded.keys])
    values = pa.concat_arrays([blank, encoded.shown])
    counts = np.bincount(encoded.codes + 1, minlength=len(keys))

    named_by_key = _by_key(named, field)
    named_keys = pa.array(list(named_by_key), keys.type)
    absent = named_keys.filter(pc.invert(pc.is_in(named_keys, keys)))
    keys = pa.concat_arrays([keys, absent])
    values = pa.concat_arrays([values, pa.array([named_by_key[key] for key in absent.to_pylist()], values.type)])
    counts = np.append(counts, np.zeros(len(absent), counts.dtype))
    is_named = pc.is_in(keys, named_keys).to_numpy(zero_copy_only=False)

    first = 0 if counts[0] or is_named[0] else 1
    label_at = _labels_by_place(keys[first:], labels, field)
    return ValueList(
        field=field,
        values=values[first:],
        counts=counts[first:],
        is_named=is_named[first:],
        labels=label_at,
        searched=_searched(values[first:], label_at, field),
    )


def _by_key(values: Sequence[Value | None], field: Field) -> dict[Value | None, Value | None]:
    """Text among numbers, or a number among text, is a value of a column that has changed since, and is passed over."""
    by_key: dict[Value | None, Value | None] = {}
    for value in values:
        if value is None:
            by_key[None] = None
        elif isinstance(value, str) and field.type == "text":
            by_key[key_of(value, field)] = value
        elif not isinstance(value, str) and field.type != "text":
            by_key[value] = value
    return by_key


def _labels_by_place(keys: pa.Array, labels: Mapping[Value, str], field: Field) -> dict[int, str]:
    code_of_key = _by_key(list(labels), field)
    places = pc.index_in(pa.array(list(code_of_key), keys.type), keys).to_pylist()
    found = zip(places, code_of_key.values(), strict=True)
    return {place: labels[code] for place, code in found if place is not None and code is not None}


def _searched(values: pa.Array, labels: Mapping[int, str], field: Field) -> pa.Array:
    if field.type == "date":
        values = values.cast(pa.int32()).cast(pa.date32())
    elif field.type == "number" and _are_whole(values):
        # As a double, an ID of eleven digits or more would be written with an exponent.
        values = values.cast(pa.int64())
    texts = pc.fill_null(values.cast(pa.string()), tr("(blank)"))
    if labels:
        places = sorted(labels)
        labelled = pa.array([f"{labels[place]} ({texts[place]})" for place in places])
        texts = pc.replace_with_mask(texts, np.isin(np.arange(len(texts)), places), labelled)
    return pc.utf8_lower(texts)


def _are_whole(values: pa.Array) -> bool:
    numbers = values.drop_null().to_numpy()
    return bool(((numbers % 1 == 0) & (np.abs(numbers) < LARGEST_PLAIN)).all())


def _written(value: Value | None, field: Field) -> str:
    if value is None:
        return tr("(blank)")
    if isinstance(value, str):
        return value
    return as_date(value) if field.type == "date" else number_as_level(value)
