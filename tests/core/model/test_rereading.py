"""The next table's numbers are read in the style of the first, however few its rows."""

import pytest
from support.exporting import first_sheet
from support.models import explanation_of, model_from
from support.querying import our_labels
from support.reading import read_bytes, sentences, values_of
from support.tables import DATA, as_csv, read, said, table_of

from core import UserError
from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.applying import labelled_rows, refit_clusters
from core.model.apply import apply_model
from core.table.dates import as_date, as_days

KUNDEN = DATA / "wild" / "kunden.csv"


def text_of(cells, separator=";"):
    rows = [["id", "x"], *([f"row {place}", cell] for place, cell in enumerate(cells.split("|")))]
    return as_csv(rows, delimiter=separator)


def applied_after(first, later, separator=";"):
    model = model_from(text_of(first, separator), use=["x"], k=1)
    return finish(apply_model(model, table_of(text_of(later, separator))))


@pytest.fixture(scope="module")
def kunden():
    return explanation_of(KUNDEN.read_text("utf-8"), use=["Spend", "Visits"], k=3, scale="auto")


def test_thousands_are_thousands_in_the_next_table_too_and_nothing_is_guessed(kunden):
    table = read(DATA / "wild" / "kunden_neu.csv")

    applied = finish(apply_model(kunden.model, table))

    assert values_of(applied.table.named["Spend"]) == [2_709, 8_404]
    assert applied.assignment.labels.tolist() == our_labels(kunden.model, kunden.result.table)[1:3]
    assert "decimal mark" in said(table.notices)
    assert "decimal mark" not in said(applied.notices)
    assert applied.table.named["Spend"].cells.to_pylist() == ["2.709", "8.404"]
    assert applied.table.source.options.decimal == ","


def test_a_column_that_the_model_does_not_use_follows_those_that_it_does(kunden):
    applied = finish(apply_model(kunden.model, table_of("Spend;Visits;Stock\n2.709;9;1.500\n8.404;22;2.250\n")))

    assert values_of(applied.table.named["Stock"]) == [1_500, 2_250]
    assert sentences(applied.table) == []


@pytest.mark.parametrize(
    ("text", "options"),
    [("Spend;Visits\n2.709;9.5\n8.404;22\n", {}), ("Spend;Visits\n2.709;9\n8.404;22\n", {"decimal": "."})],
)
def test_a_mark_that_the_table_shows_or_the_user_gives_wins(kunden, tmp_path, text, options):
    applied = finish(apply_model(kunden.model, read_bytes(tmp_path, text, **options)))

    assert values_of(applied.table.named["Spend"]) == [2.709, 8.404]


def test_a_model_that_never_met_a_mark_settles_nothing():
    applied = applied_after("1|2|3", "17|1.234")

    assert values_of(applied.table.named["x"]) == [17, 1_234]
    assert "decimal mark" in said(applied.notices)


def test_a_refit_reads_the_table_as_the_model_does(kunden):
    applied = finish(apply_model(kunden.model, table_of("Spend;Visits\n1.001;3\n2.709;9\n8.404;22\n9.000;23\n")))

    refitted = finish(refit_clusters(applied))

    assert values_of(refitted.inspection.table.named["Spend"]) == [1_001, 2_709, 8_404, 9_000]
    assert refitted.explanation.model.notations.of("Spend").decimals == (",",)


@pytest.mark.parametrize(
    ("first", "later", "values"),
    [
        ("0.5|1.250|17", "17|1.234", [17, 1.234]),
        ("40 kg|50 kg", "900 g|2 t", [0.9, 2_000]),
        ("40 kg|50 kg", "45|61", [45, 61]),
        ("1,5 kg|50 kg", "1.250 g", [1.25]),
        ("$900 K|$1.2 M", "$4K|$8K", [4_000, 8_000]),
        ("1.2m|900k", "3m|4m", [3e6, 4e6]),
        ("1.2k|950|3.4k", "40|1.5 p", [40, 1.5]),
        ("71.2 p|64.1|3.5", "12 d|13 d", [12, 13]),
        ("71.2|64.1|3.5", "12.5 p|13", [12.5, 13]),
        (" -   | 7.5 | 9 ", "-|-", [0, 0]),
        ("-|7.5|9", "-|-", [None, None]),
        ("2,500-|45,300.5|250,000+", "2,500-", [2_500]),
        ("0:06:18|0:07:02", "6:18|12:40", [378, 760]),
        ("7:30:00|6:15:00|40:00:00", "8:45", [8.75 * 3_600]),
        ("1h 30m 5s|2h", "45 min|-", [2_700, None]),
    ],
)
def test_a_few_rows_are_read_in_the_first_table_s_style(first, later, values):
    applied = applied_after(first, later)

    column = applied.table.named["x"]
    assert values_of(column) == pytest.approx(values)
    assert column.cells.to_pylist() == later.split("|")
    assert not any(notice.warning for notice in applied.table.notices)


def test_the_unit_and_the_notices_are_those_of_the_new_reading():
    applied = applied_after("40 kg|50 kg", "900 g|800 g|2 kg|700 g|600 g|500 g|heavy")

    assert applied.table.named["x"].meaning.wording.unit == "kg"
    assert sentences(applied.table) == [
        "Amounts were brought to one unit in “x”: “900 g” was read as 0.9 kg.",
        "“x” has 1 cell that is not a number and counts as blank: “heavy” in row 7.",
    ]


@pytest.mark.parametrize(("first", "later"), [("40 kg|50 kg", "3 L|4 L"), ("0:06:18|0:07:02", "378|422")])
def test_amounts_that_cannot_be_brought_to_the_model_s_unit_are_refused(first, later):
    with pytest.raises(UserError, match="“x” is empty or not numbers"):
        applied_after(first, later)


@pytest.mark.parametrize(("later", "is_other"), [("€5|€6", True), ("€1.2M|€6M", True), ("5 USD|6 USD", False)])
def test_another_currency_brings_a_warning(later, is_other):
    applied = applied_after("$5|$7.50", later)

    warning = "“x” is in € here, but the clusters were made from amounts in $. Nothing was converted."
    assert (warning in sentences(applied.table)) == is_other


def test_a_table_that_needs_nothing_is_passed_on_as_it_is():
    table = table_of(text_of("1.5|2"))

    assert finish(apply_model(model_from(text_of("0.5|7"), use=["x"], k=1), table)).table is table


def test_levels_that_look_like_amounts_stay_levels():
    model = model_from(text_of("|".join(["Monthly", "1 year", "2 years"] * 5)), use=["x"], k=3)
    table = table_of(text_of("1 year|2 years"))

    applied = finish(apply_model(model, table))

    assert table.named["x"].kind == "number"
    assert applied.table.named["x"].categories.levels == ("1 year", "2 years")
    assert len(set(applied.assignment.labels)) == 2


def test_words_that_the_model_reads_as_numbers_are_exported_as_words(tmp_path):
    applied = applied_after("1|0|1|0", "TRUE|FALSE")

    finish(write_labelled(labelled_rows(applied), tmp_path / "out.xlsx"))

    assert values_of(applied.table.named["x"]) == [1, 0]
    assert [cell.value for cell in first_sheet(tmp_path / "out.xlsx")["B"]] == ["x", "TRUE", "FALSE"]


@pytest.mark.parametrize(
    ("first", "day"), [("31/01/2024|15/03/2024", "2024-02-01"), ("01/31/2024|03/15/2024", "2024-01-02")]
)
def test_dates_that_do_not_show_their_order_have_that_of_the_first_table(first, day):
    applied = applied_after(first, "01/02/2024|03/04/2024")

    assert as_date(as_days(applied.table.named["x"])[0]) == day


def test_a_stray_word_for_one_is_read_in_the_next_table_too():
    applied = applied_after("1|0|1|0", "1|0|0|yes")

    assert values_of(applied.table.named["x"]) == [1, 0, 0, 1]
