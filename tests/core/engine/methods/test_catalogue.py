"""Methods and their settings, by name."""

import subprocess
import sys

import pytest

from core import UserError
from core.engine.methods.catalogue import METHODS, method_named, params_for
from core.engine.methods.method import with_effort
from core.engine.methods.settings import KMeansParams, RimeParams

RIME_SETTINGS = {"effort": "standard", "population": None, "iterations": None, "decay": 2.0, "puncture": 0.9}

#: Saved projects and scripts rely on these names and defaults.
DEFAULTS = {
    "rime": RIME_SETTINGS,
    "rime-classic": {
        "iterations": 50,
        "population": 30,
        "decay": 2.0,
        "puncture": 0.5,
        "puncture_schedule": "fixed",
        "acceptance": "greedy",
        "temperature": 0.1,
        "penalty": 100.0,
        "sample": None,
        "restarts": 1,
    },
    "rime-2023": {"iterations": 50, "population": 30},
    "ga": {"iterations": 100, "population": 30, "pc1": 0.9, "pc2": 0.6, "pm1": 0.1, "pm2": 0.001, "b": 1000.0},
    "kmeans": {"restarts": 1, "max_rounds": 300},
    "kmeans++": {"restarts": 1, "max_rounds": 300},
    "fuzzy": {**RIME_SETTINGS, "fuzziness": 2.0},
    "mixture": {**RIME_SETTINGS, "covariance": "full"},
}


@pytest.mark.parametrize("method", DEFAULTS)
def test_settings_keep_their_names_and_defaults(method):
    params = params_for(method, {})

    assert {name: getattr(params, name) for name in params.settings()} == DEFAULTS[method]


def test_an_unknown_method_is_refused_with_all_that_there_are():
    with pytest.raises(UserError, match="There is no method “magic”") as refusal:
        method_named("magic")

    assert all(name in str(refusal.value) for name in METHODS)


def test_another_method_s_setting_is_refused():
    with pytest.raises(UserError, match="The method “kmeans” has no setting “population”"):
        params_for("kmeans", {"population": 5})


def test_a_method_without_efforts_accepts_a_real_one_and_no_other():
    assert params_for("kmeans", {"effort": "quick", "restarts": 3}) == KMeansParams(restarts=3)
    with pytest.raises(UserError, match="quick, standard, thorough"):
        params_for("kmeans", {"effort": "some"})


def test_another_effort_changes_nothing_else():
    assert with_effort(RimeParams(population=5), "quick") == RimeParams(effort="quick", population=5)
    assert with_effort(KMeansParams(restarts=3), "quick") == KMeansParams(restarts=3)


def test_listing_the_methods_does_not_load_numba():
    script = "import sys, core.engine.methods.catalogue; print('numba' in sys.modules)"

    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout

    assert printed.strip() == "False"
