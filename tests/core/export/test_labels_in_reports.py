"""Reports and JSON of a survey that is stored in codes."""

from dataclasses import replace

import pytest
from openpyxl import load_workbook
from support.coded_survey import LIKELY, OFTEN, SURVEY, explained, survey

from core.base.tasks import finish
from core.export.as_json import findings_json
from core.export.public import make_public
from core.export.report import build_report
from core.export.report_files import as_html, write_workbook
from core.export.summaries import profiles_grid, typical_grid
from core.table.meaning import Meaning, Point, Wording


def report_of(inspection, recipe, **options):
    explanation = explained(inspection, recipe, "rules")
    return build_report(finish(make_public(inspection, explanation.findings, explanation.model, **options)))


def lines_of(report, title):
    """By their first cells."""
    section = next(section for section in report.sections if section.title == title)
    return {first: others for first, *others in section.grid.texts()}


@pytest.fixture(scope="module")
def report():
    return report_of(*survey(["kg"]))


def test_profiles_have_labels_units_and_a_scale_s_words(report):
    lines = lines_of(report, "Profiles")

    assert lines["Staff are kind"][1:] == ["4.25 (Agree)", "1.67 (Disagree)", "3.14 (Neutral)"]
    assert lines["Parachuting"][1:] == ["1.5 (Often)", "4.33 (Rarely)", "2.71 (Sometimes)"]
    assert lines["Weight (kg)"][1:] == ["60", "90", "72.9"]
    assert lines["Region"][1:] == ["Hills 75%", "Coast 100%", "Coast 57%"]


def test_the_method_gives_each_column_s_name_label_scale_and_codes(report):
    lines = lines_of(report, "Method")

    assert lines["Column"] == ["Label", "Role", "Treatment"]
    assert lines["q1"][0] == f"{LIKELY} - Parachuting"
    assert lines["kind"][2].endswith("Strongly disagree = 1, Disagree = 2, Neutral = 3, Agree = 4, Strongly agree = 5")
    assert lines["q1"][2].endswith("Rarely = 4, Never = 5; 9 (Unsure) counts as blank")
    assert lines["q2"][2].endswith("; on the scale of “Parachuting”; 9 (Unsure) counts as blank")
    assert lines["Tea"][2].endswith("Not ticked = 0, Ticked = 1")
    assert "Hills" not in lines["area"][2]


def test_labels_stay_text_in_a_page_and_in_a_workbook(tmp_path):
    wording = Wording(label="=1+1 <b>{x}", value_labels={**OFTEN, "2": "<i>{0}"})
    report = report_of(*survey(["q1"], wordings={"q1": wording}))
    finish(write_workbook(report, tmp_path / "report.xlsx"))

    page = as_html(report, {})
    kinds = {cell.value: cell.data_type for cell in load_workbook(tmp_path / "report.xlsx")["Profiles"]["A"]}
    assert "1.5 (&lt;i&gt;{0})" in page
    assert "<b>" not in page
    assert kinds["=1+1 <b>{x}"] == "s"


@pytest.mark.parametrize(("rows", "is_named"), [(2, False), (3, True)])
def test_a_scale_of_the_user_s_own_names_no_answer_of_too_few_rows(rows, is_named):
    """The first cluster's mean lies nearest to that answer."""
    grades = ["Ockham"] * rows + ["Clerk", "Chief"] * 4 + ["Clerk"] * (13 - rows)
    points = (Point("Clerk", 1), Point("Ockham", 2), Point("Chief", 3))
    made = survey(["kg"], columns={"band": grades}, choices={"band": {"points": points}})

    assert ("Ockham" in as_html(report_of(*made), {})) == is_named
    assert "(Ockham)" in as_html(report_of(*made, include_small_groups=True), {})


@pytest.mark.parametrize(
    ("points", "mean"), [((Point("Low", 1), Point("High", 5)), "1 (Low)"), ((Point("", 0), Point("Low", 1)), "100%")]
)
def test_a_scale_s_mean_of_too_few_answers_is_withheld_and_the_other_stays(points, mean):
    answers = ["Low"] * 12 + ["Low"] + ["Other"] * 8

    report = report_of(*survey(["kg"], columns={"band": answers}, choices={"band": {"points": points}}))

    first, second, overall = lines_of(report, "Profiles")["band"][1:]
    assert second == "–"
    assert first == overall == mean


def test_json_keeps_names_in_its_keys_and_gives_labels_beside_them():
    explanation = explained(*survey(["kg", "area", "kind"]))

    content = findings_json(explanation.findings, explanation.model.names)

    profiles = {profile["column"]: profile for profile in content["profiles"]}
    assert content["clusters"][0]["centre"] == {"kind": 4.25, "kg": 60, "area": "Hills"}
    assert (profiles["area"]["label"], profiles["area"]["levels"]) == ("Region", ("Coast", "Hills"))
    assert "label" not in profiles["Tea"]


def test_typical_rows_have_labels_in_place_of_codes():
    grid = typical_grid(explained(*survey(["kg"]), "typical").findings)

    first = dict(zip(*grid.texts()[:2], strict=True))
    assert first["Parachuting"] == OFTEN[str(SURVEY["q1"][int(first["Row"]) - 1])]


def test_a_terminal_gets_a_scale_s_long_words_in_narrow_lines():
    findings = explained(*survey(["kg"], columns={"kind": ["Strongly disagree"] * 12 + ["Agree"] * 9})).findings

    lines = {first: others for first, *others in profiles_grid(findings.profiles, 2).texts()}

    assert lines["Staff are kind"][1:3] == ["1 (Strongly\ndisagree)", "4 (Agree)"]


def test_a_rule_does_not_name_a_rare_answer_that_counts_the_same_as_a_common_one():
    grades = ["Ockham"] + ["Clerk"] * 11 + ["Chief"] * 9
    points = (Point("Clerk", 1), Point("Ockham", 1), Point("Chief", 2))
    made = survey(["band"], columns={"band": grades}, choices={"band": {"points": points}})

    assert "“Clerk” / “Ockham”" in as_html(report_of(*made, include_small_groups=True), {})
    assert "Ockham" not in as_html(report_of(*made), {})


def test_the_rows_of_a_small_cluster_do_not_make_an_answer_common():
    """The first cluster's mean lies nearest to the answer that one of its rows, and the two outliers, gave."""
    grades = ["Ockham"] * 3 + ["Clerk", "Chief"] * 9
    points = (Point("Clerk", 1), Point("Ockham", 2), Point("Chief", 3))
    columns = {"band": grades, "kg": [900, 901, *SURVEY["kg"][2:]]}

    report = report_of(*survey(["kg"], columns=columns, choices={"band": {"points": points}}, k=3))

    assert lines_of(report, "Profiles")["band"][1] == "1.9"
    assert "Ockham" not in as_html(report, {})


def test_what_a_report_is_built_from_has_none_of_the_file_s_labels():
    inspection, recipe = survey(["kg"])
    meaning = Meaning(wording=Wording(value_labels={"7": "Ockham"}))
    columns = tuple(replace(column, meaning=meaning) for column in inspection.table.columns)

    report = report_of(replace(inspection, table=replace(inspection.table, columns=columns)), recipe)

    assert not any(column.meaning.wording.value_labels for column in report.public.findings.result.table.columns)


def test_a_page_gives_long_titles_a_wide_column_and_leaves_short_ones_alone(report):
    page = as_html(report, {})

    assert '<th align="left" width="36%">Label</th>' in page
    assert '<th align="left">Column</th><th align="right">Separates</th>' in page
