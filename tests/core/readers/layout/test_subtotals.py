"""The lines that a spreadsheet's Subtotal command or a pivot table puts after each group, or before it."""

import pytest
from support.reading import rows_of, sentences, values_of
from support.tables import table_of

from core.readers.layout import subtotals

HEADER = "Customer,Invoice,Date,Amount\n"
GROUPS = {
    "Ann": ["11,2024-09-01,60.5"],
    "Bob": ["12,2024-09-21,6", "13,2024-12-25,8.25"],
    "Cy": ["14,2024-01-26,25", "15,2024-01-29,-25"],
    "Di": ["16,2024-02-24,5", "17,2024-02-25,7", "18,2024-02-26,9"],
}
SUMS = {"Ann": 60.5, "Bob": 14.25, "Cy": 0, "Di": 21}
AMOUNTS = [60.5, 6, 8.25, 25, -25, 5, 7, 9]


def log_with(label, sums=SUMS, shape="{lines}{total}"):
    groups = [
        shape.format(
            lines="".join(f"{name},{line}\n" for line in lines), total=f"{label.format(name)},,,{sums[name]}\n"
        )
        for name, lines in GROUPS.items()
    ]
    return "".join(groups)


@pytest.mark.parametrize(
    "label", ["{} Total", "{} 汇总", "{}小计", "{} Ergebnis", "Total {}", "Total for {}", "SUBTOTAL: {}", "{} Итог"]
)
def test_subtotals_that_add_up_are_skipped(label):
    table = table_of(HEADER + log_with(label))

    assert values_of(table.named["Amount"]) == AMOUNTS
    assert sentences(table) == ["Skipped totals in line 3, line 6, line 9, line 13."]


def test_the_grand_total_goes_with_them():
    table = table_of(f"{HEADER}{log_with('{} Total')}Grand Total,,,95.75\n")

    assert sentences(table) == ["Skipped totals in line 3, line 6, line 9, line 13, line 14."]


def test_they_may_stand_above_their_groups():
    table = table_of(f"{HEADER}Grand Total,,,95.75\n{log_with('{} Total', shape='{total}{lines}')}")

    assert values_of(table.named["Amount"]) == AMOUNTS


def test_they_may_be_averages():
    table = table_of(HEADER + log_with("{} Average", {"Ann": 60.5, "Bob": 7.13, "Cy": 0, "Di": 7}))

    assert values_of(table.named["Amount"]) == AMOUNTS


def test_keys_that_are_numbers_are_numbers_again():
    table = table_of("Amount;Kunde\n1,5;701\n2;701\n3,5;701 Ergebnis\n4;702\n5;702\n9;702 Ergebnis\n")

    assert values_of(table.named["Kunde"]) == [701, 701, 702, 702]


def test_a_pivot_table_has_several_levels_and_names_each_group_once():
    table = table_of(
        "Region,Shop,Item,Sales\nEast,A,x,1\n,,y,2\n,A Total,,3\n,B,x,4\n,,y,6\n,B Total,,10\nEast Total,,,13\n"
        "West,C,x,7\n,,y,8\n,C Total,,15\nWest Total,,,15\nGrand Total,,,28\n"
    )

    assert values_of(table.named["Sales"]) == [1, 2, 4, 6, 7, 8]


def test_levels_may_share_a_column():
    table = table_of(
        "Who,Item,Sales\nA,x,1\nA,y,2\nTotal A,,3\nB,x,4\nB,y,6\nTotal B,,10\nTotal East,,13\n"
        "C,x,7\nC,y,8\nTotal C,,15\nD,x,2\nTotal D,,2\nTotal West,,17\n"
    )

    assert values_of(table.named["Sales"]) == [1, 2, 4, 6, 7, 8, 2]


def test_one_that_does_not_add_up_is_kept_with_a_warning():
    table = table_of(HEADER + log_with("{} Total", SUMS | {"Bob": 99}))

    assert [row[0] for row in rows_of(table) if "Total" in row[0]] == ["Bob Total"]
    assert sentences(table)[0] == "Kept line 6: it is labelled as a total but does not add up the rows."
    assert table.notices[0].warning


def test_several_that_do_not_add_up_have_one_warning():
    table = table_of(HEADER + log_with("{} Total", dict.fromkeys(SUMS, 99)))

    assert table.rows == 12
    assert sentences(table) == [
        "Kept line 3, line 6, line 9, line 13: they are labelled as totals but do not add up the rows."
    ]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Item,Sold\nColgate,1\nColgate Total,1\nSoap,2\nTotal Gym,3\nOil,1\n", id="products"),
        pytest.param(
            "Land,What,n\nA,Men,1\nA,Women,2\nA,People total,3\nB,Men,4\nB,Women,5\nB,People total,9\n", id="long table"
        ),
        pytest.param("Firm,Note,n\nShell,a,1\nBP,b,2\nTotal SA,,7\nEni,c,3\nEsso,d,4\nAral,e,6\nOMV,f,2\n", id="firm"),
    ],
)
def test_names_that_hold_the_word_are_data(text):
    table = table_of(text)

    assert table.rows == text.count("\n") - 1
    assert sentences(table) == []


@pytest.mark.parametrize(
    "pair", ["Soap,2,a\nColgate Total,1,b\n", "Ratio,2,\nAverage score,1,\n", "Winter,2,a\nSummer,1,\n"]
)
def test_no_column_is_searched_unless_its_ends_show_a_subtotal(monkeypatch, pair):
    monkeypatch.delattr(subtotals, "_labelled_rows")

    assert table_of("Item,Sold,Note\n" + pair * 200).rows == 400
