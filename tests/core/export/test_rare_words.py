"""A model-only file names no level of one or two rows, by whatever way, and still labels rows."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest
from support.coded_survey import AGREEMENT_POINTS, SURVEY, explained, survey

from core.base.tasks import finish
from core.export.public_model import make_public_model
from core.jobs.exporting import save_model
from core.model.apply import apply_model
from core.table.meaning import Meaning, Point, Wording

SECRET = "Ockham"


def with_file_s_labels(inspection, recipe):
    """As a statistical file has them: on the columns too."""
    table = inspection.table
    columns = tuple(replace(column, meaning=Meaning(wording=recipe.wording(column.name))) for column in table.columns)
    return replace(inspection, table=replace(table, columns=columns)), recipe


def passed_on(made, folder):
    """The public model, all the text of its file, and whether it labels the table as the run did."""
    explanation = explained(*with_file_s_labels(*made))
    public = finish(make_public_model(explanation.findings, explanation.model))
    finish(save_model(public.model, folder / "model.rime"))
    with zipfile.ZipFile(folder / "model.rime") as archive:
        text = " ".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())
    result = explanation.result
    labels = finish(apply_model(public.model, result.table)).assignment.labels
    return public, text, np.array_equal(labels[result.rows], result.fit.labels)


def ways_to_name(rows):
    """Changes to the survey by which so many rows of "x" have the secret level."""
    codes = {"x": [3] * rows + ([1, 2] * 11)[: 21 - rows]}
    words = {"x": [SECRET] * rows + (["Clerk", "Chief"] * 11)[: 21 - rows]}
    labelled = {"x": Wording(value_labels={"1": "Clerk", "2": "Chief", "3": SECRET})}
    return {
        "a category's label": {"columns": codes, "wordings": labelled, "choices": {"x": {"kind": "category"}}},
        "an amount's label": {"columns": codes, "wordings": labelled},
        "a point's label": {
            "columns": codes,
            "wordings": labelled,
            "choices": {"x": {"points": (Point("1", 3), Point("2", 2), Point("3", 1))}},
        },
        "an order": {"columns": words, "wordings": {"x": Wording(order=("Clerk", SECRET, "Chief"))}},
        "a scale": {
            "columns": words,
            "choices": {"x": {"points": (Point("Clerk", 1), Point(SECRET, 2), Point("Chief", 3))}},
        },
    }


@pytest.mark.parametrize("way", ways_to_name(1))
@pytest.mark.parametrize(("rows", "is_named"), [(2, False), (3, True)])
def test_a_level_is_named_only_if_enough_rows_have_it(way, rows, is_named, tmp_path):
    _, text, labels_as_before = passed_on(survey(["kg", "x"], **ways_to_name(rows)[way]), tmp_path)

    assert (SECRET in text) == is_named
    assert "Chief" in text
    assert labels_as_before


@pytest.mark.parametrize("way", ways_to_name(1))
def test_rows_that_were_left_out_do_not_make_a_level_common(way, tmp_path):
    _, text, _ = passed_on(survey(["kg", "x"], excluded=(0, 1, 2), **ways_to_name(3)[way]), tmp_path)

    assert SECRET not in text


@pytest.mark.parametrize(("way", "is_told"), [("a scale", True), ("a point's label", False)])
def test_the_user_is_told_where_an_answer_no_longer_counts(way, is_told, tmp_path):
    public, _, _ = passed_on(survey(["kg", "x"], **ways_to_name(1)[way]), tmp_path)

    assert any("may get another cluster: “x”" in str(sentence) for sentence in public.withheld) == is_told


def test_a_scale_keeps_the_steps_that_nobody_chose_and_its_missing_codes_labels(tmp_path):
    columns = {"q1": [9, *SURVEY["q1"][1:]], "Tea": ["Tea"] + [None] * 20}

    public, text, labels_as_before = passed_on(survey(["kg", "kind", "q1", "Tea"], columns=columns), tmp_path)

    assert all(word in text for word in ("Neutral", "Sometimes", "Unsure"))
    assert Point("Tea", 1) in public.model.transform.named["Tea"].points
    assert labels_as_before


def test_a_column_that_is_not_used_keeps_no_wording(tmp_path):
    public, text, _ = passed_on(survey(["kg"]), tmp_path)

    assert list(public.model.recipe.description.wordings) == ["kg"]
    assert "Strongly disagree" not in text


def test_a_scale_in_stock_words_keeps_an_answer_that_one_row_gave(tmp_path):
    answers = ["Neutral", *SURVEY["kind"][1:]]

    public, _, _ = passed_on(survey(["kg", "kind"], columns={"kind": answers}), tmp_path)

    assert public.model.transform.named["kind"].points == AGREEMENT_POINTS


@pytest.mark.parametrize("refitted", [False, True])
def test_a_step_that_no_row_has_is_withheld_only_if_it_came_from_another_table(refitted):
    explanation = explained(*survey(["kg", "x"], **ways_to_name(0)["a scale"]))
    findings = replace(explanation.findings, result=replace(explanation.result, refitted=refitted))

    public = finish(make_public_model(findings, explanation.model))

    assert (Point(SECRET, 2) in public.model.transform.named["x"].points) != refitted
