"""The source's own lines with their clusters, and the labelled roll-up, as the files hold them."""

import openpyxl
import pytest
from support.models import SHOP, explanation_of, named
from support.replaying import LOG, PAID, PER_CUSTOMER, SPEND, customer_run, per_customer, run_on, stepped, with_column
from support.tables import as_csv, read, read_csv

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.export.labelled_lines import label_lines
from core.steps.steps import Compute, FormulaFilter

CANCELLED = 6
WITHOUT_CUSTOMER = 7
LOG_AS_TEXT = [[str(cell) for cell in row] for row in LOG]


@pytest.fixture
def written(tmp_path):
    def write(labelled, **style):
        finish(write_labelled(labelled, tmp_path / "out.csv"))
        return read_csv(tmp_path / "out.csv", **style)

    return write


def reasons(rows):
    place = rows[0].index("Not clustered because")
    return {line: row[place] for line, row in enumerate(rows[1:]) if row[place]}


def test_each_line_stays_as_it_was_and_has_what_its_customer_has(written):
    labelled = named(customer_run(), "One", "Other").labelled
    ours_of_customer = {row[0]: row[-3:] for row in written(labelled)[1:]}

    header, *lines = written(label_lines(labelled))

    assert header == [*LOG[0], "Cluster", "Cluster name", "Confidence", "Not clustered because"]
    assert [line[:7] for line in lines] == LOG_AS_TEXT[1:]
    for place, line in enumerate(lines):
        is_left_out = place in (CANCELLED, WITHOUT_CUSTOMER)
        assert line[7:10] == (["", "", ""] if is_left_out else ours_of_customer[line[2]])
    assert {line[8] for line in lines} == {"One", "Other", ""}


def test_a_line_without_a_cluster_says_what_left_it_out(written):
    table = stepped(LOG, PAID, PER_CUSTOMER, FormulaFilter("Spend > 20"))
    ed = table.named["Customer"].cells.to_pylist().index("Ed")
    labelled = run_on(table, excluded=(ed,)).labelled

    assert reasons(written(label_lines(labelled))) == {
        5: "Left out by the filter: Keep where Spend > 20",
        CANCELLED: 'Left out by the filter: Keep where [Status] = "paid"',
        WITHOUT_CUSTOMER: "It has no Customer",
        9: reasons(written(labelled))[ed],
    }


def test_where_every_line_has_a_cluster_there_is_no_column_of_reasons():
    complete = [row for row in LOG if row[2]]

    assert label_lines(run_on(stepped(complete, per_customer(SPEND))).labelled).reason is None


def test_a_table_without_steps_is_its_own_lines():
    labelled = explanation_of(SHOP, use=["Spend"]).labelled

    assert label_lines(labelled) is labelled


def test_after_a_mere_filter_the_lines_have_no_computed_column_and_the_rows_do(written):
    labelled = run_on(stepped(LOG, PAID, Compute("Spend", "2 * Sales"))).labelled

    rows = written(labelled)
    lines = written(label_lines(labelled))

    assert rows[0][7:9] == ["Spend", "Cluster"]
    assert [line[7] for line in lines[1:] if line[7]] == [row[8] for row in rows[1:]]
    assert list(reasons(lines)) == [CANCELLED]


def test_our_columns_give_way_to_those_of_the_lines_although_the_rows_lack_them():
    labelled = customer_run(with_column(LOG, "Cluster", range(12))).labelled

    assert labelled.cluster.name == "Cluster"
    assert label_lines(labelled).header[7:9] == ["Cluster", "Cluster (2)"]


def test_a_soft_method_s_memberships_reach_the_lines(written):
    labelled = run_on(stepped(LOG, PAID, PER_CUSTOMER), method="fuzzy").labelled

    header, first_line, *_ = written(label_lines(labelled))

    assert header[10:12] == ["Membership 1", "Membership 2"]
    assert first_line[10:12] == written(labelled)[1][-2:]


def test_a_roll_up_has_its_key_then_the_measures_and_computed_columns_and_then_the_cluster(written):
    labelled = run_on(stepped(LOG, PAID, PER_CUSTOMER, Compute("Basket", "Spend / Orders"))).labelled

    header, *rows = written(labelled)

    assert header[0] == "Customer"
    assert header[-7:-2] == ["Spend", "Orders", "Recency", "Basket", "Cluster"]
    assert [row[-7:-3] for row in rows if row[0] == "Ann"] == [["30", "2", "10", "15"]]


def test_both_files_of_a_log_with_decimal_commas_have_them_too(written, tmp_path):
    source = tmp_path / "log.csv"
    source.write_text(as_csv(LOG, delimiter=";").replace(".", ","), "utf-8")
    labelled = run_on(stepped(read(source), PAID, per_customer(SPEND), Compute("Half", "Spend / 2"))).labelled

    bob = next(row for row in written(labelled, delimiter=";") if row[0] == "Bob")
    lines = written(label_lines(labelled), delimiter=";")

    assert bob[-5:-3] == ["25", "12,5"]
    assert "," in bob[-1]
    assert lines[5][6] == "450,5"
    assert "," in lines[5][9]


def test_in_a_workbook_measures_and_clusters_are_numbers(tmp_path):
    source = tmp_path / "log.csv"
    source.write_text(as_csv(LOG, delimiter=";").replace(".", ","), "utf-8")
    labelled = run_on(stepped(read(source), PAID, per_customer(SPEND), Compute("Half", "Spend / 2"))).labelled
    finish(write_labelled(labelled, tmp_path / "rows.xlsx"))
    finish(write_labelled(label_lines(labelled), tmp_path / "lines.xlsx"))

    rows = list(openpyxl.load_workbook(tmp_path / "rows.xlsx").worksheets[0].values)
    lines = list(openpyxl.load_workbook(tmp_path / "lines.xlsx").worksheets[0].values)

    bob = next(row for row in rows if row[0] == "Bob")
    assert bob[-5:-3] == (25, 12.5)
    assert lines[3][6:8] == (20, bob[-3])
    assert lines[1 + WITHOUT_CUSTOMER][7:] == (None, None, None, "It has no Customer")
