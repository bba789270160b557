"""Titles lose the numbers of their questions, and no other number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.prepare.numbering import without_numbering


@pytest.mark.parametrize(
    "form",
    ["{}、", "{}.", "{}. ", "{}．", "Q{}. ", "Q{}: ", "A{}b. ", "{}) ", "（{}）", "4.{}. ", "Q2_{}. ", "第{}题："],
)
def test_numbering_is_dropped(form):
    assert without_numbering([form.format(6) + "符合程度", form.format(7) + "Price", "Age"]) == [
        "符合程度",
        "Price",
        "Age",
    ]


def test_a_question_needs_no_mark_after_its_number():
    assert without_numbering(["Q1 How old are you?", "Q2 - Why?"]) == ["How old are you?", "Why?"]


def test_a_colon_that_awaits_the_answer_goes_too():
    assert without_numbering(["1、您的性别：", "2、18岁以下的子女"]) == ["您的性别", "18岁以下的子女"]


@pytest.mark.parametrize(
    "titles",
    [
        ["1.5 inch pipes", "2.5 mm screws"],
        ["Q1 Sales", "Q2 Costs"],
        ["2019. Sales", "2020. Costs"],
        ["PM2.5 mean", "B12: level", "D3: dose"],
        ["1. Quartal", "2. Quartal"],
        ["2. Bundesliga", "Tore"],
        ["1. 2020", "2. 2021"],
    ],
)
def test_other_numbers_stay(titles):
    assert without_numbering(titles) == titles


def test_a_question_keeps_its_number_throughout_where_it_tells_columns_apart():
    titles = ["1. Rate - Price", "1. Rate - Staff", "2. Rate - Price", "3. Age", "4. Sex", "age"]

    assert without_numbering(titles) == [*titles[:4], "Sex", "age"]


def test_a_grid_s_first_item_loses_the_question_that_the_others_lack():
    assert without_numbering(["4、请评价—价格", "4、服务", "5、城市—郊区"]) == ["价格", "服务", "城市—郊区"]


def test_it_keeps_the_question_if_another_column_has_its_name():
    assert without_numbering(["4、请评价—价格", "4、服务", "价格"]) == ["请评价—价格", "服务", "价格"]


@given(st.lists(st.lists(st.sampled_from(["1、", "2、", "a", "b", "—", "："]), max_size=4).map("".join), unique=True))
def test_different_titles_stay_different(titles):
    assert len(set(without_numbering(titles))) == len(titles)
