"""Numbers with flags, magnitudes and units, and the labels that only look like them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import sentences, table_of_cells, values_of
from support.tables import DATA, read, table_with

from core.base import vocabulary
from core.readers.values.units import key_of, magnitudes, unit_of

FIGURES = [str(40.5 + 3 * place) for place in range(15)]


def column_in(cells, **options):
    return table_of_cells(cells, **options).columns[1]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(cell, 71.2) for cell in ("71.2 p", "71.2 be", "71.2p", "71.2 E", "71.2*", "71.2 **", "71.2†", "71.2¹")],
        *[(cell, 45) for cell in ("45 (e)", "45(p)", "45[1]", "45 [note 2]", "45[1][2]", "45 est.", "<45", "≥ 45")],
        ("-3.5 p", -3.5),
        ("1,250.5 bep", 1250.5),
        ("250,000+", 250_000),
        ("±1,200", 1_200),
        ("+/-950", 950),
    ],
)
def test_a_flagged_figure_is_its_number(cell, value):
    table = table_of_cells([*FIGURES, cell])

    assert values_of(table.columns[1])[-1] == value
    assert sentences(table) == [f"Figures with a flag, such as “{cell}”, are used without it: “x”."]
    assert not table.notices[0].warning


@pytest.mark.parametrize("mark", [":", ": c", ": @C", "(X)", "(D)", "*****", "[c]"])
def test_a_mark_for_a_withheld_figure_is_blank_even_where_most_cells_have_it(mark):
    table = table_of_cells(["1.5", "2.5", "4", *[mark] * 9])

    assert values_of(table.columns[1]) == [1.5, 2.5, 4, *[None] * 9]
    assert sentences(table) == [f"Marks such as “{mark}” count as blank: “x”."]


def test_one_notice_tells_of_the_flags_of_all_columns():
    table = read(DATA / "wild" / "stat_flags.tsv")

    assert [column.missing for column in table.columns[1:]] == [3, 2, 2]
    assert [sum(filter(None, values_of(column))) for column in table.columns[1:]] == pytest.approx(
        [1386.6, 1393.0, 1594.1]
    )
    assert sentences(table) == [
        "Figures with a flag, such as “73.0 e”, are used without it, and marks such as “:” count as blank: "
        "“2021”, “2022”, “2023”."
    ]


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        ("78.6 p|79.9 p|86.2 p", [78.6, 79.9, 86.2], ""),
        ("5.2 b|4.1|3.3 d|7.5 s", [5.2, 4.1, 3.3, 7.5], ""),
        ("12.5% p|13.1%|9.9%*", [0.125, 0.131, 0.099], ""),
        ("71,2 p|73,0 be|64,5 e", [71.2, 73, 64.5], ""),
        ("$900 K|$1.2 M|$3bn|$500|($2.5M)|-$4k", [9e5, 1.2e6, 3e9, 500, -2.5e6, -4e3], "$"),
        ("$1.2 b|$3.5 b", [1.2e9, 3.5e9], "$"),
        ("£12m|£7m|£9m", [12e6, 7e6, 9e6], "£"),
        ("950|1.2k|3.4M|12", [950, 1200, 3.4e6, 12], ""),
        ("1.2m|900k|3.4m", [1.2e6, 9e5, 3.4e6], ""),
        ("50k|60k|75k|42k|90k|120k|33k", [5e4, 6e4, 7.5e4, 4.2e4, 9e4, 1.2e5, 3.3e4], ""),
        ("1.5 million|2 Billion|3 thousand", [1.5e6, 2e9, 3e3], ""),
        ("2,5 Mio. €|900 Tsd. €|1,2 Mrd. EUR|750 €", [2.5e6, 9e5, 1.2e9, 750], "€"),
        ("500 TEUR|20 TEUR|300 €", [5e5, 2e4, 300], "€"),
        ("₹45 Lakh|₹1.2 Cr", [4.5e6, 1.2e7], "₹"),
        ("3.2万|1.5亿|8500", [32_000, 1.5e8, 8500], ""),
        ("3.2万元|1.5亿元|8500元", [32_000, 1.5e8, 8500], "元"),
        ("1.5亿美元|3万美元", [1.5e8, 3e4], "美元"),
        ("3.2万人|500人|1.1万人", [32_000, 500, 11_000], "人"),
        ("1,5 млн руб.|900 тыс. руб.", [1.5e6, 9e5], "руб"),
        ("40 kg|900 g|41.5 KG|38kg|2 kg|0", [40, 0.9, 41.5, 38, 2, 0], "kg"),
        ("1.75 m|180 cm|1.62 m", [1.75, 1.8, 1.62], "m"),
        ("12 m|30 m|7 m", [12, 30, 7], "m"),
        ("1,5 kg|2,25 kg|500 g", [1.5, 2.25, 0.5], "kg"),
        ("12 km/h|30 km/h|10 mph", [12, 30, 16.09344], "km/h"),
        ("150 lbs|160 lbs|8 oz", [150, 160, 0.5], "lbs"),
        ("1.2K views|3M views|950 views", [1_200, 3e6, 950], "views"),
        ("Rs. 500|Rs. 1.5 Lakh", [500, 150_000], "Rs"),
        ("5'11\"|6' 1''|6'|5’4”|5 ft 9.5 in", [71, 73, 72, 64, 69.5], "in"),
        ("35岁|41岁|22岁", [35, 41, 22], "岁"),
        ("1200 sq ft|900 sq. ft.|1450 sqft", [1200, 900, 1450], "sq ft"),
        ("85 m²|120 m2|60 m²", [85, 120, 60], "m²"),
        (" 36 months| 60 months| 36 months|2 years", [36, 60, 36, 24], "months"),
        ("-3.5 °C|21 °C", [-3.5, 21], "°C"),
        ("95 mg/dl|110 mg/dl", [95, 110], "mg/dl"),
        ("$12/hr|$15.50/hr", [12, 15.5], "$/hr"),
        ("72|65.5|80 kg|77|69", [72, 65.5, 80, 77, 69], "kg"),
        ("$5|$7.50|USD 9", [5, 7.5, 9], "$"),
        ("5 kr.|7 kr.", [5, 7], "kr"),
        ("5%|7%", [0.05, 0.07], ""),
    ],
)
def test_a_column_s_amounts_and_its_unit(cells, values, unit):
    table = table_of_cells(cells)

    assert values_of(table.columns[1]) == pytest.approx(values)
    assert table.columns[1].meaning.wording.unit == unit
    assert table.columns[1].cells.to_pylist() == cells.split("|")
    assert not any(notice.warning for notice in table.notices)


@pytest.mark.parametrize(
    "cells",
    [
        *("3B|12A|14C|22K|31M|9F|7B", "3B|12B|14B|7B|8B|9B|22B|31B", "4K|8K|2K", "720p|1080p|2160p", "720p|1080p|4K"),
        *("5G|4G|3G", "1st|2nd|3rd|4th", "2nd|3rd", "2 Bedroom|3 Bedroom", "2 bed|3 bed", "12 High Street|3 Mill Lane"),
        *("S|M|L", "0|1|2|3+", "3*|4*|5*", "20s|30s|40s", "<=50K|>50K", "<18|18-24|25-34|65+", "1.1a|1.1b|1.2a|2.3c"),
        *("10+ years|< 1 year|2 years|3 years", "1.5T|2.0T|3.0T", "1.5T|2.0L", "25M|31F|40M|52F", "10²|10³|10⁴"),
        *("1 (Agree)|2 (Neutral)", "12.3 (4.5)|11.1 (3.9)", "12 kg|3 L|4 L|5 kg", "20 °C|68 °F", "*|**|***"),
        *("5-10 kg|10-20 kg", "8 am|5 pm", "6'18\"|5'02\"|5'47\"", "4x4|4x2", "1 year|2 years|Monthly"),
    ],
)
def test_labels_that_start_with_digits_stay_labels(cells):
    table = table_of_cells(cells.split("|") * 5)

    assert table.columns[1].kind == "category"
    assert sentences(table) == []


@pytest.mark.parametrize(
    ("others", "cell"),
    [
        pytest.param(range(1, 200, 7), "12b", id="a house number"),
        pytest.param(range(1, 200, 7), "12 a", id="a house number with a space"),
        pytest.param(range(1, 200, 7), "3B", id="a flat"),
        pytest.param(range(1, 30), "5K", id="far too large"),
        pytest.param([1.1, 1.25, 0.8, 2.4] * 4, "900 g", id="grams among kilograms without their unit"),
        pytest.param([f"£{price}.50" for price in range(20)], "50p", id="pence among pounds"),
        pytest.param([f"{weight} kg" for weight in range(20)], "3 L", id="a unit that does not convert"),
        pytest.param([f"{size}.5 Mio. €" for size in range(20)], "3 Mio. $", id="another currency"),
    ],
)
def test_a_cell_that_does_not_fit_its_column_is_stray_text(others, cell):
    table = table_of_cells([*others, cell])

    assert values_of(table.columns[1])[-1] is None
    assert table.columns[1].missing == 1
    assert table.notices[-1].warning
    assert f"“{cell}”" in sentences(table)[-1]


def test_one_notice_says_what_was_converted():
    table = table_with(firm="abc", worth=["$5", "$900 K", "$1.2 M"], mass=["900 g", "1 kg", "2 kg"], age=["3岁"] * 3)

    assert sentences(table) == ["Amounts were brought to one unit in “worth”, “mass”: “$900 K” was read as 900,000."]


@pytest.mark.parametrize("cells", ["$5|€7|$9", "$1.2M|€3M|$2M", ["$5"] * 3_001 + ["7 €"] + ["$6"] * 2_000])
def test_mixed_currencies_bring_a_warning(cells):
    notice = table_of_cells(cells).notices[0]

    assert str(notice) == "“x” mixes currencies, which were not converted: $, €."
    assert notice.warning


def test_a_flag_far_down_a_long_column_is_found():
    cells = [str(row / 4) for row in range(6_000)]
    cells[4_321] = "7.5 p"

    table = table_of_cells(cells)

    assert table.columns[1].values[4_321] == 7.5
    assert "“7.5 p”" in sentences(table)[0]


def test_the_shared_valuations_are_in_dollars():
    column = read(DATA / "wild" / "units.csv").named["Valuation"]

    assert values_of(column)[:3] == pytest.approx([18.4e6, 34.4e6, 9.8e6])


@given(
    amounts=st.lists(
        st.tuples(st.integers(1, 9_999), st.sampled_from([("", 1), ("k", 1e3), (" M", 1e6), (" billion", 1e9)])),
        min_size=1,
        max_size=30,
    ),
    decimal=st.sampled_from(".,"),
)
def test_any_mix_of_magnitudes_comes_out_right(amounts, decimal):
    cells = [f"€{tenths / 10}{word}".replace(".", decimal) for tenths, (word, _) in amounts]

    values = values_of(column_in(cells, separator=";"))

    assert values == pytest.approx([tenths / 10 * size for tenths, (_, size) in amounts])


@pytest.mark.parametrize(("kind", "is_known"), [("units.unit", unit_of), ("units.magnitude", magnitudes().get)])
def test_each_spelling_in_the_vocabulary_has_one_meaning(kind, is_known):
    meanings = {}
    for entry in vocabulary.words(kind):
        spellings, _, size = entry.partition(" = ")
        for spelling in spellings.split(" | "):
            meanings.setdefault(key_of(spelling), set()).add(size)

    assert all(map(is_known, meanings))
    assert {spelling: sizes for spelling, sizes in meanings.items() if len(sizes) > 1} == {}


@pytest.mark.parametrize(("ranges", "kind"), [(2, "number"), (5, "category")])
def test_amounts_among_many_ranges_are_levels_as_those_are(ranges, kind):
    weights = [f"{figure} kg" for figure in FIGURES * 2]

    assert column_in(weights + ["5-10 kg"] * ranges).kind == kind
