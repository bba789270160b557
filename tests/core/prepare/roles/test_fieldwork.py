"""A survey's fieldwork columns are not clustered on, and a call's duration is."""

import pytest
from support.roles import answers, around, drawn, labelled, roles_of, with_role

FIELDWORK = ("ignore", "How the survey was run")


def numbers(*names):
    return {name: drawn(range(5, 900), seed=seed) for seed, name in enumerate(names)}


@pytest.mark.parametrize(
    "names",
    [
        pytest.param(
            [
                "Status",
                "Progress",
                "Duration (in seconds)",
                "Finished",
                "RecordedDate",
                "LocationLatitude",
                "LocationLongitude",
                "UserLanguage",
                "Q_RecaptchaScore",
            ],
            id="Qualtrics",
        ),
        pytest.param(["Progress", "Duration__in_seconds_", "Finished"], id="Qualtrics, cut down and saved for SPSS"),
        pytest.param(["Respondent ID", "Collector ID", "Start Date", "End Date", "IP Address"], id="SurveyMonkey"),
        pytest.param(["submitdate", "lastpage", "startlanguage", "seed"], id="LimeSurvey"),
        pytest.param(["提交答卷时间", "所用时间", "来源", "来源详情", "来自IP", "总分"], id="问卷星"),
        pytest.param(["Interviewer", "Duration"], id="face to face"),
    ],
)
def test_the_fieldwork_is_set_aside_and_the_answers_are_used(names):
    roles = roles_of(numbers(*names) | answers(3) | numbers("Age"))

    assert [name for name, role in roles.items() if role == FIELDWORK] == names
    assert [name for name, (role, _) in roles.items() if role == "use"] == [*answers(3), "Age"]


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param(numbers("Duration", "Status", "Cost"), id="calls"),
        pytest.param(numbers("Duration", "Status") | answers(3), id="calls that were rated"),
        pytest.param(numbers("Duration (in seconds)", "Language", "Tempo"), id="songs"),
        pytest.param(numbers("Start date", "End date", "Status", "Progress", "Duration", "Finished"), id="projects"),
        pytest.param(numbers("IP address", "Duration", "Browser", "Click count"), id="visits to a site"),
    ],
)
def test_the_same_names_in_other_company_are_not_fieldwork(columns):
    assert with_role(FIELDWORK, columns) == []


def test_a_question_among_the_others_keeps_such_a_name():
    columns = numbers("RecordedDate", "Progress") | answers(3) | numbers("Language", "Call duration")

    assert with_role(FIELDWORK, columns) == ["RecordedDate", "Progress"]


def test_questions_are_also_known_by_their_marks():
    questions = {name: drawn(["Yes", "No"]) for name in ("Do you cycle?", "Do you walk?", "您开车吗？")}

    assert with_role(FIELDWORK, numbers("Progress", "Duration", "Finished") | questions) == [
        "Progress",
        "Duration",
        "Finished",
    ]


def test_qualtrics_s_timers_are_fieldwork():
    timers = ["T1_First Click", "T1_Last Click", "T1_Page Submit", "T1_Click Count"]

    assert with_role(FIELDWORK, numbers("RecordedDate") | answers(3) | numbers(*timers)) == ["RecordedDate", *timers]


def test_limesurvey_s_timers_are_fieldwork_but_a_time_that_was_asked_for_is_not():
    timers = ["interviewtime", "groupTime721", "Q1Time", "TravelTimeTime"]
    columns = numbers("lastpage", "TravelTime") | answers(3) | numbers(*timers)

    assert with_role(FIELDWORK, columns) == ["lastpage", *timers]


def test_a_question_s_timer_needs_no_group_s_before_it():
    columns = numbers("lastpage") | answers(3) | numbers("interviewtime", "Q1Time")

    assert with_role(FIELDWORK, columns) == ["lastpage", "interviewtime", "Q1Time"]


def test_labels_name_fieldwork_too():
    meanings = {"v1": labelled("Interviewer number"), "v2": labelled("Length of interview")}

    assert with_role(FIELDWORK, numbers("v1", "v2", "v3"), meanings) == ["v1", "v2"]


def test_a_sample_s_design_is_set_aside():
    design = {"vpsu": drawn([1, 2]), "vstrat": drawn(range(3_200, 3_260))}

    assert with_role(FIELDWORK, numbers("age") | design) == ["vpsu", "vstrat"]


@pytest.mark.parametrize("name", ["ballot", "Form", "version"])
def test_a_common_word_is_of_the_design_only_beside_a_survey_s_weight(name):
    columns = numbers("age") | {name: drawn([1, 2, 3])}

    assert with_role(FIELDWORK, columns | {"wtssall": around(1)}) == [name]
    assert with_role(FIELDWORK, columns | {"Weight": around(70)}) == []
