"""A formula may come in somebody else's project. It reaches nothing but the table, and cannot grow without bound."""

import subprocess
import sys
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp
from support.formulas import Rows, day, fields_for, mistake_in, value, values

from core.steps.formulas.catalogue import FUNCTIONS
from core.steps.formulas.checking import check_condition, check_measure, check_value
from core.steps.formulas.mistakes import Mistake
from core.steps.formulas.translating import value_of

TABLE = {"x": [2, None], "t": ["ab", None], "d": [day("2024-01-31"), None]}
FIELDS = fields_for(TABLE)
CHECKS = [check_value, check_condition, lambda formula, fields: check_measure(formula, fields, is_spread=True)]


@pytest.mark.parametrize(
    "formula",
    [
        *["(SELECT 1)", "x IN (SELECT x FROM source)", "EXISTS(SELECT 1)", "x FROM source", "x UNION SELECT 1"],
        *["read_csv('other.csv')", "read_text('other.txt')", "getenv('NAME')", "version()", "range(10)"],
        *["CAST(x AS TEXT)", "x::TEXT", "source.x", "[source].[x]", "t.upper()", "*", "sum(*)", "COLUMNS('x')"],
        *["x -- note", "x /* note */", "x # note", "x; SELECT 1", "x;", "?", "$1", ":x", "@x", "{x}", "`x`"],
        *["sum(x) OVER ()", "sum(x) FILTER (WHERE x > 1)", "x AT TIME ZONE 'UTC'", "t COLLATE NOCASE", "x AS y"],
        *["x << 2", "x -> x", "t[1]", "INTERVAL 1 DAY", "c0", "rowid", "current_user"],
    ],
)
def test_sql_that_is_no_formula_is_refused(formula):
    for check in CHECKS:
        with pytest.raises(Mistake):
            check(formula, FIELDS)


@pytest.mark.parametrize("text", ["'); SELECT 1; --", "a\\", "/* x */", "$1 ? :x {y}"])
def test_a_text_that_looks_like_sql_stays_text(text):
    assert value(f'"{text}"') == text


def nested(pattern, innermost, times):
    return reduce(lambda inner, _: pattern.format(inner), range(times), innermost)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (" + ".join(["x"] * 1_500), 3_000),
        ("x" + " + 1 - 2" * 500, -498),
        (" OR ".join(f"x = {number}" for number in range(600)), 1),
        (f"x IN ({', '.join(map(str, range(1_500)))})", 1),
        (" & ".join(["t"] * 200), "ab" * 200),
        (f"SUM({', '.join(['x'] * 255)})", 510),
        (f"AVERAGE({', '.join(['x'] * 255)})", 2),
        (f"COALESCE({', '.join(['x'] * 255)})", 2),
        (f"MAX({', '.join(['x'] * 30)})", 2),
        (nested("IF(x > 5, 0, {})", "x", 35), 2),
        (nested('IF(x > 5, "no", {})', "t", 35), "ab"),
        (nested("NOT({})", "x > 1", 36), 1),
        (nested("ROUND({}, 1)", "x", 15), 2),
        (nested("1 + (1 * {})", "x", 19), 21),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_long_or_deep_formula_still_runs(formula, expected):
    assert values(formula, TABLE)[0] == expected


def size_of(formula):
    rows = Rows(FIELDS)
    return len(rows.query(value_of(formula, rows).node, "duckdb"))


@pytest.mark.parametrize(
    ("pattern", "innermost"),
    [
        *((pattern, "x") for pattern in ["ROUND({}, x)", "MOD({}, x)", "x ^ ({})", "LOG({})", "MIN({}, x)"]),
        *((pattern, "x") for pattern in ["({}) = x", "({}) BETWEEN x AND x", "({}) IN (x, 1, NULL)", "x / ({})"]),
        *((pattern, "x") for pattern in ["SWITCH({}, 1, 2, x, 3)", "AVERAGE({}, x)", 'LEN(({}) & "")']),
        *((pattern, "t") for pattern in ["RIGHT({}, x)", "IF(ENDSWITH({}, t), t)", "UPPER({}) & t"]),
        ("DATE(YEAR({}), 1, 1)", "d"),
    ],
)
def test_nesting_adds_to_the_query_and_does_not_multiply_it(pattern, innermost):
    assert size_of(nested(pattern, innermost, 6)) < 3 * size_of(nested(pattern, innermost, 3))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("1 + " * 3_000 + "1", "at most 8,192 characters"),
        (nested("({})", "x", 2_000), "nested too deeply"),
        (nested("ABS({})", "x", 41), "nested too deeply"),
        ("-" * 5_000 + "x", "nested too deeply"),
        ("NOT " * 1_000 + "x", "nested too deeply"),
        ("x" + " IS NOT NULL" * 600, "two values at a time"),
        ("x" + " NOT IN (1)" * 600, "two values at a time"),
        ("x" + " ^ x" * 1_000, "too many parts"),
        (" + ".join(["YEAR(d)"] * 500), "too many parts"),
    ],
    ids=lambda each: each[:20],
)
def test_a_formula_beyond_the_limits_is_a_mistake(formula, words):
    _, sentence = mistake_in(formula, lambda formula: check_value(formula, FIELDS))

    assert words in sentence


def test_the_deepest_formula_fits_python_s_stack():
    formula = nested("x > 1 OR x > 1 AND 1 = 1 + 1 * ABS({})", "x", 39)

    assert check_value(formula, FIELDS) == "number"


PIECES = [
    *"x t d [x] [t] 0 1 2.5 1e308 2024-01-31 TRUE NULL IF THEN ELSE END CASE WHEN AND OR NOT IN IS BETWEEN".split(),  # noqa: SIM905
    *"+-*/^&%=<>(),;[]\"'",
    *['""', '" "', '"a"', '"x"', '"5"', '"d"', '"2024-01-31"', "(", ")", ","],
    *(f"{function.name}(" for function in FUNCTIONS),
]
LEAVES = ["x", "t", "d", "0", "-1", "2.5", "1e300", '""', '" "', '"a"', '"x"', '"5"', '"m"', "TRUE", "2024-01-31"]


def _around(inner):
    names = st.sampled_from([function.name for function in FUNCTIONS])
    signs = st.sampled_from([*"+-*/^&%=<>", "<>", "AND", "OR", "IN", "BETWEEN 1 AND"])
    return st.one_of(
        st.builds(lambda name, parts: f"{name}({', '.join(parts)})", names, st.lists(inner, min_size=1, max_size=3)),
        st.builds("({}) {} ({})".format, inner, signs, inner),
    )


WELL_FORMED = st.recursive(st.sampled_from(LEAVES), _around, max_leaves=5)


@settings(max_examples=max(200, settings().max_examples))
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | WELL_FORMED)
def test_any_text_gives_a_tree_or_a_mistake_within_it(formula):
    for check in CHECKS:
        try:
            check(formula, FIELDS)
        except Mistake as mistake:
            assert mistake.formula == formula
            assert 0 <= mistake.start <= mistake.end <= len(formula)
            assert mistake.start < mistake.end or not formula.strip()
            assert str(mistake.text)


#: All that a query may be made of, besides what its scope gives.
NODES = {
    *(exp.Literal, exp.Null, exp.Paren, exp.Neg, exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Ln, exp.Cast, exp.DataType),
    *(exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between, exp.In, exp.Is, exp.Not, exp.And, exp.Or),
    *(exp.Case, exp.If, exp.Coalesce, exp.Anonymous, exp.Column, exp.Identifier),
    *(exp.Length, exp.Substring, exp.StrPosition, exp.Trim, exp.Upper, exp.Lower, exp.DPipe),
}
CALLS = {"ABS", "FLOOR", "SIGN", "SQRT", "EXP", "POWER", "NULLIF", "REPLACE", "RTRIM"}


@settings(max_examples=max(100, settings().max_examples))
@given(WELL_FORMED)
def test_whatever_is_taken_runs_and_has_only_portable_nodes(formula):
    rows = Rows(FIELDS)
    try:
        term = value_of(formula, rows)
    except Mistake:
        return

    nodes = [node for tree in (term.node, *rows.stages) for node in tree.walk()]
    assert set(map(type, nodes)) <= NODES
    assert {node.name for node in nodes if isinstance(node, exp.Anonymous)} <= CALLS
    assert len(values(formula, TABLE)) == 2


def test_the_editor_loads_no_heavy_library():
    script = "import sys, rimegui.widgets.formula_edit; print({'sqlglot', 'duckdb'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
