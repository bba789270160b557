"""Answers in words, as the points of ordered scales."""

import numpy as np
import pytest
from support.columns import inspected, notice_saying
from support.surveys import AGREEMENT, answers, inspected_file
from support.tables import DATA, read_csv

from core.base import vocabulary
from core.prepare.meaning.scales import ranking_of
from core.prepare.values import chosen_amounts


def points_of(levels):
    return dict(inspected(id=range(60), q=answers(levels)).recipe.columns["q"].points)


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
        "STRONGLY DISAGREE|DISAGREE|AGREE|STRONGLY AGREE",
        "Strongly Disagree|Disagree|Not sure|Agree|Strongly Agree",
        "Disagree strongly|Disagree a little|Neither agree nor disagree|Agree a little|Agree strongly",
        "Completely disagree|Mostly disagree|Slightly disagree|Slightly agree|Mostly agree|Completely agree",
        "1. Strongly disagree|2. Disagree|3. Neutral|4. Agree|5. Strongly agree",
        "very_dissatisfied|dissatisfied|neutral|satisfied|very_satisfied",
        "Very unfavorably|Somewhat unfavorably|Neither of them (neutral)|Somewhat favorably|Very favorably",
        "Not at all confident|Not very confident|Somewhat confident|Very confident",
        "Not important at all|Slightly important|Important|Very important",
        "Not at all|A little|Moderately|Quite a bit|Extremely",
        "Strongly oppose|Somewhat oppose|Somewhat support|Strongly support",
        "Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|Sometimes|Often|Always",
        "Never|Less often than once a year|Once a year|Every few months|Once a fortnight|Once a day or more often",
        "Rarely|A few times a month|Weekly|2-3 times a week|5+ days per week|Daily",
        "1 - Not at all|2|3|4|5 - Very much",
        "Not at all likely - 1|2|3|4|Extremely likely - 5",
        "Far below average|Somewhat below average|Average|Somewhat above average|Far above average",
        "Much shorter than expected|Shorter than expected|About what I expected|Longer than expected",
        "非常不幸福|比较不幸福|说不上幸福不幸福|比较幸福|非常幸福",
        "远低于平均水平|低于平均水平|平均水平|高于平均水平|远高于平均水平",
        "很便宜|比较便宜|适中|比较贵|很贵",
        "非常不同意|不同意|一般|同意|非常同意",
        "很不满意|不太满意|一般|比较满意|很满意",
        "E.非常不滿意|D.不滿意|C.普通|B.滿意|A.非常滿意",
        "完全不符合|比较不符合|有点不符合|不确定|有点符合|比较符合|完全符合",
        "从不|偶尔|有时|经常|总是",
        "从不|半年一次|一年几次|每月一次|每周一次|每周2-3次|每天",
        "Sehr unzufrieden|Eher unzufrieden|Teils/teils|Eher zufrieden|Sehr zufrieden",
        "Pas du tout d'accord|Plutôt pas d'accord|Plutôt d'accord|Tout à fait d'accord",
        "Totalmente en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|Totalmente de acuerdo",
    ],
)
def test_the_answers_of_a_scale_count_from_one_upwards(scale):
    levels = scale.split("|")

    assert points_of(levels) == {level: number for number, level in enumerate(levels, 1)}


@pytest.mark.parametrize(
    "category",
    [
        "1 - North|2 - South|3 - East",
        "0|1|2|3+",
        "Month-to-month|One year|Two year",
        "Less than 1 year|1-2 years|3-5 years",
        "Daily deals|Weekly newsletter|Monthly plan",
        "Paid|Unpaid|Not paid",
        "Good|Bad",
        "Low|Medium|High",
        "Fair|Good|Very Good|Premium|Ideal",
        "Yes|No|Not sure",
        "Agree|Disagree|Neutral|Paris",
        "not|somewhat|very|elsewhere",
        "Very Dark|Quite Tall|Slightly Sweet",
    ],
)
def test_other_words_stay_categories(category):
    assert points_of(category.split("|")) == {}


@pytest.mark.parametrize("kind", ["scales.standard", "scales.ladder", "scales.size"])
def test_each_scale_of_the_vocabulary_is_ranked_in_its_own_order(kind):
    for entry in vocabulary.words(kind):
        levels = tuple(step.split(" = ")[0] for step in entry.split(" < "))

        assert ranking_of(levels[::-1]).in_order == levels


def test_an_answer_that_nobody_gave_keeps_its_point():
    assert points_of(["Neutral", "Agree", "Strongly agree"]) == dict(zip(AGREEMENT, range(1, 6), strict=True))


def test_a_question_has_the_points_of_the_others_whichever_answers_it_got():
    scale = ["Not at all sure", "Not very sure", "Somewhat sure", "Very sure"]

    inspection = inspected(a=answers(scale), b=answers(scale[2:]))

    assert inspection.recipe.columns["b"].points == inspection.recipe.columns["a"].points
    assert (inspection.facts["b"].low, inspection.facts["b"].high) == (3, 4)


def test_two_questionnaires_that_ask_how_often_keep_their_own_points():
    mood = ["Not at all", "Several days", "More than half the days", "Nearly every day"]
    stress = ["Never", "Almost never", "Sometimes", "Fairly often", "Very often"]

    columns = inspected(a=answers(mood), b=answers(stress), c=answers(mood[:3])).recipe.columns

    assert [[point.level for point in columns[name].points] for name in "abc"] == [mood, stress, mood]


def test_scales_of_five_and_of_seven_points_in_one_survey_stay_apart():
    seven = [*AGREEMENT[:2], "Somewhat disagree", "Neutral", "Somewhat agree", *AGREEMENT[3:]]

    facts = inspected(a=answers(AGREEMENT), b=answers(seven)).facts

    assert (facts["a"].high, facts["b"].high) == (5, 7)


@pytest.mark.parametrize("no_answer", ["Don't know", "Not sure", "Unfamiliar (N/A)", "NA", "不清楚", "99 - Refused"])
def test_an_answer_off_the_scale_counts_as_blank(no_answer):
    cells = answers([*AGREEMENT, no_answer])

    inspection = inspected(q=cells)

    assert inspection.recipe.columns["q"].missing_codes == (no_answer,)
    assert inspection.blanks(inspection.recipe) == {"q": cells.count(no_answer)}
    assert inspection.facts["q"].high == 5


def test_a_stray_answer_is_blank_with_a_warning_and_a_rare_one_keeps_its_point():
    inspection = inspected(id=range(60), q=[*answers(AGREEMENT[1:], rows=58), "Strongly disagree", "Agreee"])

    warning = notice_saying("not on the scale", inspection.notices(inspection.recipe))
    coded = inspection.recipe.with_columns(["q"], missing_codes=("Agreee",))

    assert (inspection.facts["q"].low, inspection.facts["q"].missing) == (1, 1)
    assert str(warning) == "Answers that are not on the scale of “q” count as blank: “Agreee”."
    assert notice_saying("not on the scale", inspection.notices(coded)) is None


def test_a_column_with_many_other_answers_is_no_scale():
    cells = [*answers(AGREEMENT, rows=54), *(f"remark {letter}" for letter in "abcdef")]

    assert inspected(id=range(60), q=cells).recipe.columns["q"].points == ()


def test_not_sure_is_no_point_of_a_scale_that_has_no_middle():
    assert "Not sure" not in points_of(["Not at all keen", "Slightly keen", "Keen", "Very keen", "Not sure"])


def test_numbers_beside_dont_know_are_numbers():
    assert points_of(["0", "5", "10", "Don't know"]) == {"0": 0, "5": 5, "10": 10}


def test_low_and_high_are_numbers_in_a_battery_and_otherwise_only_in_order():
    levels = ["Low", "Medium", "High"]

    battery = inspected(a=answers(levels), b=answers(levels, seed=1), c=answers(levels, seed=2)).recipe
    alone = inspected(a=answers(levels)).recipe

    assert dict(battery.columns["a"].points) == {"Low": 1, "Medium": 2, "High": 3}
    assert alone.wording("a").order == tuple(levels)


def test_a_survey_s_words_are_used_as_the_numbers_that_a_researcher_would_give_them():
    path = DATA / "wild" / "likert_words.csv"
    header, *rows = read_csv(path)
    inspection = inspected_file(path)

    for name in header[-3:]:
        values = chosen_amounts(inspection.table.named[name], inspection.recipe)

        assert values.tolist() == [AGREEMENT.index(row[header.index(name)]) + 1 for row in rows]
        assert inspection.recipe.role(name) == "use"


def test_one_click_makes_a_scale_a_category():
    inspection = inspected(q=answers(AGREEMENT))

    notice = notice_saying("count as numbers", inspection.notices(inspection.recipe))
    fixed = notice.fix.apply(inspection.recipe)

    assert "from “Strongly disagree” = 1 to “Strongly agree” = 5: “q”." in str(notice)
    assert (inspection.kind("q", inspection.recipe), inspection.kind("q", fixed)) == ("number", "category")
    assert notice_saying("count as numbers", inspection.notices(fixed)) is None
    assert str(inspection.reason(fixed, "q")) == "Your choice"


def test_a_scale_is_found_in_a_table_too_short_for_answers_to_repeat():
    inspection = inspected(q=AGREEMENT[::-1], x=np.arange(5) / 2)

    assert inspection.facts["q"].mean == 3


@pytest.mark.parametrize(
    "bands",
    [
        ("Under 18", "18-24", "25-34", "35+"),
        ("$0 - $24,999", "$25,000 - $99,999", "$100,000 - $149,999", "$150,000+"),
        ("Less than $5k", "5-20k", "$20k to $100k", "Over $100k"),
        ("5000元以下", "5000-1万元", "1-2万元", "2万元以上"),
        ("0", "1", "2", "3+"),
    ],
)
def test_bands_are_categories_in_order(bands):
    assert inspected(band=answers(bands)).recipe.wording("band").order == bands


@pytest.mark.parametrize("levels", [("Store 2", "Store 10", "Store 1"), ("1-5", "3-8", "4-9"), ("1-2", "3-4", "many")])
def test_other_levels_with_numbers_have_no_order(levels):
    assert inspected(band=answers(levels)).recipe.wording("band").order == ()
