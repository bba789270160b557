"""How the numbers that a formula made are shown."""

import numpy as np
import pyarrow as pa
import pytest

from core.table.table import Column
from rimegui.widgets.made_numbers import MadeNumbers


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([2023, 2024, np.nan], ["2023", "2024", ""]),
        ([950, 12_000], ["950", "12,000"]),
        ([1234.5678, 20, -0.001], ["1,234.57", "20.00", "0.00"]),
        ([0.00123456, 0.002, 0], ["0.00123", "0.00200", "0.00000"]),
        ([0, np.nan], ["0", ""]),
    ],
)
def test_a_column_has_the_decimals_that_its_typical_value_needs(values, shown):
    cells = pa.chunked_array([list(map(str, values))])
    numbers = MadeNumbers(Column("Made", "number", cells, values=np.array(values, float)))

    assert [numbers.text(row) for row in range(len(values))] == shown
