import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.prepare.short_titles import ShortTitles

LIKELY = "How likely are you to do each of the following in the next year?"
RANK = "Please rank the films in order of preference, with 1 being your favorite."
SEEN = "Which of the following films have you seen? Please select all that apply."


def short_titles(titles, most):
    return ShortTitles(titles).within(most)


@pytest.mark.parametrize(
    "form", [LIKELY + " - {}", LIKELY + " [{}]", LIKELY + " {}", RANK + ": {}", "{} – " + RANK, "您有多大可能参加？—{}"]
)
def test_a_shared_question_is_left_out(form):
    items = ["Parachuting", "Skiing"]

    assert short_titles([form.format(item) for item in items], 60) == items


@pytest.mark.parametrize(
    "titles",
    [
        ["Life expectancy at birth: female", "Life expectancy at birth: male"],
        ["Mass [kg]", "Load [kg]"],
        ["Sales - 2020", "Sales - 2021"],
        ["Why? - Price", "Age"],
    ],
)
def test_titles_that_fit_keep_a_stem_that_says_what_is_measured_or_is_not_shared(titles):
    assert short_titles(titles, 40) == titles


def test_a_short_stem_is_cut_before_its_item():
    titles = ["Equipment owned - Basketball", "Equipment owned - Parachute"]

    assert short_titles(titles, 26) == ["Equipment… – Basketball", "Equipment… – Parachute"]


def test_an_item_that_is_only_a_number_keeps_some_of_its_stem():
    assert short_titles([f"{LIKELY} - 1", f"{LIKELY} - 2"], 26) == [
        "How likely are you to… – 1",
        "How likely are you to… – 2",
    ]


@pytest.mark.parametrize("most", [24, 200])
def test_an_item_under_two_questions_keeps_a_word_of_each(most):
    titles = [f"Star Wars: {film} – {stem}" for stem in (SEEN, RANK) for film in ("A New Hope", "The Last Jedi")]

    assert short_titles(titles, most) == [
        "A New Hope (seen)",
        "The Last Jedi (seen)",
        "A New Hope (rank)",
        "The Last Jedi (rank)",
    ]


def test_an_item_under_two_short_stems_keeps_them():
    items = ("I had a good experience in the store.", "It was easy to find what I wanted.")

    shorts = short_titles([f"Store {store} - {item}" for store in (1, 2) for item in items], 30)

    assert shorts[1:3] == ["Store 1 – It was easy to find…", "Store 2 – I had a good…"]


def test_a_lone_question_keeps_its_end():
    assert short_titles(["What is your main fitness activity?"], 26) == ["…main fitness activity?"]


def test_titles_that_differ_only_in_the_middle_start_there():
    titles = [f"Satisfaction with the {what} of our products in general" for what in ("price", "range")]

    assert short_titles(titles, 26) == ["…price of our products in…", "…range of our products in…"]


@given(st.lists(st.text("ab ?-:[]\n", min_size=1, max_size=40), unique=True, max_size=6), st.integers(12, 30))
def test_different_titles_stay_different(titles, most):
    assert len(set(short_titles(titles, most))) == len(titles)


@pytest.mark.parametrize(
    ("items", "most", "form"),
    [
        (["Bat", "Basketball", "Swimming goggles"], 40, "Equipment owned - {}"),
        (["Bat", "Basketball", "Swimming goggles"], 26, "{}"),
        (["Bat", "Football", "Basketball"], 26, "Equipment… – {}"),
    ],
)
def test_a_battery_has_one_form(items, most, form):
    assert short_titles([f"Equipment owned - {item}" for item in items], most) == [form.format(item) for item in items]


def test_one_long_item_does_not_cost_the_others_a_stem_that_takes_little_room():
    titles = ["Sales - North", "Sales - Asia Pacific and the Middle East"]

    assert short_titles(titles, 26) == ["Sales - North", "Sales – Asia Pacific and…"]
