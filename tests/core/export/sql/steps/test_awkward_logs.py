"""A database reads a log's cells as the steps read them here, whatever its importer has made of them."""

from dataclasses import replace

import pytest
from support.models import rows_of
from support.querying import result_in
from support.querying_steps import check_result, check_steps, columns_of, expected_for, lines_of, model_with_steps, per

from core.steps.steps import Compute, FormulaFilter, Measure, Reading, RollUp, ValueFilter
from core.table.meaning import CodeRange, Meaning, Point, Wording

LINES = per("Who", Lines="count()")


def test_a_german_log_with_decimal_commas_times_of_day_and_a_return(database):
    rows = rows_of(
        Kunde=["K1", "K1", "K2", "K2", "K3"],
        Datum=["01.02.2024 23:59", "03.02.2024 00:01", "13.01.2024 10:00", "", "05.02.2024 08:30"],
        Menge=[2, -1, 3, 1, 1],
        Preis=["1.234,50 €", "1.234,50 €", "0,10 €", "k. A.", "12,00 €"],
    )
    steps = [Compute("Betrag", "[Menge] * [Preis]"), per("Kunde", Umsatz="sum([Betrag])", Tage="days_since([Datum])")]

    columns = check_steps(database, rows, *steps, separator=";", readings={"Preis": Reading(as_numbers=True)})

    assert columns["Umsatz"] == {"K1": 1234.5, "K2": 0.3, "K3": 12}
    assert columns["Tage"] == {"K1": 2, "K2": 23, "K3": 0}


def test_next_month_s_dates_have_the_day_first_although_none_of_them_shows_it(database):
    first = rows_of(Who=[*"abb"], Day=["31/01/24", "15/01/24", "02/01/24"])
    later = rows_of(Who=[*"abb"], Day=["01/02/24", "12/02/24", "03/02/24"])

    columns = check_steps(database, first, per("Who", Last="max([Day])", Days="days_since([Day])"), later=later)

    assert columns["Last"] == {"a": "2024-02-01", "b": "2024-02-12"}
    assert columns["Days"] == {"a": 11, "b": 0}


def test_keys_are_one_whatever_their_case_and_spaces_but_not_their_accents(database):
    spellings = {
        "Ann Lee": ["ann lee", " Ann  Lee ", "Ann\tLee\u00a0"],
        "MÜLLER": ["Müller", "müller\u3000"],
        "Muller": [],
        "ИВАН": ["Иван"],
        "ΣΟΦΊΑ": ["σοφία"],
        "Strasse": [],
        "Straße": [],
        "王芳": [" 王芳"],
        "王方": [],
        "😀": [],
        "😁": [],
    }
    keys = [key for first, others in spellings.items() for key in (*others, first)]
    rows = rows_of(Who=[*keys, "", " ", "N/A", "null"], Sales=range(len(keys) + 4))

    columns = check_steps(database, rows, LINES)

    assert columns["Lines"] == {first: 1 + len(others) for first, others in spellings.items()}


def test_ids_that_differ_only_in_case_stay_apart(database):
    rows = rows_of(Who=["a1Xz", "a1xZ", "a1Xz", "b2Qr"], Order=["o1Ab", "o1Ab", "o1aB", "o2Cd"])

    columns = check_steps(database, rows, per("Who", Orders="countd([Order])"))

    assert columns["Orders"] == {"a1Xz": 2, "a1xZ": 1, "b2Qr": 1}


def test_texts_that_a_formula_gives_are_compared_as_cells_are(database):
    rows = rows_of(Who=[*"aaab"], Sales=[1, 2, 3, 1])
    kinds = 'countd(IF([Sales] = 1, "e", IF([Sales] = 2, "é", "É ")))'

    columns = check_steps(database, rows, per("Who", Kinds=kinds, Plain='count(IF([Sales] = 1, "e", "é") = "e")'))

    assert columns["Kinds"] == {"a": 2, "b": 1}
    assert columns["Plain"] == {"a": 1, "b": 1}


@pytest.mark.parametrize("types", [None, ["VARCHAR(9)", "DOUBLE PRECISION", "TIMESTAMP", "INTEGER", "DECIMAL(9, 2)"]])
def test_a_retail_log_with_customers_as_17850_point_0_and_cancelled_invoices(database, types):
    rows = rows_of(
        Invoice=[536365, 536365, "C536379", 536380, 536381, 536382],
        Customer=["17850.0", "17850", "17850.0", "", "13047.0", "13047.0"],
        Time=[f"2010-12-0{day} 08:26:00" for day in (1, 1, 2, 9, 3, 4)],
        Quantity=[6, 8, -6, 1, 2, 3],
        Price=[2.55, 3.39, 2.55, 1, 1.1, 0.1],
    )
    measures = per("Customer", Spend="sum([Quantity] * [Price])", Orders="countd([Invoice])", Days="days_since([Time])")

    columns = check_steps(database, rows, FormulaFilter('LEFT([Invoice]) <> "C"'), measures, types=types)

    assert columns["Spend"] == {17850: 42.42, 13047: 2.5}
    assert columns["Orders"] == {17850: 1, 13047: 2}
    assert columns["Days"] == {17850: 8, 13047: 5}


def test_ids_that_were_all_digits_may_have_letters_next_month(database):
    first = rows_of(Who=[101, 101, 102, 102], Invoice=[5001, 5001, 5002, 5003], Sales=[1, 2, 3, 4])
    later = rows_of(
        Who=[101, 101, "G103", "g103", "G104", ""],
        Invoice=[5004, "C5004", "C5005", 5006, 5007, 5008],
        Sales=[1, 2, 4, 8, 16, 32],
    )
    steps = [per("Invoice", Total="sum([Sales])"), per("Who", Orders="countd([Invoice])", Spend="sum([Total])")]

    columns = columns_of(result_in(database, model_with_steps(first, *steps), later))

    assert columns["Orders"] == {101: 2, "G103": 2, "G104": 1}
    assert columns["Spend"] == {101: 3, "G103": 12, "G104": 16}


@pytest.mark.parametrize("name", ["duckdb", "postgres"])
def test_yes_and_no_are_found_and_carried_where_they_are_stored_as_booleans(start, name):
    rows = rows_of(Who=[*"aabb"], Member=[*"YYNN"], Returned=["Yes", "No", "No", "No"])
    measures = (Measure("Kept", 'count(IF([Returned] = "No", "y", "n") = "y")'), Measure("N", "count()", "[Returned]"))

    columns = check_steps(
        start(name),
        rows,
        RollUp(keys=("Who",), measures=measures),
        types=["TEXT", "BOOLEAN", "BOOLEAN"],
        use=["Member"],
    )

    assert columns["Kept"] == {"a": 1, "b": 2}
    assert columns["N: Yes"] == {"a": 1, "b": 0}


@pytest.mark.parametrize("kind", ["INTEGER", "DOUBLE PRECISION"])
def test_codes_that_have_lost_their_zeros_are_still_picked_and_spread_by(database, kind):
    rows = rows_of(Who=[*"aaab"], Shop=["007", "012", "100", "007"], Till=["01", "02", "01", "02"])
    steps = [
        ValueFilter(column="Shop", values=("012",), is_excluding=True),
        per("Who", spread_by="[Till]", N="count()", Big='count(RIGHT([Shop], 2) = "00")'),
    ]

    columns = check_steps(database, rows, *steps, types=["VARCHAR(9)", kind, kind])

    assert columns["N: 01"] == {"a": 2, "b": 0}
    assert columns["Big: 01"] == {"a": 1, "b": 0}


def test_missing_codes_and_a_scale_s_points_count_as_the_readings_say(database):
    rows = rows_of(
        Who=[*"aaabb"],
        Age=[30, -99, 998, 40, 50],
        Mood=["Good", "bad", "Refused", "Good", ""],
        Town=["Rome", "Secret", "rome", "Oslo", "Bern"],
    )
    readings = {
        "Age": Reading(missing_codes=(-99.0, CodeRange(997, 999))),
        "Mood": Reading(points=(Point("Bad", 1.0), Point("Good", 4.0)), missing_codes=("Refused",)),
        "Town": Reading(missing_codes=("Secret",)),
    }
    measures = per("Who", Age="avg([Age])", Mood="avg([Mood])", Good='count([Mood] = "Good")', Town="countd([Town])")

    columns = check_steps(database, rows, measures, readings=readings)

    assert columns["Age"] == {"a": 30, "b": 45}
    assert columns["Mood"] == {"a": 2.5, "b": 4}
    assert columns["Town"] == {"a": 1, "b": 2}


def test_next_month_s_log_may_have_the_labels_in_place_of_their_codes(database):
    first = lines_of(rows_of(Who=[*"aab"], Size=[1, 3, 3]))
    labelled = replace(first.named["Size"], meaning=Meaning(wording=Wording(value_labels={"1": "Small", "3": "Große"})))
    model = model_with_steps(replace(first, columns=(first.named["Who"], labelled)), per("Who", Total="sum([Size])"))
    later = rows_of(Who=[*"aabb"], Size=["small", "Große", "Große", "3"])

    assert check_result(database, expected_for(model, later))["Total"] == {"a": 4, "b": 6}


def test_names_and_values_that_look_like_sql_stay_text(database):
    key = 'who "a" `b`'
    kind = "rime_text1"
    hostile = "x'); DROP TABLE source; -- \\"
    rows = [[key, kind, "Order", "a]b {0}"], ["p", hostile, 1, "%"], ["p", "_", 2, "%"], ["q", hostile, 4, "?"]]
    steps = [
        ValueFilter(column=kind, values=(hostile, "_")),
        Compute("rime_sum1", f'IF([{kind}] = "{hostile}", [Order], 0)'),
        RollUp(
            keys=(key,), measures=(Measure("*/ 合计'", "sum([rime_sum1])", f"[{kind}]"), Measure("cluster", "count()"))
        ),
    ]
    model = model_with_steps(rows, *steps)

    columns = columns_of(result_in(database, model, rows))

    assert list(columns)[-3:] == ["cluster", "Cluster (2)", "Cluster name"]
    assert columns[f"*/ 合计': {hostile}"] == {"p": 1, "q": 4}
    assert columns["*/ 合计': _"] == {"p": 0, "q": 0}


def test_a_log_whose_names_an_importer_changes_is_taken_by_position(database):
    rows = [["Who", "", "Sales", "Sales"], ["a", 1, 2, 3], ["a", 4, 5, 6], ["b", 7, 8, 9]]

    columns = check_steps(database, rows, per("Who", Total="sum([Column 2] + [Sales (2)])"))

    assert columns["Total"] == {"a": 14, "b": 16}


def test_without_a_roll_up_the_kept_lines_have_their_own_columns_and_the_computed_ones(database):
    rows = rows_of(
        Shop=["a", "b", "c", "d"],
        Sales=["$1,000", "$20", "", "$400"],
        Note=["x ", " y", "z", ""],
        Staff=[4, 0, 1, 2],
        Opened=["2024-02-28", "2023-12-31", "2024-01-01", "2024-01-02"],
    )
    steps = [
        Compute("staff", "[Staff] * 2"),
        Compute("Each", "[Sales] / [Staff]"),
        FormulaFilter("[Sales] > 0"),
        Compute("Next", "[Opened] + 1"),
        ValueFilter(column="Shop", values=("d",), is_excluding=True),
    ]

    columns = check_steps(database, rows, *steps, use=["Sales", "Each", "Opened", "Next"])

    assert list(columns) == [*rows[0], "Each", "Next", "Cluster", "Cluster name"]
    assert columns["Note"] == {"a": "x ", "b": " y"}
    assert columns["Staff"] == {"a": 8, "b": 0}
    assert columns["Each"] == {"a": 125, "b": None}
    assert columns["Next"] == {"a": "2024-02-29", "b": "2024-01-01"}


@pytest.mark.parametrize(("early", "days"), [("2024-01-21", None), ("1900-01-11", 45_320)])
def test_stand_ins_for_no_date_are_blank(database, early, days):
    cells = ["2024-01-31", early, "9999-12-31", "2099-12-31", "0001-01-01", "1900-01-01"]

    columns = check_steps(database, rows_of(Who=[*"abcdef"], Day=cells), per("Who", Days="days_since([Day])"))

    assert [columns["Days"][who] for who in "acdef"] == [0, None, None, None, days]
