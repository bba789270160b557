"""A category's code for "missing" makes its rows blank."""

import numpy as np
import pytest
from support.columns import inspected
from support.tables import findings_of, result_of

from core.prepare.values import categories_of

AMOUNTS = np.random.default_rng(0).normal(50, 5, 60).round(2).tolist()


def with_region(cells, **choices):
    inspection = inspected(amount=AMOUNTS, area=cells * 10)
    return inspection, inspection.recipe.with_columns(["area"], role="use", kind="category", **choices)


def test_the_other_levels_keep_their_rows():
    inspection, _ = with_region(["b", "Refused", "a", "", "z", "REFUSED "])

    categories = categories_of(inspection.table.named["area"], ["refused"])

    assert categories.levels == ("a", "b", "z")
    assert categories.codes[:6].tolist() == [1, -1, 0, -1, 2, -1]


@pytest.mark.parametrize(("levels", "cell", "code"), [("xyz", "refused", "Refused"), ("123", "9", 9.0)])
@pytest.mark.parametrize("blanks", ["fill", "drop"])
def test_the_result_is_that_of_a_table_with_those_cells_blank(levels, cell, code, blanks):
    coded, coded_recipe = with_region([*levels, cell, "", levels[0]], missing_codes=(code,))
    blank, blank_recipe = with_region([*levels, "", "", levels[0]])

    with_code = findings_of(coded, recipe=coded_recipe, k=3, blanks=blanks)
    with_blank = findings_of(blank, recipe=blank_recipe, k=3, blanks=blanks)

    assert coded.blanks(coded_recipe) == {"area": 20}
    assert with_code.result.labels.tolist() == with_blank.result.labels.tolist()
    assert with_code.suggested == with_blank.suggested
    (profile,) = [profile for profile in with_code.profiles if profile.name == "area"]
    assert cell not in profile.levels


def test_the_transform_keeps_the_code_for_other_tables():
    inspection, recipe = with_region(["x", "y", "9", "x", "y", "x"], missing_codes=("9",))
    feature = result_of(inspection, recipe, k=2).transform.named["area"]
    other = inspected(area=["x", "9", "y"] * 3).table.named["area"]

    assert feature.blank(feature.source(other))[:3].tolist() == [False, True, False]


def test_true_labels_with_the_code_are_not_scored():
    inspection = inspected(amount=[1, 2, 3, 4, 11, 12, 13, 14], kind=[1, 1, 1, 9, 2, 2, 2, 9])
    recipe = inspection.recipe.with_truth("kind").with_columns(["kind"], missing_codes=(9.0,))

    agreement = findings_of(inspection, "agreement", recipe=recipe, k=2).agreement

    assert sorted(agreement.classes) == ["1", "2"]
    assert agreement.accuracy == 1
