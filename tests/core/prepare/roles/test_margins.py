"""Margins of error beside their estimates are not clustered on."""

import numpy as np
import pytest
from support.roles import around, labelled, with_role

MARGIN = ("ignore", "A margin of error")
ESTIMATES = np.array(around(500))
ERRORS = np.array(around(20, seed=1))


@pytest.mark.parametrize(
    ("estimate", "margin"),
    [
        ("B01001_001E", "B01001_001M"),
        ("DP02_0001PE", "DP02_0001PM"),
        ("medincE", "medincM"),
        ("E_TOTPOP", "M_TOTPOP"),
        ("EP_POV", "MP_POV"),
        ("income", "income_moe"),
        ("income_est", "income_moe"),
        ("Income", "MOE Income"),
        ("mean_height", "se_height"),
        ("Height", "Height SE"),
        ("estimate", "moe"),
        ("Estimate!!Total!!Households with own children", "Margin of Error!!Total!!Households with own children"),
        ("Rate", "Std. Error"),
        ("Tasa", "Error estándar"),
        ("患病率", "标准误"),
        ("收入", "收入误差"),
    ],
)
def test_a_margin_is_known_by_its_name_and_its_estimate_s(estimate, margin):
    assert with_role(MARGIN, {estimate: ESTIMATES, margin: ERRORS}) == [margin]


def test_a_label_names_a_margin_too():
    assert with_role(MARGIN, {"v1": ESTIMATES, "v2": ERRORS}, {"v2": labelled("Margin of error, homes")}) == ["v2"]


@pytest.mark.parametrize(
    "names",
    [
        pytest.param(["Density", "MOE"], id="modulus of elasticity"),
        pytest.param(["Zn", "Se"], id="selenium"),
        pytest.param(["sales", "sales_se", "sales_nw"], id="south-east"),
        pytest.param(["pop_f", "pop_m"], id="males"),
        pytest.param(["Q1e", "Q1m", "Q1f"], id="parts of a question"),
        pytest.param(["speed", "typing_error"], id="no estimate"),
        pytest.param(["Standard error"], id="nothing else"),
    ],
)
def test_like_names_are_not_margins(names):
    columns = dict.fromkeys(names, ERRORS) | {names[0]: ESTIMATES}

    assert with_role(MARGIN, columns) == []


def test_an_error_that_is_signed_or_dwarfs_its_estimate_is_not_one():
    assert with_role(MARGIN, {"x": ESTIMATES, "x_error": ERRORS - 25}) == []
    assert with_role(MARGIN, {"x": ERRORS, "x_error": ESTIMATES}) == []


def statistics(*words):
    return {
        f"{stem}_{word}": ERRORS if word == "se" else ESTIMATES
        for word in words
        for stem in ("radius", "area", "texture")
    }


def test_errors_that_are_one_of_several_statistics_of_each_thing_are_features():
    assert with_role(MARGIN, statistics("mean", "se", "worst")) == []
    assert with_role(MARGIN, statistics("mean", "se", "n")) == ["radius_se", "area_se", "texture_se"]


@pytest.mark.parametrize(
    "names", [["rate_lower", "rate_upper"], ["LCL", "UCL"], ["lower_bound", "upper_bound"], ["下限", "上限"]]
)
def test_bounds_enclose_their_estimate(names):
    bounds = dict(zip(names, [ESTIMATES - ERRORS, ESTIMATES + ERRORS], strict=True))

    assert with_role(MARGIN, {"rate": ESTIMATES} | bounds) == names
    assert with_role(MARGIN, {"rate": ESTIMATES + 20} | bounds) == []


def test_a_day_s_low_and_high_are_not_bounds():
    assert with_role(MARGIN, {"Close": ESTIMATES, "Low": ESTIMATES - ERRORS, "High": ESTIMATES + ERRORS}) == []


@pytest.mark.parametrize("margin", ["Homes (±)", "Homes ±", "± Homes", "Homes (+/-)", "Homes [MOE]", "Homes (SE)"])
def test_a_margin_may_be_marked_by_a_sign_or_in_brackets(margin):
    assert with_role(MARGIN, {"Homes": ESTIMATES.tolist(), margin: ERRORS.tolist()}) == [margin]


@pytest.mark.parametrize(
    "others",
    [
        pytest.param({"Goals +/-": (ERRORS - 17).tolist()}, id="a difference"),
        pytest.param({"Depth (±)": ERRORS.tolist()}, id="no estimate"),
        pytest.param({"Goals (±0.5)": ERRORS.tolist()}, id="a precision"),
        pytest.param({"Goals (SE)": ERRORS.tolist(), "Goals (NW)": ERRORS.tolist()}, id="a region"),
    ],
)
def test_such_marks_may_mean_something_else(others):
    assert with_role(MARGIN, {"Goals": ESTIMATES.tolist()} | others) == []
