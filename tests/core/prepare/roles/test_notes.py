"""Notes on how a figure was measured are not clustered on."""

import pytest
from support.roles import around, drawn, with_role

NOTES = ("ignore", "Notes on the figures")


@pytest.mark.parametrize("name", ["TEMP_ATTRIBUTES", "temp_qc", "Temp quality flag", "TempImputed"])
@pytest.mark.parametrize("codes", [[23, 24], ["A", "E"]])
def test_notes_beside_their_figures_are_set_aside(name, codes):
    assert with_role(NOTES, {"TEMP": around(15), name: drawn(codes)}) == [name]


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param({"Pool area": around(15), "Pool QC": drawn([1, 2, 3])}, id="no such figure"),
        pytest.param({"Product": drawn(["A", "B"]), "Product attributes": drawn([1, 2, 3])}, id="of a category"),
        pytest.param({"Income": around(15), "Income imputed": around(15)}, id="the figures again"),
        pytest.param({"%": around(15), "Attributes": drawn([1, 2, 3])}, id="the word alone"),
    ],
)
def test_other_columns_with_those_words_are_not(columns):
    assert with_role(NOTES, columns) == []
