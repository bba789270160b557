"""What SPSS and Stata files say of their columns becomes the default recipe."""

import pytest
from support.surveys import AGREEMENT, answers, inspected_file, readings, write_spss, write_stata
from support.tables import DATA, read

from core.base.tasks import finish
from core.prepare.inspection import inspect_table
from core.project.loading import open_project
from core.project.project import Project
from core.project.saving import save_project
from core.table.meaning import CodeRange

AMOUNTS = readings(1, 9)
TRADES = {1: "baker", 2: "cook", 3: "driver", 4: "farmer"}
SCALE = dict(enumerate(AGREEMENT, 1))


def spss_question(tmp_path, values, labels=None, measure="unknown", **metadata):
    path = write_spss(
        tmp_path / "survey.sav",
        {"v1": answers(values), "amount": AMOUNTS},
        variable_value_labels={"v1": labels} if labels else None,
        variable_measure={"v1": measure},
        **metadata,
    )
    return inspected_file(path)


@pytest.mark.parametrize(
    ("values", "labels", "measure", "kind"),
    [
        ([1, 2, 3, 4], TRADES, "nominal", "category"),
        ([1, 2, 3, 4], TRADES, "unknown", "category"),
        ([1, 2, 3, 4], TRADES, "ordinal", "number"),
        ([1, 2, 3, 4], None, "nominal", "category"),
        ([1, 2, 3, 4], None, "unknown", "number"),
        ([1, 2], {1: "Yes", 2: "No"}, "nominal", "category"),
        ([0, 1], {0: "No", 1: "Yes"}, "nominal", "number"),
        (list(SCALE), SCALE, "nominal", "number"),
        (list(SCALE), {1: "Cold", 5: "Hot"}, "nominal", "number"),
        ([1, 2, 3], {1: "Under 30", 2: "30-49", 3: "50+"}, "unknown", "number"),
        (list(range(18, 60)), None, "nominal", "number"),
        (list(range(18, 60)), {59: "59 or older"}, "unknown", "number"),
    ],
)
def test_codes_name_categories_unless_they_are_a_scale_or_amounts(tmp_path, values, labels, measure, kind):
    inspection = spss_question(tmp_path, values, labels, measure)

    assert inspection.kind("v1", inspection.recipe) == kind


def test_questions_that_spss_calls_nominal_by_itself_are_used(tmp_path):
    columns = {f"v{seed}": answers([1, 2, 3, 4, 5], seed=seed) for seed in range(4)}
    path = write_spss(tmp_path / "s.sav", columns, variable_measure=dict.fromkeys(columns, "nominal"))

    inspection = inspected_file(path)

    assert set(inspection.kinds.values()) == {"number"}


@pytest.mark.parametrize(
    ("labels", "measure", "codes"),
    [
        (SCALE | {6: "Don't know"}, "ordinal", (6,)),
        (SCALE | {0: "Not applicable", 6: "Refused"}, "unknown", (0, 6)),
        (SCALE | {3: "Not sure"}, "ordinal", ()),
        ({1: "Yes", 2: "No", 3: "Refused"}, "nominal", (3,)),
        ({1: "Approved", 2: "Pending", 3: "Declined"}, "nominal", ()),
        (TRADES | {98: "Other", 99: "DK/Refused (VOL.)"}, "nominal", (99,)),
        (TRADES | {99: "Other"}, "unknown", ()),
        (TRADES | {0: "IAP", 9: "DK NA"}, "unknown", (0, 9)),
        (SCALE | {97: "I do already"}, "unknown", (97,)),
        (TRADES | {9: "拒绝回答"}, "nominal", (9,)),
    ],
)
def test_a_value_that_is_labelled_as_no_answer_counts_as_blank(tmp_path, labels, measure, codes):
    inspection = spss_question(tmp_path, list(labels), labels, measure)

    assert inspection.recipe.columns["v1"].missing_codes == codes


def test_an_unlabelled_code_beside_a_scale_that_spss_calls_nominal_counts_as_blank(tmp_path):
    inspection = spss_question(tmp_path, [*SCALE, 99], SCALE, "nominal")

    assert inspection.recipe.columns["v1"].missing_codes == (99,)
    assert inspection.kinds["v1"] == "number"


def test_declared_missing_values_count_as_blank_until_the_user_says_otherwise(tmp_path):
    values = [1, 2, 3, 4, 50, 51]
    cells = answers(values)
    inspection = spss_question(tmp_path, values, missing_ranges={"v1": [{"lo": 50, "hi": 60}, 4]})

    as_real = inspection.recipe.with_columns(["v1"], missing_codes=())

    assert inspection.recipe.columns["v1"].missing_codes == (CodeRange(50, 60), 4)
    assert inspection.blank_count("v1", inspection.recipe) == sum(cell > 3 for cell in cells)
    assert inspection.mean("v1", as_real) == pytest.approx(sum(cells) / len(cells))


def test_a_text_variable_has_labels_and_missing_values_too(tmp_path):
    labels = {"N": "North", "S": "South", "X": "Elsewhere"}

    inspection = spss_question(tmp_path, list(labels), labels, missing_ranges={"v1": ["X"]})

    assert inspection.recipe.wording("v1").value_labels == labels
    assert inspection.blank_count("v1", inspection.recipe) == answers(list(labels)).count("X")


def test_stata_s_labels_are_read(tmp_path):
    path = write_stata(
        tmp_path / "survey.dta",
        {"trade": answers(list(TRADES)), "trust": answers(list(SCALE))},
        column_labels=["Your trade", "I trust them"],
        variable_value_labels={"trade": TRADES, "trust": SCALE},
    )

    inspection = inspected_file(path)

    assert inspection.kinds == {"trade": "category", "trust": "number"}
    assert inspection.recipe.wording("trust").label == "I trust them"
    assert inspection.recipe.wording("trade").value_labels == {"1": "baker", "2": "cook", "3": "driver", "4": "farmer"}


def test_a_saved_table_keeps_its_meaning(tmp_path):
    table = read(DATA / "faults" / "wave1.sav")
    recipe = finish(inspect_table(table)).recipe

    finish(save_project(Project(None, table=table, recipe=recipe), tmp_path / "wave.rime"))
    project = finish(open_project(tmp_path / "wave.rime"))

    assert project.table.named["q1"].meaning.missing_codes == (8, 9)
    assert [column.meaning for column in project.table.columns] == [column.meaning for column in table.columns]
    assert project.recipe == recipe


def test_orange_s_flags_say_what_a_column_is_for(tmp_path):
    path = tmp_path / "shops.tab"
    path.write_text(
        "a\tb\tc\td\ncontinuous\tcontinuous\tdiscrete\tcontinuous\n\tmeta\tclass\ti\n1\t2\tx\t4\n5\t6\ty\t8\n"
    )

    assert [column.meaning.purpose for column in read(path).columns] == [None, "meta", "class", "ignore"]
