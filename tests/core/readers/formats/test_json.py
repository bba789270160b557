"""JSON in the shapes that programs write tables in."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import assert_table_or_message, damage, read_bytes, refusal, rows_of, sentences, values_of

from core.base import limits
from core.readers.formats import json_tables

RECORDS = [{"Town": "Leeds", "Sales": 1.5}, {"Town": "York", "Sales": None}, {"Town": "Köln", "Sales": 30}]
ROWS = [list(record.values()) for record in RECORDS]
NO_TABLE = "The JSON holds no table: it needs a list of records, or one record on each line."


def as_lines(values, ending="\n"):
    return "".join(json.dumps(value) + ending for value in values)


SHAPES = {
    "records": json.dumps(RECORDS),
    "indented, in UTF-16": json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("utf-16"),
    "after a byte order mark": json.dumps(RECORDS).encode("utf-8-sig"),
    "lines": as_lines(RECORDS),
    "lines with gaps": as_lines(RECORDS, "\r\n\r\n"),
    "in a fence": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "lines among comments": f"// Exported\n{as_lines(RECORDS)}# The end\n",
    "a page on each line": as_lines([RECORDS[:2], RECORDS[2:]]),
    "under a key": json.dumps({"count": 3, "next": None, "results": RECORDS}),
    "under two keys": json.dumps({"meta": {"page": 1}, "response": {"docs": RECORDS}}),
    "after a header": json.dumps([{"page": 1, "pages": 1}, RECORDS]),
    "rows under names": json.dumps([["Town", "Sales"], *ROWS]),
    "a row on each line": as_lines([["Town", "Sales"], *ROWS]),
    "split": json.dumps({"columns": ["Town", "Sales"], "index": [0, 1, 2], "data": ROWS}),
    "table": json.dumps({"schema": {"fields": [{"name": "Town"}, {"name": "Sales"}]}, "data": RECORDS}),
    "index": json.dumps(dict(enumerate(RECORDS))),
    "columns": json.dumps({name: dict(enumerate(each[name] for each in RECORDS)) for name in RECORDS[0]}),
    "lists": json.dumps({name: [each[name] for each in RECORDS] for name in RECORDS[0]}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_table(tmp_path, shape):
    table = read_bytes(tmp_path, SHAPES[shape])

    assert list(table.named) == ["Town", "Sales"]
    assert rows_of(table) == [["Leeds", "1.5"], ["York", ""], ["Köln", "30"]]
    assert values_of(table.named["Sales"]) == [1.5, None, 30]
    assert sentences(table) == []


VALUES = st.none() | st.integers() | st.floats(allow_nan=False) | st.booleans() | st.text(max_size=5)


@settings(max_examples=40)
@given(
    records=st.lists(st.dictionaries(st.sampled_from(["a", "b c", '"', "城"]), VALUES, min_size=1), min_size=2),
    write=st.sampled_from([json.dumps, as_lines, lambda records: json.dumps({"data": records}, indent=1)]),
)
def test_what_was_written_is_read_back(tmp_path_factory, records, write):
    def cell(value):
        if value is None:
            return ""
        return value if isinstance(value, str) else json.dumps(value)

    table = read_bytes(tmp_path_factory.mktemp("json"), write(records))

    assert set(table.named) == set().union(*records)
    assert rows_of(table) == [[cell(record.get(name)) for name in table.named] for record in records]


def test_a_key_that_first_appears_late_is_blank_before(tmp_path, monkeypatch):
    monkeypatch.setattr(json_tables, "BATCH_ROWS", 2)

    table = read_bytes(tmp_path, as_lines([{"a": 1}, {"a": 2}, {"b": 3, "a": 4}, {"b": 5}, {"a": 6}]))

    assert rows_of(table) == [["1", ""], ["2", ""], ["4", "3"], ["", "5"], ["6", ""]]


def test_numbers_are_kept_as_written(tmp_path):
    table = read_bytes(
        tmp_path, '[{"id": 992320065892692667, "x": 1.10}, {"id": 992320065892692668, "x": 0.12345678901234567890}]'
    )

    assert rows_of(table) == [["992320065892692667", "1.10"], ["992320065892692668", "0.12345678901234567890"]]
    assert table.named["id"].is_code
    assert [column.stored.tolist() for column in table.columns] == [[False, False], [True, False]]


def test_a_number_s_point_is_a_decimal_mark_whatever_the_text_beside_it_has(tmp_path):
    table = read_bytes(tmp_path, json.dumps([{"a": 1.125, "b": "1,5"}, {"a": 2.375, "b": "2,25"}]))

    assert values_of(table.named["a"]) == [1.125, 2.375]


@pytest.mark.parametrize("stray", ["tbc", True, [1, 2], {"low": 1}])
def test_one_value_of_another_type_leaves_a_column_of_numbers(tmp_path, stray):
    table = read_bytes(tmp_path, json.dumps([{"x": x} for x in (1, "2.5", stray, 4, float("nan"))]))

    assert values_of(table.named["x"]) == [1, 2.5, None, 4, None]
    assert "in row 3" in sentences(table)[0]


def test_nested_values_stay_one_text_column(tmp_path):
    place = '{"city": "Köln", "at": [6.90, null, true]}'

    table = read_bytes(tmp_path, f'{{"n": 1, "place": {place}}}\n' * 3)

    assert rows_of(table) == [["1", place]] * 3
    assert table.named["place"].kind == "text"


def test_half_an_emoji_does_not_sink_the_file(tmp_path):
    assert rows_of(read_bytes(tmp_path, '[{"a\\ud83d": "cut \\ud83d"}]')) == [["cut ?"]]


def test_empty_records_are_skipped_with_a_notice(tmp_path):
    table = read_bytes(tmp_path, json.dumps([None, *RECORDS, {}]))

    assert table.rows == 3
    assert sentences(table) == ["Skipped 2 empty rows."]


def test_rows_without_names_are_all_data_unless_the_user_says_otherwise(tmp_path):
    content = json.dumps([[1, 2], [3, 4]])

    assert rows_of(read_bytes(tmp_path, content)) == [["1", "2"], ["3", "4"]]
    assert list(read_bytes(tmp_path, content, header_row=1).named) == ["1", "2"]
    assert "only the first row" in refusal(read_bytes, tmp_path, content, header_row=2)


@pytest.mark.parametrize(
    "document",
    [
        {"north": {"Town": "Leeds", "n": 1}, "south": {"Town": "Bath", "n": 2}},
        {"Town": {"north": "Leeds", "south": "Bath"}, "n": {"north": 1, "south": 2}},
        {"columns": ["Town", "n"], "index": ["north", "south"], "data": [["Leeds", 1], ["Bath", 2]]},
    ],
)
def test_the_names_of_rows_become_the_first_column(tmp_path, document):
    table = read_bytes(tmp_path, json.dumps(document))

    assert list(table.named) == ["index", "Town", "n"]
    assert rows_of(table) == [["north", "Leeds", "1"], ["south", "Bath", "2"]]
    assert sentences(table) == []


def test_a_guess_at_which_keys_are_rows_is_said(tmp_path):
    table = read_bytes(tmp_path, json.dumps({"x": {"a": 1, "b": 2, "c": 3}, "y": {"a": 4, "b": 5, "c": 6}}))

    assert rows_of(table) == [["a", "1", "4"], ["b", "2", "5"], ["c", "3", "6"]]
    assert sentences(table) == ["The JSON does not say which keys are rows. Those such as “a” were read as rows."]


def test_of_several_lists_the_largest_is_read_and_the_others_are_offered(tmp_path):
    content = json.dumps({"links": [{"rel": "self"}], "result": {"shops": RECORDS}})

    table = read_bytes(tmp_path, content)

    assert table.rows == 3
    assert table.source.sheets == ("links", "result.shops")
    assert sentences(table) == ["Read the table “result.shops”. The file also holds “links”."]
    assert rows_of(read_bytes(tmp_path, content, sheet="links")) == [["self"]]
    assert refusal(read_bytes, tmp_path, content, sheet="x") == "There is no table “x”, only links, result.shops."


@pytest.mark.parametrize(
    "content",
    [
        "[]",
        "{}",
        "[{}]",
        "[1, 2, 3]",
        '{"data": []}',
        '{"name": "app", "files": ["a", "b"], "scripts": {"test": "x"}}',
        '{"editor": {"font": 12, "wrap": true}, "window": {"width": 800}}',
        pytest.param('{"a":' * 5_000 + "1" + "}" * 5_000, id="deep"),
    ],
)
def test_json_that_is_no_table_is_refused(tmp_path, content):
    assert refusal(read_bytes, tmp_path, content) == NO_TABLE


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ('{"a": 1}\n{"a": 2}\n{"a": ', "line 3, character 7"),
        ('[{"a": 1},\n {"a": 2}\n {"a": 3}]', "line 3, character 2"),
        ('[{"a": 1}]\nDone', "line 2, character 1"),
    ],
)
def test_broken_json_is_refused_with_its_place(tmp_path, content, place):
    assert refusal(read_bytes, tmp_path, content).startswith(f"The JSON is broken or cut short at {place}:")


@pytest.mark.parametrize(
    "items", [[*RECORDS[:2], "end"], [*RECORDS[:2], 0], [*RECORDS[:2], [1, 2]], [[1, 2], [3, 4], [5]]]
)
def test_an_item_that_is_no_row_is_named(tmp_path, items):
    assert refusal(read_bytes, tmp_path, json.dumps(items)).startswith("Item 3 of the JSON is not a row")


@pytest.mark.parametrize(("limit", "words"), [("MOST_ROWS", "more than 1 rows"), ("MOST_COLUMNS", "has 2 columns")])
def test_the_limits_apply(tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 1)

    assert words in refusal(read_bytes, tmp_path, SHAPES["lines"])


@pytest.mark.parametrize("shape", ["records", "lines", "split", "columns"])
def test_damaged_bytes_give_a_table_or_a_message(tmp_path, shape):
    for seed in range(40):
        assert_table_or_message(tmp_path, damage(SHAPES[shape].encode(), seed))
