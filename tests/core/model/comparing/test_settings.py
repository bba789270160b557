"""What is listed as different between two runs."""

from dataclasses import fields, replace

import pytest
from support.clustered import clustered, recipe_for
from support.stepping import per, stepped
from support.tables import table_with

from core.model.comparing.settings import FIELD_WORDS, differences, table_differences
from core.prepare.recipe import ColumnChoice, Preparation, Recipe, Search
from core.steps.steps import FormulaFilter, Reading

TABLE = table_with(a=[1, 2, 8, 9], b=[1, 2, 3, 4], c=[4, 4, 5, 5])
RUN = clustered(TABLE, [0, 0, 1, 1], recipe_for(TABLE).with_method("rime"))


def changed_to(recipe):
    return differences(RUN, replace(RUN, recipe=recipe))


def another_value(setting, value):
    if setting.choices:
        return next(choice for choice in setting.choices if choice != value)
    return next(each for each in (setting.low, setting.high) if each != value)


def test_a_run_does_not_differ_from_itself():
    assert differences(RUN, RUN) == []


@pytest.mark.parametrize("name", [name for name, each in Recipe.settings().items() if each.choices or each.high])
def test_each_declared_setting_is_listed_under_its_label(name):
    setting = Recipe.settings()[name]

    [difference] = changed_to(RUN.recipe.with_settings(**{name: another_value(setting, RUN.recipe.setting(name))}))

    assert difference.what == str(setting.label)
    assert difference.before != difference.after


def test_no_field_of_the_recipe_is_forgotten():
    """Whoever adds one that is not a declared setting gives it words in `settings.py`."""

    def undeclared(*parts):
        return {field.name for part in parts for field in fields(part) if "setting" not in field.metadata}

    assert undeclared(ColumnChoice, Reading) == set(FIELD_WORDS)
    assert undeclared(Preparation, Search) == {"columns", "excluded", "aggregates", "counted_codes", "params"}


def test_values_are_in_the_words_of_the_panel():
    recipe = RUN.recipe.with_settings(k=None, scale="zscore", excluded=(0, 2))
    recipe = recipe.with_settings(params=replace(recipe.search.params, population=12))

    assert changed_to(recipe) == [
        ("Clusters (K)", "2", "Auto: 2"),
        ("Scaling", "None", "Z-scores"),
        ("Population", "Set by effort", "12"),
        ("Rows that you left out", "None", "1, 3"),
    ]


def test_of_another_method_s_settings_only_the_changed_ones_are_listed():
    recipe = RUN.recipe.with_method("kmeans")
    recipe = recipe.with_settings(params=replace(recipe.search.params, restarts=5))

    method, *others = changed_to(recipe)

    assert (method.what, others) == ("Method", [("Restarts", "–", "5")])


def test_columns_that_changed_alike_share_a_line():
    recipe = RUN.recipe.with_columns(["b", "c"], role="ignore").with_columns(["a"], weight=2.5, missing_codes=(9.0,))

    assert changed_to(recipe) == [
        ("Missing codes: a", "None", "9"),
        ("Weight: a", "1", "2.5"),
        ("Role: b, c", "Use", "Ignore"),
    ]


def test_steps_are_lined_up_and_a_roll_up_s_measures_compared():
    before = stepped(TABLE, per("c", Total="sum([a])", Lines="count()"))
    after = stepped(TABLE, FormulaFilter("[a] > 1"), per("c", Total="sum([b])", Lines="count()"))

    assert table_differences(before, after) == [
        ("Step", "–", "Keep where [a] > 1"),
        ("Measure: Total", "sum([a])", "sum([b])"),
    ]
