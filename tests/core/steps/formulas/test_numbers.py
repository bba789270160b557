import math
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

import pytest
from support.formulas import value, values

EXTREMES = [0, 5e-324, 1e-300, -1e-160, 1e-20, 0.5, -1, 1, 3, -7.5, 1e20, -1e160, 1e300, 1.7e308, -1.7e308, None]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - (4 - 3)", 9),
        ("10 - 4 - 3", 3),
        ("7 / 2", 3.5),
        ("12 / (2 * 3)", 2),
        ("12 / 2 * 3", 18),
        ("2 * -(3 - 1)", -4),
        ("2 * 3 ^ 2", 18),
        ("2 ** 3", 8),
        ("-2 ^ 2", 4),
        ("0 - 2 ^ 2", -4),
        ("2 ^ 3 ^ 2", 64),
        ("2 ^ -1", 0.5),
        ("(-2) ^ 3", -8),
        ("0 ^ 2", 0),
        ("0 ^ 0", 1),
        ("POWER(0.5, 5000)", 0),
        ("200 * 10%", 20),
        ("10% - 1", -0.9),
        ("1.1%", 0.011),
        ("(1 + 4)%", 0.05),
        ("7 % 4", 3),
        (".5 + 1e3 + 2.", 1002.5),
        ("+3", 3),
        ("--(2 > 1)", 1),
        ("(2 > 1) / ((3 > 1) + (4 > 1))", 0.5),
        ('"5" + 1', 6),
        ("ABS(-3)", 3),
        ("SIGN(-3) / (SIGN(2) + SIGN(9) + SIGN(0))", -0.5),
        ("SQRT(16)", 4),
        ("LOG(1000)", 3),
        ("LOG10(0.001)", -3),
        ("LOG(125, 5)", 3),
        ("EXP(0)", 1),
        ("EXP(-5000)", 0),
        ("MOD(-7, 3)", 2),
        ("MOD(7, -3)", -2),
        ("MOD(5.5, 2)", 1.5),
        ("MOD(0.3, 0.1)", 0),
        ("MOD(9000000000000001, 2)", 1),
        ("INT(-2.5)", -3),
        ("INT(4.35 * 100)", 435),
        ("INT(1e200 * 1)", 1e200),
        ("FLOOR(37, 10)", 30),
        ("FLOOR(-37, 10)", -40),
        ("FLOOR(0.3, 0.1)", 0.3),
        ("CEILING(31, 10)", 40),
        ("CEILING(-2.5)", -2),
        ("CEILING(1.1 * 100)", 110),
        ("ROUND(2.5)", 3),
        ("ROUND(-2.5)", -3),
        ("ROUND(2.675, 2)", 2.68),
        ("ROUND(1.005, 2)", 1.01),
        ("ROUND(1250, -2)", 1300),
        ("ROUND(123456789012345.6)", 123456789012346),
        ("ROUND(999999999999999)", 999999999999999),
        ("ROUND(1e200, 2)", 1e200),
        ("ROUNDUP(0.1 + 0.2, 1)", 0.3),
        ("ROUNDUP(-0.01)", -1),
        ("ROUNDUP(0)", 0),
        ("ROUNDDOWN(-2.99, 1)", -2.9),
    ],
)
def test_arithmetic_gives_what_a_spreadsheet_does(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("LN(x)", math.log(7)),
        ("LOG(x)", math.log10(7)),
        ("LOG(x, 2)", math.log2(7)),
        ("EXP(x)", math.exp(7)),
        ("x ^ 0.3", 7**0.3),
    ],
)
def test_logarithms_and_powers_are_python_s(formula, expected):
    assert value(formula, x=7) == pytest.approx(expected, rel=1e-15)


@pytest.mark.parametrize(
    "formula",
    [
        *["1 / 0", "0 / 0", "1 / x", "MOD(1, x)", "FLOOR(1, x)", "LOG(x)", "LN(-1)", "LOG(5, 1)", "LOG(5, -2)"],
        *["SQRT(-1)", "x ^ -1", "(-8) ^ 0.5", "10 ^ 400", "EXP(1000)", "1e308 * 10", "1e308 + 1e308", "1e300 / 1e-300"],
        *["MOD(1e300, 7)", "b + 1", "b * 0", "-b", "ROUND(b)", "ROUND(1, b)", "b ^ 0", "0 ^ b", "AVERAGE(b, b)"],
    ],
)
def test_what_cannot_be_worked_out_is_blank(formula):
    assert value(formula, x=0, b=None) is None


@pytest.mark.parametrize(
    "formula",
    [
        *["a + b", "a - b", "a * b", "a / b", "a ^ b", "a * b * a / b", "MOD(a, b)", "LOG(a, b)", "EXP(a) * EXP(b)"],
        *["ROUND(a, b)", "ROUNDUP(a, b)", "FLOOR(a, b)", "SUM(a, b, a)", "AVERAGE(a, b)", "a * 1e200", "a / 1e-200"],
    ],
)
def test_no_pair_of_numbers_gives_an_infinity(formula):
    answers = values(formula, {"a": [a for a in EXTREMES for _ in EXTREMES], "b": EXTREMES * len(EXTREMES)})

    assert all(answer is None or math.isfinite(answer) for answer in answers)
    assert sum(answer is not None for answer in answers) > 40


def test_a_very_small_number_survives_an_ordinary_factor():
    assert value("p * 1000", p=1e-250) == 1e-250 * 1000


@pytest.mark.parametrize(("name", "mode"), [("ROUND", ROUND_HALF_UP), ("ROUNDUP", ROUND_UP), ("ROUNDDOWN", ROUND_DOWN)])
@pytest.mark.parametrize("digits", [-1, 0, 1, 2])
def test_rounding_is_that_of_the_decimals_as_they_were_typed(name, mode, digits):
    typed = [Decimal(thousandths) / 1000 for thousandths in range(-30_000, 30_000, 35)]
    expected = [float(number.quantize(Decimal(1).scaleb(-digits), mode)) for number in typed]
    columns = {"x": list(map(float, typed)), "digits": [digits] * len(typed)}

    assert values(f"{name}(x, {digits})", columns) == expected
    assert values(f"{name}(x, digits)", columns) == expected


@pytest.mark.parametrize(
    ("function", "expected"),
    [("SUM", [9, 4, 0]), ("AVERAGE", [3, 2, None]), ("MIN", [1, -1, None]), ("MAX", [6, 5, None])],
)
def test_functions_of_several_values_pass_over_blanks(function, expected):
    columns = {"a": [2, None, None], "b": [6, 5, None], "c": [1, -1, None]}

    assert values(f"{function}(a, b, c)", columns) == expected
    assert values(f"{function}(c, b, a)", columns) == expected
