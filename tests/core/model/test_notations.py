"""What a model remembers of how its columns were written."""

import pytest
from support.models import model_from, recipe_for, rows_of
from support.stacks import stack_of
from support.tables import DATA, as_csv

from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.model import notations
from core.prepare.inspection import inspect_table
from core.project.loading import open_model, open_model_with_notations, open_project
from core.project.project import Project
from core.project.saving import save_project

CITIES = ["Paris"] * 4 + ["PARIS "] * 3 + ["paris", "Bern", "Bern", "Bern", "n/a", "", "", ""]


def notation_of(cells, **recipe):
    rows = as_csv(rows_of(x=cells, other=range(len(cells))), delimiter=";")
    return model_from(rows, use=["x"], k=1, **recipe).notations.of("x")


def test_each_spelling_of_a_category_is_counted():
    assert notation_of(CITIES).spellings == {"Paris": 4, "PARIS ": 3, "paris": 1, "Bern": 3, "n/a": 1, "": 3}


def test_a_level_that_has_no_column_of_the_matrix_is_not_remembered():
    common = [f"level {number}" for number in range(50)]

    assert set(notation_of([*common, *common, "Ann Smith"]).spellings) == set(common)


def test_only_the_commonest_spellings_are_kept(monkeypatch):
    monkeypatch.setattr(notations, "MOST_SPELLINGS", 1)

    assert notation_of(CITIES).spellings == {"Paris": 4}


def test_rare_spellings_and_those_of_given_levels_can_be_removed():
    model = model_from(rows_of(x=CITIES, other=range(len(CITIES))), k=1)

    assert model.without_rare_spellings({}).notations.of("x").spellings == {"Paris": 4, "PARIS ": 3, "Bern": 3, "": 3}
    assert model.without_rare_spellings({"x": ["Paris"]}).notations.of("x").spellings == {"Bern": 3, "": 3}


@pytest.mark.parametrize(
    ("cells", "decimals", "has_commas", "has_point_groups"),
    [
        (["1.5", "2,000.25", "3"], (".",), False, False),
        (["1,5", "2000", "3"], (",",), True, False),
        (["1,5", "2.709", "3"], (",",), True, True),
        (["402", "2.709", "3"], (",",), False, True),
    ],
)
def test_the_style_of_numbers_is_remembered(cells, decimals, has_commas, has_point_groups):
    notation = notation_of(cells)

    assert notation.decimals == decimals
    assert notation.has_commas == has_commas
    assert notation.has_point_groups == has_point_groups


def test_round_thousands_are_remembered_unless_their_small_twins_are_as_common():
    assert notation_of(["402", "2.709", "2.000", "3.000", "3", "2.000"]).spellings == {"2.000": 2}


@pytest.mark.parametrize(("cell", "expected"), [("１２", True), ("￥12", False), ("12", False)])
def test_full_width_digits_are_noticed(cell, expected):
    assert notation_of(["1", "2", cell]).full_width == expected


@pytest.mark.parametrize(
    ("cells", "day_first", "utc_offset"),
    [
        (["2024-01-31", "2024-02-01"], None, None),
        (["31/01/2024", "01/02/2024"], True, None),
        (["1/31/24 9:30", "2/1/24 9:30"], False, None),
        (["01.02.2024", "03.02.2024"], True, None),
        (["2024-01-31T09:30:00Z", "2024-02-01T09:30:00Z"], None, 0),
        (["2024-01-31 09:30-03:30", "2024-02-01 09:30-03:30", "2024-02-01 09:30+01"], None, -210),
    ],
)
def test_the_style_of_dates_is_remembered(cells, day_first, utc_offset):
    notation = notation_of(cells)

    assert notation.day_first is day_first
    assert notation.utc_offset == utc_offset


def test_a_model_only_file_keeps_the_notations_and_the_thin_clusters(tmp_path):
    model = model_from(rows_of(x=CITIES, other=[*range(len(CITIES) - 1), 900]))

    finish(save_project(Project(model), tmp_path / "model.rime"))

    opened = open_model(tmp_path / "model.rime")
    assert opened.notations == model.notations
    assert opened.thin_clusters == model.thin_clusters == (1,)


def test_a_released_project_gets_its_notations_from_its_table():
    path = DATA / "format-1" / "categories.rime"
    project = finish(open_project(path))

    for model in (project.model, project.runs[0].model, finish(open_model_with_notations(path))):
        assert sum(model.notations.of("Channel").spellings.values()) == project.table.rows


def test_a_released_model_only_file_opens_without_notations():
    assert finish(open_model_with_notations(DATA / "format-1" / "model-only.rime")).notations.columns == {}


def test_the_column_that_a_stack_added_is_known_and_has_no_place_in_a_file(tmp_path):
    table = stack_of(tmp_path, a="x,x\n1,5\n2,6\n", b="x,x\n30,7\n40,8\n")
    inspection = finish(inspect_table(table))
    model = finish(find_clusters(table, recipe_for(inspection, use=["x"]))).model
    finish(save_project(Project(model), tmp_path / "a.rime"))

    notations = open_model(tmp_path / "a.rime").notations

    assert notations.stack_column == "Source"
    assert notations.positions == ("x", "x (2)")


@pytest.mark.parametrize(("year", "usual"), [("24", 2024), ("2024", None)])
def test_dates_with_short_years_have_a_usual_year(year, usual):
    days = [f"{day}/01/{year}" for day in (13, 14, 28, 29)]

    assert model_from(rows_of(Day=days)).notations.of("Day").usual_year == usual
