"""A database fills, scales and weighs a column as we do."""

import pytest
from support.querying import check_column

LONG_TAIL = [0, 1, 2, 3] * 10 + [40, 90, 300]
BOTH_TAILS = [-1.0, 0.0, 1.5] * 70 + [-80.0, 80.0]
#: For each kind of feature: a column, the recipe, and what the fitted feature must have for the case to be that kind.
FEATURES = {
    "as it is": ([1.5, -2.25, 1e-3, 7.0], {}, "spread"),
    "integers": ([1, 2, 4, 9], {"scale": "minmax"}, "centre"),
    "filled": ([1, 2, None, 4, 9], {"scale": "zscore"}, "fill"),
    "left out": ([1, 2, None, 4, 9], {"blanks": "drop"}, "fill"),
    "missing code": ([1, 2, -99, 4, None, 9], {"choices": {"x": {"missing_codes": (-99.0,)}}}, "missing_codes"),
    "code of zero": ([1, 2, 0, 4, 9], {"choices": {"x": {"missing_codes": (0.0,)}}, "blanks": "drop"}, "fill"),
    "typing error": ([1, 2, 5000, -5000, 1000], {"scale": "auto", "choices": {"x": {"limit": 1000.0}}}, "limit"),
    "logarithm": ([*LONG_TAIL, None], {"scale": "auto"}, "log_unit"),
    "logarithm, left out": ([*LONG_TAIL, None], {"scale": "auto", "blanks": "drop"}, "log_unit"),
    "cap": (BOTH_TAILS, {"scale": "auto"}, "cap"),
    "cap, left out": ([*BOTH_TAILS, None], {"scale": "auto", "blanks": "drop"}, "cap"),
    "weight and cap": (BOTH_TAILS, {"scale": "auto", "choices": {"x": {"weight": 3.0}}}, "cap"),
    "numbered": (
        [1, 2.5, 0, 0.1 + 0.2, 0.3, None],
        {"choices": {"x": {"kind": "category", "weight": 2.0}}},
        "numeric",
    ),
    "numbered, left out": ([1, 2, 1, None], {"choices": {"x": {"kind": "category"}}, "blanks": "drop"}, "numeric"),
    "numbered, code": (
        [1, 2, 9, None],
        {"choices": {"x": {"kind": "category", "missing_codes": (9.0,)}}},
        "missing_codes",
    ),
    "blank words": (["red", "N/A", None, " ", "?", "NA", "red"], {}, "levels"),
    "blank words, left out": (["red", "N/A", None, " ", "blue", "red"], {"blanks": "drop"}, "levels"),
    "a level as blank": (
        ["red", "Unknown", None, "UNKNOWN"],
        {"choices": {"x": {"missing_codes": ("unknown",)}}},
        "levels",
    ),
    "a level left out": (
        ["red", "x", "X", "tan"],
        {"choices": {"x": {"missing_codes": ("X",)}}, "blanks": "drop"},
        "levels",
    ),
}


@pytest.mark.parametrize("kind", FEATURES)
def test_a_database_prepares_a_column_exactly_as_we_do(database, kind):
    cells, recipe, attribute = FEATURES[kind]

    model = check_column(database, cells, **recipe)

    assert getattr(model.transform.named["x"], attribute)


def test_a_negative_value_under_a_logarithm_counts_as_zero(database):
    check_column(database, LONG_TAIL, later=[0, -1, -500], scale="auto")
