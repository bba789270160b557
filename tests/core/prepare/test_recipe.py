"""Each choice lands in the part of the recipe that it affects, and in no other."""

import pytest

from core import UserError
from core.engine.methods.settings import FuzzyParams, KMeansParams, RimeParams
from core.prepare.recipe import ColumnChoice, Recipe

RECIPE = Recipe().with_all_columns(
    {
        "id": ColumnChoice("ignore"),
        "age": ColumnChoice("use"),
        "region": ColumnChoice("describe"),
        "income": ColumnChoice("use"),
    }
)


def changed_parts(recipe):
    parts = ("preparation", "search", "description")
    return {part for part in parts if getattr(recipe, part) != getattr(RECIPE, part)}


@pytest.mark.parametrize(
    ("changed", "parts"),
    [
        (RECIPE.with_settings(scale="none"), {"preparation"}),
        (RECIPE.with_settings(blanks="drop"), {"preparation"}),
        (RECIPE.with_settings(excluded=(1,)), {"preparation"}),
        (RECIPE.with_columns(["age"], weight=2.0), {"preparation"}),
        (RECIPE.with_columns(["age"], missing_codes=(-1.0,)), {"preparation"}),
        (RECIPE.with_columns(["age"], kind="category"), {"preparation"}),
        (RECIPE.with_columns(["region"], role="use"), {"preparation", "description"}),
        (RECIPE.with_truth("age"), {"preparation", "description"}),
        (RECIPE.with_settings(k=4), {"search"}),
        (RECIPE.with_settings(seed=4), {"search"}),
        (RECIPE.with_method("kmeans"), {"search"}),
        (RECIPE.with_columns(["id"], role="describe"), {"description"}),
        (RECIPE.with_columns(["region"], weight=2.0), {"description"}),
        (RECIPE.with_truth("region"), {"description"}),
    ],
)
def test_a_choice_changes_only_its_own_parts(changed, parts):
    assert changed_parts(changed) == parts


def test_columns_keep_the_table_s_order_whatever_their_roles():
    recipe = RECIPE.with_columns(["region"], role="use").with_columns(["id"], role="use")

    assert list(recipe.columns) == ["id", "age", "region", "income"]
    assert list(recipe.preparation.columns) == ["id", "age", "region", "income"]


def test_taking_a_choice_back_gives_the_same_recipe():
    assert RECIPE.with_columns(["age"], role="ignore").with_columns(["age"], role="use") == RECIPE


def test_true_labels_describe_as_categories_and_are_never_clustered_on():
    recipe = RECIPE.with_truth("age")

    assert recipe.columns["age"] == ColumnChoice("describe", kind="category")
    assert recipe.names("use") == ["income"]
    assert RECIPE.with_all_columns(RECIPE.columns, truth="age").names("use") == ["income"]


def test_using_the_true_labels_ends_their_being_that():
    recipe = RECIPE.with_truth("region")

    assert recipe.with_columns(["region"], role="use").truth is None
    assert recipe.with_columns(["id"], role="use").truth == "region"


def test_another_method_keeps_the_effort_and_nothing_else():
    recipe = RECIPE.with_settings(params=RimeParams(effort="thorough", population=5))

    assert recipe.with_method("fuzzy").search.params == FuzzyParams(effort="thorough")
    assert recipe.with_method("kmeans").search.params == KMeansParams()


def test_every_declared_setting_can_be_read_and_changed_by_name():
    values = {"k": 7, "method": "fuzzy", "min_size": "5%", "max_size": "80", "equal_sizes": True}
    values |= {"case_weight": RECIPE.column_order[0], "size_by": RECIPE.column_order[1]}
    values |= {"scale": "robust", "blanks": "drop", "copies": "keep"}
    values |= {"hidden_rows": "drop", "dropouts": "keep", "auto_k": "score", "seed": 9}

    recipe = RECIPE.with_settings(**values)

    assert [(name, recipe.setting(name)) for name in Recipe.settings()] == list(values.items())


@pytest.mark.parametrize("setting", [{"k": 0}, {"k": 1_001}, {"scale": "log"}, {"method": "magic"}, {"seed": -1}])
def test_a_value_out_of_range_is_refused(setting):
    with pytest.raises(UserError, match="must be"):
        RECIPE.with_settings(**setting)
