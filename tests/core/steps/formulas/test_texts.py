import pytest
from support.formulas import keys, value, values
from support.stepping import cells, stepped
from support.tables import as_csv, table_of

from core.steps.plan import Field
from core.steps.steps import Compute, FormulaFilter

NAMES = {"t": ["Ann Lee", "张三", "50%_x", None]}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("LEFT(t)", ["A", "张", "5", None]),
        ("LEFT(t, 4)", ["Ann", "张三", "50%_", None]),
        ('LEFT(t, 4) & "!"', ["Ann !", "张三!", "50%_!", "!"]),
        ("LEFT(t, 0)", [None] * 4),
        ("LEFT(t, -1)", [None] * 4),
        ("LEFT(t, 1e300)", NAMES["t"]),
        ("LEFT(t, LEN(t) - 3)", ["Ann", None, "50", None]),
        ("RIGHT(t, 3)", ["Lee", "张三", "%_x", None]),
        ("RIGHT(t, 0)", [None] * 4),
        ("MID(t, 2, 2)", ["nn", "三", "0%", None]),
        ("MID(t, 0, 2)", [None] * 4),
        ("LEN(t)", [7, 2, 5, 0]),
        ("UPPER(t)", ["ANN LEE", "张三", "50%_X", None]),
        ("LOWER(t)", ["ann lee", "张三", "50%_x", None]),
        ('TRIM(" " & t) & "."', ["Ann Lee.", "张三.", "50%_x.", "."]),
        ('"a " & t & " b"', ["a Ann Lee b", "a 张三 b", "a 50%_x b", "a b"]),
        ('CONCAT(t, "", t)', ["Ann LeeAnn Lee", "张三张三", "50%_x50%_x", None]),
        ('IFBLANK(MID(t, 4, 1), "none")', ["none", "none", "_", "none"]),
        ('CONTAINS(t, "N L")', [1, 0, 0, 0]),
        ('CONTAINS(t, "%")', [0, 0, 1, 0]),
        ('CONTAINS(t, "")', [0, 0, 0, 0]),
        ('NOT CONTAINS(t, "_")', [1, 1, 0, 1]),
        ('STARTSWITH(t, "n")', [0, 0, 0, 0]),
        ("STARTSWITH(t, 50)", [0, 0, 1, 0]),
        ('ENDSWITH(t, "LEE")', [1, 0, 0, 0]),
        ('ENDSWITH(t, "小张三")', [0, 0, 0, 0]),
        ('SEARCH("l", t)', [5, None, None, None]),
        ('LEFT(t, SEARCH(" ", t) - 1)', ["Ann", None, None, None]),
    ],
)
def test_text_is_cut_joined_and_searched(formula, expected):
    assert values(formula, NAMES) == expected


def test_a_number_in_a_text_is_written_as_one_would():
    written = {5: "5", -12.5: "-12.5", 0.1 + 0.2: "0.3", 100.05: "100.05", 1 / 3: "0.333333", 0.9999999: "1"}
    written |= {-1e-9: "0", 1234567890123456: "1234567890123456", 1e30: None}

    assert values('x & ""', {"x": list(written)}) == list(written.values())


def test_only_a_text_that_spells_a_number_has_a_value():
    read = {"007": 7, "-1.5": -1.5, ".5": 0.5, "5.": 5}
    read |= dict.fromkeys(["-", ".", "1-2", "1.2.3", "1 2", "1e5", "nan", "A1", "9" * 400])

    assert values("VALUE(t)", {"t": list(read)}) == list(read.values())
    assert value("VALUE(RIGHT(t, 3)) + 1", t="AB-041") == 42


def test_the_hour_is_read_from_a_time_of_day():
    hours = {"13:08": 13, "9:05:59": 9, "00:30": 0, "1:08 PM": 13, "12:10 am": 0, "12:10pm": 12, "Mon 7:45": 7}
    hours |= dict.fromkeys(["25:00", "-1:00", "noon", ":30", "13", None])

    assert values("HOUR(t)", {"t": list(hours)}) == list(hours.values())


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('LEFT(t, 2) & "É"', "ébé"),
        ('IF(LEN(t) > 1, UPPER(t), "X")', "ébc"),
        ('YEARQUARTER(DATE(2024, 5, 1)) & ""', "2024-q2"),
        ("t & id", "ÉBcaB1"),
        ("UPPER(id)", "ab1"),
    ],
)
def test_a_made_text_is_grouped_without_case_unless_it_holds_an_id(formula, expected):
    columns = {"t": ["ÉBc"], "id": ["aB1"]}

    assert keys(formula, columns, [Field(name="id", type="text", keeps_case=True)]) == [expected]


def test_a_later_step_compares_a_made_text_without_case():
    table = table_of(as_csv([["City", "Size"], ["İzmir", 1], ["Oslo", 2], ["İZMIR", 3]]))

    result = stepped(table, Compute("Small", "LOWER(City)"), FormulaFilter('Small = "İZMIR"'))

    assert cells(result, "Size") == ["1", "3"]
