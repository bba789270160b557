"""Numbers that are all followed by one text, and the addresses, codes and levels that look like them."""

import pytest
from support.reading import sentences, table_of_cells, values_of

COUNTS = [3 + place * place % 97 for place in range(60)]


@pytest.mark.parametrize(
    ("form", "unit"),
    [
        ("{}人想看", "人想看"),
        ("{} comments", "comments"),
        ("{} Bewertungen", "Bewertungen"),
        ("{} sold in past week", "sold in past week"),
        ("{} отзывов", "отзывов"),
        ("{} / 100", "/ 100"),
        ("{}/100", "/100"),
    ],
)
def test_a_text_that_all_cells_share_is_their_unit(form, unit):
    table = table_of_cells([*map(form.format, COUNTS), "", "n/a"])

    assert values_of(table.columns[1]) == [*COUNTS, None, None]
    assert table.columns[1].meaning.wording.unit == unit
    assert sentences(table) == [
        f"Numbers are used without the text that follows them in “x”: “{form.format(3)}” was read as 3."
    ]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("7 / 10|10 / 10|0 / 10", [7, 10, 0]),
        ("4/5|3.5/5|5/5", [4, 3.5, 5]),
        ("17 / 23|9 / 23", [17, 9]),
        ("4.3 out of 5 stars|5.0 out of 5 stars", [4.3, 5]),
        ("4,3 von 5 Sternen|3,9 von 5 Sternen", [4.3, 3.9]),
    ],
)
def test_a_score_is_a_number_however_few_its_values(cells, values):
    assert values_of(table_of_cells(cells.split("|") * 10).columns[1]) == values * 10


@pytest.mark.parametrize(
    ("form", "cell", "value"),
    [
        ("{} replies", "1 reply", 1),
        ("{} replies", "1,250 replies", 1250),
        ("{} replies", "0", 0),
        ("{}人想看", "1.2万人想看", 12_000),
        ("{}+ sold", "2K+ sold", 2_000),
        ("{}.5 NTU", "7 NTU", 7),
        ("19{:02}年建", "2004年建", 2004),
    ],
)
@pytest.mark.parametrize("count", [1, 70])
def test_singulars_and_magnitudes_are_read_too(form, cell, value, count):
    column = table_of_cells([*map(form.format, COUNTS), *[cell] * count]).columns[1]

    assert column.missing == 0
    assert values_of(column)[-1] == value


def test_a_percentage_with_a_text_is_a_share_like_any_other():
    table = table_of_cells([f"{count}% off" for count in COUNTS])

    assert values_of(table.columns[1]) == pytest.approx([count / 100 for count in COUNTS])
    assert table.columns[1].meaning.wording.unit == ""
    assert len(table.notices) == 1


def test_a_cell_with_another_text_is_stray():
    table = table_of_cells([*(f"{count} comments" for count in COUNTS), "5 shares"])

    assert values_of(table.columns[1])[-1] is None
    assert table.notices[-1].warning


@pytest.mark.parametrize(
    "form",
    [
        *("{} High St", "{} high street", "{} Kings Mews", "{} rue de la paix", "{}号", "{}号楼", "{}室", "10{}-A"),
        *("10{}AB", "10{} AB", "{} XKZ", "{}p", "{}th", "{}. Platz", "0{} north", "{}@mail.com", "{}.jpg", "{}/2024"),
        *("{}/80", "{}-2024", "{} March", "{} Hauptstraße"),
    ],
)
def test_addresses_and_codes_stay_as_they_are(form):
    assert table_of_cells(list(map(form.format, COUNTS))).columns[1].kind != "number"


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param([f"{1 + place % 8} Bedroom" for place in range(60)], id="levels"),
        pytest.param([f"{place} north" for place in range(60)], id="a counter"),
        pytest.param([f"{40_000 + 371 * place} north" for place in range(60)], id="IDs of one length"),
        pytest.param([f"{1 + 7 * place} Kingsway" for place in range(60)], id="houses"),
        pytest.param([f"{count} {'cats' if count % 2 else 'dogs'}" for count in COUNTS], id="two texts"),
        pytest.param(["1/8", "3/8", "5/8"] * 9, id="fractions"),
        pytest.param(["01/10", "02/10", "09/10"] * 9, id="days"),
    ],
)
def test_levels_and_ids_stay_as_they_are(cells):
    assert table_of_cells(cells).columns[1].kind != "number"
