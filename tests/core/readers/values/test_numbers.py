"""Numbers and dates as people write them, and the choice of decimal mark."""

import numpy as np
import pytest
from support.reading import read_bytes, sentences, text_cells, values_of
from support.tables import as_csv, table_of

from core.base import vocabulary
from core.readers.values import numbers
from core.readers.values.cell_kinds import cell_kind
from core.readers.values.decimal_marks import Evidence, evidence_in
from core.readers.values.numbers import parse_numbers

GUESS = "The file does not show whether its decimal mark is a point or a comma. "


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("0.125", ".", 0.125),
        ("0,125", ",", 0.125),
        ("1,234.5", ".", 1234.5),
        ("1.234,5 €", ",", 1234.5),
        ("1'234.5", ".", 1234.5),
        ("1\u202f234,5", ",", 1234.5),
        ("12,34,567", ".", 1234567),
        ("($1,250.40)", ".", -1250.4),
        ("$ (3)", ".", -3),
        ("−5", ".", -5),
        ("5-", ".", -5),
        ("-$5", ".", -5),
        ("$.5", ".", 0.5),
        ("12.5%", ".", 0.125),
        ("1,5e-3", ",", 0.0015),
        (" +7 ", ".", 7),
        ("'7", ".", 7),
        ("１２．５", ".", 12.5),
        ("kr. 5,50", ",", 5.5),
        ("1e-3 USD", ".", 0.001),
    ],
)
def test_a_formatted_number_has_its_value(text, decimal, value):
    assert parse_numbers(text_cells([text]), decimal)[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "decimal"),
    [
        ("0,125", "."),
        ("0.125", ","),
        ("31.01.2024", ","),
        ("2024_01", "."),
        ("inf", "."),
        ("1e999", "."),
        ("0x10", "."),
        ("1,2,3", "."),
        ("10²", "."),
        ("2-3", "."),
        ("(5", "."),
        ("5 kg", "."),
    ],
)
def test_what_only_resembles_a_number_has_no_value(text, decimal):
    assert np.isnan(parse_numbers(text_cells([text]), decimal)[0])


@pytest.mark.parametrize("decimal", ".,")
def test_every_currency_may_stand_before_or_after_a_number(decimal):
    currencies = vocabulary.words("numbers.currency")
    before = [f"{currency}12{decimal}5" for currency in currencies]
    after = [f"12{decimal}5 {currency}" for currency in currencies]

    assert set(parse_numbers(text_cells(before, after), decimal)) == {12.5}


def test_plain_and_formatted_chunks_keep_their_places():
    values = parse_numbers(text_cells(["1,5", ""], ["2,5 €", "x"], ["-3"]), ",")

    assert np.array_equal(values, [1.5, np.nan, 2.5, np.nan, -3], equal_nan=True)


@pytest.mark.parametrize("decimal", ".,")
def test_plain_numbers_never_take_the_slow_parser(monkeypatch, decimal):
    monkeypatch.delattr(numbers, "_parse_formatted")

    assert parse_numbers(text_cells([f"-1{decimal}5", "", "2e3"]), decimal)[[0, 2]].tolist() == [-1.5, 2_000]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("blank", ["", " \t"]),
        ("missing", ["NA", " n/a ", "-", "#DIV/0!", "k.A.", "无", r"\N", "-Inf"]),
        ("number", ["1", "1,5", "1.234,5 €", "１２"]),
        ("date", ["2024-01-31", "31.1.24", "2024-01", "2024年1月", "2024年1月31日", "31 Jan 2024", "March 3, 2024"]),
        ("date", ["Jan-24", "9:30", "9:30 PM", "2024-01-31T09:30:00.5Z", "1/31/2024 9:30 UTC", "2024-01-31 09:30+01"]),
        ("text", ["North", "2024-13", "May", "3 apples 2024", "1-2", "9:30 xm"]),
    ],
)
def test_a_cell_s_kind(kind, texts):
    assert {text: cell_kind(text) for text in texts} == dict.fromkeys(texts, kind)


@pytest.mark.parametrize(
    ("cells", "evidence"),
    [
        (["1.5", "0.125", "1.234", "7"], Evidence(point=2, ambiguous=1)),
        (["1,5", "0,125", "1,234", "7"], Evidence(comma=2, ambiguous=1)),
        (["$1,234.5", "1,5", "2,5", "1,234", "7", "x"], Evidence(point=1, comma=2, ambiguous=1)),
    ],
)
def test_a_group_of_three_is_evidence_for_neither_mark(cells, evidence):
    assert evidence_in(text_cells(cells)) == evidence


@pytest.mark.parametrize(
    ("separator", "cells", "values", "reading"),
    [
        (",", ["1,234", "2,500", "17"], [1234, 2500, 17], "“1,234” was read as 1234."),
        (";", ["1,234", "2,500"], [1.234, 2.5], "“1,234” was read as 1.234."),
        (";", ["17", "1.234", "2.500"], [17, 1234, 2500], "“1.234” was read as 1234."),
        (";", ["1.234", "2.500"], [1.234, 2.5], "“1.234” was read as 1.234."),
    ],
)
def test_a_guessed_decimal_mark_brings_a_warning(separator, cells, values, reading):
    table = table_of(as_csv([["shop", "sales"], *(["A", cell] for cell in cells)], delimiter=separator))

    assert values_of(table.named["sales"]) == values
    assert sentences(table) == [GUESS + reading]
    assert table.notices[0].warning
    assert table.notices[0].preview


def test_three_decimals_after_a_point_need_no_warning_between_commas():
    table = table_of("shop,sales\nA,1.234\nB,17\n")

    assert values_of(table.named["sales"]) == [1.234, 17]
    assert sentences(table) == []


def test_a_given_decimal_mark_is_used_without_a_warning(tmp_path):
    table = read_bytes(tmp_path, 'shop,sales\nA,"1,234"\nB,"2,500"\nC,17\n', decimal=",")

    assert values_of(table.named["sales"]) == [1.234, 2.5, 17]
    assert sentences(table) == []


def test_a_given_decimal_mark_overrules_the_cells(tmp_path):
    table = read_bytes(tmp_path, "shop;sales\nA;1,5\nB;2\nC;17\n", decimal=".")

    assert values_of(table.named["sales"]) == [None, 2, 17]


def test_another_column_can_show_the_mark():
    table = table_of("sales;rating\n1.234;4,5\n2.500;3,5\n")

    assert values_of(table.named["sales"]) == [1234, 2500]
    assert table.source.options.decimal == ","
    assert sentences(table) == []


def test_a_column_that_plainly_has_the_other_mark_keeps_it():
    table = table_of("a;b;c\n1,5;2,5;3.5\n4,5;5,5;6.125\n")

    assert values_of(table.named["c"]) == [3.5, 6.125]
    assert [column.decimal for column in table.columns] == [",", ",", "."]


def test_a_given_decimal_mark_is_kept_where_the_sample_shows_none(tmp_path):
    rows = [["A", row % 97] for row in range(5_000)]
    rows[1_233] = ["A", "1,5"]

    table = read_bytes(tmp_path, as_csv([["shop", "sales"], *rows], delimiter=";"), decimal=".")

    assert table.named["sales"].missing == 1
