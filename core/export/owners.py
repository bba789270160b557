"""How many of a stepped table's rows have a value. It counts customers and not lines, of which one may have many."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Mask
from core.model.step_columns import last_keys, made_columns
from core.steps.groups import groups_by
from core.steps.inputs import AS_READ
from core.steps.operands import SourceOperand
from core.steps.stepped_table import SteppedTable


class Owners:
    def __init__(self, table: SteppedTable) -> None:
        self._table = table
        readings = table.plan.stepping.readings
        #: The source's columns as the steps read them, with all their lines.
        self.inputs: Mapping[str, SourceOperand] = {
            name: SourceOperand(field=field, column=table.lines.named[name], reading=readings.get(name, AS_READ))
            for name, field in table.plan.inputs.items()
        }
        self._counts: dict[str, Indices] = {}

    def of_lines(self, is_taken: Mask) -> int:
        return len(np.unique(self._owner_of_line[is_taken]))

    def of_values(self, name: str) -> Indices:
        """For each of an input's encoded values."""
        if name not in self._counts:
            encoded = self.inputs[name].encoded
            self._counts[name] = self.of_codes(encoded.codes, len(encoded))
        return self._counts[name]

    def of_codes(self, codes: Labels, count: int) -> Indices:
        """For each of so many codes. A line may have -1, which is none."""
        has_code = codes >= 0
        pairs = np.unique((self._owner_of_line[has_code].astype(np.int64) + 1) * count + codes[has_code])
        return np.bincount(pairs % max(count, 1), minlength=count)

    @cached_property
    def _owner_of_line(self) -> Labels:
        """A line that a filter left out has no row, but still its key. Those of no known owner count as one's."""
        plan = self._table.plan
        if not plan.layouts:
            return np.arange(self._table.lines.rows, dtype=np.int32)
        keys = last_keys(plan, plan.inputs.keys() - made_columns(plan))
        if not keys:
            return self._table.row_of_line
        return groups_by([self.inputs[name].encoded for name in keys]).of_line
