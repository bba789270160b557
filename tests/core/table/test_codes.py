"""Lists of missing codes, as they are typed."""

import pytest
from support.tables import table_with

from core.base.errors import UserError
from core.table.codes import codes_text, typed_codes
from core.table.meaning import CodeRange

TABLE = table_with(x=[1, 2, 99, 4], area=["North", "No, thanks", "North", "North"])


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [
        ("x", "98, 99,99", (98, 99)),
        ("x", "−1，-9..-7", (-1, CodeRange(-9, -7))),
        ("x", "  ", ()),
        ("area", "No, thanks", ("No, thanks",)),
        ("area", 'refused, "No, thanks"', ("refused", "No, thanks")),
    ],
)
def test_a_typed_list_is_read_and_written_back(name, text, codes):
    assert typed_codes(TABLE.named[name], text) == codes
    assert typed_codes(TABLE.named[name], codes_text(codes)) == codes


@pytest.mark.parametrize("text", ["98, x", "nan", "1..", "97-99"])
def test_what_is_no_number_is_refused_for_a_column_of_numbers(text):
    with pytest.raises(UserError, match="is not a number"):
        typed_codes(TABLE.named["x"], text)
