import pytest

from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.titles import Titles
from core.prepare.value_titles import ValueTitles
from core.table.meaning import CodeRange, Point, Wording


def titles_of(**labels: str) -> Titles:
    recipe = Recipe().with_all_columns(dict.fromkeys(labels, ColumnChoice()))
    return Titles(recipe.with_wordings({name: Wording(label=label) for name, label in labels.items()}))


def labelled(labels: dict[str, str], **choice) -> ValueTitles:
    return ValueTitles(Wording(value_labels=labels), ColumnChoice(**choice))


def test_a_column_goes_by_its_label_on_one_line():
    assert titles_of(q1="Cares\nabout  price").full("q1") == "Cares about price"


@pytest.mark.parametrize("label", ["", " ", ".", "3", "--"])
def test_a_label_that_says_nothing_leaves_the_name(label):
    assert titles_of(q1=label).full("q1") == "q1"


def test_columns_that_would_be_called_alike_are_told_apart():
    titles = titles_of(q1="Other", q2="other", q3="Age", Age="")

    assert [titles.full(name) for name in ("q1", "q2", "q3", "Age")] == ["Other (q1)", "other (q2)", "Age (q3)", "Age"]


def test_a_short_title_is_the_part_that_differs():
    titles = titles_of(q1="How likely are you to try it? - Skiing", q2="How likely are you to try it? - Diving")

    assert titles.quoted(["q1", "q2"]) == "“Skiing”, “Diving”"


def test_a_tip_has_the_name_only_where_the_title_hides_it():
    titles = titles_of(q1="Price", q2="")

    assert titles.with_name("q1") == "Price\nColumn: q1"
    assert titles.with_name("q2") == "q2"


def test_levels_go_by_the_labels_that_say_something():
    values = labelled({"1": "Coast", "2": ".", "3": "3", "4": "18-24", "5": "2020"})

    assert values.levels(["1", "2", "3", "4", "5", "6"]) == ["Coast", "2", "3", "18-24", "2020", "6"]


def test_levels_that_would_be_called_alike_are_told_apart():
    values = labelled({"8": "Other", "9": "Other", "n": "North"})

    assert values.levels(["8", "9", "n", "North"]) == ["Other (8)", "Other (9)", "North (n)", "North"]


def test_a_scale_s_words_lack_fillers_numbers_and_missing_codes():
    labels = {"5": "5 - Very much", "1": "Not at all", "2": ".", "3": "3", "4": "4-6 times", "8": "Unsure"}

    words = labelled(labels, missing_codes=(CodeRange(7, 9),)).words

    assert list(words.items()) == [(1, "Not at all"), (4, "4-6 times"), (5, "Very much")]


def test_points_give_their_levels_words_to_their_own_values():
    values = labelled({"1": "Agree", "2": "Disagree"}, points=(Point("1", 5), Point("2", 1), Point("Sure", 5)))

    assert values.words == {1: "Disagree", 5: "Agree"}
    assert values.all_words[5] == ["Agree", "Sure"]


@pytest.mark.parametrize(("mean", "word"), [(1.4, "Low"), (1.6, None), (4.5, "High"), (42, None), (float("nan"), None)])
def test_a_mean_takes_the_label_of_the_nearest_whole_number(mean, word):
    assert labelled({"1": "Low", "5": "High"}).word_near(mean) == word


def test_a_mean_takes_the_word_of_the_nearest_point_however_far():
    values = labelled({}, points=(Point("Never", 0), Point("Weekly", 52), Point("Daily", 365)))

    assert values.word_near(100) == "Weekly"


def test_levels_outside_an_order_come_last():
    values = ValueTitles(Wording(order=("Low", "Mid", "High")))

    assert sorted(["Other", "HIGH", "Low", "Mid"], key=values.place) == ["Low", "Mid", "HIGH", "Other"]


@pytest.mark.parametrize(
    ("unit", "amount", "text"),
    [("kg", "72", "72 kg"), ("$", "1,200", "$1,200"), ("€", "-5", "-€5"), ("%", "5", "5%"), ("kg", "–", "–")],
)
def test_a_unit_stands_where_it_is_written(unit, amount, text):
    assert ValueTitles(Wording(unit=unit)).with_unit(amount) == text


@pytest.mark.parametrize(
    ("title", "heading"), [("Weight", "Weight (g)"), ("Mass (g)", "Mass (g)"), ("mass_g", "mass_g")]
)
def test_a_heading_has_its_unit_once(title, heading):
    assert ValueTitles(Wording(unit="g")).heading(title) == heading


def test_a_brief_title_keeps_an_aside_only_if_nothing_else_tells_it_apart():
    titles = titles_of(a="Mass (g)", b="Length (left)", c="Length (right)")

    assert [titles.brief(name, 26) for name in "abc"] == ["Mass", "Length (left)", "Length (right)"]


def test_only_the_full_title_has_its_question_s_number():
    titles = titles_of(a="6、符合程度（总体）", b="Q7. Price")

    assert titles.full("a") == "6、符合程度（总体）"
    assert titles.short("a") == "符合程度（总体）"
    assert titles.brief("a", 26) == "符合程度"
