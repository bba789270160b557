"""PostgreSQL and MariaDB fail a whole query where DuckDB and SQLite give a blank or an infinity."""

import pytest
from support.formulas import Server, about, day, values
from support.random_formulas import Maker

SIZES = [0, 1e-300, -1e-160, 0.5, -1, 3, -7.5, 2.675, 1e20, -1e160, 1.7e308, None]
TABLE = {
    "a": [size for size in SIZES for _ in SIZES],
    "b": SIZES * len(SIZES),
    "t": ["Ann Lee", "张三", "-1.50", "007", "1-2", None] * 24,
    "d": [day("2024-02-29"), day("1969-12-31"), day("2021-01-03"), None] * 36,
}
FORMULAS = [
    *["a + b", "a - b", "a * b", "a / b", "a ^ b", "a * b * a / b", "MOD(a, b)", "LOG(a, b)", "EXP(a) * EXP(b)"],
    *["SQRT(a)", "ROUND(a, b)", "ROUND(a, 2)", "ROUNDUP(a, -1)", "CEILING(a, b)", "INT(a)", "AVERAGE(a, b, a)"],
    *["1 / 0", "1 / 3 * 3 = 1", "0.1 + 0.2 = 0.3", "10 ^ 400", "1e308 * 10", "LN(0)", "SQRT(-1)", "(a > b) / 3"],
    *['a & ""', "VALUE(t)", "LEFT(t, a)", "RIGHT(t, b)", "MID(t, a, b)", 'SEARCH("L", t)', 'ENDSWITH(t, "三")'],
    *['t & " " & d & " " & t', "d + a", "DATE(2024, a, b)", "YEARWEEK(d)", "YEARQUARTER(d)", "WEEKNUM(d)"],
    *[
        'DATEDIF(d, d + 400, "m")',
        'HOUR(t & ":30 pm")',
        "WEEKDAY(d)",
        "EOMONTH(d, a)",
        "EDATE(d, b)",
        "ISNUMBER(t)",
        'ISNUMBER(SEARCH("L", t))',
        'SUBSTITUTE(t, "N", "-")',
        'SUBSTITUTE(t, " ", "")',
        'SUBSTITUTE(t, LEFT(t, a), "X")',
        'IF(a > 0, "", t)',
        'IF(a > 0, "")',
        "t IN (7, TRUE, NULL)",
    ],
]


@pytest.fixture(params=["postgres", "mariadb"])
def server(request, start):
    return start(request.param)


def test_no_value_fails_a_query_or_gives_another_answer(server, tmp_path):
    loaded = Server(server, TABLE, tmp_path)

    for formula in FORMULAS:
        assert loaded.values(formula) == list(map(about, values(formula, TABLE))), formula


def test_random_formulas_give_what_python_does(server, tmp_path):
    maker = Maker(100)
    loaded = Server(server, maker.columns, tmp_path)

    for formula in (maker.any() for _ in range(10)):
        assert loaded.values(formula.text) == list(map(about, formula.values)), formula.text
