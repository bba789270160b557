"""The controls of the settings."""

from support.tables import write_csv

from core.engine.methods.catalogue import METHODS


def test_every_method_s_settings_have_controls_with_tips(with_shops):
    settings = with_shops.space.settings
    for place, (name, method) in enumerate(METHODS.items()):
        settings.control("method").setCurrentIndex(place)

        assert with_shops.state.recipe.search.method == name
        assert all(settings.control(setting).toolTip() for setting in method.params.settings())


def test_advanced_settings_stay_out_of_sight_until_they_are_asked_for(with_shops):
    user = with_shops
    settings = user.space.settings
    assert not settings.control("seed").isVisible()

    user.click(settings.advanced_button)

    assert settings.control("seed").isVisible()


def test_a_weight_can_be_set_only_for_selected_columns(with_shops):
    user = with_shops
    settings = user.space.settings
    assert settings.weight_hint.text() == "Select columns to weight them."
    assert not settings.control("weight").isEnabled()

    user.click_item(user.space.columns.list, 0)

    assert settings.weight_hint.text() == "For the selected columns."
    assert settings.control("weight").isEnabled()


def test_only_columns_of_2_to_200_values_are_offered_as_true_labels(user):
    rows = [[7, row % 2, row % 200, row] for row in range(201)]
    user.drop(write_csv(user.folder / "counts.csv", [["One", "Two", "Many", "Too many"], *rows]))
    truth = user.space.settings.truth

    assert [truth.itemText(place) for place in range(truth.count())] == ["None", "Two", "Many"]
